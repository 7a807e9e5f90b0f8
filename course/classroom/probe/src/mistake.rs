//! The diagnoses that a check can give. docs/diagnoses.md holds what the learner reads for each.

macro_rules! mistakes {
    ($($variant:ident $name:literal)+) => {
        /// What went wrong.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Mistake {
            $(#[doc = concat!("`", $name, "`")] $variant),+
        }

        impl Mistake {
            /// Every mistake.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// Its heading in docs/diagnoses.md.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name),+
                }
            }
        }
    };
}

mistakes! {
    LostWaker "lost-waker"
    SelfWakes "self-wakes"
    NeverYielded "never-yielded"
    MissedWake "missed-wake"
    StaleWaker "stale-waker"
    RegisterRace "register-race"
    EarlyReady "early-ready"
    RebuiltFuture "rebuilt-future"
    LockAcrossAwait "lock-across-await"
    EofSpin "eof-spin"
    FalseEof "false-eof"
    SingleRead "single-read"
    LostBytes "lost-bytes"
    ShortWrite "short-write"
    MissingDrain "missing-drain"
    CancelUnsafe "cancel-unsafe"
    SwallowedError "swallowed-error"
    NeverAwaited "never-awaited"
    AbandonedTask "abandoned-task"
    UndrivenRuntime "undriven-runtime"
    NestedBlockOn "nested-block-on"
    SequentialAwait "sequential-await"
    BusyWait "busy-wait"
    WaitsOnce "waits-once"
    EarlyWake "early-wake"
    IgnoredWake "ignored-wake"
    RaceCondition "race-condition"
    Deadlock "deadlock"
    OverLimit "over-limit"
    IdlePlace "idle-place"
    MissingFlush "missing-flush"
    StalledFuture "stalled-future"
    WeakTest "weak-test"
    FalseAlarm "false-alarm"
    Todo "todo"
    WrongResult "wrong-result"
    Panic "panic"
}

impl Mistake {
    /// Whether it only describes a wrong result, so that a known cause is the better diagnosis.
    pub(crate) fn is_about_the_result(self) -> bool {
        use Mistake::*;
        matches!(
            self,
            WrongResult
                | EarlyReady
                | FalseEof
                | LostBytes
                | MissingDrain
                | MissingFlush
                | ShortWrite
                | SingleRead
        )
    }
}
