//! Works out where one task waits, from the signs that it left.
//!
//! No single sign is proof. A dropped `recv()` leaves its clone behind, a future that holds the
//! waker already does not clone it again, and a drop does not say which clone it was.

use std::collections::BTreeSet;

use crate::event::Place;
use crate::record::task::{Mark, Role, Sign, Task};
use crate::stack::{Kind, Stack};

/// One thing that a task waits for.
pub(super) struct Wait {
    pub kind: Kind,
    pub lock: Option<u64>,
    /// Whether it may also be left over from an earlier wait.
    pub doubtful: bool,
}

#[derive(Default)]
pub(super) struct Waits {
    pub waits: Vec<Wait>,
    pub places: Vec<Place>,
}

/// What is known of a task that nothing can wake.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lost {
    /// It asked for that, with `pending()`.
    OnPurpose,
    Surely,
    Perhaps,
}

pub(super) fn kind(mark: &Mark) -> Kind {
    match (mark.sign, &mark.stack) {
        (Sign::Paused(_, name), _) => Kind::of_paths(&[name.trim_start_matches("&mut ")]),
        (_, stack) => stack.as_ref().map_or(Kind::Unknown, |stack| stack.kind()),
    }
}

fn is_beside(a: &Mark, b: &Mark) -> bool {
    let both = a.stack.as_ref().zip(b.stack.as_ref());
    both.is_none_or(|(a, b)| a.id == b.id || a.is_beside(b))
}

fn stack_is(mark: &Mark, test: impl Fn(&Stack) -> bool) -> bool {
    mark.stack.as_deref().is_some_and(test)
}

/// `None` if nothing that the task waits for holds its waker.
pub(super) fn waits(task: &Task) -> Option<Waits> {
    if task.wakers == 0 && task.role != Role::Untraced {
        return None;
    }
    let mut marks = Vec::from_iter(task.marks.values());
    marks.sort_by_key(|mark| mark.order);
    let gone = released(task, &marks);
    marks.retain(|mark| !gone.contains(&mark.sign) && !matches!(mark.sign, Sign::WokeItself(_)));
    let (mut sure, old): (Vec<&Mark>, Vec<_>) = marks.iter().partition(|it| it.poll == task.polls);
    // The last sign of the last poll is where the task stopped. All else has to fit with that.
    let stop = sure.last().copied();
    let fits = |mark: &Mark| stop.is_none_or(|stop| is_beside(mark, stop));
    let held = sure.iter().filter(|mark| mark.clones > 0).count();
    sure.retain(|mark| fits(mark));

    let (mut spare, mut doubtful) = (task.wakers.saturating_sub(held), Vec::new());
    for mark in old.into_iter().rev() {
        match mark.sign {
            // It has a waker from a set of futures, which polls it only when that is woken.
            Sign::Blocked(_) if mark.clones == 0 && stop.is_some() && fits(mark) => sure.push(mark),
            Sign::Cloned(_) if spare > 0 && may_skip_the_clone(task, mark) => {
                spare -= 1;
                if fits(mark) && (stop.is_some() || stack_is(mark, Stack::is_joined)) {
                    sure.push(mark);
                } else {
                    doubtful.push(mark);
                }
            }
            _ => {}
        }
    }
    sure.sort_by_key(|mark| mark.order);
    weigh(task, &sure, doubtful)
}

