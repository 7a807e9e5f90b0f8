//! What an answer may use, and what is said when it does not compile.

use crate::{Class, write};

/// What a learner may add to any answer.
pub const SCRATCH: &str = r#"
#[tokio::main]
pub async fn main() {
    let token = tokio_util::sync::CancellationToken::new();
    futures::join!(token.cancelled(), async { token.cancel() });
    println!("from a scratch main: {:?}", tokio::fs::try_exists(".").await);
}

#[tokio::test(start_paused = true)]
async fn mine() {
    tokio::time::sleep(std::time::Duration::from_secs(3600)).await;
}
"#;

#[test]
fn an_answer_may_use_every_crate_and_have_a_main_and_tests() {
    let class = Class::new();
    let solution = class.ok(&["solution", "results"]);
    write(
        &class.file("results"),
        solution + &SCRATCH.replace("pub ", ""),
    );
    let (diagnosis, message) = class.check("results");
    assert_eq!((&diagnosis[..], &message[..]), ("pass", "All checks pass."));
}

#[test]
fn advice_comes_only_where_the_error_leaves_no_doubt() {
    let class = Class::new();
    let cases = [
        (
            "let rc = std::rc::Rc::new(1); tokio::spawn(async move { async {}.await; drop(rc) });",
            Some("not-send"),
        ),
        (
            "tokio::spawn(async { address.len() });",
            Some("borrow-in-spawn"),
        ),
        (
            "async fn n() -> u8 { 1 } async fn f() -> u8 { n() }",
            Some("missing-await"),
        ),
        (
            "use anyhow::Context;",
            Some("these crates: tokio, tokio_util, futures"),
        ),
        ("rand::random::<u8>();", Some("these crates")),
        ("mpsc::channel::<u8>();", None),
        (
            "let _: &'static str = address; let s = String::new(); let _: &'static str = &s;",
            None,
        ),
        (
            "let rc = std::rc::Rc::new(1); std::thread::spawn(move || drop(rc));",
            None,
        ),
        ("assert_eq!(1, \"one\");", None),
    ];
    for (code, advice) in cases {
        class.answer_that_runs(code);
        let (diagnosis, message) = class.check("results");
        assert_eq!(diagnosis, "compile-error", "{code}");
        let advised = message.contains("diagnoses.md#") || message.contains("these crates");
        assert_eq!(advised, advice.is_some(), "{message}");
        assert!(message.contains(advice.unwrap_or("-->")), "{message}");
    }
}

#[test]
fn an_error_in_the_checks_alone_is_a_changed_signature() {
    let class = Class::new();
    for (name, find, put) in [
        ("results", "fn split_address", "fn split"),
        ("moves", "host: &str", "host: &'static str"),
    ] {
        class.answer(name, find, put);
        let (_, message) = class.check(name);
        assert!(message.ends_with("#changed-signature"), "{message}");
    }
}
