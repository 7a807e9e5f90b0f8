use std::io::{self, ErrorKind::UnexpectedEof};

use futures::future::BoxFuture;
use probe::{Trial, show_trials, test_accepts, test_catches};
use tokio::io::{AsyncRead, AsyncReadExt, BufReader, DuplexStream};

use crate::answer::test_read_frame;

probe::exercise! { checks: [it_passes_on_right_code, it_fails_on_broken_code], demo: demo }

type Frame = io::Result<Option<Vec<u8>>>;

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Exact,
    Bytewise,
    OneRead,
    ReadsAhead,
    EmptyIsEof,
    EofIsError,
    GivesAPart,
    AnyEofIsTheEnd,
    LengthAloneIsTheEnd,
    WrongKind,
}

async fn read(mut socket: impl AsyncRead + Unpin, way: Way) -> Frame {
    let mut length = [0];
    if socket.read(&mut length).await? == 0 {
        return if way == Way::EofIsError {
            Err(UnexpectedEof.into())
        } else {
            Ok(None)
        };
    }
    let (mut frame, mut filled) = (vec![0; length[0].into()], 0);
    while filled < frame.len() {
        let end = if way == Way::Bytewise {
            filled + 1
        } else {
            frame.len()
        };
        filled += match socket.read(&mut frame[filled..end]).await? {
            0 if way == Way::GivesAPart => return Ok(Some(frame[..filled].to_vec())),
            0 if way == Way::AnyEofIsTheEnd => return Ok(None),
            0 if way == Way::LengthAloneIsTheEnd && filled == 0 => return Ok(None),
            0 if way == Way::WrongKind => return Err(io::ErrorKind::InvalidData.into()),
            0 => return Err(UnexpectedEof.into()),
            count if way == Way::OneRead && count < end => return Err(UnexpectedEof.into()),
            count => count,
        };
    }
    Ok((way != Way::EmptyIsEof || filled > 0).then_some(frame))
}

macro_rules! trial {
    ($way:ident, $what:literal) => {{
        fn read_frame(socket: &mut DuplexStream) -> BoxFuture<'_, Frame> {
            match Way::$way {
                Way::ReadsAhead => Box::pin(read(BufReader::new(socket), Way::Exact)),
                way => Box::pin(read(socket, way)),
            }
        }
        Trial::new($what, test_read_frame(read_frame))
    }};
}

fn right() -> Vec<Trial> {
    vec![
        trial!(Exact, "reads as much of the frame as is there"),
        trial!(Bytewise, "reads a byte at a time"),
    ]
}

fn broken() -> Vec<Trial> {
    vec![
        trial!(EofIsError, "takes EOF between frames for an error"),
        trial!(GivesAPart, "returns a part of a frame at EOF"),
        trial!(AnyEofIsTheEnd, "returns `None` at EOF within a frame"),
        trial!(LengthAloneIsTheEnd, "returns `None` at EOF after a length"),
        trial!(WrongKind, "gives the wrong kind of error at EOF"),
        trial!(EmptyIsEof, "takes an empty frame for EOF"),
        trial!(OneRead, "expects a frame's bytes to come in one read"),
        trial!(ReadsAhead, "reads ahead, and loses what follows the frame"),
    ]
}

fn it_passes_on_right_code() {
    test_accepts(right());
}

fn it_fails_on_broken_code() {
    test_catches(broken());
}

fn demo() {
    show_trials(right(), broken());
}
