//! What `#[lens::watch]` puts before each `.await`. A future that answers `Pending` without cloning
//! its waker leaves no other sign of where the task waits, and that is the bug that matters most.

use std::any::type_name;
use std::pin::Pin;
use std::task::{Context, Poll};

use super::here::SIGNS;
use super::state::with;

#[doc(hidden)]
pub trait Awaited: IntoFuture + Sized {
    fn watched_by_lens(self) -> Watched<Self::IntoFuture> {
        let future = self.into_future();
        Watched { future }
    }
}

impl<F: IntoFuture> Awaited for F {}

pin_project_lite::pin_project! {
    #[doc(hidden)]
    pub struct Watched<F> {
        #[pin]
        future: F,
    }
}

impl<F: Future> Future for Watched<F> {
    type Output = F::Output;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<F::Output> {
        let before = SIGNS.get();
        let poll = self.project().future.poll(cx);
        if poll.is_pending() && SIGNS.get() <= before {
            paused(type_name::<F>());
        }
        poll
    }
}

fn paused(name: &'static str) {
    with(|recorder, here| recorder.paused(here, name));
}
