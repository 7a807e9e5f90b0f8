//! Runs the contenders in turn, round after round, so that a slow spell hits them all alike.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};

use crate::contender::Contender;
use crate::work::Work;

/// One contender's medians.
pub struct Figure {
    pub contender: Contender,
    pub cpu: f64,
    pub peak_bytes: f64,
}

pub fn measure(work: &Work, contenders: &[Contender], rounds: usize) -> Result<Vec<Figure>> {
    // The server ends when its stdin does, so it cannot outlive us.
    let mut server = Command::new(std::env::current_exe()?)
        .args(["--serve", work.name])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let mut port = String::new();
    BufReader::new(server.stdout.take().context("no pipe")?).read_line(&mut port)?;
    let port = port.trim().parse().context("the server did not start")?;

    eprint!("{} ", work.name);
    let mut samples: Vec<_> = contenders.iter().map(|&who| (who, Vec::new())).collect();
    for round in 0..=rounds {
        for (who, samples) in &mut samples {
            let sample = who
                .run(work, port, round == 0)
                .with_context(|| who.name())?;
            samples.extend((round > 0).then_some(sample));
        }
        eprint!(".");
    }
    eprintln!();
    server.wait()?;

    let figures = samples.into_iter().map(|(contender, samples)| Figure {
        contender,
        cpu: median(samples.iter().map(|sample| sample.cpu)),
        peak_bytes: median(samples.iter().map(|sample| sample.peak_bytes)),
    });
    Ok(figures.collect())
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}
