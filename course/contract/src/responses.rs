//! From what the server did to the exit code. In every case stdout is all that the server sent.

use std::net::TcpStream;

use test_server::{Act, HELLO, Server, pattern};

use crate::{Outcome, Running, Step};

const OK: &str = "HTTP/1.1 200 OK\r\n";
const CHUNKED: &str = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n";

/// Sends each piece only once the one before is on the step's stdout, then does `ending`.
fn exchange(step: Step, pieces: &[impl AsRef<[u8]>], ending: Option<Act>) -> Outcome {
    let script = pieces
        .iter()
        .flat_map(|piece| [Act::send(piece), Act::PAUSE]);
    let server = Server::scripted(Vec::from_iter(script.chain(ending))).unwrap();
    let mut running = Running::start(&mut step.command(&[&server.url("/")]));
    let mut sent = Vec::new();
    for piece in pieces {
        sent.extend_from_slice(piece.as_ref());
        running.wait_until(|seen| seen.len() >= sent.len());
        server.gate().let_one_through();
    }
    let outcome = running.finish();
    outcome.prints(sent);
    outcome
}

fn then_close(step: Step, response: &str) -> Outcome {
    exchange(step, &[response], None)
}

fn then_reset(step: Step, response: &str) -> Outcome {
    exchange(step, &[response], Some(Act::Reset))
}

pub fn a_keep_alive_server_is_asked_to_close(step: Step) {
    let server = Server::start().unwrap();
    step.run(&[&server.url("/keep-alive")])
        .succeeds()
        .prints(HELLO);
    assert_eq!(server.requests()[0].header("Connection"), Some("close"));
}

pub fn a_server_that_stays_open_is_left(step: Step) {
    exchange(step, &[HELLO], Some(Act::Hold)).succeeds();
}

pub fn a_flood_after_the_response_is_left(step: Step) {
    let server = Server::scripted([Act::send(HELLO), Act::Pattern(u64::MAX)]).unwrap();
    let mut command = step.command(&[&server.url("/")]);
    Running::with_stdout(&mut command, std::process::Stdio::null())
        .finish()
        .succeeds();
}

pub fn binary_is_exact(step: Step) {
    let mut expected = format!("{OK}Content-Length: 256\r\nConnection: close\r\n\r\n").into_bytes();
    expected.extend(0..=u8::MAX);
    step.run(&["--scenario", "binary"])
        .succeeds()
        .prints(expected);
}

pub fn a_large_body_is_exact(step: Step) {
    let mut expected =
        format!("{OK}Content-Length: 3000000\r\nConnection: close\r\n\r\n").into_bytes();
    expected.extend(pattern().take(3_000_000));
    step.run(&["--scenario", "bytes/3000000"])
        .succeeds()
        .prints(expected);
}

pub fn any_split_is_exact(step: Step) {
    for response in [
        format!("{OK}Content-Length: 9\r\n\r\né中\r\nx\n"),
        format!("{CHUNKED}3\r\n中\r\n0\r\nA: b\r\n\r\n"),
    ] {
        exchange(step, &Vec::from_iter(response.as_bytes().chunks(1)), None).succeeds();
    }
}

pub fn no_length_and_a_clean_close_is_complete(step: Step) {
    then_close(step, "HTTP/1.0 200 OK\r\n\r\nall of it").succeeds();
    then_close(
        step,
        &format!("{OK}Transfer-Encoding: chunked, gzip\r\n\r\nraw"),
    )
    .succeeds();
}

pub fn an_error_status_is_complete(step: Step) {
    then_close(
        step,
        "HTTP/1.1 404 Not Found\r\nContent-Length: 2\r\n\r\nno",
    )
    .succeeds();
    then_reset(step, "HTTP/1.1 500 \r\nContent-Length: 0\r\n\r\n").succeeds();
}

pub fn only_the_final_response_is_judged(step: Step) {
    let interim = "HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n";
    then_close(step, &format!("{interim}{HELLO}")).succeeds();
    then_close(step, &format!("{interim}{}", &HELLO[..HELLO.len() - 1])).fails(1, "12 of 13");
    then_close(step, interim).fails(1, "no whole head");
}

pub fn no_content_and_not_modified_have_no_body(step: Step) {
    then_close(step, "HTTP/1.1 204 No Content\r\nContent-Length: 5\r\n\r\n").succeeds();
    then_close(
        step,
        "HTTP/1.1 304 Not Modified\r\nContent-Length: 5\r\n\r\n",
    )
    .succeeds();
}

pub fn bare_lf_and_any_case_are_accepted(step: Step) {
    then_reset(step, "HTTP/1.1 200 OK\ncOnTeNt-LeNgTh: 2\n\nhi").succeeds();
    then_reset(
        step,
        "HTTP/1.1 200 OK\nTRANSFER-ENCODING: Chunked\n\n2\nhi\n0\n\n",
    )
    .succeeds();
    then_reset(
        step,
        "HTTP/1.1  200\r\nA: b\r\n c\r\nContent-Length : 2, 2\r\n\r\nhi",
    )
    .succeeds();
}

