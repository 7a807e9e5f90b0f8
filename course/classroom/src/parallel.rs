//! Spreads checks over the cores.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc;
use std::thread;

use anyhow::Result;

/// Maps `items` in order, and shows on stderr how far it is.
pub fn map<T: Sync, R: Send>(
    doing: &str,
    items: &[T],
    work: impl Fn(&T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let next = AtomicUsize::new(0);
    let mut results = Vec::new();
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            let (sender, next, work) = (sender.clone(), &next, &work);
            scope.spawn(move || {
                loop {
                    let index = next.fetch_add(1, SeqCst);
                    let Some(item) = items.get(index) else { break };
                    if sender.send((index, work(item))).is_err() {
                        break;
                    }
                }
            });
        }
        drop(sender);
        for (index, result) in receiver {
            results.push((index, result?));
            show_progress(doing, results.len(), items.len());
        }
        anyhow::Ok(())
    })?;
    results.sort_by_key(|(index, _)| *index);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}

fn show_progress(doing: &str, done: usize, total: usize) {
    if total == 1 {
        return;
    }
    if io::stderr().is_terminal() {
        let end = if done == total { "\n" } else { "" };
        eprint!("\r{doing}: {done} of {total}{end}");
    } else if done.is_multiple_of(25) || done == total {
        eprintln!("{doing}: {done} of {total}");
    }
}
