//! The samples of the book's primer. The argument picks one:
//! `cargo run -p book --example primer -- errors`.

use std::env;
use std::io::{self, Write};
use std::num::ParseIntError;
use std::process::ExitCode;
use std::sync::{Arc, Mutex};
use std::thread;

fn main() -> ExitCode {
    match env::args().nth(1).as_deref() {
        Some("owners") => owners(),
        Some("errors") => errors(),
        Some("bytes") => bytes(),
        Some("traits") => traits().expect("stdout is open"),
        Some("sharing") => sharing(),
        Some("dropping") => dropping(),
        _ => {
            eprintln!("Name a sample: owners, errors, bytes, traits, sharing or dropping.");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}

fn owners() {
    let mut request = String::from("GET /");
    finish(&mut request); // lend it, to be changed
    println!("{} bytes", length(&request)); // lend it, to be read
    send(request); // give it away: `request` cannot be used below this line
}

fn finish(request: &mut String) {
    request.push_str(" HTTP/1.1");
}

fn length(request: &str) -> usize {
    request.len()
}

fn send(request: String) {
    println!("sent {request}");
}

fn port_of(address: &str) -> Result<u16, ParseIntError> {
    match address.split_once(':') {
        Some((_host, port)) => {
            let port = port.parse()?; // on an error, return it to the caller
            Ok(port)
        }
        None => Ok(80),
    }
}

fn errors() {
    for address in ["localhost:8000", "localhost", "localhost:http"] {
        match port_of(address) {
            Ok(port) => println!("{address}: port {port}"),
            Err(error) => println!("{address}: {error}"),
        }
    }
}

fn bytes() {
    let data: &[u8] = "café".as_bytes();
    let (first, second) = data.split_at(4); // as a network might
    for piece in [first, second, data] {
        println!("{piece:?} reads as {}", String::from_utf8_lossy(piece));
    }
}

fn greet(out: &mut impl Write) -> io::Result<()> {
    out.write_all(b"Hello\n")
}

fn traits() -> io::Result<()> {
    let mut memory = Vec::new();
    greet(&mut io::stdout())?;
    greet(&mut memory)?;
    println!("and {} bytes in memory", memory.len());
    Ok(())
}

fn sharing() {
    let log = Arc::new(Mutex::new(vec!["main"]));

    let theirs = log.clone(); // a second handle to the same list, not a copy of it
    let worker = thread::spawn(move || {
        theirs.lock().expect("nobody panicked").push("worker");
    });

    worker.join().expect("the worker finished");
    println!("{:?}", log.lock().expect("nobody panicked"));
}

struct Connection(&'static str);

impl Drop for Connection {
    fn drop(&mut self) {
        println!("closed {}", self.0);
    }
}

fn dropping() {
    let _kept = Connection("kept"); // has a name, so it lives to the closing brace
    let _ = Connection("unnamed"); // has none, so it goes at once
    println!("end of the function");
}
