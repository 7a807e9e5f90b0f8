//! The server as a program, for trying a client by hand.

use std::io::{self, ErrorKind, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::process::ExitCode;

use lexopt::prelude::*;
use test_server::{Config, Server, scenario_help};

const USAGE: &str = "\
Usage: test-server [--port N] [--bind ADDR]

Answers / with Hello, World! and /NAME with the scenario of that name.

Options:
  --port N     the port to listen on, or 0 for a free one [default: 8000]
  --bind ADDR  the IP address to listen on [default: 127.0.0.1]
  --help, --version
";

enum Wish {
    Serve(SocketAddr),
    Print(String),
}

fn parse() -> Result<Wish, lexopt::Error> {
    let mut addr = SocketAddr::from((Ipv4Addr::LOCALHOST, 8000));
    let mut parser = lexopt::Parser::from_env();
    while let Some(arg) = parser.next()? {
        match arg {
            Long("port") => addr.set_port(parser.value()?.parse()?),
            Long("bind") => addr.set_ip(parser.value()?.parse()?),
            Long("help") | Short('h') => {
                return Ok(Wish::Print(format!("{USAGE}\n{}", scenario_help())));
            }
            Long("version") | Short('V') => {
                return Ok(Wish::Print(format!(
                    "test-server {}",
                    env!("CARGO_PKG_VERSION")
                )));
            }
            _ => return Err(arg.unexpected()),
        }
    }
    Ok(Wish::Serve(addr))
}

fn serve(addr: SocketAddr) -> ExitCode {
    match Server::with(Config {
        addr,
        ..Config::default()
    }) {
        Ok(server) => {
            // If nobody reads stdout, the server is still of use.
            let _ = writeln!(io::stdout(), "{}", server.url("/"));
            loop {
                std::thread::park();
            }
        }
        Err(error) => {
            let flag = match error.kind() {
                ErrorKind::AddrInUse | ErrorKind::PermissionDenied => "--port",
                _ => "--bind",
            };
            eprintln!("test-server: cannot listen on {addr}: {error}; choose another with {flag}");
            ExitCode::FAILURE
        }
    }
}

fn main() -> ExitCode {
    match parse() {
        Ok(Wish::Serve(addr)) => serve(addr),
        Ok(Wish::Print(text)) => {
            let _ = writeln!(io::stdout(), "{text}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("test-server: {error} (see --help)");
            ExitCode::from(2)
        }
    }
}