fn weigh(task: &Task, sure: &[&Mark], mut doubtful: Vec<&Mark>) -> Option<Waits> {
    let is_a_wait = |mark: &&&Mark| match mark.sign {
        Sign::Paused(..) => !matches!(kind(mark), Kind::Unknown | Kind::Never),
        _ => true,
    };
    let known = Vec::from_iter(sure.iter().filter(is_a_wait));
    let is_plain = |mark: &&Mark| kind(mark) != Kind::Unknown && stack_is(mark, Stack::is_alone);
    if sure.last().is_some_and(is_plain) {
        doubtful.clear();
    } else if !known.is_empty() {
        // These could still move the task, so to leave them out might be to accuse it.
        doubtful.retain(|mark| kind(mark).is_outside());
    }
    let wait = |mark: &Mark, doubtful| Wait {
        kind: kind(mark),
        lock: mark.lock,
        doubtful,
    };
    let mut waits = Vec::from_iter(known.iter().map(|mark| wait(mark, false)));
    waits.extend(doubtful.iter().map(|mark| wait(mark, !known.is_empty())));
    // Some clones are not accounted for, and may well be where they should.
    let is_left_over = |mark: &Mark| mark.clones > 0 && !may_skip_the_clone(task, mark);
    let all_left_over = task.marks.values().any(is_left_over) && !sure.is_empty();
    let never = sure.iter().any(|mark| kind(mark) == Kind::Never);
    if waits.is_empty() && task.role != Role::Untraced && (all_left_over || never) {
        return None;
    }
    let stacks = sure.iter().filter_map(|mark| mark.stack.as_deref());
    let (mut seen, mut places) = (BTreeSet::new(), Vec::new());
    for stack in stacks.filter(|stack| seen.insert(stack.id)) {
        let new = Vec::from_iter(stack.places().into_iter().filter(|it| !places.contains(it)));
        places.extend(new);
    }
    Some(Waits { waits, places })
}

/// Whether a future that cloned the waker here could be polled again and leave no sign.
fn may_skip_the_clone(task: &Task, mark: &Mark) -> bool {
    match (mark.sign, kind(mark)) {
        (Sign::Cloned(_), Kind::Own | Kind::Unknown) => true,
        (Sign::Cloned(_), Kind::Message | Kind::Yield | Kind::Budget) => false,
        (Sign::Cloned(_), _) => task.role != Role::Main,
        _ => false,
    }
}

/// The signs whose clones are gone. `marks` are oldest first.
fn released(task: &Task, marks: &[&Mark]) -> BTreeSet<Sign> {
    let clones = marks.iter().filter(|it| matches!(it.sign, Sign::Cloned(_)));
    let mut gone =
        BTreeSet::from_iter(clones.clone().filter(|it| it.clones == 0).map(|it| it.sign));
    let mut releases = Vec::from_iter(task.releases.values());
    releases.sort_by_key(|release| release.0);
    for (order, stack) in releases {
        // The latest clone of the same kind, unless that one has just taken its place.
        let replaces = |mark: &Mark| {
            mark.order + 1 == *order && stack_is(mark, |it| it.caller() == stack.caller())
        };
        let same_kind = |mark: &Mark| kind(mark) == stack.kind();
        let mut earlier = clones.clone().rev().filter(|mark| mark.order < *order);
        let mark = earlier.find(|it| same_kind(it) && !replaces(it) && !gone.contains(&it.sign));
        // Several futures may have cloned at one place, as under `join_all`.
        let is_one = |mark: &&&Mark| mark.clones == 1 || mark.run.0 > 1 || mark.poll < task.polls;
        gone.extend(mark.filter(is_one).map(|mark| mark.sign));
    }
    gone
}

/// Why a task has no waker, and where it waits if that is certain.
pub(super) fn lost(task: &Task) -> (Lost, Vec<Place>) {
    let Some(last) = task.last.as_ref().filter(|mark| mark.poll == task.polls) else {
        return (Lost::Perhaps, Vec::new());
    };
    let lost = match last.sign {
        Sign::Paused(..) if kind(last) == Kind::Never => Lost::OnPurpose,
        // Some `async` function or library that was not watched, which may end in `pending()`.
        Sign::Paused(_, name) if name.ends_with('}') || name.contains("::pending::") => {
            Lost::Perhaps
        }
        Sign::Paused(..) => Lost::Surely,
        _ if task.wakers < task.wakers_at_rest || stack_is(last, Stack::is_in_own_poll) => {
            Lost::Surely
        }
        // The future that left this sign was dropped, and the task went on to somewhere else.
        _ => return (Lost::Perhaps, Vec::new()),
    };
    (
        lost,
        last.stack
            .as_ref()
            .map(|it| it.places())
            .unwrap_or_default(),
    )
}
