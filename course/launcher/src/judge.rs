//! Decides whether the bytes seen so far make a whole HTTP response.
//!
//! The steps cannot tell: to them a truncated response and a whole one both end in EOF.

use crate::framing::{self, Framing, NOT_HTTP};

/// The most that the judge holds: a head with the 1xx heads before it, a chunk's size line, or the
/// trailers.
const MAX_TEXT: usize = 1024 * 1024;

/// What a [`Judge`] makes of the bytes so far. The counts are in words, ready for a message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The response is whole, whatever follows.
    Complete,
    /// The body has no length, so it is whole if the connection closes cleanly. Says what arrived.
    CompleteAtClose(String),
    /// More must come. Says what arrived.
    Incomplete(String),
    /// Nothing that follows can make this a response. Says why.
    Invalid(&'static str),
    /// A head, a chunk's size line or the trailers passed the limit of 1 MiB.
    TooLong,
}

#[derive(Clone, Debug, Default)]
enum Part {
    #[default]
    Head,
    Body {
        length: u64,
    },
    BodyUntilClose,
    ChunkSize,
    Chunk {
        left: u64,
    },
    ChunkEnd,
    Trailers,
    Settled(Verdict),
}

/// Follows a response in bounded memory. How the bytes are split makes no difference.
#[derive(Debug, Default)]
pub struct Judge {
    part: Part,
    /// The lines of the current part, and of 1xx heads before it.
    text: Vec<u8>,
    head_start: usize,
    line_start: usize,
    body_bytes: u64,
}

impl Judge {
    /// Takes in the next bytes of the response.
    pub fn feed(&mut self, mut bytes: &[u8]) {
        while !bytes.is_empty() {
            let available = bytes.len() as u64;
            let used = match self.part {
                Part::Settled(_) => return,
                Part::BodyUntilClose => self.count(available),
                Part::Body { length } => {
                    let used = self.count(available.min(length - self.body_bytes));
                    if self.body_bytes == length {
                        self.part = Part::Settled(Verdict::Complete);
                    }
                    used
                }
                Part::Chunk { left } => {
                    self.part = match left.saturating_sub(available) {
                        0 => Part::ChunkEnd,
                        left => Part::Chunk { left },
                    };
                    self.count(available.min(left))
                }
                Part::Head | Part::ChunkSize | Part::ChunkEnd | Part::Trailers => self.line(bytes),
            };
            bytes = &bytes[used..];
        }
    }

    /// The verdict on the bytes so far.
    pub fn verdict(&self) -> Verdict {
        let body = self.body_bytes;
        Verdict::Incomplete(match &self.part {
            Part::Settled(verdict) => return verdict.clone(),
            Part::BodyUntilClose => {
                return Verdict::CompleteAtClose(format!("{body} body bytes arrived"));
            }
            Part::Head if self.text.is_empty() => "nothing arrived".into(),
            Part::Head => format!("{} bytes arrived, but no whole head", self.text.len()),
            Part::Body { length } => format!("{body} of {length} body bytes arrived"),
            Part::Trailers => format!("{body} body bytes arrived, but not the final blank line"),
            _ => format!("{body} body bytes arrived, but not the last chunk"),
        })
    }

    /// The verdict, once no further byte can change it.
    pub(crate) fn settled(&self) -> Option<&Verdict> {
        match &self.part {
            Part::Settled(verdict) => Some(verdict),
            _ => None,
        }
    }

    fn count(&mut self, body_bytes: u64) -> usize {
        self.body_bytes += body_bytes;
        body_bytes as usize
    }

    /// Takes `bytes` up to the end of the current line, and returns how many that was.
    fn line(&mut self, bytes: &[u8]) -> usize {
        let room = &bytes[..bytes.len().min(MAX_TEXT - self.text.len())];
        let Some(piece) = room.split_inclusive(|&byte| byte == b'\n').next() else {
            self.part = Part::Settled(Verdict::TooLong);
            return 0;
        };
        self.text.extend_from_slice(piece);
        if matches!(self.part, Part::Head) && !framing::may_be_http(&self.text[self.head_start..]) {
            self.part = Part::Settled(Verdict::Invalid(NOT_HTTP));
        } else if piece.ends_with(b"\n") {
            let next = self.after_line();
            self.part = next.unwrap_or_else(|why| Part::Settled(Verdict::Invalid(why)));
            self.line_start = self.text.len();
        }
        piece.len()
    }

    /// The part that follows the line that has just ended.
    fn after_line(&mut self) -> Result<Part, &'static str> {
        let line = &self.text[self.line_start..];
        let blank = matches!(line, b"\n" | b"\r\n");
        let next = match self.part {
            Part::Head | Part::Trailers if !blank => return Ok(self.part.clone()),
            Part::Head => match framing::of(&self.text[self.head_start..])? {
                Framing::Interim => {
                    self.head_start = self.text.len();
                    return Ok(Part::Head);
                }
                Framing::Length(0) => Part::Settled(Verdict::Complete),
                Framing::Length(length) => Part::Body { length },
                Framing::Chunked => Part::ChunkSize,
                Framing::UntilClose => Part::BodyUntilClose,
            },
            Part::ChunkSize => match framing::chunk_size(line) {
                Some(0) => Part::Trailers,
                Some(left) => Part::Chunk { left },
                None => return Err("invalid framing: a chunk's size is not a hexadecimal number"),
            },
            Part::ChunkEnd if blank => Part::ChunkSize,
            Part::ChunkEnd => return Err("invalid framing: a chunk is longer than its size"),
            _ => Part::Settled(Verdict::Complete),
        };
        self.text.clear();
        Ok(next)
    }
}
