//! Holds Ctrl-C back while children run. Each is in a process group of its own, which the
//! terminal's signal does not reach, so we must end them before we end.

use std::io::{self, IsTerminal};
use std::process::{self, Command};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::thread;

use anyhow::Result;
use lens::tools::child::{self, Finished, Limits};
use signal_hook::consts::TERM_SIGNALS;
use signal_hook::{flag, low_level};

struct State {
    children: Mutex<usize>,
    /// While this is true, a signal ends us as it ends any program.
    childless: Arc<AtomicBool>,
    /// The signal that has come, or 0.
    signal: Arc<AtomicUsize>,
}

static STATE: LazyLock<State> = LazyLock::new(|| {
    let state = State {
        children: Mutex::new(0),
        childless: Arc::new(AtomicBool::new(true)),
        signal: Arc::default(),
    };
    let mut signals = TERM_SIGNALS.to_vec();
    // The terminal's window is closed. `nohup` takes the terminal away, and must keep working.
    if io::stdout().is_terminal() {
        #[cfg(unix)]
        signals.push(signal_hook::consts::SIGHUP);
    }
    for signal in signals {
        // A signal that cannot be caught here still ends us, only sooner.
        let _ = flag::register_usize(signal, state.signal.clone(), signal as usize);
        let _ = flag::register_conditional_default(signal, state.childless.clone());
    }
    state
});

/// `child::run`, which a signal cuts short.
pub fn run(command: Command, limits: Limits) -> Result<Finished> {
    run_and(command, limits, |finished, _| Ok(finished))
}

/// The same, but `then` gets its turn even after a signal, and is told whether one has come.
pub fn run_and<T>(
    command: Command,
    limits: Limits,
    then: impl FnOnce(Finished, bool) -> Result<T>,
) -> Result<T> {
    count(|children| children + 1);
    let stop = &|| STATE.signal.load(SeqCst) != 0;
    let finished = child::run(command, &Limits { stop, ..limits });
    let finished = finished.and_then(|finished| then(finished, stop()));
    count(|children| children - 1);
    // A child that we cut short gets no verdict. The thread with the last child ends us.
    while stop() {
        if STATE.childless.load(SeqCst) {
            let _ = low_level::emulate_default_handler(STATE.signal.load(SeqCst) as i32);
            process::exit(130);
        }
        thread::park();
    }
    finished
}

fn count(change: fn(usize) -> usize) {
    let children = STATE.children.lock();
    let mut children = children.unwrap_or_else(PoisonError::into_inner);
    *children = change(*children);
    STATE.childless.store(*children == 0, SeqCst);
}
