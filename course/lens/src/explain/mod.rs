//! From what the recorder holds to a [`Report`].

mod diagnose;
mod locks;
mod lost;
mod outside;
mod standing;
mod waits;
mod words;

use crate::event::Place;
use crate::record::state::Recorder;
use crate::record::task::{Role, Task};
use crate::report::{Report, Unfinished};
use crate::stack::Kind;
pub(crate) use outside::Workers;
pub(crate) use standing::QUIET;
use standing::Standing;

struct Row<'a> {
    id: u64,
    task: &'a Task,
    standing: Standing,
    places: Vec<Place>,
}

/// All unfinished tasks at one moment.
struct Scene<'a> {
    recorder: &'a Recorder,
    rows: Vec<Row<'a>>,
    /// The tasks that can have a `JoinHandle`.
    spawned: Vec<(u64, &'a Task)>,
    has_jobs: bool,
    abandoned: locks::Abandoned<'a>,
}

impl Row<'_> {
    fn is_at_rest(&self) -> bool {
        matches!(self.standing, Standing::Waiting(_) | Standing::Lost(_))
    }

    fn waits(&self, test: impl Fn(Kind) -> bool) -> bool {
        matches!(&self.standing, Standing::Waiting(waits) if waits.iter().any(|it| test(it.kind)))
    }
}

impl Recorder {
    pub(crate) fn report(&self, workers: &Workers) -> Report {
        // Under a layer, other spans can keep a task's span open after the task has been dropped.
        let is_gone =
            |task: &Task| self.options.layer && task.unasked && task.role == Role::Spawned;
        let mut rows = Vec::new();
        for (&id, task) in self.tasks.iter().filter(|(_, task)| !is_gone(task)) {
            let (standing, places) = self.standing(id, task);
            rows.push(Row {
                id,
                task,
                standing,
                places,
            });
        }
        rows.sort_by_key(|row| (row.task.role != Role::Main, row.task.number));
        let spawned = rows
            .iter()
            .filter(|row| matches!(row.task.role, Role::Spawned | Role::Job));
        let scene = Scene {
            recorder: self,
            spawned: spawned.map(|row| (row.id, row.task)).collect(),
            has_jobs: rows.iter().any(|row| row.task.role == Role::Job),
            abandoned: locks::abandoned(&rows),
            rows,
        };
        let mut remarks = self.remarks();
        let (diagnosis, settled) = scene.diagnose(workers, &mut remarks);
        let tasks = scene.rows.iter().map(|row| Unfinished {
            lane: row.task.lane.name.clone(),
            spawned_at: row.task.lane.spawned_at.clone().unwrap_or_default(),
            waits_at: row.places.clone(),
            waits_for: scene.waits_for(row),
        });
        Report {
            diagnosis: Some(diagnosis),
            settled: settled && !scene.rows.is_empty(),
            tasks: tasks.collect(),
            remarks,
        }
    }
}
