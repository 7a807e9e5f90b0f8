//! A waker that tells what is done with it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::task::Waker;

use cooked_waker::{IntoWaker, Wake, WakeRef};

/// What is done with a [`Spy`]'s waker. Clones are numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Use {
    /// This clone is about to be made.
    Clone(usize),
    /// The waker or a clone of it is woken.
    Wake,
    /// This clone is gone, after a wake or without one.
    Drop(usize),
}

/// The view of one waker and all its clones.
pub struct Spy(Arc<Shared>);

struct Shared {
    made: AtomicUsize,
    alive: AtomicUsize,
    fired: AtomicBool,
    tell: Box<dyn Fn(Use) + Send + Sync>,
}

impl Spy {
    /// Makes a waker that calls `tell`, on the thread that uses it.
    pub fn new(tell: impl Fn(Use) + Send + Sync + 'static) -> (Self, Waker) {
        let shared = Arc::new(Shared {
            made: 0.into(),
            alive: 0.into(),
            fired: false.into(),
            tell: Box::new(tell),
        });
        // `std::task::Wake` has no say in `clone`, hence the library.
        let waker = Box::new(Handle(shared.clone(), 0)).into_waker();
        (Self(shared), waker)
    }

    /// Whether it has been woken.
    pub fn fired(&self) -> bool {
        self.0.fired.load(SeqCst)
    }

    /// Whether a clone is alive.
    pub fn is_kept(&self) -> bool {
        self.0.alive.load(SeqCst) > 0
    }
}

/// The original is number 0.
struct Handle(Arc<Shared>, usize);

impl Clone for Handle {
    fn clone(&self) -> Self {
        let number = self.0.made.fetch_add(1, SeqCst) + 1;
        (self.0.tell)(Use::Clone(number));
        self.0.alive.fetch_add(1, SeqCst);
        Self(self.0.clone(), number)
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        if self.1 > 0 {
            self.0.alive.fetch_sub(1, SeqCst);
            (self.0.tell)(Use::Drop(self.1));
        }
    }
}

impl WakeRef for Handle {
    fn wake_by_ref(&self) {
        self.0.fired.store(true, SeqCst);
        (self.0.tell)(Use::Wake);
    }
}

impl Wake for Handle {}

#[test]
fn a_spy_tells_each_use_and_knows_what_is_kept() {
    let (sender, uses) = std::sync::mpsc::channel();
    let (spy, waker) = Spy::new(move |used| sender.send(used).unwrap());
    let (first, second) = (waker.clone(), waker.clone());
    drop((waker, second));
    assert!(spy.is_kept() && !spy.fired());
    first.wake();
    assert!(!spy.is_kept() && spy.fired());
    let expected = [1, 2].map(Use::Clone).into_iter();
    let expected = expected.chain([Use::Drop(2), Use::Wake, Use::Drop(1)]);
    assert_eq!(Vec::from_iter(uses.try_iter()), Vec::from_iter(expected));
}
