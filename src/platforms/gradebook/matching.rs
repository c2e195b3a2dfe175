//! Finds each hand-in's row in a gradebook, by the surest thing that both know. It never guesses.

use std::collections::HashMap;

use super::{Entry, HandMatch};
use crate::platforms::student::{name_key, name_keys, names_differ};
use crate::platforms::{Grade, PlatformId, Student};

/// What a hand-in and a row had in common, from the surest down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MatchedBy {
    /// The marker said so.
    Hand,
    Id,
    Number,
    Email,
    Username,
    Name,
    /// The row's username is what stands before the “@” of the student's email address.
    StartOfEmail,
    /// The platform said nothing sure, and this is the name that the student typed.
    SignedName,
}

const WAYS: [MatchedBy; 7] = [
    MatchedBy::Id,
    MatchedBy::Number,
    MatchedBy::Email,
    MatchedBy::Username,
    MatchedBy::Name,
    MatchedBy::StartOfEmail,
    MatchedBy::SignedName,
];

/// Why a hand-in has no row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Miss {
    NotFound,
    /// More than one row fits it.
    SeveralRows,
    /// Another hand-in fits its row as well or better.
    SeveralHandIns,
}

#[derive(Clone, Copy)]
pub struct Match {
    pub entry: usize,
    pub by: MatchedBy,
}

/// The entries that each key leads to.
type Index = HashMap<String, Vec<usize>>;

/// A match for each grade. No two have the same entry.
pub fn match_all(
    grades: &[Grade],
    entries: &[Entry],
    by_hand: &[HandMatch],
) -> Vec<Result<Match, Miss>> {
    let finder = Finder::new(grades, entries);
    let find = |grade: &Grade| match by_hand.iter().rfind(|it| it.grade == grade.id) {
        Some(chosen) => row_of(&chosen.student, entries),
        None => finder.find(grade),
    };
    let found: Vec<_> = grades.iter().map(find).collect();

    // A hand-in that could not be marked gives way to one that could.
    let weakness = |grade: &Grade, found: &Match| (grade.points.is_none(), found.by);
    let mut claims = vec![Vec::new(); entries.len()];
    for (grade, found) in grades.iter().zip(&found) {
        if let Ok(found) = found {
            claims[found.entry].push(weakness(grade, found));
        }
    }
    let settle = |(grade, found): (&Grade, Result<Match, Miss>)| {
        let found = found?;
        let own = weakness(grade, &found);
        match claims[found.entry].iter().filter(|&&it| it <= own).count() {
            1 => Ok(found),
            _ => Err(Miss::SeveralHandIns),
        }
    };
    grades.iter().zip(found).map(settle).collect()
}

fn row_of(student: &Student, entries: &[Entry]) -> Result<Match, Miss> {
    let mut places = (0..entries.len()).filter(|&place| entries[place].student == *student);
    let entry = places.next().ok_or(Miss::NotFound)?;
    let by = MatchedBy::Hand;
    match places.next() {
        None => Ok(Match { entry, by }),
        Some(_) => Err(Miss::SeveralRows),
    }
}

struct Finder<'a> {
    entries: &'a [Entry],
    /// One for each of the [`WAYS`].
    indexes: [Index; WAYS.len()],
    /// What stands before every hand-in's username, and is no part of it.
    prefix: String,
}

impl<'a> Finder<'a> {
    fn new(grades: &[Grade], entries: &'a [Entry]) -> Self {
        Self {
            entries,
            indexes: WAYS.map(|way| index(entries, way)),
            prefix: end_of_title(grades, &index(entries, MatchedBy::Username)),
        }
    }

    fn find(&self, grade: &Grade) -> Result<Match, Miss> {
        let mut grade = grade.clone();
        let student = &mut grade.student;
        if let Some(username) = student.username.to_lowercase().strip_prefix(&self.prefix) {
            student.username = username.into();
        }
        for (by, index) in WAYS.into_iter().zip(&self.indexes) {
            let entry = match index.get(&key_of_hand_in(&grade, by)).map(Vec::as_slice) {
                None => continue,
                Some(&[entry]) => entry,
                Some(_) => return Err(Miss::SeveralRows),
            };
            let theirs = &self.entries[entry].student;
            if is_ruled_out(&grade.student, theirs, by) {
                continue;
            }
            if by != MatchedBy::Id && self.is_named_as_another(&grade.student, theirs) {
                return Err(Miss::SeveralRows);
            }
            return Ok(Match { entry, by });
        }
        Err(Miss::NotFound)
    }

