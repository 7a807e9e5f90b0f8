//! Assertions that show the expected value beside the actual one.

use std::fmt::{self, Debug};
use std::io;

use crate::{Mistake, fail};

const SHOWN_WHOLE: usize = 160;

/// Bytes that print as text, with escapes, and cut short if they are many.
#[derive(PartialEq)]
pub struct Text(Vec<u8>);

impl Text {
    /// Copies `bytes`.
    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        Self(bytes.as_ref().to_vec())
    }
}

impl AsRef<[u8]> for Text {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0.len() {
            ..=SHOWN_WHOLE => write!(f, "\"{}\"", self.0.escape_ascii()),
            n => write!(f, "\"{}\"... ({n} bytes)", self.0[..20].escape_ascii()),
        }
    }
}

/// Fails with `mistake` and `otherwise` unless `condition` holds.
pub fn expect(mistake: Mistake, condition: bool, otherwise: &str) {
    if !condition {
        fail(mistake, otherwise);
    }
}

/// Fails with `wrong-result` unless the two are equal.
pub fn expect_eq<T: Debug + PartialEq>(what: &str, actual: T, expected: T) {
    expect_same(Mistake::WrongResult, what, actual, expected);
}

/// Fails with `mistake` unless the two are equal.
pub fn expect_same<T: Debug + PartialEq>(mistake: Mistake, what: &str, actual: T, expected: T) {
    if actual != expected {
        differ(mistake, what, &actual, &expected);
    }
}

/// Returns the value, or fails with `wrong-result`.
pub fn expect_ok<T>(what: &str, actual: io::Result<T>) -> T {
    match actual {
        Ok(value) => value,
        Err(error) => differ(
            Mistake::WrongResult,
            what,
            &format_args!("Err({:?}: {error})", error.kind()),
            &format_args!("Ok(_)"),
        ),
    }
}

/// Fails with `if_short` if bytes are missing, and with `wrong-result` on any other difference.
pub fn expect_bytes(
    if_short: Mistake,
    what: &str,
    actual: io::Result<impl AsRef<[u8]>>,
    expected: impl AsRef<[u8]>,
) {
    compare(
        if_short,
        what,
        expect_ok(what, actual).as_ref(),
        expected.as_ref(),
    );
}

fn compare(if_short: Mistake, what: &str, actual: &[u8], expected: &[u8]) {
    if actual == expected {
        return;
    }
    let mistake = match actual.len() < expected.len() {
        true => if_short,
        false => Mistake::WrongResult,
    };
    let same = actual
        .iter()
        .zip(expected)
        .take_while(|(a, b)| a == b)
        .count();
    let what = match actual.len().max(expected.len()) > SHOWN_WHOLE {
        true => format!("{what}, where the first {same} bytes are right"),
        false => what.to_owned(),
    };
    differ(mistake, &what, &Text::of(actual), &Text::of(expected));
}

/// Fails with `if_ok` if there is no error, and with `wrong-result` if it is of another kind.
pub fn expect_error<T: Debug>(
    if_ok: Mistake,
    what: &str,
    actual: io::Result<T>,
    kind: io::ErrorKind,
) {
    let actual = actual.map_err(|error| error.kind());
    let expected = Err::<(), _>(kind);
    match actual {
        Ok(_) => differ(if_ok, what, &actual, &expected),
        Err(other) if other != kind => differ(Mistake::WrongResult, what, &actual, &expected),
        Err(_) => {}
    }
}

fn differ(mistake: Mistake, what: &str, actual: &dyn Debug, expected: &dyn Debug) -> ! {
    let detail = format!("{what}\n  expected: {expected:?}\n  actual:   {actual:?}");
    fail(mistake, &detail)
}
