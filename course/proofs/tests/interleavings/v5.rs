//! v5's waiter.

include!(concat!(env!("OUT_DIR"), "/v5_loom/mod.rs"));

#[path = "claims.rs"]
mod claims;
#[path = "reuse.rs"]
mod reuse;

#[test]
fn check_sees_only_the_first_error_and_takes_up_no_wake() {
    use std::io::ErrorKind::BrokenPipe;

    loom::model(|| {
        let (waiter, signal) = waiter::Waiter::new();
        assert!(waiter.check().is_ok());
        let thread = loom::thread::spawn(move || {
            signal.wake(Ok(()));
            signal.wake(Err(BrokenPipe.into()));
        });
        assert!(waiter.check().err().is_none_or(|e| e.kind() == BrokenPipe));
        thread.join().unwrap();
        assert_eq!(waiter.check().unwrap_err().kind(), BrokenPipe);
        loom::future::block_on(waiter).unwrap();
    });
}
