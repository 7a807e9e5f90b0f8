use std::io;
use std::net::SocketAddr;

use futures::FutureExt;
use probe::Mistake::{
    self, AbandonedTask, IdlePlace, LostBytes, MissingDrain, OverLimit, SequentialAwait,
    WrongResult,
};
use probe::{
    any, expect, expect_bytes, expect_ok, fail, hold_back, if_stuck, note, on_sockets, pattern,
    with_server,
};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::oneshot;
use tokio::task::yield_now;
use tokio_util::sync::CancellationToken;

use crate::answer::proxy;

probe::exercise! {
    checks: [
        bytes_go_both_ways,
        an_eof_ends_one_direction,
        a_side_that_does_not_read_holds_up_only_its_sender,
        a_client_over_the_limit_waits_for_a_place,
        a_dead_upstream_ends_only_its_client,
        shutdown_lets_clients_finish,
        an_idle_proxy_rests,
    ],
    demo: demo,
}

/// Far more than the kernel holds for the two connections of one client.
const FLOOD: usize = 48 << 20;
const SMALL_BUFFER: u32 = 64 << 10;

/// The proxy's two neighbours.
struct World {
    address: SocketAddr,
    upstream: Option<TcpListener>,
    shutdown: CancellationToken,
}

fn socket() -> io::Result<TcpSocket> {
    let socket = TcpSocket::new_v4()?;
    socket.set_send_buffer_size(SMALL_BUFFER)?;
    socket.set_recv_buffer_size(SMALL_BUFFER)?;
    Ok(socket)
}

fn listen() -> io::Result<(SocketAddr, TcpListener)> {
    let socket = socket()?;
    socket.bind(([127, 0, 0, 1], 0).into())?;
    Ok((socket.local_addr()?, socket.listen(16)?))
}

/// Runs `story` beside the proxy, which must not return until the story has ended.
fn with_proxy(limit: usize, story: impl AsyncFnOnce(&mut World) -> io::Result<()>) {
    on_sockets(async {
        let (address, listener) = expect_ok("listening", listen());
        let (target, upstream) = expect_ok("listening", listen());
        let mut world = World {
            address,
            upstream: Some(upstream),
            shutdown: CancellationToken::new(),
        };
        let shutdown = world.shutdown.clone();
        let mut proxy = Box::pin(proxy(listener, target, limit, shutdown.clone()));
        tokio::select! {
            biased;
            result = story(&mut world) => expect_ok("a connection to or from the proxy", result),
            result = &mut proxy => match shutdown.is_cancelled() {
                true => fail(AbandonedTask, "`proxy` returned while a client was being served."),
                false => fail(WrongResult, &format!("`proxy` returned {result:?} before shutdown.")),
            },
        }
        note("every connection is closed, and the token is cancelled");
        drop(world);
        shutdown.cancel();
        if_stuck(
            WrongResult,
            "The token is cancelled and everybody has left, but `proxy` does not return.",
        );
        expect_ok("proxy", proxy.await);
    });
}

/// Gives the proxy far more turns than it needs to do all that it is going to.
async fn settle() {
    for _ in 0..200 {
        yield_now().await;
    }
}

impl World {
    async fn client(&self) -> io::Result<TcpStream> {
        note("a client connects");
        socket()?.connect(self.address).await
    }

    async fn accept(&self) -> io::Result<TcpStream> {
        let upstream = self.upstream.as_ref().expect("upstream is up");
        Ok(upstream.accept().await?.0)
    }

    /// A client, and upstream's end of its connection.
    async fn pair(&self, if_not: Mistake) -> io::Result<[TcpStream; 2]> {
        let client = self.client().await?;
        if_stuck(
            if_not,
            "A client has connected and there is a place for it, but upstream hears nothing.",
        );
        Ok([client, self.accept().await?])
    }
}

async fn expect_passed(
    from: &mut TcpStream,
    to: &mut TcpStream,
    when: &str,
    if_not: Mistake,
) -> io::Result<()> {
    let (message, mut got) = (b"\xffping", [0; 5]);
    note(&format!("five bytes are sent {when}"));
    if_stuck(
        if_not,
        &format!("Bytes that are sent {when} do not arrive."),
    );
    let sent = async {
        from.write_all(message)
            .await
            .and(to.read_exact(&mut got).await)
    };
    let result = sent.await.map(|_| got);
    expect_bytes(
        LostBytes,
        &format!("the bytes that are sent {when}"),
        result,
        message,
    );
    Ok(())
}

async fn expect_end(socket: &mut TcpStream, when: &str) {
    if_stuck(WrongResult, &format!("No EOF comes, {when}."));
    let more = matches!(socket.read(&mut [0]).await, Ok(1..));
    expect(
        WrongResult,
        !more,
        &format!("Bytes come that nobody has sent, {when}."),
    );
}

fn ends(pair: [TcpStream; 2], what: &str) -> [TcpStream; 2] {
    let [client, server] = pair;
    match any(what, ["the client", "upstream"]) {
        "the client" => [client, server],
        _ => [server, client],
    }
}

fn bytes_go_both_ways() {
    with_proxy(1, async |world| {
        let [mut one, mut other] = ends(world.pair(WrongResult).await?, "the first to speak");
        for _ in 0..2 {
            expect_passed(&mut one, &mut other, "by the first to speak", WrongResult).await?;
            expect_passed(&mut other, &mut one, "in reply", WrongResult).await?;
        }
        Ok(())
    });
}

