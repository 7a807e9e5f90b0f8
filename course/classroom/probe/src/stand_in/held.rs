//! Which locks a thread holds, and where it took them.

use std::cell::RefCell;
use std::fmt::{self, Display};
use std::panic::Location;

use crate::Mistake::Deadlock;
use crate::fail;
use crate::vary::race::{crossing, make_way};

thread_local! {
    static HELD: RefCell<Vec<(usize, At)>> = const { RefCell::new(Vec::new()) };
}

/// A place in the source, which prints as `file.rs:line`.
#[derive(Clone, Copy)]
pub(crate) struct At(pub &'static Location<'static>);

impl Display for At {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let file = self.0.file().rsplit(['/', '\\']).next();
        write!(f, "{}:{}", file.unwrap_or_default(), self.0.line())
    }
}

/// Where this thread took the locks that it holds, oldest first.
pub(crate) fn held_locks() -> Vec<At> {
    HELD.with_borrow(|held| held.iter().map(|&(_, place)| place).collect())
}

/// Lives as long as a guard does.
pub(super) struct Held(usize, At);

impl Held {
    /// Comes before a call that waits for the lock at `address`.
    #[track_caller]
    pub fn waiting_for(address: usize, is_free: &dyn Fn() -> bool) -> Self {
        let here = At(Location::caller());
        crossing(format_args!("before the lock at {here}"));
        let own = HELD.try_with(|held| held.borrow().iter().find(|h| h.0 == address).copied());
        if let Ok(Some((_, first))) = own
            && !is_free()
        {
            let detail = format!(
                "The lock at {here} waits for the guard from {first}, which the same thread \
                 still holds."
            );
            fail(Deadlock, &detail);
        }
        make_way(is_free);
        Self::new(address, here)
    }

    /// Comes before a call that does not wait.
    #[track_caller]
    pub fn trying(address: usize) -> Self {
        let here = At(Location::caller());
        crossing(format_args!("before the attempt to lock at {here}"));
        Self::new(address, here)
    }

    fn new(address: usize, place: At) -> Self {
        // A lock may be taken while the thread's locals are being destroyed.
        let _ = HELD.try_with(|held| held.borrow_mut().push((address, place)));
        Self(address, place)
    }

    /// Comes once the lock is taken, when the other thread would find it so.
    pub fn taken(self) -> Self {
        crossing(format_args!("under the lock from {}", self.1));
        self
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        let _ = HELD.try_with(|held| {
            let mut held = held.borrow_mut();
            let index = held.iter().rposition(|&(address, _)| address == self.0);
            index.map(|index| held.remove(index))
        });
        crossing(format_args!("after the lock from {} ended", self.1));
    }
}
