use std::io::ErrorKind::BrokenPipe;

use probe::Mistake::{MissingDrain, SwallowedError};
use probe::{Task, expect, expect_error, expect_ok, note, with_server};

use crate::{ClientSession, Writer};

mod draining;

probe::exercise! {
    checks: [
        a_short_queue_is_not_waited_for,
        a_long_queue_is_waited_for,
        flush_waits_for_the_last_byte,
        a_failed_write_is_an_error,
    ],
    demo: demo,
}

fn write(writer: &mut Writer, bytes: usize) {
    note(&format!("write {bytes} bytes"));
    expect_ok("write", writer.write(&vec![b'x'; bytes]));
}

fn a_short_queue_is_not_waited_for() {
    let (mut writer, _wire) = draining::connect();
    write(&mut writer, 64 * 1024);
    let result = Task::new("drain", writer.drain()).expect_ready("no more than 64 KiB is queued");
    expect_ok("drain", result);
}

fn a_long_queue_is_waited_for() {
    let (mut writer, mut wire) = draining::connect();
    write(&mut writer, 10);
    wire.send_all();
    write(&mut writer, 100_000);
    let mut task = Task::new("drain", writer.drain());
    let early = "`drain` returned with 100,000 bytes in the queue.";
    expect(MissingDrain, task.poll().is_none(), early);
    task.expect_pending("the peer has taken nothing more");
    wire.send_all();
    expect_ok("drain", task.expect_woken("the queue is empty"));
}

fn flush_waits_for_the_last_byte() {
    let (mut writer, mut wire) = draining::connect();
    write(&mut writer, 1);
    let mut task = Task::new("flush", writer.flush());
    task.expect_pending("a byte is queued");
    wire.send_all();
    expect_ok("flush", task.expect_woken("the queue is empty"));
}

fn a_failed_write_is_an_error() {
    for bytes in [100_000, 10] {
        let (mut writer, wire) = draining::connect();
        write(&mut writer, bytes);
        wire.break_pipe();
        let result = Task::new("drain", writer.drain()).expect_ready("writing has failed");
        expect_error(SwallowedError, "drain", result, BrokenPipe);
    }
}

fn demo() {
    with_server(async |server| {
        let session = ClientSession::new(&server.host(), server.port());
        let mut reader = session.post("/slow-reader", &vec![b'x'; 200_000]).await?;
        println!("{}", String::from_utf8_lossy(&reader.read_to_end().await?));
        Ok(())
    });
}