fn an_eof_ends_one_direction() {
    with_proxy(1, async |world| {
        let [mut one, mut other] = ends(world.pair(WrongResult).await?, "the first to send EOF");
        expect_passed(&mut one, &mut other, "before the EOF", WrongResult).await?;
        one.shutdown().await?;
        expect_end(&mut other, "although the other side has sent one").await;
        settle().await;
        expect_passed(
            &mut other,
            &mut one,
            "to a side that has sent EOF",
            WrongResult,
        )
        .await?;
        other.shutdown().await?;
        expect_end(&mut one, "although both sides have sent one").await;
        Ok(())
    });
}

fn a_side_that_does_not_read_holds_up_only_its_sender() {
    with_proxy(1, async |world| {
        let [mut sender, mut deaf] = ends(world.pair(WrongResult).await?, "the sender");
        let (round, mut sent, mut refusals) = (pattern(255 * 1024), 0, 0);
        note("one side sends all that it can, and the other does not read");
        while refusals < 400 {
            expect(
                MissingDrain,
                sent < FLOOD,
                "The proxy has taken 48 MiB for a side that reads nothing.",
            );
            match sender.try_write(&round[sent % round.len()..]) {
                Ok(count) => (sent, refusals) = (sent + count, 0),
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => refusals += 1,
                Err(error) => return Err(error),
            }
            yield_now().await;
        }
        expect_passed(
            &mut deaf,
            &mut sender,
            "while the other direction is full",
            SequentialAwait,
        )
        .await?;
        sender.shutdown().await?;
        if_stuck(
            WrongResult,
            "The side that did not read has begun to, and the rest does not come.",
        );
        let mut got = Vec::with_capacity(sent + 1);
        let result = deaf.read_to_end(&mut got).await.map(|_| got);
        expect_bytes(LostBytes, "what arrives in the end", result, pattern(sent));
        Ok(())
    });
}

fn a_client_over_the_limit_waits_for_a_place() {
    with_proxy(2, async |world| {
        let _first = world.pair(WrongResult).await?;
        let [mut one, mut other] = ends(world.pair(IdlePlace).await?, "the side that ends it");
        let mut third = world.client().await?;
        let is_reset = any("the second connection ending with", ["EOF", "a reset"]) == "a reset";
        if !is_reset {
            one.shutdown().await?;
        }
        settle().await;
        let detail = "Two clients are being served, with a limit of 2, and a third is connected to upstream.";
        expect(OverLimit, world.accept().now_or_never().is_none(), detail);
        if is_reset {
            one.set_zero_linger()?;
            drop(one);
            expect_end(&mut other, "although the other side has been reset").await;
        } else {
            other.shutdown().await?;
        }
        if_stuck(
            IdlePlace,
            "The second connection is over, and the third client is not served.",
        );
        let mut server = world.accept().await?;
        expect_passed(
            &mut third,
            &mut server,
            "by a client that had to wait",
            WrongResult,
        )
        .await
    });
}

fn a_dead_upstream_ends_only_its_client() {
    // Windows takes seconds to report a refusal.
    if cfg!(windows) {
        return;
    }
    with_proxy(1, async |world| {
        world.upstream = None;
        for _ in 0..2 {
            expect_end(
                &mut world.client().await?,
                "although upstream refuses the connection",
            )
            .await;
        }
        settle().await;
        Ok(())
    });
}

fn shutdown_lets_clients_finish() {
    let (limit, waiting) = any("the limit, and clients above it", [(3, 0), (2, 0), (2, 1)]);
    with_proxy(limit, async |world| {
        let leaving = world.pair(WrongResult).await?;
        let [mut client, mut server] = world.pair(IdlePlace).await?;
        let _waiting = match waiting {
            0 => None,
            _ => Some(world.client().await?),
        };
        settle().await;
        note("the token is cancelled");
        world.shutdown.cancel();
        settle().await;
        let is_open =
            TcpListener::bind(world.address).await.is_err() && world.client().await.is_ok();
        expect(
            WrongResult,
            !is_open,
            "The token is cancelled, and a newcomer can still connect.",
        );
        drop(leaving);
        settle().await;
        expect_passed(
            &mut client,
            &mut server,
            "after the token is cancelled",
            WrongResult,
        )
        .await?;
        expect_passed(&mut server, &mut client, "in reply", WrongResult).await
    });
}

fn an_idle_proxy_rests() {
    with_proxy(1, async |world| {
        let [mut client, mut server] = world.pair(WrongResult).await?;
        let _waiting = world.client().await?;
        if any("after the token is cancelled", [false, true]) {
            world.shutdown.cancel();
        }
        settle().await;
        let (release, released) = oneshot::channel();
        let hold = hold_back("nobody sends anything", || _ = release.send(()));
        let _ = released.await;
        hold.was_waited_for();
        expect_passed(
            &mut client,
            &mut server,
            "after a long silence",
            WrongResult,
        )
        .await
    });
}

fn demo() {
    with_server(async |server| {
        let ((address, listener), shutdown) = (listen()?, CancellationToken::new());
        let client = async {
            let (mut socket, mut response) = (TcpStream::connect(address).await?, String::new());
            socket.write_all(b"GET /split HTTP/1.1\r\n\r\n").await?;
            socket.read_to_string(&mut response).await?;
            println!("{response}");
            shutdown.cancel();
            Ok(())
        };
        tokio::try_join!(proxy(listener, server.addr(), 2, shutdown.clone()), client).map(drop)
    });
}
