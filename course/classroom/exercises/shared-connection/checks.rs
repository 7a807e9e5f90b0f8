use std::io;

use futures::future::join_all;
use probe::Mistake::{AbandonedTask, CancelUnsafe, SwallowedError};
use probe::{
    Peer, Task, any, any_split, expect, expect_eq, expect_ok, note, simulate, what_if,
    with_each_failure,
};
use tokio::io::{AsyncReadExt, AsyncWriteExt, duplex};
use tokio::task::JoinHandle;
use tokio::time::{Duration, sleep, timeout};

use crate::answer::Client;

probe::exercise! {
    checks: [
        a_question_gets_its_answer,
        each_of_many_gets_its_own,
        a_caller_may_give_up,
        a_failure_is_final,
        a_failure_that_passes_is_final_too,
        the_socket_goes_with_the_last_client,
    ],
    demo: demo,
}

/// The server doubles each number. It takes 100 ms over each half of a question and of an answer.
fn connect() -> (Client, JoinHandle<io::Result<()>>) {
    let (socket, mut server) = duplex(2);
    let pause = || sleep(Duration::from_millis(100));
    let server = tokio::spawn(async move {
        loop {
            pause().await;
            let high = server.read_u16().await?;
            pause().await;
            let question = u32::from(high) << 16 | u32::from(server.read_u16().await?);
            note(&format!("the server is asked {question}"));
            for half in question.wrapping_mul(2).to_be_bytes().chunks(2) {
                pause().await;
                server.write_all(half).await?;
            }
        }
    });
    (Client::new(socket), server)
}

async fn expect_answer(client: &Client, question: u32) {
    let what = format!("the answer to {question}");
    expect_eq(
        &what,
        expect_ok(&what, client.ask(question).await),
        2 * question,
    );
}

fn a_question_gets_its_answer() {
    let peer = Peer::default();
    peer.take_any_amount();
    let mut task = Task::new("ask", async { Client::new(peer.socket()).ask(7).await });
    task.expect_pending("the server has not answered");
    expect_eq("what the server got", peer.received(), vec![0, 0, 0, 7]);
    any_split([0, 0, 1, 2])
        .iter()
        .for_each(|piece| peer.send(piece));
    expect_eq(
        "the answer",
        expect_ok("ask", task.expect_woken("the answer has come")),
        258,
    );
}

fn each_of_many_gets_its_own() {
    simulate(async {
        let (client, _) = connect();
        let clients = vec![client; any("this many callers", [2, 150])];
        join_all(
            clients
                .iter()
                .zip(1..)
                .map(|(client, question)| expect_answer(client, question)),
        )
        .await;
    });
}

fn a_caller_may_give_up() {
    simulate(async {
        let (client, _) = connect();
        if what_if(CancelUnsafe, "an earlier caller has dropped its `ask`") {
            let patience = Duration::from_millis(any("after this many ms", [250, 350, 50, 150, 0]));
            let _ = timeout(patience, client.clone().ask(1)).await;
        }
        let both = async {
            (
                expect_answer(&client, 20).await,
                expect_answer(&client, 300).await,
            )
        };
        let ended = timeout(Duration::from_secs(3600), both).await;
        expect(
            probe::Mistake::WrongResult,
            ended.is_ok(),
            "The answer never comes.",
        );
    });
}

fn a_failure_is_final() {
    simulate(async {
        let peer = Peer::default();
        match any("the failure", ["a broken pipe", "EOF", "a reset"]) {
            "a broken pipe" => {
                peer.break_pipe();
                peer.send(&[0; 8]);
            }
            "EOF" => peer.close(),
            _ => {
                peer.send(&[0, 0]);
                peer.reset();
            }
        }
        let client = Client::new(peer.socket());
        for question in 1..=3 {
            let answer = client.ask(question).await;
            expect(
                SwallowedError,
                answer.is_err(),
                &format!("Question {question} got {answer:?}."),
            );
        }
    });
}

fn a_failure_that_passes_is_final_too() {
    let _ = with_each_failure("the last of three calls of `ask`", || {
        let mut answer = Ok(0);
        simulate(async {
            let client = Client::new(Peer::sending([[0; 4]; 3]).socket());
            for question in 1..=3 {
                answer = client.ask(question).await;
            }
        });
        answer
    });
}

fn the_socket_goes_with_the_last_client() {
    simulate(async {
        let (client, server) = connect();
        drop(client.clone());
        expect_answer(&client, 1).await;
        drop(client);
        let closed = timeout(Duration::from_secs(1), server).await.is_ok();
        expect(
            AbandonedTask,
            closed,
            "Every `Client` is gone, and the socket is still open.",
        );
    });
}

fn demo() {
    simulate(async {
        let (client, _) = connect();
        let impatient = timeout(Duration::from_millis(250), client.ask(1));
        println!(
            "1, 20 and 300 get {:?}",
            tokio::join!(impatient, client.ask(20), client.ask(300))
        );
    });
}
