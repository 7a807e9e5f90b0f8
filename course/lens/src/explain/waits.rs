//! Works out where one task waits, from the signs that it left.
//!
//! No single sign is proof. A dropped `recv()` leaves its clone behind, a future that holds the
//! waker already does not clone it again, and a drop does not say which clone it was.

use std::cmp::Reverse;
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

pub(super) fn stack_is(mark: &Mark, test: impl Fn(&Stack) -> bool) -> bool {
    mark.stack.as_deref().is_some_and(test)
}

/// `None` if nothing that the task waits for holds its waker.
pub(super) fn waits(task: &Task) -> Option<Waits> {
    if task.wakers == 0 && task.role != Role::Untraced {
        return None;
    }
    let mut marks = Vec::from_iter(task.marks.values().filter(|mark| match mark.sign {
        Sign::Cloned(_) => mark.clones > 0 && mark.order > task.cleared,
        Sign::WokeItself(_) => false,
        _ => true,
    }));
    marks.sort_by_key(|mark| mark.order);
    let gone = probably_gone(task, &marks);
    let (mut sure, mut old): (Vec<&Mark>, Vec<_>) = marks
        .iter()
        .partition(|it| it.poll == task.polls && !gone.contains(&it.sign));
    // The last sign of the last poll is where the task stopped. All else has to fit with that.
    let stop = sure.last().copied();
    let fits = |mark: &Mark| stop.is_none_or(|stop| is_beside(mark, stop));
    let held = sure.iter().filter(|mark| mark.clones > 0).count();
    sure.retain(|mark| fits(mark));

    // Earlier signs have to account for the clones that are left, the likeliest first.
    old.sort_by_key(|mark| (gone.contains(&mark.sign), Reverse(mark.order)));
    let (mut spare, mut doubtful) = (task.wakers.saturating_sub(held), Vec::new());
    for mark in old {
        match mark.sign {
            // It has a waker from a set of futures, which polls it only when that is woken.
            Sign::Blocked(_) if mark.clones == 0 && stop.is_some() && fits(mark) => sure.push(mark),
            Sign::Cloned(_) if spare > 0 && may_skip_the_clone(task, mark) => {
                spare -= 1;
                let goes_on = stop.is_some() || stack_is(mark, Stack::is_joined);
                match goes_on && fits(mark) && !may_be_gone(task, mark) {
                    true => sure.push(mark),
                    false => doubtful.push(mark),
                }
            }
            _ => {}
        }
    }
    sure.sort_by_key(|mark| mark.order);
    let waits = weigh(&sure, doubtful);
    let mut clones = marks.iter().filter(|mark| mark.clones > 0).peekable();
    let is_left_over = clones.peek().is_some() && !clones.any(|it| may_skip_the_clone(task, it));
    let is_lost = stop.is_some_and(|stop| is_left_over || kind(stop) == Kind::Never);
    let is_lost = is_lost && waits.is_empty() && task.role != Role::Untraced;
    (!is_lost).then(|| Waits {
        waits,
        places: places(&sure),
    })
}

fn weigh(sure: &[&Mark], mut doubtful: Vec<&Mark>) -> Vec<Wait> {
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
        let is_new = |mark: &Mark| known.iter().all(|it| kind(it) != kind(mark));
        doubtful.retain(|mark| kind(mark).is_outside() && is_new(mark));
    }
    let wait = |mark: &Mark, doubtful| Wait {
        kind: kind(mark),
        lock: mark.lock,
        doubtful,
    };
    let doubtful = doubtful.iter().map(|mark| wait(mark, !known.is_empty()));
    known
        .iter()
        .map(|it| wait(it, false))
        .chain(doubtful)
        .collect()
}

/// One chain for each `.await`, without the lines that they share.
fn places(marks: &[&Mark]) -> Vec<Place> {
    let (mut stacks, mut awaits, mut places) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
    for mark in marks {
        let Some(stack) = mark.stack.as_ref().filter(|it| stacks.insert(it.id)) else {
            continue;
        };
        if awaits.insert(stack.awaits_at()) || !matches!(mark.sign, Sign::Paused(..)) {
            let new = Vec::from_iter(stack.places().into_iter().filter(|it| !places.contains(it)));
            places.extend(new);
        }
    }
    places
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

/// Whether a clone has gone since this one was made, which could have been this one.
fn may_be_gone(task: &Task, mark: &Mark) -> bool {
    let mut since = task.releases.values().filter(|it| it.0 > mark.order);
    since.any(|(_, stack)| stack.kind() == kind(mark))
}

/// Takes each clone that went to be the latest one of its kind. `marks` are oldest first.
fn probably_gone(task: &Task, marks: &[&Mark]) -> BTreeSet<Sign> {
    let mut releases = Vec::from_iter(task.releases.values());
    releases.sort_by_key(|release| release.0);
    let mut gone = BTreeSet::new();
    for (order, stack) in releases {
        let mut earlier = marks.iter().rev().filter(|mark| mark.order < *order);
        let mark = earlier.find(|mark| {
            let is_there = matches!(mark.sign, Sign::Cloned(_)) && !gone.contains(&mark.sign);
            is_there && kind(mark) == stack.kind()
        });
        // A future that stores a new clone drops its old one right after.
        let replaces = |it: &Mark| it.order + 1 == *order && stack_is(it, |at| at.is_beside(stack));
        // Several futures may have cloned at one place, as under `join_all`.
        let is_one = |it: &Mark| it.clones == 1 || it.run.0 > 1 || it.poll < task.polls;
        gone.extend(
            mark.filter(|it| is_one(it) && !replaces(it))
                .map(|it| it.sign),
        );
    }
    gone
}
