//! `cargo lens run` and `cargo lens test`, in a project outside the checkout.

use std::process::Command;

use crate::Scratch;

const LAYERED: &str = r#"
use tracing_subscriber::{filter::LevelFilter, fmt, prelude::*};

#[tokio::main]
#[lens::watch]
async fn main() {
    let log = fmt::layer().with_filter(LevelFilter::INFO);
    tracing_subscriber::registry().with(log).with(lens::layer()).init();
    tracing::info!("logged as ever");
    let (_sender, receiver) = tokio::sync::oneshot::channel::<()>();
    let task = tokio::spawn(async {
        let _ = receiver.await;
    });
    let _ = task.await;
}

#[lens::watch]
#[tokio::test]
async fn a_test_that_passes() {
    tokio::spawn(async {}).await.unwrap();
}

#[lens::watch]
#[tokio::test]
async fn a_test_that_hangs() {
    let (_sender, mut receiver) = tokio::sync::mpsc::channel::<()>(1);
    receiver.recv().await;
}
"#;

const CLIENT: &str = r#"
use std::io::{Read, Write};

#[lens::watch]
#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let listener = std::net::TcpListener::bind("127.0.0.1:0")?;
    let url = format!("http://{}", listener.local_addr()?);
    std::thread::spawn(move || {
        let (mut socket, _) = listener.accept()?;
        let _ = socket.read(&mut [0; 1024])?;
        std::thread::sleep(std::time::Duration::from_secs(3));
        socket.write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nhi")
    });
    let client = reqwest::Client::builder().no_proxy().build()?;
    print!("{}", client.get(url).send().await?.text().await?);
    Ok(())
}
"#;

fn project(name: &str, main: &str) -> Scratch {
    let scratch = Scratch::with("src/main.rs", main);
    let manifest = format!(
        r#"
        [package]
        name = "{name}"
        edition = "2021"

        [dependencies]
        callbacks-to-streams-lens = {{ path = {:?}, default-features = false, features = ["watch"] }}
        reqwest = {{ version = "0.13", default-features = false }}
        tokio = {{ version = "1", features = ["macros", "rt-multi-thread", "sync"] }}
        tracing = {{ version = "0.1", default-features = false }}
        tracing-subscriber = {{ version = "0.3", default-features = false, features = ["fmt"] }}
        "#,
        env!("CARGO_MANIFEST_DIR")
    );
    scratch.write("Cargo.toml", &manifest);
    scratch.write("Cargo.lock", include_str!("../../../../Cargo.lock"));
    scratch
}

fn lens(scratch: &Scratch, args: &[&str]) -> Command {
    let mut lens = scratch.lens(args);
    lens.env("CARGO_TARGET_DIR", env!("CARGO_TARGET_TMPDIR"));
    lens
}

#[test]
#[ignore = "builds a project of its own"]
fn a_project_is_watched_beside_its_own_subscriber_and_in_its_tests() {
    let scratch = project("layered", LAYERED);
    let outcome = scratch.interrupt_at(&mut lens(&scratch, &["run"]), "\ndeadlock: ");
    assert_eq!(outcome.json["diagnosis"], "deadlock", "{}", outcome.stderr);
    assert!(outcome.waits_at("src/main.rs:12")[0].contains("oneshot"));
    assert_eq!(scratch.read("stdout").lines().count(), 1);

    let outcome = scratch.finish(&mut lens(&scratch, &["test", "passes"]));
    assert_eq!(outcome.code, Some(0), "{}", outcome.stderr);
    assert!(outcome.json["diagnosis"].is_null());

    let outcome = scratch.finish(&mut lens(&scratch, &["test", "--timeout", "2"]));
    assert_eq!(outcome.code, Some(124));
    assert_eq!(outcome.json["diagnosis"], "deadlock", "{}", outcome.stderr);
    assert!(outcome.waits_at("src/main.rs:27")[0].contains("channel"));
}

#[test]
#[ignore = "builds a project of its own"]
fn reqwest_waits_for_a_slow_server_and_is_not_accused() {
    let scratch = project("client", CLIENT);
    let outcome = scratch.finish(&mut lens(&scratch, &["run"]));
    let stderr = &outcome.stderr;
    assert_eq!(
        (outcome.code, &scratch.read("stdout")[..]),
        (Some(0), "hi"),
        "{stderr}"
    );
    for words in ["a socket", "at src/main.rs:16", "\nwaiting: "] {
        assert!(stderr.contains(words), "{stderr}");
    }
    assert!(!stderr.contains("deadlock") && !stderr.contains("lost-waker"));
}
