//! Says what each task waits for, and what became of those that did not finish.

use super::lost::Lost;
use super::standing::Standing;
use super::waits::Wait;
use super::{Row, Scene};
use crate::event::one_line;
use crate::record::log::was_cancelled;
use crate::record::state::Recorder;
use crate::record::task::Role;
use crate::stack::Kind;

const MOST_REMARKS: usize = 10;

impl Scene<'_> {
    /// Words that follow "waits for".
    pub(super) fn waits_for(&self, row: &Row) -> String {
        let words = match &row.standing {
            Standing::Blocking if row.task.polls == 0 => "a thread to run its blocking job",
            Standing::Blocking => "its closure to return: it is a blocking job",
            Standing::Running => "nothing: it is running",
            Standing::Holding(_) => {
                let resumed = row.task.stack_in(row.task.polls - 1);
                let resumed = resumed.and_then(|stack| stack.awaits_at());
                let since = resumed.map_or(String::new(), |at| format!(" since it left {at}"));
                return format!("nothing: it has held its thread{since}, blocked or in a loop");
            }
            Standing::Spinning(_, Kind::Budget) => {
                "nothing: in every poll, what it awaits is ready at once, as a closed channel is"
            }
            Standing::Spinning(..) => "nothing: it asks for its next poll in every poll",
            Standing::Due if row.task.polls == 0 => "its first poll",
            Standing::Due => "its next poll: it has been woken",
            Standing::Lost(Lost::OnPurpose) => Kind::Never.words().1,
            Standing::Lost(_) if row.task.wakers < row.task.wakers_at_rest => {
                "a wake that cannot come: its waker was dropped, and not woken"
            }
            Standing::Lost(_) => "a wake that cannot come: it returned Pending and kept no waker",
            Standing::Missed => "a wake that never came: polled without one, it could go on",
            Standing::Waiting(waits) if waits.is_empty() => "something that the lens cannot see",
            Standing::Waiting(waits) => {
                let mut all = Vec::new();
                for words in waits.iter().map(|wait| self.describe(row, wait)) {
                    if !all.contains(&words) && all.len() < 5 {
                        all.push(words);
                    }
                }
                return all.join(", or ");
            }
        };
        words.to_owned()
    }

    fn describe(&self, row: &Row, wait: &Wait) -> String {
        let lock = wait.lock.and_then(|lock| self.describe_lock(row, lock));
        let words = lock.unwrap_or_else(|| wait.kind.words().1.to_owned());
        // A `JoinHandle` does not say whose it is, but main is nobody's.
        let mut others = self.spawned.iter().filter(|other| other.0 != row.id);
        match (wait.kind, others.next(), others.next()) {
            _ if wait.doubtful => format!("perhaps {words}"),
            (Kind::Task, Some((_, other)), None) if other.role == Role::Job => {
                format!("a blocking job ({})", other.lane.name)
            }
            (Kind::Task, Some((_, other)), None) => format!("{words} ({})", other.lane.name),
            (Kind::Task, ..) if self.has_jobs => format!("{words} or a blocking job"),
            _ => words,
        }
    }
}

impl Recorder {
    /// On tasks that panicked, or were dropped with their runtime.
    pub(crate) fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        for ((spawned_at, _, ran), ending) in &self.endings {
            let at = ending.at.as_ref().and_then(|stack| stack.awaits_at());
            let what = match (&ending.panic, at) {
                (Some(panic), _) => format!("panicked {}", one_line(panic)),
                _ if !ending.end.as_deref().is_some_and(was_cancelled) => continue,
                _ if !ran => "never ran: dropped unfinished at exit".to_owned(),
                (_, Some(at)) => format!("got as far as {at}: dropped unfinished at exit"),
                (_, None) => "did not get to its end: dropped unfinished at exit".to_owned(),
            };
            let who = match ending.count {
                1 => ending.lane.name.clone(),
                count => format!("{} and {} more like it", ending.lane.name, count - 1),
            };
            let spawned_at = spawned_at.clone().unwrap_or_default();
            remarks.push(format!("{who}, spawned at {spawned_at}, {what}"));
        }
        remarks.sort_by_key(|remark| !remark.contains("panicked"));
        remarks.truncate(MOST_REMARKS);
        remarks
    }
}
