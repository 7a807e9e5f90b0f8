//! Gives each task a lane, and each lane its place from left to right.

use std::collections::{HashMap, HashSet};

use super::rows::{OUTSIDE, Row};
use crate::{MAIN, Place, Recording};

/// With more tasks than this, those that one line spawned share a lane.
const MOST_LANES: usize = 32;
/// Room between two lanes. The wake arrows run down in it.
pub const GUTTER: usize = 24;
const NARROWEST: usize = 64;

/// Where each task was spawned.
type Places<'a> = HashMap<&'a str, &'a Place>;

pub struct Lane {
    pub title: String,
    pub subtitle: String,
    pub class: &'static str,
    pub centre: usize,
    pub width: usize,
}

pub struct Lanes {
    pub all: Vec<Lane>,
    index: HashMap<String, usize>,
}

/// The width of a label with its box.
pub fn width_of(label: &str) -> usize {
    label.chars().count() * 15 / 2 + 10
}

impl Lanes {
    pub fn new(recording: &Recording, rows: &[Row]) -> Self {
        let mut names: Vec<&str> = Vec::new();
        for row in rows {
            names.extend(row.lane.as_deref());
            names.extend(row.event.map(|event| &event.lane[..]));
            names.extend(row.wire.as_ref().map(|_| "socket"));
        }
        let mut seen = HashSet::new();
        names.retain(|name| seen.insert(*name));
        names.retain(|name| !OUTSIDE.contains(name));
        names.sort_by_key(|name| *name != MAIN);
        // A task that has long been waiting is in the report, and in none of the events.
        let waiting = recording
            .report
            .tasks
            .iter()
            .map(|task| (&task.lane, &task.spawned_at));
        let places: Places = waiting
            .chain(&recording.lanes)
            .map(|(lane, place)| (&lane[..], place))
            .collect();
        let mut groups = share(&places, &names);
        let outside = OUTSIDE.into_iter().filter(|name| seen.contains(name));
        groups.extend(outside.map(|name| vec![name]));

        let (mut all, mut index, mut left) = (Vec::new(), HashMap::new(), GUTTER / 3);
        for group in groups {
            index.extend(group.iter().map(|name| (name.to_string(), all.len())));
            let here = |row: &&Row| {
                let lane = row.lane.as_ref().and_then(|name| index.get(name));
                lane == Some(&all.len())
            };
            let (title, subtitle, class) = titles(&places, &group);
            let widths = rows.iter().filter(here).map(|row| width_of(&row.label));
            let heading = width_of(&title).max(width_of(&subtitle) * 3 / 4);
            let width = widths.fold(heading.max(NARROWEST), usize::max);
            all.push(Lane {
                title,
                subtitle,
                class,
                centre: left + width / 2,
                width,
            });
            left += width + GUTTER;
        }
        Self { all, index }
    }

    /// The lane of a name that the rows use.
    pub fn of(&self, name: &str) -> &Lane {
        &self.all[self.index[name]]
    }

    pub fn width(&self) -> usize {
        let right = |lane: &Lane| lane.centre + lane.width / 2 + GUTTER / 2;
        self.all.last().map_or(0, right)
    }
}

/// The tasks of each lane.
fn share<'a>(places: &Places, tasks: &[&'a str]) -> Vec<Vec<&'a str>> {
    let spawned_at = |task: &str| places.get(task).filter(|_| task != MAIN);
    let mut groups: Vec<Vec<&str>> = Vec::new();
    for &task in tasks {
        let is_alike = |group: &Vec<&str>| {
            tasks.len() > MOST_LANES && group[0] != MAIN && spawned_at(group[0]) == spawned_at(task)
        };
        let last = (groups.len() == MOST_LANES).then_some(MOST_LANES - 1);
        match groups.iter().position(is_alike).or(last) {
            Some(at) => groups[at].push(task),
            None => groups.push(vec![task]),
        }
    }
    groups
}

fn titles(places: &Places, group: &[&str]) -> (String, String, &'static str) {
    let places: HashSet<_> = group.iter().map(|&it| places.get(it)).collect();
    let spawned_at = match Vec::from_iter(places)[..] {
        [Some(place)] => format!("{}:{}", place.file_name(), place.line),
        _ => String::new(),
    };
    match *group {
        [MAIN] => (MAIN.into(), "task".into(), "main"),
        [name] if OUTSIDE.contains(&name) => (name.into(), String::new(), "wire"),
        [name] if name.starts_with("connection") => (name.into(), "task".into(), "task"),
        [name] => (name.into(), spawned_at, "task"),
        _ => ("many tasks".into(), spawned_at, "task"),
    }
}
