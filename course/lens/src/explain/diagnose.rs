//! Names what keeps a program from moving, given how each of its tasks stands.

use super::lost::Lost;
use super::outside::Workers;
use super::standing::{QUIET, Standing};
use super::{Row, Scene};
use crate::record::state::{Look, SEES_TASKS};
use crate::record::task::Role;
use crate::report::Diagnosis;
use crate::stack::Kind;

impl Scene<'_> {
    fn any(&self, test: impl Fn(&Standing) -> bool) -> bool {
        self.rows.iter().any(|row| test(&row.standing))
    }

    /// The diagnosis, and whether it is settled. What is certain of one task comes first.
    pub(super) fn diagnose(
        &self,
        workers: &Workers,
        remarks: &mut Vec<String>,
    ) -> (Diagnosis, bool) {
        let recorder = self.recorder;
        let has_lasted = |since| recorder.now - recorder.moved.max(since) >= QUIET;
        let quiet = has_lasted(recorder.moved);
        // Without a stack, `pending()` in main looks like any other way to lose a waker.
        let is_lost = |row: &&Row| match row.standing {
            Standing::Lost(lost) => lost == Lost::Surely || !SEES_TASKS,
            _ => false,
        };
        if self.any(|it| matches!(it, Standing::Missed)) {
            (Diagnosis::LostWaker, true)
        } else if self.any(|it| matches!(it, Standing::Holding(_))) {
            (
                Diagnosis::NeverYielded,
                self.any(|it| matches!(it, Standing::Holding(true))),
            )
        } else if workers.held_since().is_some_and(has_lasted) {
            remarks.push("a spawned task has held its thread, blocked or in a loop".into());
            (Diagnosis::NeverYielded, true)
        } else if self.any(|it| matches!(it, Standing::Spinning(..))) {
            (
                Diagnosis::SelfWakes,
                self.any(|it| matches!(it, Standing::Spinning(true, _))),
            )
        } else if let Some(since) = self
            .rows
            .iter()
            .filter(is_lost)
            .map(|it| it.task.polled)
            .min()
        {
            (
                Diagnosis::LostWaker,
                quiet || SEES_TASKS && recorder.now - since >= QUIET,
            )
        } else if self.has_lock_cycle() {
            (Diagnosis::Deadlock, true)
        } else if workers.busy_since().is_some_and(has_lasted) {
            remarks.push("a spawned task is polled without pause".into());
            (Diagnosis::SelfWakes, false)
        } else if self.may_move(quiet) {
            if recorder.main.is_none() && self.has_jobs {
                remarks.push("no `block_on` is running; a runtime that is dropped waits for its blocking jobs".into());
            }
            let is_looking = matches!(recorder.look(), Look::Asked | Look::Running);
            (
                Diagnosis::Waiting,
                quiet && !is_looking || self.main_is_left_behind(),
            )
        } else {
            (self.diagnose_standstill(remarks), quiet)
        }
    }

    /// Whether main has long waited for other tasks, while some keep moving. That is what a server
    /// does, but also what a deadlock looks like beside a heartbeat.
    fn main_is_left_behind(&self) -> bool {
        let recorder = self.recorder;
        let main = self.rows.first().filter(|_| recorder.watching > 0);
        main.is_some_and(|main| {
            let needs_others = main.waits(|_| true) && !main.waits(Kind::is_outside);
            needs_others && recorder.now - main.task.polled >= 5 * QUIET
        })
    }

    /// Whether a task can go on without another one's help.
    fn may_move(&self, quiet: bool) -> bool {
        let recorder = self.recorder;
        let hides_a_socket = recorder.has_sockets();
        let unseen = recorder.unseen_tasks() > 0;
        let is_open = |kind: Kind| match kind {
            Kind::Set => hides_a_socket,
            // Only a stack tells what is what, and a blocking job is not even counted.
            Kind::Unknown | Kind::Task if !SEES_TASKS => true,
            kind => kind.is_outside() || unseen,
        };
        let moves = |row: &Row| match &row.standing {
            Standing::Lost(_) => false,
            // If it has not had its turn by now, nobody drives its runtime or `LocalSet`.
            Standing::Due => !quiet || !SEES_TASKS,
            Standing::Waiting(waits) => {
                waits.is_empty() || row.task.role == Role::Untraced || row.waits(is_open)
            }
            _ => true,
        };
        // Another runtime may be waiting for anything.
        let is_tokio = recorder
            .main
            .as_ref()
            .is_some_and(|it| it.runtime.is_some());
        !is_tokio || self.rows.iter().any(moves)
    }

    fn diagnose_standstill(&self, remarks: &mut Vec<String>) -> Diagnosis {
        let needs_a_peer = self.rows.iter().any(|row| row.waits(|it| it != Kind::Task));
        let is_idle = !needs_a_peer && self.any(|it| matches!(it, Standing::Lost(Lost::OnPurpose)));
        // A future that holds nothing keeps no sender and no guard from the others.
        let is_the_cause = |row: &Row| {
            matches!(row.standing, Standing::Lost(Lost::Perhaps))
                && !(needs_a_peer && row.task.is_empty)
        };
        match self.recorder.plain_threads() {
            Some(threads @ 1..) if needs_a_peer || is_idle => {
                remarks.push(format!(
                    "no task can move by itself, but the lens cannot see into plain threads, \
                     and the program has {threads}"
                ));
                Diagnosis::Waiting
            }
            _ if is_idle || self.rows.iter().any(is_the_cause) => Diagnosis::LostWaker,
            _ => Diagnosis::Deadlock,
        }
    }
}
