//! Inputs of each size that matters, cut up in each way.

use super::choice::{any, blame, choose, strikes};
use crate::Mistake::SingleRead;
use crate::Text;

/// Up to this length, there are few enough ways to cut a message to try them all.
const SHORT: usize = 7;

/// One below `limit`, `limit` itself, and one above, each in a run of its own.
pub fn around(what: &str, limit: usize) -> usize {
    any(what, [limit - 1, limit, limit + 1])
}

/// `message` in one piece, and in later runs in several: a short one in every way, and a longer one
/// at each place in turn and in pieces of 1, 2 and 3 bytes. A wrong result is then `single-read`.
pub fn any_split(message: impl AsRef<[u8]>) -> Vec<Vec<u8>> {
    split(message.as_ref())
}

fn split(message: &[u8]) -> Vec<Vec<u8>> {
    if message.len() < 2 || !strikes() {
        return vec![message.to_vec()];
    }
    let gaps = message.len() - 1;
    let mut ends: Vec<usize> = if message.len() <= SHORT {
        let cuts = 1 + choose((1 << gaps) - 1);
        (1..=gaps).filter(|at| cuts >> (at - 1) & 1 == 1).collect()
    } else {
        match 1 + choose(gaps + 3) {
            at if at <= gaps => vec![at],
            past => (past - gaps..=gaps).step_by(past - gaps).collect(),
        }
    };
    ends.push(message.len());
    let mut start = 0;
    let piece = |end| message[std::mem::replace(&mut start, end)..end].to_vec();
    let pieces: Vec<_> = ends.into_iter().map(piece).collect();
    let shown = match &pieces[..] {
        [first, ..] if pieces.len() > SHORT => format!("pieces of {}", first.len()),
        _ => format!("{:?}", pieces.iter().map(Text::of).collect::<Vec<_>>()),
    };
    blame(SingleRead, &format!("the bytes come as {shown}"));
    pieces
}

/// `length` bytes of every value but `\n`, in which a lost, doubled or misplaced part shows.
pub fn pattern(length: usize) -> Vec<u8> {
    let round: Vec<u8> = (0..=u8::MAX).rev().filter(|&byte| byte != b'\n').collect();
    let mut bytes = round.repeat(length.div_ceil(round.len()));
    bytes.truncate(length);
    bytes
}
