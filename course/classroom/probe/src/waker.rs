//! A waker that knows who holds a clone of it and whether it has fired.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::task::Waker;

use cooked_waker::{IntoWaker, WakeRef};

use crate::note;

pub(crate) type Hook = Box<dyn FnOnce() + Send>;

thread_local! {
    /// What is to happen in the middle of this poll, and whether the poll has taken a lock yet.
    static AMBUSH: RefCell<Option<(Hook, bool)>> = const { RefCell::new(None) };
}

/// Runs `hook` inside `poll`, when that first clones a spy's waker or takes a second lock.
pub(crate) fn ambush<T>(hook: Hook, poll: impl FnOnce() -> T) -> T {
    AMBUSH.set(Some((hook, false)));
    let result = poll();
    AMBUSH.set(None);
    result
}

fn spring(moment: &str) {
    if let Some((hook, _)) = AMBUSH.take() {
        note(&format!("the future {moment}: another thread cuts in"));
        hook();
    }
}

/// The steps' `lock` calls this, as the checker builds it.
pub fn about_to_lock() {
    let again = AMBUSH.with_borrow_mut(|ambush| {
        ambush
            .as_mut()
            .is_some_and(|(_, locked)| std::mem::replace(locked, true))
    });
    if again {
        spring("is about to lock a second time");
    }
}

/// The checker's view of one waker and all its clones.
pub(crate) struct Spy {
    pub(crate) number: usize,
    fired: AtomicBool,
}

impl Spy {
    pub(crate) fn new(number: usize) -> (Arc<Self>, Waker) {
        let spy = Arc::new(Self {
            number,
            fired: AtomicBool::new(false),
        });
        // `std::task::Wake` has no say in `clone`, hence the library.
        let waker = Box::new(Handle(spy.clone())).into_waker();
        (spy, waker)
    }

    pub(crate) fn fired(&self) -> bool {
        self.fired.load(SeqCst)
    }

    pub(crate) fn is_kept(self: &Arc<Self>) -> bool {
        Arc::strong_count(self) > 1
    }
}

struct Handle(Arc<Spy>);

impl Clone for Handle {
    fn clone(&self) -> Self {
        spring("is cloning the waker");
        Self(self.0.clone())
    }
}

impl WakeRef for Handle {
    fn wake_by_ref(&self) {
        if !self.0.fired.swap(true, SeqCst) {
            note(&format!("waker {} is woken", self.0.number));
        }
    }
}

impl cooked_waker::Wake for Handle {}
