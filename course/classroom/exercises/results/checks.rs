use std::io::ErrorKind::InvalidInput;

use probe::Mistake::{SwallowedError, WrongResult};
use probe::{any, expect_eq, expect_error, expect_ok, fail};

use crate::answer::split_address;

probe::exercise! {
    checks: [
        a_good_address_is_split,
        a_missing_port_is_an_error,
        a_port_that_is_no_number_is_an_error,
        a_port_out_of_range_is_an_error,
    ],
    demo: demo,
}

fn a_good_address_is_split() {
    for (address, parts) in [
        ("localhost:8000", ("localhost", 8000)),
        ("a.Example:80", ("a.Example", 80)),
        ("127.0.0.1:1", ("127.0.0.1", 1)),
        ("bücher.example:65535", ("bücher.example", 65535)),
    ] {
        expect_eq(address, expect_ok(address, split_address(address)), parts);
    }
}

fn a_missing_port_is_an_error() {
    let address = any("the address", ["localhost", "8000", ""]);
    expect_error(
        WrongResult,
        "the result",
        split_address(address),
        InvalidInput,
    );
}

fn a_port_that_is_no_number_is_an_error() {
    for address in ["localhost:http", "localhost:"] {
        expect_error(
            SwallowedError,
            address,
            split_address(address),
            InvalidInput,
        );
    }
    for address in [
        "localhost:80x",
        "localhost:x80",
        "localhost:8.5",
        "localhost:80:",
        "localhost:80:x",
    ] {
        expect_error(WrongResult, address, split_address(address), InvalidInput);
    }
}

fn a_port_out_of_range_is_an_error() {
    for number in [70_000, 65_536, -1, i128::MAX] {
        let address = format!("localhost:{number}");
        let result = split_address(&address);
        if let Ok((_, port)) = result
            && port == number as u16
        {
            let cut = format!(
                "{address} gave the port {port}, which is that number cut down to 16 bits, as `as u16` does. It should be an error."
            );
            fail(WrongResult, &cut);
        }
        expect_error(WrongResult, &address, result, InvalidInput);
    }
}

fn demo() {
    for address in ["localhost:8000", "localhost", "localhost:http"] {
        println!("{address} gives {:?}", split_address(address));
    }
}
