//! A small HTTP server that says `Hello, World!`, or misbehaves in the way that you ask for.
//!
//! A [`Server`] listens on a free loopback port, runs on a thread of its own and stops when it is
//! dropped. The request's path picks one of the [`SCENARIOS`]. A test can bring a script of
//! [`Act`]s instead, and replace the pauses with a [`Gate`] that it opens itself.
//!
//! ```
//! use std::io::{Read, Write};
//!
//! let server = test_server::Server::start()?;
//! let mut socket = std::net::TcpStream::connect(server.addr())?;
//! socket.write_all(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")?;
//!
//! let mut response = String::new();
//! socket.read_to_string(&mut response)?;
//! assert!(response.ends_with("Hello, World!"));
//! assert_eq!(server.requests()[0].path, "/");
//! # std::io::Result::Ok(())
//! ```

mod connection;
mod gate;
mod request;
mod scenario;
mod script;
mod server;
mod terms;

pub use gate::Gate;
pub use request::Request;
pub use scenario::{HELLO, SCENARIOS, Scenario, scenario_help};
pub use script::{Act, pattern};
pub use server::{Config, Server};
