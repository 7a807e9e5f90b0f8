//! Fails each operation that can fail, one in each run.

use std::io::{self, ErrorKind};
use std::sync::Mutex;

use super::choice::what_if;
use crate::Mistake::{SwallowedError, WrongResult};
use crate::{expect_ok, fail, lock};

#[derive(PartialEq)]
enum Stage {
    Off,
    Armed,
    Struck(ErrorKind),
}

static STAGE: Mutex<Stage> = Mutex::new(Stage::Off);

/// Calls `run`, in which nothing fails at first, and in later runs each [`fallible`] operation in
/// turn. Those of a [`Peer`](crate::Peer) and a [`Sink`](crate::Sink) are such. Gives the value if
/// nothing failed, and otherwise the error, which it is `swallowed-error` not to return.
pub fn with_each_failure<T>(name: &str, run: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    *lock(&STAGE) = Stage::Armed;
    let result = run();
    match disarm(name, result.is_ok()) {
        Some(_) => result,
        None => Ok(expect_ok(name, result)),
    }
}

fn disarm(name: &str, is_ok: bool) -> Option<ErrorKind> {
    let Stage::Struck(kind) = std::mem::replace(&mut *lock(&STAGE), Stage::Off) else {
        return None;
    };
    if is_ok {
        let detail = format!("The error was {kind:?}, and `{name}` said `Ok`.");
        fail(SwallowedError, &detail);
    }
    Some(kind)
}

/// An `operation` ("a write") of a check's own, which [`with_each_failure`] fails with `kind`.
pub fn fallible(operation: &str, kind: ErrorKind) -> io::Result<()> {
    if *lock(&STAGE) == Stage::Armed && what_if(WrongResult, &format!("{operation} fails")) {
        *lock(&STAGE) = Stage::Struck(kind);
        return Err(kind.into());
    }
    Ok(())
}
