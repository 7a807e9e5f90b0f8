//! What every step must do, written once. A step's tests call [`contract!`](crate::contract!),
//! which makes one named test of each case.

// A case is a test: when its set-up fails, panicking is the report.
#![allow(clippy::unwrap_used)]

mod command_line;
mod examples;
mod library;
mod peers;
mod process;
mod responses;
mod urls;
mod wget;

pub use command_line::trace_of_split;
pub use examples::draft_fails;
pub use library::{
    Post, a_reset_during_the_body_is_an_error, accept_one, an_early_413_can_be_read,
    bodies_arrive_whole, guard,
};
pub use process::{Outcome, Running};
pub use wget::wget_works;

use std::io;
use std::process::Command;

/// A step, as the cases see it.
#[derive(Clone, Copy)]
pub struct Step {
    /// The path of its binary.
    pub binary: &'static str,
    /// A folder for temporary files.
    pub scratch: &'static str,
    /// Starts a GET through its library, given host, port and path.
    pub get: fn(&str, u16, &str) -> io::Result<()>,
}

impl Step {
    /// The timeout is far beyond the hang guard, so no case passes merely by timing out.
    fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(self.binary);
        command.args(["--timeout", "1000"]).args(args);
        command
    }

    fn run(&self, args: &[&str]) -> Outcome {
        Running::start(&mut self.command(args)).finish()
    }
}

/// The cases are private, so one that is missing from the list below is reported as dead code.
macro_rules! cases {
    ($($module:ident { $($(#[$attribute:meta])* $case:ident)* })*) => {
        #[doc(hidden)]
        pub fn run(case: &str, step: Step) {
            match case {
                $($(stringify!($case) => $module::$case(step),)*)*
                _ => panic!("there is no case {case}"),
            }
        }

        /// Makes a test of every case, given the name of the step's binary and an
        /// `async fn(host, port, path) -> io::Result<()>` that starts a GET through its library.
        #[macro_export]
        macro_rules! contract {
            ($name:literal, $get:path) => {
                const STEP: $crate::Step = $crate::Step {
                    binary: env!(concat!("CARGO_BIN_EXE_", $name)),
                    scratch: env!("CARGO_TARGET_TMPDIR"),
                    get: |host, port, path| {
                        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
                        runtime.block_on($crate::guard($get(host, port, path)))
                    },
                };
                $(mod $module {
                    $(#[test]
                    $(#[$attribute])*
                    fn $case() {
                        $crate::run(stringify!($case), super::STEP);
                    })*
                })*
            };
        }
    };
}

cases! {
    command_line {
        no_arguments_fetch_hello_and_say_what_is_next
        a_scenario_is_fetched_from_the_embedded_server
        help_lists_the_scenarios
        version_names_the_program
        bad_arguments_exit_2_and_send_nothing
        the_trace_leaves_stdout_alone
        the_trace_can_go_to_a_file
        a_closed_stdout_ends_the_run_quietly
        a_failing_stdout_exits_1
        #[ignore = "waits for seconds of real time"]
        time_blocked_on_stdout_does_not_count
        #[ignore = "waits for seconds of real time"]
        the_timeout_starts_anew_with_each_byte
    }
    urls {
        host_carries_the_port
        every_address_of_a_name_is_tried
        ipv6_keeps_its_brackets_in_host
        http_is_assumed
        a_missing_path_is_a_slash
        the_fragment_is_not_sent
        spaces_and_non_ascii_are_percent_encoded
        control_characters_are_refused
        the_library_refuses_control_characters
        what_is_unsupported_is_named
    }
    responses {
        a_keep_alive_server_is_asked_to_close
        a_server_that_stays_open_is_left
        a_flood_after_the_response_is_left
        binary_is_exact
        a_large_body_is_exact
        any_split_is_exact
        no_length_and_a_clean_close_is_complete
        an_error_status_is_complete
        only_the_final_response_is_judged
        no_content_and_not_modified_have_no_body
        bare_lf_and_any_case_are_accepted
        chunks_are_complete
        a_reset_after_the_end_is_complete
        closing_short_of_the_length_fails
        closing_before_the_last_chunk_fails
        closing_inside_the_head_fails
        a_reset_inside_a_body_fails
        closing_without_a_byte_fails
        what_is_not_http_fails
        invalid_framing_fails
        a_large_head_is_accepted
        an_endless_head_fails
        a_refusal_names_the_address
        silence_names_the_address
    }
    peers {
        #[ignore = "needs python3"]
        python_http_server_is_printed_exactly
        #[ignore = "needs nginx"]
        nginx_is_printed_exactly
    }
}
