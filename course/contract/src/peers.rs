//! Servers that we did not write.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{self, Command};

use test_server::pattern;

use crate::{Running, Step};

/// A new folder that holds `hello.txt` and `large.bin`.
fn site(step: Step, name: &str) -> PathBuf {
    let folder = Path::new(step.scratch).join(format!("{name}-{}", process::id()));
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("hello.txt"), "Hello, World!").unwrap();
    fs::write(
        folder.join("large.bin"),
        Vec::from_iter(pattern().take(2_000_000)),
    )
    .unwrap();
    folder
}

/// Asserts that the step prints what a plain blocking socket reads, but for the time of day.
fn compare(step: Step, addr: &str) {
    let undated = |response: &[u8]| -> Vec<u8> {
        let lines = response.split_inclusive(|&byte| byte == b'\n');
        lines
            .filter(|line| !line.starts_with(b"Date: "))
            .flatten()
            .copied()
            .collect()
    };
    for (path, status) in [
        ("/hello.txt", "200"),
        ("/large.bin", "200"),
        ("/missing", "404"),
    ] {
        let mut socket = TcpStream::connect(addr).unwrap();
        let request = format!("GET {path} HTTP/1.1\r\nHost: {addr}\r\nConnection: close\r\n\r\n");
        socket.write_all(request.as_bytes()).unwrap();
        let mut expected = Vec::new();
        socket.read_to_end(&mut expected).unwrap();
        assert_eq!(&expected[9..12], status.as_bytes());

        let outcome = step.run(&[&format!("http://{addr}{path}")]);
        assert_eq!(outcome.succeeds().stdout.len(), expected.len());
        assert!(
            undated(&outcome.stdout) == undated(&expected),
            "{path} differs"
        );
    }
}

pub fn python_http_server_is_printed_exactly(step: Step) {
    let site = site(step, "python");
    let args = ["-u", "-m", "http.server", "0", "--bind", "127.0.0.1"];
    let mut python = Running::start(Command::new("python3").args(args).current_dir(&site));
    let banner = python.first_line();
    let port = banner
        .split(' ')
        .skip_while(|&word| word != "port")
        .nth(1)
        .unwrap();
    compare(step, &format!("127.0.0.1:{port}"));
    drop(python);
    fs::remove_dir_all(site).unwrap();
}

#[cfg(unix)]
pub fn nginx_is_printed_exactly(step: Step) {
    // nginx cannot listen on port 0, but it takes over the descriptors that `NGINX` lists.
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let addr = listener.local_addr().unwrap().to_string();
    let site = site(step, "nginx");
    let temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
    let temporary = temporary
        .map(|kind| format!("{kind}_temp_path .;"))
        .concat();
    let config = format!(
        "daemon off; user root; pid nginx.pid; events {{}}
         http {{ access_log off; {temporary} server {{ listen {addr}; root .; }} }}"
    );
    fs::write(site.join("nginx.conf"), config).unwrap();

    let nginx = || {
        let mut command = Command::new("nginx");
        command
            .args(["-e", "stderr", "-c", "nginx.conf", "-p"])
            .arg(&site);
        command
    };
    let listener = std::os::fd::OwnedFd::from(listener);
    let master = Running::start(nginx().env("NGINX", "0;").stdin(listener));
    // Killing the master would leave its worker behind, so stop it properly even after a failure.
    let compared = std::panic::catch_unwind(|| compare(step, &addr));
    Running::start(nginx().args(["-s", "stop"])).finish();
    let log = master.finish().stderr;
    assert!(compared.is_ok(), "nginx said: {log}");
    fs::remove_dir_all(site).unwrap();
}

#[cfg(not(unix))]
pub fn nginx_is_printed_exactly(_: Step) {
    panic!("only on Unix can nginx be handed a listening socket");
}
