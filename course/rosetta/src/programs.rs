//! Every Rust side, compiled as a module of this one binary: a link step for each would take
//! longer than all the rest of the build. That is the only reason why their `main`s are `pub`.

use std::process::{ExitCode, Termination};

#[cfg(feature = "heavy")]
#[path = "../pairs/aiohttp/main.rs"]
mod aiohttp;
#[path = "../pairs/as-completed/main.rs"]
mod as_completed;
#[path = "../pairs/async-generator/main.rs"]
mod async_generator;
#[path = "../pairs/auto-switch/main.rs"]
mod auto_switch;
#[path = "../pairs/awaitable/main.rs"]
mod awaitable;
#[path = "../pairs/background-task/main.rs"]
mod background_task;
#[path = "../pairs/call-later/main.rs"]
mod call_later;
#[path = "../pairs/cancel/main.rs"]
mod cancel;
#[path = "../pairs/choose-loop/main.rs"]
mod choose_loop;
#[path = "../pairs/clock/main.rs"]
mod clock;
#[path = "../pairs/current-task/main.rs"]
mod current_task;
#[path = "../pairs/dies-with-loop/main.rs"]
mod dies_with_loop;
#[path = "../pairs/done-callback/main.rs"]
mod done_callback;
#[path = "../pairs/event/main.rs"]
mod event;
#[path = "../pairs/files/main.rs"]
mod files;
#[path = "../pairs/from-thread/main.rs"]
mod from_thread;
#[path = "../pairs/gather/main.rs"]
mod gather;
#[path = "../pairs/generator/main.rs"]
mod generator;
#[cfg(feature = "heavy")]
#[path = "../pairs/httpx/main.rs"]
mod httpx;
#[path = "../pairs/lock/main.rs"]
mod lock;
#[path = "../pairs/nursery/main.rs"]
mod nursery;
#[path = "../pairs/open-connection/main.rs"]
mod open_connection;
#[path = "../pairs/pipeline/main.rs"]
mod pipeline;
#[path = "../pairs/queue/main.rs"]
mod queue;
#[path = "../pairs/run-forever/main.rs"]
mod run_forever;
#[path = "../pairs/semaphore/main.rs"]
mod semaphore;
#[path = "../pairs/send/main.rs"]
mod send;
#[path = "../pairs/shield/main.rs"]
mod shield;
#[cfg(feature = "heavy")]
#[path = "../pairs/sqlite/main.rs"]
mod sqlite;
#[path = "../pairs/start-server/main.rs"]
mod start_server;
#[path = "../pairs/state-machine/main.rs"]
mod state_machine;
#[path = "../pairs/still-blocks/main.rs"]
mod still_blocks;
#[path = "../pairs/switch-by-hand/main.rs"]
mod switch_by_hand;
#[path = "../pairs/task-and-future/main.rs"]
mod task_and_future;
#[path = "../pairs/three-hellos/main.rs"]
mod three_hellos;
#[path = "../pairs/throw-close/main.rs"]
mod throw_close;
#[path = "../pairs/timeout-block/main.rs"]
mod timeout_block;
#[path = "../pairs/to-thread/main.rs"]
mod to_thread;
#[path = "../pairs/wait/main.rs"]
mod wait;
#[path = "../pairs/wait-for/main.rs"]
mod wait_for;

/// Runs the Rust side of a pair, or returns `None` if this build does not hold it.
pub fn run(name: &str) -> Option<ExitCode> {
    Some(match name {
        #[cfg(feature = "heavy")]
        "aiohttp" => start(aiohttp::main),
        "as-completed" => start(as_completed::main),
        "async-generator" => start(async_generator::main),
        "auto-switch" => start(auto_switch::main),
        "awaitable" => start(awaitable::main),
        "background-task" => start(background_task::main),
        "call-later" => start(call_later::main),
        "cancel" => start(cancel::main),
        "choose-loop" => start(choose_loop::main),
        "clock" => start(clock::main),
        "current-task" => start(current_task::main),
        "dies-with-loop" => start(dies_with_loop::main),
        "done-callback" => start(done_callback::main),
        "event" => start(event::main),
        "files" => start(files::main),
        "from-thread" => start(from_thread::main),
        "gather" => start(gather::main),
        "generator" => start(generator::main),
        #[cfg(feature = "heavy")]
        "httpx" => start(httpx::main),
        "lock" => start(lock::main),
        "nursery" => start(nursery::main),
        "open-connection" => start(open_connection::main),
        "pipeline" => start(pipeline::main),
        "queue" => start(queue::main),
        "run-forever" => start(run_forever::main),
        "semaphore" => start(semaphore::main),
        "send" => start(send::main),
        "shield" => start(shield::main),
        #[cfg(feature = "heavy")]
        "sqlite" => start(sqlite::main),
        "start-server" => start(start_server::main),
        "state-machine" => start(state_machine::main),
        "still-blocks" => start(still_blocks::main),
        "switch-by-hand" => start(switch_by_hand::main),
        "task-and-future" => start(task_and_future::main),
        "three-hellos" => start(three_hellos::main),
        "throw-close" => start(throw_close::main),
        "timeout-block" => start(timeout_block::main),
        "to-thread" => start(to_thread::main),
        "wait" => start(wait::main),
        "wait-for" => start(wait_for::main),
        _ => return None,
    })
}

fn start<T: Termination>(main: fn() -> T) -> ExitCode {
    main().report()
}
