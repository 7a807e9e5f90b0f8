//! What is measured, on whom, and against which targets.

use test_server::{Act, Config};

const KIB: u64 = 1024;
const MIB: u64 = 1024 * KIB;

pub const STEPS: [&str; 6] = [
    "v1-protocol",
    "v2-session",
    "v3-waiter",
    "v4-reader",
    "v5-writer",
    "v6-streams",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Job {
    /// A GET through the library, read to the end.
    Get,
    /// A GET through the library, read line by line. The lines are this long.
    Lines(u64),
    Post,
    /// A GET by the binary, with its stdout discarded.
    Binary,
    /// A GET by the binary, with its stdout a pipe.
    Piped,
}

/// A step from `first` to `last` is to take at most `ratio` times the CPU time of `peer`.
pub struct Target {
    pub first: usize,
    pub last: usize,
    pub ratio: f64,
    pub peer: &'static str,
}

pub struct Work {
    pub name: &'static str,
    pub title: &'static str,
    pub job: Job,
    /// The size of the response's body, or of the request's for a POST.
    pub size: u64,
    /// Requests in one run.
    pub count: u64,
    pub at_once: u64,
    pub first_step: usize,
    pub targets: &'static [Target],
}

const fn within(ratio: f64, peer: &'static str, first: usize, last: usize) -> Target {
    Target {
        first,
        last,
        ratio,
        peer,
    }
}

const fn work(name: &'static str, title: &'static str, job: Job, size: u64, count: u64) -> Work {
    let first_step = match job {
        Job::Lines(_) | Job::Post => 5,
        _ => 1,
    };
    Work {
        name,
        title,
        job,
        size,
        count,
        at_once: 1,
        first_step,
        targets: &[],
    }
}

#[rustfmt::skip]
pub const WORKS: &[Work] = &[
    Work {
        targets: &[within(1.15, "tokio", 1, 6), within(1. / 1.5, "uvloop", 1, 6), within(1. / 1.5, "reqwest", 1, 6)],
        ..work("get", "13-byte GETs in a row", Job::Get, 13, 1000)
    },
    Work {
        at_once: 100,
        first_step: 3,
        targets: &[within(1.1, "tokio", 3, 6), within(1. / 1.5, "uvloop", 3, 6)],
        ..work("get-100", "13-byte GETs, 100 at once", Job::Get, 13, 2000)
    },
    Work {
        first_step: 4,
        targets: &[within(0.5, "asyncio", 4, 6), within(0.5, "uvloop", 4, 6), within(0.5, "reqwest", 4, 6)],
        ..work("to-end-1m", "read_to_end, 1 MiB", Job::Get, MIB, 100)
    },
    Work {
        first_step: 4,
        targets: &[within(0.5, "uvloop", 6, 6), within(1.3, "tokio", 4, 5)],
        ..work("to-end-256m", "read_to_end, 256 MiB", Job::Get, 256 * MIB, 1)
    },
    Work {
        targets: &[within(1. / 3., "curl", 1, 6)],
        ..work("binary", "each binary, one small GET", Job::Binary, 13, 20)
    },
    Work {
        targets: &[within(1. / 1.3, "curl", 1, 6)],
        ..work("binary-256m", "each binary, 256 MiB to the null device", Job::Binary, 256 * MIB, 1)
    },
    Work {
        targets: &[within(1. / 1.3, "curl", 1, 6)],
        ..work("piped-256m", "each binary, 256 MiB to a pipe", Job::Piped, 256 * MIB, 1)
    },
    work("lines-1m", "read_line, 1 MB of 50-byte lines", Job::Lines(50), 1_000_000, 20),
    work("lines-10m", "read_line, 10 MB of 50-byte lines", Job::Lines(50), 10_000_000, 2),
    work("line-100k", "read_line, one line of 100 kB", Job::Lines(100_000), 100_000, 200),
    work("line-1m", "read_line, one line of 1 MB", Job::Lines(1_000_000), 1_000_000, 20),
    work("post", "post, 13 bytes", Job::Post, 13, 1000),
    work("post-10m", "post, 10 MB", Job::Post, 10_000_000, 10),
    work("post-100m", "post, 100 MB", Job::Post, 100_000_000, 1),
];

impl Work {
    pub fn find(name: &str) -> anyhow::Result<&'static Self> {
        let found = WORKS.iter().find(|work| work.name == name);
        found.ok_or_else(|| anyhow::anyhow!("there is no work {name:?} (see --help)"))
    }

    pub fn path(&self) -> String {
        match self.job {
            Job::Post => "/".into(),
            _ if self.size == 13 => "/".into(),
            _ => format!("/bytes/{}", self.size),
        }
    }

    pub fn server(&self) -> Config {
        let script = match self.job {
            Job::Lines(length) => {
                let line = "x".repeat(length as usize - 1) + "\n";
                let body = line.repeat((self.size / length) as usize);
                Some(vec![Act::send(self.head()), Act::send(body)])
            }
            _ => None,
        };
        Config {
            script,
            ..Config::default()
        }
    }

    /// The bytes that one run must receive, heads included.
    pub fn expected(&self) -> u64 {
        self.count * (self.head().len() as u64 + self.body())
    }

    pub fn head(&self) -> String {
        format!(
            "HTTP/1.1 200 OK\r\nContent-Length: {}\r\nConnection: close\r\n\r\n",
            self.body()
        )
    }

    fn body(&self) -> u64 {
        if self.job == Job::Post { 13 } else { self.size }
    }
}
