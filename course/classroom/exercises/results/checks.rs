use std::io::ErrorKind::InvalidInput;

use probe::Mistake::SwallowedError;
use probe::{expect_eq, expect_error, expect_ok};

use crate::answer::split_address;

probe::exercise! {
    checks: [a_good_address_is_split, a_bad_address_is_an_error],
    demo: demo,
}

fn a_good_address_is_split() {
    for (address, parts) in [
        ("localhost:8000", ("localhost", 8000)),
        ("a.example:80", ("a.example", 80)),
    ] {
        expect_eq(address, expect_ok(address, split_address(address)), parts);
    }
}

fn a_bad_address_is_an_error() {
    for address in [
        "localhost",
        "localhost:http",
        "localhost:70000",
        "localhost:",
    ] {
        expect_error(
            SwallowedError,
            address,
            split_address(address),
            InvalidInput,
        );
    }
}

fn demo() {
    for address in ["localhost:8000", "localhost", "localhost:http"] {
        println!("{address} gives {:?}", split_address(address));
    }
}
