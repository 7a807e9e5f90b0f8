use std::io::{self, ErrorKind::BrokenPipe};

use probe::Mistake::{MissingDrain, SwallowedError, WaitsOnce};
use probe::{
    Task, any, around, expect_error, expect_ok, note, what_if, with_each_cancellation, with_server,
};

use crate::{ClientSession, Writer};

mod draining;

probe::exercise! {
    checks: [
        only_a_queue_above_the_limit_is_waited_for,
        flush_waits_for_the_last_byte,
        a_failed_write_is_an_error,
        a_cancelled_wait_can_be_taken_up_again,
        the_connection_may_be_on_another_thread,
    ],
    demo: demo,
}

const LIMIT: usize = 64 * 1024;

fn write(writer: &mut Writer, bytes: usize) {
    note(&format!("write {bytes} bytes"));
    expect_ok("write", writer.write(&vec![b'x'; bytes]));
}

fn drain(writer: &mut Writer) -> Task<'_, io::Result<()>> {
    Task::new("drain", writer.drain())
}

fn flush(writer: &mut Writer) -> Task<'_, io::Result<()>> {
    Task::new("flush", writer.flush())
}

fn only_a_queue_above_the_limit_is_waited_for() {
    let (queued, (mut writer, mut wire)) = (around("bytes queued", LIMIT), draining::connect());
    if what_if(
        WaitsOnce,
        "a wake is left over from bytes that were sent long ago",
    ) {
        write(&mut writer, 10);
        wire.send_all();
    }
    write(&mut writer, queued);
    let mut task = drain(&mut writer);
    if queued <= LIMIT {
        return expect_ok(
            "drain",
            task.expect_ready("no more than the limit of 65536 bytes is queued"),
        );
    }
    task.expect_pending_or(MissingDrain, "more than the limit of 65536 bytes is queued");
    wire.send_all_but(any("bytes left at the wake", [10, LIMIT]));
    expect_ok("drain", task.expect_woken("the queue is within the limit"));
}

fn flush_waits_for_the_last_byte() {
    let (mut writer, mut wire) = draining::connect();
    expect_ok(
        "flush",
        flush(&mut writer).expect_ready("nothing is queued"),
    );
    write(&mut writer, 4);
    let mut task = flush(&mut writer);
    task.expect_pending("4 bytes are queued");
    if what_if(
        WaitsOnce,
        "the queue goes down in several steps, each with a wake",
    ) {
        for left in [3, 2, 1] {
            wire.send_all_but(left);
            task.expect_pending("bytes are still queued");
        }
    }
    wire.send_all();
    expect_ok("flush", task.expect_woken("the queue is empty"));
}

fn a_failed_write_is_an_error() {
    let (queued, (mut writer, wire)) = (any("bytes queued", [100_000, 10, 0]), draining::connect());
    write(&mut writer, queued);
    let mut task = drain(&mut writer);
    if queued > LIMIT && any("the failure comes during the wait", [false, true]) {
        task.poll();
    }
    wire.break_pipe();
    expect_error(
        SwallowedError,
        "drain",
        task.expect_ready("writing has failed"),
        BrokenPipe,
    );
    expect_error(
        SwallowedError,
        "a flush after that",
        flush(&mut writer).expect_ready("writing has failed"),
        BrokenPipe,
    );
}

fn a_cancelled_wait_can_be_taken_up_again() {
    let (mut writer, mut wire) = draining::connect();
    write(&mut writer, 100_000);
    let mut task = Task::new(
        "drain",
        with_each_cancellation(async || writer.drain().await),
    );
    task.expect_pending("100,000 bytes are queued");
    wire.send_all();
    expect_ok("drain", task.expect_woken("the queue is empty"));
}

fn the_connection_may_be_on_another_thread() {
    let (mut writer, mut wire) = draining::connect();
    write(&mut writer, 100_000);
    expect_ok("drain", drain(&mut writer).race(|| wire.send_all()));
}

fn demo() {
    with_server(async |server| {
        let session = ClientSession::new(&server.host(), server.port());
        let mut reader = session.post("/slow-reader", &vec![b'x'; 200_000]).await?;
        println!("{}", String::from_utf8_lossy(&reader.read_to_end().await?));
        Ok(())
    });
}
