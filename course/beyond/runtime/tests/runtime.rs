//! The runtime's three parts. Its examples are tested with those of the other chapters.

use std::cell::RefCell;
use std::future::{pending, poll_fn};
use std::io::{self, ErrorKind};
use std::net::{SocketAddr, TcpListener};
use std::pin::pin;
use std::process::Command;
use std::rc::Rc;
use std::sync::mpsc;
use std::task::Poll;
use std::thread;
use std::time::{Duration, Instant};

use mio_runtime::{Runtime, block_on};
use test_server::{Server, pattern};

#[path = "../../../../v3-waiter/src/waiter.rs"]
mod waiter;
use waiter::Waiter;

async fn ask(runtime: &Runtime, server: SocketAddr, request: &[u8]) -> io::Result<Vec<u8>> {
    let socket = runtime.connect(server).await?;
    socket.write_all(request).await?;
    let (mut response, mut buffer) = (Vec::new(), [0; 4096]);
    while let bytes @ 1.. = socket.read(&mut buffer).await? {
        response.extend(&buffer[..bytes]);
    }
    Ok(response)
}

#[test]
fn a_body_larger_than_the_kernels_buffers_goes_there_and_back() {
    let server = Server::start().unwrap();
    let body: Vec<u8> = pattern().take(8 << 20).collect();
    let head = format!(
        "POST /echo HTTP/1.1\r\nContent-Length: {}\r\n\r\n",
        body.len()
    );
    let request = [head.as_bytes(), &body].concat();
    let response = block_on(async |runtime| ask(&runtime, server.addr(), &request).await);
    assert!(response.unwrap().unwrap().ends_with(&body));
}

#[test]
fn a_refusal_and_a_reset_are_errors() {
    let nobody = TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap();
    let server = Server::start().unwrap();
    block_on(async |runtime| {
        let refused = runtime.connect(nobody).await.unwrap_err();
        assert_eq!(refused.kind(), ErrorKind::ConnectionRefused);
        let reset = ask(&runtime, server.addr(), b"GET /reset HTTP/1.1\r\n\r\n").await;
        assert_eq!(reset.unwrap_err().kind(), ErrorKind::ConnectionReset);
    })
    .unwrap();
}

#[test]
fn a_task_that_never_rests_starves_no_socket() {
    let server = Server::start().unwrap();
    let response = block_on(async |runtime| {
        runtime.spawn(poll_fn(|cx| {
            cx.waker().wake_by_ref();
            Poll::Pending
        }));
        ask(&runtime, server.addr(), b"GET / HTTP/1.1\r\n\r\n").await
    });
    assert!(response.unwrap().unwrap().ends_with(b"Hello, World!"));
}

#[test]
fn a_wake_from_another_thread_ends_the_sleep() {
    let (signals, to_wake) = mpsc::channel::<waiter::Signal>();
    let other = thread::spawn(|| to_wake.into_iter().for_each(|signal| signal.wake(Ok(()))));
    block_on(async move |_| {
        for _ in 0..1000 {
            let (waiter, signal) = Waiter::new();
            signals.send(signal).unwrap();
            waiter.await.unwrap();
        }
    })
    .unwrap();
    other.join().unwrap();
}

#[test]
fn a_sleep_is_never_short_and_costs_two_polls() {
    let (start, time, mut polls) = (Instant::now(), Duration::from_millis(30), 0);
    block_on(async |runtime| {
        let mut sleep = pin!(runtime.sleep(time));
        poll_fn(|cx| {
            polls += 1;
            sleep.as_mut().poll(cx)
        })
        .await;
    })
    .unwrap();
    assert!(start.elapsed() >= time && polls <= 2, "{polls} polls");
}

#[test]
fn a_cancelled_sleep_wakes_nobody() {
    let mut polls = 0;
    block_on(async |runtime| {
        let mut cancelled = Some(Box::pin(runtime.sleep(Duration::from_millis(5))));
        let mut kept = pin!(runtime.sleep(Duration::from_millis(50)));
        poll_fn(|cx| {
            polls += 1;
            let _ = cancelled.take().map(|mut sleep| sleep.as_mut().poll(cx));
            kept.as_mut().poll(cx)
        })
        .await;
    })
    .unwrap();
    assert!(polls <= 2, "{polls} polls");
}

#[test]
fn tasks_start_in_order_and_those_left_are_dropped() {
    let log = Rc::new(RefCell::new(Vec::new()));
    block_on(async |runtime| {
        let (waiter, signal) = Waiter::new();
        for number in 0..3 {
            let (log, its_runtime) = (log.clone(), runtime.clone());
            runtime.spawn(async move {
                log.borrow_mut().push(number);
                its_runtime.sleep(Duration::MAX).await;
            });
        }
        runtime.spawn(async move {
            signal.wake(Ok(()));
            pending().await
        });
        waiter.await.unwrap();
    })
    .unwrap();
    assert_eq!(Rc::into_inner(log).unwrap().into_inner(), [0, 1, 2]);
}

#[test]
fn tokio_is_not_among_its_dependencies() {
    let mut tree = Command::new(env!("CARGO"));
    tree.args([
        "tree",
        "--offline",
        "--package=mio-runtime",
        "--edges=normal",
    ]);
    let tree = String::from_utf8(tree.output().unwrap().stdout).unwrap();
    assert!(
        tree.contains("mio v") && !tree.contains("tokio v"),
        "{tree}"
    );
}
