use std::collections::{BTreeMap, BTreeSet};
use std::future::poll_fn;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Wake, Waker};

#[derive(Default)]
struct Woken {
    indexes: BTreeSet<usize>,
    parent: Option<Waker>,
}

struct ChildWaker(usize, Arc<Mutex<Woken>>);

impl Wake for ChildWaker {
    fn wake(self: Arc<Self>) {
        let mut woken = self.1.lock().expect("no holder panics");
        woken.indexes.insert(self.0);
        let parent = woken.parent.take();
        drop(woken);
        parent.into_iter().for_each(Waker::wake);
    }
}

pub async fn join_all<F: Future>(futures: Vec<F>) -> Vec<F::Output> {
    let woken = Arc::new(Mutex::new(Woken::default()));
    let (mut running, mut outputs) = (BTreeMap::new(), BTreeMap::new());
    for (index, future) in futures.into_iter().enumerate() {
        let waker = Waker::from(Arc::new(ChildWaker(index, woken.clone())));
        waker.wake_by_ref();
        running.insert(index, (Box::pin(future), waker));
    }
    poll_fn(|cx| {
        // Our waker goes in first, so that a wake during these polls leads to another round.
        let indexes = {
            let mut woken = woken.lock().expect("no holder panics");
            woken.parent = Some(cx.waker().clone());
            std::mem::take(&mut woken.indexes)
        };
        for index in indexes {
            if let Some((future, waker)) = running.get_mut(&index)
                && let Poll::Ready(output) = future.as_mut().poll(&mut Context::from_waker(waker))
            {
                running.remove(&index);
                outputs.insert(index, output);
            }
        }
        match running.len() {
            0 => Poll::Ready(()),
            _ => Poll::Pending,
        }
    })
    .await;
    outputs.into_values().collect()
}
