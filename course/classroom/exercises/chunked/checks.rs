use std::io::{self, ErrorKind};

use probe::Mistake::{LostBytes, SingleRead, SwallowedError, WrongResult};
use probe::{
    Peer, Socket, Task, Text, expect, expect_bytes, expect_error, expect_same, with_server,
};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

use crate::answer::read_chunked;

probe::exercise! {
    checks: [
        chunks_are_put_together_and_what_follows_stays,
        a_chunk_may_come_in_pieces,
        a_body_without_its_last_chunk_is_an_error,
        bad_framing_is_an_error,
    ],
    demo: demo,
}

fn read(reader: &mut BufReader<Socket>) -> io::Result<Vec<u8>> {
    Task::new("read_chunked", read_chunked(reader)).expect_ready("no more will come")
}

fn chunks_are_put_together_and_what_follows_stays() {
    let peer = Peer::sending(["5\r\nHello\r\nA\r\n,\r\nWorld!\n\r\n0\r\n\r\nNEXT"]);
    let mut reader = BufReader::new(peer.socket());
    expect_bytes(
        LostBytes,
        "the body",
        read(&mut reader),
        "Hello,\r\nWorld!\n",
    );
    expect_bytes(
        LostBytes,
        "what is left in the reader",
        Ok(reader.buffer()),
        "NEXT",
    );
}

fn a_chunk_may_come_in_pieces() {
    let peer = Peer::sending(["5\r", "\nHe", "llo\r\n0", "\r\n\r", "\n"]);
    let body = read(&mut BufReader::new(peer.socket())).map(Text::of);
    expect_same(
        SingleRead,
        "the body",
        body.map_err(|error| error.to_string()),
        Ok(Text::of("Hello")),
    );
}

fn a_body_without_its_last_chunk_is_an_error() {
    for sent in ["5\r\nHello\r\n", "5\r\nHel"] {
        let peer = Peer::sending([sent]);
        peer.close();
        let failed = read(&mut BufReader::new(peer.socket())).is_err();
        expect(
            SwallowedError,
            failed,
            "The stream ended before the last chunk, and it said `Ok`.",
        );
    }
}

fn bad_framing_is_an_error() {
    for sent in [
        "five\r\n",
        "3\r\nHello\r\n0\r\n\r\n",
        "100001\r\n",
        "1\r\nx\r\nffffffffffffffff\r\n",
    ] {
        let result = read(&mut BufReader::new(Peer::sending([sent]).socket())).map(Text::of);
        expect_error(
            WrongResult,
            &format!("{sent:?}"),
            result,
            ErrorKind::InvalidData,
        );
    }
}

fn demo() {
    with_server(async |server| {
        let mut socket = BufReader::new(TcpStream::connect(server.addr()).await?);
        socket.write_all(b"GET /chunked HTTP/1.1\r\n\r\n").await?;
        while socket.read_line(&mut String::new()).await? > 2 {}
        println!("{:?}", Text::of(read_chunked(&mut socket).await?));
        Ok(())
    });
}
