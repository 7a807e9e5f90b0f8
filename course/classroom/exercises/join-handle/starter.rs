use std::marker::PhantomData;
use std::pin::Pin;
use std::task::{Context, Poll};

pub struct JoinHandle<T> {
    // Put your fields in the place of this one.
    output: PhantomData<T>,
}

pub fn with_handle<F: Future>(future: F) -> (impl Future<Output = ()>, JoinHandle<F::Output>) {
    let task = async move { todo!() };
    (
        task,
        JoinHandle {
            output: PhantomData,
        },
    )
}

impl<T> JoinHandle<T> {
    pub fn abort(&self) {
        todo!()
    }
}

impl<T> Future for JoinHandle<T> {
    type Output = Option<T>;

    fn poll(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<T>> {
        todo!()
    }
}
