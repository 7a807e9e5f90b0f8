//! `hello-server` as a process: its arguments, Ctrl-C, and running out of file descriptors.

use std::net::TcpListener;
use std::process::Command;

use contract::Running;

const SERVER: &str = env!("CARGO_BIN_EXE_hello-server");

#[test]
fn a_bad_address_and_a_taken_port_are_explained() {
    let run = |address: &str| Running::start(Command::new(SERVER).arg(address)).finish();
    run("8000").fails(2, "Usage");
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    run(&address).fails(1, &address);
}

#[cfg(unix)]
mod signals {
    use std::io;
    use std::net::SocketAddr;

    use futures::future::try_join_all;
    use tokio::net::TcpStream;

    use super::{Command, Running, SERVER};
    use crate::server::{begin, finish};

    fn start(descriptors: u32) -> (Running, SocketAddr) {
        let script = format!("ulimit -n {descriptors} && exec \"$0\" 127.0.0.1:0 2>&1");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, SERVER]);
        let mut server = Running::start(&mut shell);
        let url = server.first_line();
        let address = url
            .trim()
            .trim_start_matches("http://")
            .trim_end_matches('/');
        (server, address.parse().expect("an address"))
    }

    fn press_ctrl_c(server: &Running) {
        let mut kill = Command::new("sh");
        kill.args(["-c", &format!("kill -INT {}", server.id())]);
        Running::start(&mut kill).finish().succeeds();
    }

    /// Returns what the server has logged.
    async fn ctrl_c_amid(crowd: usize, descriptors: u32) -> io::Result<String> {
        let (server, address) = start(descriptors);
        let clients = try_join_all((0..crowd).map(|_| begin(address))).await?;
        press_ctrl_c(&server);
        try_join_all(clients.into_iter().map(finish)).await?;
        let outcome = server.finish();
        Ok(outcome.succeeds().text())
    }

    #[tokio::test]
    async fn ctrl_c_loses_nobody_even_when_descriptors_are_short() {
        let log = ctrl_c_amid(40, 24).await.unwrap();
        assert!(log.contains("Finishing"), "{log}");
    }

    #[tokio::test]
    #[ignore = "needs `ulimit -n 4096`"]
    async fn ctrl_c_loses_none_of_a_thousand() {
        let log = ctrl_c_amid(1000, 256).await.unwrap();
        assert!(!log.contains("WARN"), "{log}");
    }

    #[tokio::test]
    async fn it_survives_running_out_of_descriptors() -> io::Result<()> {
        let (mut server, address) = start(24);
        let clients = try_join_all((0..40).map(|_| begin(address))).await?;
        server.wait_until(|log| String::from_utf8_lossy(log).contains("cannot accept"));
        try_join_all(clients.into_iter().map(finish)).await?;
        press_ctrl_c(&server);
        assert_eq!(server.finish().code, Some(0));
        Ok(())
    }

    #[tokio::test]
    async fn a_second_ctrl_c_does_not_wait() -> io::Result<()> {
        let (server, address) = start(64);
        let _slow = begin(address).await?;
        press_ctrl_c(&server);
        while TcpStream::connect(address).await.is_ok() {}
        press_ctrl_c(&server);
        let outcome = server.finish();
        assert_eq!(outcome.code, Some(1));
        assert!(outcome.text().contains("stopped before every client"));
        Ok(())
    }
}
