//! However a check ends, no process of the answer's outlives it.

use std::io::Read;
use std::net::{TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::Class;

/// The answer starts a child, and then runs `rest`. Both hold one connection to the listener.
fn answer_with_a_child(class: &Class, rest: &str) -> TcpListener {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    class.answer_that_runs(&format!(
        "let mut socket = std::net::TcpStream::connect(\"{address}\")?;
         let copy = std::os::fd::OwnedFd::from(socket.try_clone()?);
         std::process::Command::new(\"sleep\").arg(\"600\").stdout(copy).spawn()?;
         std::io::Write::write_all(&mut socket, b\"!\")?;
         {rest}"
    ));
    listener
}

fn started(listener: &TcpListener) -> TcpStream {
    let (mut socket, _) = listener.accept().unwrap();
    let patience = Some(Duration::from_secs(30));
    socket.set_read_timeout(patience).unwrap();
    socket.read_exact(&mut [0]).unwrap();
    socket
}

#[test]
fn a_verdict_ends_the_answers_children() {
    let class = Class::new();
    let listener = answer_with_a_child(&class, "assert!(address.is_empty());");
    assert_eq!(class.check("results").0, "panic");
    assert_eq!(started(&listener).read(&mut [0]).unwrap(), 0);
}

#[test]
fn ctrl_c_in_watch_ends_the_answers_children() {
    let class = Class::new();
    let listener = answer_with_a_child(&class, "while !address.is_empty() {}");
    let mut watch = class.command(&["watch"]);
    let mut watch = watch.stdout(Stdio::null()).spawn().unwrap();
    let mut socket = started(&listener);
    let kill = format!("kill -INT {}", watch.id());
    Command::new("sh").args(["-c", &kill]).status().unwrap();
    assert_eq!(socket.read(&mut [0]).unwrap(), 0);
    assert!(!watch.wait().unwrap().success());
}