pub fn chunks_are_complete(step: Step) {
    step.run(&["--scenario", "chunked"]).succeeds();
    let chunks =
        "00A ;a=\"b;c\"\r\n0\r\n\r\n56789\r\nb\r\nhello world\r\n000;end\r\nSum: 1\r\n\r\n";
    then_reset(step, &format!("{CHUNKED}{chunks}")).succeeds();
    let both = format!("{OK}Content-Length: 999\r\nTransfer-Encoding: gzip, chunked,\r\n\r\n");
    then_reset(step, &format!("{both}{chunks}")).succeeds();
}

pub fn a_reset_after_the_end_is_complete(step: Step) {
    then_reset(step, HELLO).succeeds();
}

pub fn closing_short_of_the_length_fails(step: Step) {
    let outcome = then_close(step, &format!("{OK}Content-Length: 13\r\n\r\nHello"));
    outcome.fails(
        1,
        "the server closed the connection; 5 of 13 body bytes arrived",
    );
}

pub fn closing_before_the_last_chunk_fails(step: Step) {
    for (chunks, words) in [
        ("5\r\nHel", "3 body bytes arrived, but not the last chunk"),
        (
            "5\r\nHello\r\n",
            "5 body bytes arrived, but not the last chunk",
        ),
        (
            "5\r\nHello\r\n0\r\nSum: 1\r\n",
            "5 body bytes arrived, but not the final blank line",
        ),
    ] {
        then_close(step, &format!("{CHUNKED}{chunks}")).fails(1, words);
    }
}

pub fn closing_inside_the_head_fails(step: Step) {
    then_close(step, OK).fails(1, "17 bytes arrived, but no whole head");
    then_close(step, "HTT").fails(1, "3 bytes arrived");
}

pub fn a_reset_inside_a_body_fails(step: Step) {
    then_reset(step, &format!("{OK}Content-Length: 13\r\n\r\nHello")).fails(1, "5 of 13");
    then_reset(step, &format!("{OK}\r\nHello")).fails(1, "5 body bytes arrived");
}

pub fn closing_without_a_byte_fails(step: Step) {
    step.run(&["--scenario", "empty"])
        .fails(1, "nothing arrived")
        .prints("");
}

pub fn what_is_not_http_fails(step: Step) {
    exchange(step, &["SSH-2.0-"], Some(Act::Hold)).fails(1, "not HTTP");
    for answer in [
        "\0\u{1}",
        "Hello, World!\n",
        "HTTP/1.1 OK\r\n\r\n",
        "\r\n\r\n",
    ] {
        then_close(step, answer).fails(1, "not HTTP");
    }
    then_close(step, &format!("{OK}no colon\r\n\r\n")).fails(1, "invalid HTTP");
}

pub fn invalid_framing_fails(step: Step) {
    for length in [
        "abc",
        "-1",
        "+2",
        "",
        "2, 3",
        "2\r\nContent-Length: 3",
        "99999999999999999999",
    ] {
        let response = format!("{OK}Content-Length: {length}\r\n\r\nhi");
        then_close(step, &response).fails(1, "invalid framing");
    }
    for chunks in [
        "x\r\n",
        "\r\n",
        "+2\r\nhi\r\n",
        "2\r\nhello\r\n",
        "10000000000000000\r\n",
    ] {
        then_close(step, &format!("{CHUNKED}{chunks}0\r\n\r\n")).fails(1, "invalid framing");
    }
    let old = format!("{}0\r\n\r\n", CHUNKED.replace("1.1", "1.0"));
    then_close(step, &old).fails(1, "invalid framing");
}

pub fn a_large_head_is_accepted(step: Step) {
    let headers = "X-Filler: 0123456789\r\n".repeat(40_000);
    then_reset(step, &format!("{OK}{headers}Content-Length: 0\r\n\r\n")).succeeds();
}

pub fn an_endless_head_fails(step: Step) {
    for (start, repeated) in [
        (OK, "X-Filler: 1\r\n"),
        (OK, "x"),
        ("", "HTTP/1.1 100 Continue\r\n\r\n"),
    ] {
        let flood = repeated.repeat(2 * 1024 * 1024 / repeated.len());
        let server = Server::scripted([Act::send(start), Act::send(&flood), Act::Hold]).unwrap();
        let outcome = step.run(&[&server.url("/")]);
        let printed = &outcome.fails(1, "1 MiB limit").stdout;
        assert!((1024 * 1024..flood.len()).contains(&printed.len()));
        assert!(format!("{start}{flood}").as_bytes().starts_with(printed));
    }
}

pub fn a_refusal_names_the_address(step: Step) {
    // A client's own port is in use, so no other test can take it, and yet nobody listens on it.
    let server = Server::start().unwrap();
    let client = TcpStream::connect(server.addr()).unwrap();
    let addr = client.local_addr().unwrap().to_string();
    step.run(&[&addr])
        .fails(1, &addr)
        .fails(1, "refused")
        .prints("");
}

pub fn silence_names_the_address(step: Step) {
    let server = Server::start().unwrap();
    let outcome = step.run(&[&server.url("/silent"), "--timeout", "0.1"]);
    outcome
        .fails(1, &format!("{}: timed out", server.addr()))
        .prints("");
}
