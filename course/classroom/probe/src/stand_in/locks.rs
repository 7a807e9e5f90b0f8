//! std's `Mutex` and `RwLock`, wrapped. Their methods are documented there.

#![allow(missing_docs)]

use std::fmt::{self, Debug, Display};
use std::ops::{Deref, DerefMut};
use std::ptr;
use std::sync::TryLockError::{Poisoned, WouldBlock};
use std::sync::{self, LockResult, PoisonError, TryLockResult};

use super::held::Held;

macro_rules! lock {
    ($lock:ident: $($take:ident or $try:ident gives $guard:ident),+) => {
        #[derive(Default)]
        pub struct $lock<T: ?Sized>(sync::$lock<T>);

        impl<T> $lock<T> {
            pub const fn new(value: T) -> Self {
                Self(sync::$lock::new(value))
            }

            pub fn into_inner(self) -> LockResult<T> {
                self.0.into_inner()
            }
        }

        impl<T: ?Sized> $lock<T> {
            pub fn get_mut(&mut self) -> LockResult<&mut T> {
                self.0.get_mut()
            }

            pub fn is_poisoned(&self) -> bool {
                self.0.is_poisoned()
            }

            pub fn clear_poison(&self) {
                self.0.clear_poison();
            }

            $(#[track_caller]
            pub fn $take(&self) -> LockResult<$guard<'_, T>> {
                let is_free = || !matches!(self.0.$try(), Err(WouldBlock));
                let held = Held::waiting_for(ptr::from_ref(self).addr(), &is_free);
                match self.0.$take() {
                    Ok(guard) => Ok($guard(guard, held.taken())),
                    Err(poison) => Err(PoisonError::new($guard(poison.into_inner(), held))),
                }
            }

            #[track_caller]
            pub fn $try(&self) -> TryLockResult<$guard<'_, T>> {
                let held = Held::trying(ptr::from_ref(self).addr());
                match self.0.$try() {
                    Ok(guard) => Ok($guard(guard, held.taken())),
                    Err(WouldBlock) => Err(WouldBlock),
                    Err(Poisoned(poison)) => {
                        Err(Poisoned(PoisonError::new($guard(poison.into_inner(), held))))
                    }
                }
            })+
        }

        impl<T> From<T> for $lock<T> {
            fn from(value: T) -> Self {
                Self::new(value)
            }
        }

        impl<T: ?Sized + Debug> Debug for $lock<T> {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        // Fields are dropped in order, so the lock is free by the time that the probe hears of it.
        $(#[must_use = "if unused the lock will immediately unlock"]
        pub struct $guard<'a, T: ?Sized>(sync::$guard<'a, T>, #[allow(dead_code)] Held);

        impl<T: ?Sized> Deref for $guard<'_, T> {
            type Target = T;

            fn deref(&self) -> &T {
                &self.0
            }
        }

        impl<T: ?Sized + Debug> Debug for $guard<'_, T> {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                Debug::fmt(&self.0, f)
            }
        }

        impl<T: ?Sized + Display> Display for $guard<'_, T> {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                Display::fmt(&self.0, f)
            }
        })+
    };
}

lock!(Mutex: lock or try_lock gives MutexGuard);
lock!(RwLock: read or try_read gives RwLockReadGuard, write or try_write gives RwLockWriteGuard);

impl<T: ?Sized> DerefMut for MutexGuard<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

impl<T: ?Sized> DerefMut for RwLockWriteGuard<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}
