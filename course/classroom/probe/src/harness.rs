//! The `main` of the program that the checker builds from an answer and its checks.

use std::fs::File;
use std::panic::{self, PanicHookInfo};
use std::{env, io, process, thread};

use crate::report::{self, REPORT};
use crate::vary::choice::next_path;
use crate::waiting::watchdog;
use crate::{Mistake, fail, trial, watching};

/// Runs `check REPORT`, `run` or `trace`, as the command line says. `look REPORT CHECK` runs one
/// check again, under the lens.
pub fn main(checks: &[(&str, fn())], demo: &[fn()]) {
    // A loop that pushes to a `Vec` should end as a crash, and not take the laptop with it.
    #[cfg(unix)]
    let _ = rlimit::Resource::DATA.set(1 << 30, 1 << 30);
    panic::set_hook(Box::new(diagnose_panic));

    // The checker sends a password and keeps the pipe open. Only a run that gets to its end repeats
    // the password, so leaving early proves nothing.
    let mut password = String::new();
    io::stdin()
        .read_line(&mut password)
        .expect("the checker sends a password");
    // The pipe closes when the checker dies, and then nobody else would end an endless loop.
    thread::spawn(|| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        process::exit(1)
    });

    let mut arguments = env::args_os().skip(1);
    let mode = arguments.next().unwrap_or_default();
    if mode == "trace"
        || mode == "look"
        || mode == "run" && env::var_os(lens::FILE_VARIABLE).is_some()
    {
        watching::start(mode == "trace");
    }
    if let Some(path) = arguments.next() {
        REPORT.get_or_init(|| File::create(path).expect("the report can be written"));
    }
    let only = arguments.next();
    watchdog::start();
    if let (false, [demo]) = (report::is_judging(), demo) {
        demo();
        return lens::finish(None);
    }
    for (name, check) in checks {
        let name = name.replace('_', " ");
        if only.as_ref().is_some_and(|only| *only != *name) {
            continue;
        }
        report::write("check", &name);
        let mut again = true;
        while again {
            report::begin_run();
            watchdog::rewind();
            check();
            again = next_path();
        }
    }
    if report::is_judging() {
        report::write("passed", &password);
    }
    lens::finish(None);
}

fn diagnose_panic(panic: &PanicHookInfo) {
    let payload = panic.payload();
    let message = match (payload.downcast_ref::<&str>(), payload.downcast_ref()) {
        (Some(text), _) => text,
        (_, Some::<&String>(text)) => text.as_str(),
        _ => "a panic without a message",
    };
    let mistake = if message.starts_with("not yet implemented") {
        Mistake::Todo
    } else if message.contains("from within a runtime") {
        Mistake::NestedBlockOn
    } else {
        Mistake::Panic
    };
    let detail = match panic.location() {
        _ if message.contains("resumed after completion") => {
            "A future was polled again after it had returned `Ready`. Keep its result.".to_owned()
        }
        Some(place) => format!("{place}: {message}"),
        None => message.to_owned(),
    };
    if mistake != Mistake::Panic || !trial::takes_panic(&detail) {
        fail(mistake, &detail);
    }
}
