//! What `cargo run -p rosetta` says when it is not running a pair.

use assert_cmd::cargo::cargo_bin_cmd;

fn stdout_of(arguments: &[&str]) -> String {
    let run = cargo_bin_cmd!("rosetta").args(arguments).assert().success();
    String::from_utf8_lossy(&run.get_output().stdout).into_owned()
}

fn refusal_of(arguments: &[&str]) -> String {
    let run = cargo_bin_cmd!("rosetta").args(arguments).assert();
    String::from_utf8_lossy(&run.code(2).stdout("").get_output().stderr).into_owned()
}

#[test]
fn without_a_name_it_lists_the_pairs_and_how_to_run_one() {
    let listing = stdout_of(&[]);
    assert!(listing.starts_with("Coroutines from the ground up\n  generator "));
    assert!(listing.contains("tokio-rusqlite) [--features heavy]\n"));
    assert!(listing.contains("cargo run -p rosetta -- NAME"));
    assert_eq!(stdout_of(&["--help"]), listing);
}

#[test]
fn a_misspelt_name_gets_a_suggestion() {
    let error = refusal_of(&["gahter"]);
    assert!(error.starts_with("rosetta: no pair is named \"gahter\"; did you mean `gather`?\n"));
}

#[test]
fn a_name_like_no_other_gets_the_way_to_the_list() {
    let error = refusal_of(&["zzz"]);
    assert!(!error.contains("did you mean"), "{error}");
    assert!(error.contains("List the pairs:"), "{error}");
}

#[test]
fn pythons_spelling_of_a_name_works() {
    assert_eq!(stdout_of(&["wait_for"]), stdout_of(&["wait-for"]));
}

#[test]
fn stray_arguments_are_refused() {
    assert!(refusal_of(&["gather", "wait"]).contains("unexpected argument \"wait\""));
    assert!(refusal_of(&["sqlite", "--features", "heavy"]).contains("put it before `--`"));
}

#[test]
#[cfg(not(feature = "heavy"))]
fn a_heavy_pair_names_the_command_that_runs_it() {
    let error = refusal_of(&["sqlite"]);
    assert!(error.ends_with(" cargo run -p rosetta --features heavy -- sqlite\n"));
}
