//! Adapters such as `filter` do nothing until something pulls from the far end, and errors travel
//! down the pipeline as items. A `Stream` is the same idea with `.next().await`.

use std::io::{self, BufRead, BufReader, Write};
use std::{iter, thread, time::Duration};

fn follow(mut log: impl BufRead) -> impl Iterator<Item = io::Result<String>> {
    iter::repeat_with(move || {
        let mut line = String::new();
        loop {
            log.read_line(&mut line)?;
            match line.strip_suffix('\n') {
                Some(whole) => return Ok(whole.to_owned()),
                None => thread::sleep(Duration::from_millis(100)), // The end of the file, for now.
            }
        }
    })
}

fn grep(pattern: &str, line: &io::Result<String>) -> bool {
    // Let an error through, or the consumer would never hear of it.
    let Ok(line) = line else { return true };
    println!("grep sees: {line}");
    line.contains(pattern)
}

pub fn main() -> io::Result<()> {
    let mut writer = tempfile::NamedTempFile::new()?;
    let log = BufReader::new(writer.reopen()?);
    let mut errors = follow(log).filter(|line| grep("error", line));
    println!("the pipeline is built, and has read nothing");
    for text in ["ok\nerror: disk\n", "ok\nerror: fan\nnever read\n"] {
        writer.write_all(text.as_bytes())?;
        if let Some(line) = errors.next() {
            println!("found: {}", line?);
        }
    }
    Ok(())
}
