//! The figures as text.

use crate::measure::Figure;
use crate::work::Work;

pub fn time(seconds: f64) -> String {
    match seconds {
        ..0.0001 => format!("{:.1} µs", seconds * 1e6),
        ..0.01 => format!("{:.0} µs", seconds * 1e6),
        _ => format!("{:.1} ms", seconds * 1e3),
    }
}

/// The quickest of a family: of the six twins on one event loop, only the best is a peer.
pub fn best<'a>(figures: &'a [Figure], family: &str) -> Option<&'a Figure> {
    let members = figures
        .iter()
        .filter(|figure| figure.contender.family == family);
    members.min_by(|a, b| a.cpu.total_cmp(&b.cpu))
}

pub fn print(work: &Work, figures: &[Figure]) {
    println!(
        "{:<40} {:>12} {:>12}",
        work.title, "CPU/request", "peak memory"
    );
    for Figure {
        contender,
        cpu,
        peak_bytes,
    } in figures
    {
        let mib = peak_bytes / (1024.0 * 1024.0);
        println!(
            "  {:<38} {:>12} {mib:>8.1} MiB",
            contender.name(),
            time(*cpu)
        );
    }
    for target in work.targets {
        let Some(peer) = best(figures, target.peer) else {
            continue;
        };
        let ratios = figures.iter().filter_map(|figure| {
            let step = figure
                .contender
                .step
                .filter(|n| (target.first..=target.last).contains(n))?;
            let ratio = figure.cpu / peer.cpu;
            let mark = if ratio <= target.ratio { "" } else { " MISSED" };
            (figure.contender.family == "step").then(|| format!("v{step} {ratio:.2}{mark}"))
        });
        let ratios = Vec::from_iter(ratios).join(", ");
        println!(
            "  target, at most {:.2} of {}: {ratios}",
            target.ratio, target.peer
        );
    }
    println!();
}

/// One wall time beside its target.
pub fn seconds(what: &str, seconds: f64, target: f64) {
    let mark = if seconds <= target { "" } else { " MISSED" };
    println!("{what}: {seconds:.2} s (target, at most {target} s{mark})");
}
