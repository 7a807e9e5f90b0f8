//! A demo of a waiter at work.

use std::io::{self, Write};

use crate::{Protocol, Signal, Waiter, create_connection};

struct Printer(Signal);

impl Protocol for Printer {
    fn data_received(&mut self, data: &[u8]) -> io::Result<()> {
        io::stdout().write_all(data)
    }

    fn connection_lost(self, result: io::Result<()>) {
        self.0.wake(result);
    }
}

pub fn demo() {
    probe::with_server(async |server| {
        for path in ["/", "/reset"] {
            let (waiter, signal) = Waiter::new();
            let (host, protocol) = (server.host(), Printer(signal));
            let transport = create_connection(&host, server.port(), protocol).await?;
            transport.write(format!("GET {path} HTTP/1.1\r\n\r\n").as_bytes());
            let result = waiter.await;
            println!("\nThe wait for {path} ended with {result:?}\n");
        }
        Ok(())
    });
}