    /// Whether a hand-in's name is that of some other row, as when a student mistypes their number.
    fn is_named_as_another(&self, ours: &Student, theirs: &Student) -> bool {
        let key = name_key(&ours.name);
        let mut indexes = WAYS.iter().zip(&self.indexes);
        names_differ(&ours.name, &theirs.name)
            && !name_keys(&theirs.name).contains(&key)
            && indexes.any(|(&way, index)| way == MatchedBy::Name && index.contains_key(&key))
    }
}

/// Blackboard joins a title to a username with `_`, so those of “HW_1” are read as “1_alee” and
/// “1_bli”. This is the shortest start that they all share, without which some are `known`.
fn end_of_title(grades: &[Grade], known: &Index) -> String {
    let usernames = grades.iter().map(|it| it.student.username.to_lowercase());
    let usernames: Vec<String> = usernames.filter(|it| !it.is_empty()).collect();
    let [first, _, ..] = &usernames[..] else {
        return String::new();
    };
    let fits = |start: &&str| {
        let is_known = |username: &String| known.contains_key(&username[start.len()..]);
        usernames.iter().all(|it| it.starts_with(start)) && usernames.iter().any(is_known)
    };
    let starts = first.match_indices('_').map(|(at, _)| &first[..=at]);
    let start = [""].into_iter().chain(starts).find(fits);
    start.unwrap_or_default().into()
}

/// Whether two who have something weak in common are known to be different people.
fn is_ruled_out(ours: &Student, theirs: &Student, by: MatchedBy) -> bool {
    // If both have names and they were alike, the match would have been made by them.
    let both_are_named = !ours.name.is_empty() && !theirs.name.is_empty();
    (by >= MatchedBy::Name && ours.differs_from(theirs))
        || (by == MatchedBy::StartOfEmail && both_are_named)
}

fn index(entries: &[Entry], way: MatchedBy) -> Index {
    let mut index = Index::new();
    for (at, entry) in entries.iter().enumerate() {
        for key in keys_of_row(&entry.student, way) {
            let places = index.entry(key).or_default();
            if places.last() != Some(&at) {
                places.push(at);
            }
        }
    }
    index.remove("");
    index
}

fn keys_of_row(student: &Student, way: MatchedBy) -> Vec<String> {
    match way {
        MatchedBy::Hand => Vec::new(),
        MatchedBy::Id => vec![id_key(student)],
        MatchedBy::Number => vec![student.number.to_lowercase()],
        // Where people log in with their email address, it is their username too.
        MatchedBy::Email => vec![
            student.email.to_lowercase(),
            student.username.to_lowercase(),
        ],
        MatchedBy::Username | MatchedBy::StartOfEmail => vec![student.username.to_lowercase()],
        MatchedBy::Name | MatchedBy::SignedName => name_keys(&student.name),
    }
}

fn key_of_hand_in(grade: &Grade, way: MatchedBy) -> String {
    let student = &grade.student;
    // The lone word beside a pasted link may be a username or a number, as well as a name.
    let or_label = |known: &str| {
        let key = if student.is_identified() {
            known
        } else {
            &student.name
        };
        key.to_lowercase()
    };
    match way {
        MatchedBy::Hand => String::new(),
        MatchedBy::Id => id_key(student),
        MatchedBy::Number => or_label(&student.number),
        MatchedBy::Email => student.email.to_lowercase(),
        MatchedBy::Username => or_label(&student.username),
        MatchedBy::Name => name_key(&student.name),
        MatchedBy::StartOfEmail => student.email.split('@').next().unwrap_or("").to_lowercase(),
        MatchedBy::SignedName if student.is_identified() => String::new(),
        MatchedBy::SignedName => name_key(&grade.signed_name),
    }
}

fn id_key(student: &Student) -> String {
    match student.id {
        Some(PlatformId::Moodle(number)) => format!("m{number}"),
        Some(PlatformId::Canvas(number)) => format!("c{number}"),
        Some(PlatformId::Brightspace(_)) | None => String::new(),
    }
}
