//! An answer, written down as the things that the server does with the socket.

use std::time::Duration;

/// One thing that the server does. After a script's last act it closes the connection cleanly.
#[derive(Clone, Debug)]
pub enum Act {
    /// Sends these bytes in one write.
    Send(Vec<u8>),
    /// Sends the first so many bytes of [`pattern`].
    Pattern(u64),
    /// Waits this long, or at the gate if the server is gated.
    Pause(Duration),
    /// Says no more, and leaves it to the client to close.
    Hold,
    /// Closes at once. The kernel makes that a reset if some of the request is unread.
    HangUp,
    /// Resets the connection.
    Reset,
}

impl Act {
    /// A pause that a person can notice. A gated server waits at its gate instead.
    pub const PAUSE: Self = Self::Pause(Duration::from_millis(200));

    /// Shorthand for [`Act::Send`].
    pub fn send(bytes: impl AsRef<[u8]>) -> Self {
        Self::Send(bytes.as_ref().to_vec())
    }
}

/// Cuts `script` off after the response's head, which is all that HEAD gets.
pub(crate) fn drop_body(script: &mut Vec<Act>) {
    let ends_head = |act: &Act| matches!(act, Act::Send(bytes) if bytes.ends_with(b"\r\n\r\n"));
    if let Some(head) = script.iter().position(ends_head) {
        script.truncate(head + 1);
    }
}

/// The length of one round of [`pattern`]. It is prime, so a lost or doubled buffer shows.
pub(crate) const PERIOD: u8 = 251;

/// The endless bytes that `/bytes/N` is cut from: 0, 1, ... 250, 0, 1, ...
pub fn pattern() -> impl Iterator<Item = u8> {
    (0..PERIOD).cycle()
}
