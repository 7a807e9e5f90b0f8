use std::io::{self, ErrorKind::UnexpectedEof};
use std::mem::take;

use futures::future::BoxFuture;
use probe::{Trial, show_trials, test_accepts, test_catches};
use tokio::io::{AsyncBufReadExt, BufReader, DuplexStream};

use crate::answer::{Lines, test_cancel_safety};

probe::exercise! { checks: [it_passes_on_right_code, it_fails_on_broken_code], demo: demo }

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Right,
    Forgets,
    ForgetsTheSecondTime,
    RepeatsTheLine,
    SplitsACharacter,
}

struct Reader {
    way: Way,
    socket: BufReader<DuplexStream>,
    line: Vec<u8>,
    /// How many calls have been dropped in this line.
    dropped: usize,
}

impl Lines for Reader {
    fn next_line(&mut self) -> BoxFuture<'_, io::Result<String>> {
        Box::pin(async {
            let dropped = self.dropped;
            self.dropped += 1;
            match self.way {
                Way::Forgets => self.line.clear(),
                Way::ForgetsTheSecondTime if dropped > 1 => self.line.clear(),
                Way::SplitsACharacter => {
                    self.line = String::from_utf8_lossy(&self.line).as_bytes().to_vec()
                }
                _ => {}
            }
            self.socket.read_until(b'\n', &mut self.line).await?;
            self.line
                .pop_if(|byte| *byte == b'\n')
                .ok_or(UnexpectedEof)?;
            let line = take(&mut self.line);
            if self.way == Way::RepeatsTheLine && dropped > 0 {
                self.line = line.clone();
            }
            self.dropped = 0;
            String::from_utf8(line).map_err(io::Error::other)
        })
    }
}

impl Lines for tokio::io::Lines<BufReader<DuplexStream>> {
    fn next_line(&mut self) -> BoxFuture<'_, io::Result<String>> {
        Box::pin(async { self.next_line().await?.ok_or(UnexpectedEof.into()) })
    }
}

fn open(way: Way, socket: DuplexStream) -> Box<dyn Lines> {
    Box::new(Reader {
        way,
        socket: BufReader::new(socket),
        line: Vec::new(),
        dropped: 0,
    })
}

macro_rules! trial {
    ($way:ident, $what:literal) => {
        Trial::new($what, test_cancel_safety(|socket| open(Way::$way, socket)))
    };
}

fn right() -> Vec<Trial> {
    let tokios = test_cancel_safety(|socket| Box::new(BufReader::new(socket).lines()));
    vec![
        trial!(Right, "keeps the line in its struct"),
        Trial::new("is tokio's own `Lines`", tokios),
    ]
}

fn broken() -> Vec<Trial> {
    vec![
        trial!(Forgets, "loses what a dropped call had read"),
        trial!(
            ForgetsTheSecondTime,
            "survives one dropped call in a line, but not two"
        ),
        trial!(
            RepeatsTheLine,
            "spoils the line after one in which a call was dropped"
        ),
        trial!(
            SplitsACharacter,
            "spoils a character if a call is dropped in the middle of it"
        ),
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
