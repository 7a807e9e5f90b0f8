//! The three kinds of program, each from its arguments to its exit code.

use std::io::{self, ErrorKind, Write};
use std::process::{self, ExitCode};
use std::time::Instant;

use lens::Report;
use test_server::Server;

use crate::args::{self, Args, Kind, Stop};
use crate::hang::{Hang, Hangs};
use crate::{Output, Target, console, trace};

/// The scenarios whose pauses are there to cut the response into pieces.
const PIECES: [&str; 4] = ["/split", "/drip", "/half-line", "/reset"];
/// The scenarios in which the server may keep a client waiting.
const STALLING: [&str; 4] = ["/delay", "/keep-alive", "/linger", "/silent"];

/// Runs a step: `fetch` is to write the whole response for its [`Target`] to its [`Output`].
///
/// `news` is shown after a run without arguments: what this step changed, and what to run next.
pub fn run(news: &str, fetch: impl FnOnce(&Target, Output) -> io::Result<()>) -> ExitCode {
    launch(Kind::Step, |mut args| {
        let server;
        let (mut gate, mut is_prompt) = (None, false);
        let target = match args.targets.pop() {
            Some(target) => target,
            None => {
                let path = args.scenario.as_deref().unwrap_or("/");
                is_prompt = !STALLING.contains(&path);
                // On a busy machine, pieces that only a sleep keeps apart can arrive as one.
                if trace::is_wanted(args.trace) && PIECES.contains(&path) {
                    server = Server::gated()?;
                    gate = Some(server.gate().clone());
                } else {
                    server = Server::start()?;
                }
                Target::on(&server, path, args.timeout)
            }
        };
        trace::start(args.trace, gate)?;
        let peer = format!("{target}: ");
        let output = watched_output(&args, peer.clone(), is_prompt, None)?;
        let result = fetch(&target, output.clone());

        let progress = output.progress();
        let cause = match &result {
            _ if progress.has_expired() => progress.timed_out(),
            Ok(()) => "the server closed the connection".into(),
            Err(error) => error.to_string(),
        };
        let problem = progress.problem(&peer, &cause, result.is_ok() && !progress.has_expired());
        if problem.is_none() && std::env::args_os().len() == 1 && progress.stdout_is_open() {
            console::break_line();
            console::say(news);
        }
        exit(problem, None, None)
    })
}

/// Runs a broken draft against a gated [`Server`]. If it returns an error, hangs, or writes less
/// than a whole response, that is reported and followed by `why`.
pub fn draft(why: &'static str, fetch: impl FnOnce(&Server, Output) -> io::Result<()>) -> ExitCode {
    launch(Kind::Draft, |args| {
        let server = Server::gated()?;
        trace::start(args.trace, None)?;
        let output = watched_output(&args, String::new(), true, Some(why))?;
        let result = fetch(&server, output.clone());

        let progress = output.progress();
        let problem = match result {
            Err(error) if progress.stdout_is_open() => Some(error.to_string()),
            _ => progress.problem("", "main returned", true),
        };
        exit(problem, Some(why), None)
    })
}

/// Runs a concurrent wget: `fetch_all` returns how each of its targets fared.
pub fn wget(
    fetch_all: impl FnOnce(Vec<Target>) -> io::Result<Vec<(Target, io::Result<()>)>>,
) -> ExitCode {
    launch(
        Kind::Wget,
        |Args {
             mut targets,
             timeout,
             ..
         }| {
            if trace::is_wanted(false) {
                trace::start(false, None)?;
            }
            let mut servers = Vec::new();
            if targets.is_empty() {
                console::say("Three servers, each of which waits 0.5 s before it answers:");
                servers = vec![Server::start()?, Server::start()?, Server::start()?];
            }
            targets.extend(
                servers
                    .iter()
                    .map(|server| Target::on(server, "/delay", timeout)),
            );

            let (start, count) = (Instant::now(), targets.len());
            let mut failures = 0;
            for (target, result) in fetch_all(targets)? {
                if let Err(error) = result {
                    failures += 1;
                    console::complain(&format!("{target}: {error}"));
                }
            }
            let seconds = start.elapsed().as_secs_f64();
            console::say(&format!(
                "{} of {count} fetched in {seconds:.2} s",
                count - failures
            ));
            lens::finish(None);
            Ok(ExitCode::from(u8::from(failures > 0)))
        },
    )
}

/// Prints a line of a wget's output, or ends the run if stdout cannot take it.
///
/// It returns no error, because a broken pipe on stdout would then look like one on the socket.
pub fn print_line(line: &str) {
    match writeln!(io::stdout(), "{line}") {
        Ok(()) => {}
        // Whoever reads our output has seen enough, as `head` does.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => exit(None, None, None),
        Err(error) => exit(Some(format!("cannot write to stdout: {error}")), None, None),
    }
}

fn launch(kind: Kind, program: impl FnOnce(Args) -> io::Result<ExitCode>) -> ExitCode {
    match args::parse(kind).and_then(|args| program(args).map_err(Stop::Failed)) {
        Ok(code) => code,
        Err(Stop::Print(text)) => {
            let _ = writeln!(io::stdout(), "{text}");
            ExitCode::SUCCESS
        }
        Err(Stop::BadArguments(problem)) => {
            console::complain(&format!("{problem} (see --help)"));
            ExitCode::from(2)
        }
        Err(Stop::Failed(error)) => {
            console::complain(&format!("cannot start: {error}"));
            ExitCode::FAILURE
        }
    }
}

/// Has the lens's watchdog end the run when it has waited long enough.
fn watched_output(
    args: &Args,
    peer: String,
    server_is_prompt: bool,
    why: Option<&'static str>,
) -> io::Result<Output> {
    let output = Output::new(args.timeout)?;
    let (watched, mut hangs) = (output.clone(), Hangs::new(server_is_prompt));
    lens::watchdog(move |report| {
        let mut progress = watched.progress();
        match hangs.judge(report, &mut progress) {
            None => {}
            // A hang of the program's own making is a failure even if the response is all there.
            Some(Hang::Ours(problem)) => exit(Some(problem), why, Some(report)),
            Some(Hang::Servers) => {
                let problem = progress.problem(&peer, &progress.timed_out(), false);
                // A step may meet a server that never closes. A draft's server does.
                let hangs = why.map(|_| "the response arrived, but main did not return".into());
                exit(problem.or(hangs), why, None)
            }
        }
    });
    Ok(output)
}

/// Where a watchdog runs, callers hold the output's lock, so that only one thread gets here.
fn exit(problem: Option<String>, why: Option<&str>, hang: Option<&Report>) -> ! {
    if let Some(problem) = &problem {
        lens::note(trace::FAILED, problem);
    }
    lens::finish(hang.cloned());
    match (&problem, why) {
        (None, _) => console::break_terminal_line(),
        (Some(problem), None) => console::complain(problem),
        (Some(problem), Some(why)) => {
            console::break_line();
            console::complain(problem);
            console::say(why);
        }
    }
    process::exit(problem.is_some().into())
}
