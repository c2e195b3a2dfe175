//! Gathers what each student gave, and picks the piece that is to be marked.

use indexmap::IndexMap;

use super::links::{Link, links_in};
use super::student::name_keys;
use super::{Note, Problem, Source, Student, Submission};
use crate::scenario::{self, LinkError, Scenario, Work};
use crate::sheet::Pause;

/// A link, a scenario file, or a file that has neither.
#[derive(Clone)]
pub struct Piece {
    pub source: Source,
    pub content: Result<String, Problem>,
    pub standing: Standing,
    signed_name: String,
}

/// How likely a piece is to be the student's work, from the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    NoLink,
    Unreadable,
    Broken,
    /// A link to a bundled example, which nobody has changed.
    Example,
    /// It may be the task's own link, quoted.
    Unsigned,
    /// It has a name, an answer or some progress in a lesson.
    Signed,
}

/// All that one student gave.
#[derive(Default)]
pub struct Bundle {
    pub student: Student,
    pub is_late: bool,
    /// There is always one at least.
    pub pieces: Vec<Piece>,
}

impl Piece {
    pub fn missing(source: &Source, problem: Problem) -> Self {
        Self {
            source: source.clone(),
            content: Err(problem),
            standing: match problem {
                Problem::NoLink => Standing::NoLink,
                _ => Standing::Unreadable,
            },
            signed_name: String::new(),
        }
    }

    pub fn from_json(source: &Source, json: &str) -> Self {
        Self::new(source, json, Scenario::from_json(json).ok())
    }

    /// Takes the first reading of a link that is whole, or else its first line.
    fn from_link(source: &Source, link: &Link) -> Self {
        for reading in link.readings() {
            match scenario::link::read(reading) {
                Err(scenario::Error::Link(LinkError::Damaged | LinkError::UnknownExample(_))) => {}
                opened => return Self::new(source, reading, opened.ok()),
            }
        }
        Self::new(source, link.readings().next().unwrap_or_default(), None)
    }

    fn new(source: &Source, content: &str, opened: Option<Scenario>) -> Self {
        let standing = match &opened {
            None => Standing::Broken,
            Some(_) if content.starts_with("#example=") => Standing::Example,
            Some(scenario) if scenario.work == Work::default() => Standing::Unsigned,
            Some(_) => Standing::Signed,
        };
        Self {
            source: source.clone(),
            content: Ok(content.into()),
            standing,
            signed_name: opened.map(|it| it.work.name).unwrap_or_default(),
        }
    }

    pub fn text(&self) -> &str {
        self.content.as_deref().unwrap_or_default()
    }

    fn is_link(&self) -> bool {
        self.text().starts_with('#')
    }

    /// The link that **Hand in** gives for this work, which is the same for its file.
    fn hand_in_link(&self) -> Option<String> {
        let scenario = Scenario::read_hand_in(self.text()).ok()?;
        scenario.hand_in_link().ok()
    }
}

/// A piece for each link in some text, or one that says that there is none.
pub async fn pieces_in(text: &str, source: &Source, pause: &mut impl Pause) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for link in links_in(text) {
        pause.pause().await;
        pieces.push(Piece::from_link(source, &link));
    }
    if pieces.is_empty() {
        pieces.push(Piece::missing(source, Problem::NoLink));
    }
    pieces
}

impl Bundle {
    pub fn absorb(&mut self, later: Self) {
        self.student.complete_from(&later.student);
        self.is_late |= later.is_late;
        self.pieces.extend(later.pieces);
    }

    /// The last of the pieces with the best standing is the one to mark.
    pub async fn into_submission(self, pause: &mut impl Pause) -> Submission {
        let pieces = without_repeats(self.pieces, pause).await;
        let is_work = |piece: &&Piece| piece.standing >= Standing::Unsigned;
        let works = pieces.iter().filter(is_work).count();
        let best = pieces.into_iter().max_by_key(|piece| piece.standing);
        let best = best.expect("a bundle has a piece");

        let mut notes = Vec::new();
        if self.is_late {
            notes.push(Note::Late);
        }
        if works > 1 {
            notes.push(Note::Several { pieces: works });
        }
        let mut student = self.student;
        // Canvas writes "leeann" in a file's name. The student's own spelling reads better.
        if name_keys(&best.signed_name).contains(&student.name) {
            student.name = best.signed_name;
        }
        Submission {
            student,
            source: best.source,
            content: best.content,
            notes,
        }
    }
}

/// Keeps the same work only in its last place, and as a link if it was given as one.
async fn without_repeats(pieces: Vec<Piece>, pause: &mut impl Pause) -> Vec<Piece> {
    let are_alike = pieces.iter().all(|it| it.content == pieces[0].content);
    let mut kept: IndexMap<Result<String, Problem>, Piece> = IndexMap::new();
    for piece in pieces {
        pause.pause().await;
        let link = if are_alike {
            None
        } else {
            piece.hand_in_link()
        };
        let work = link.map_or_else(|| piece.content.clone(), Ok);
        let earlier = kept.shift_remove(&work).filter(Piece::is_link);
        kept.insert(work, earlier.unwrap_or(piece));
    }
    kept.into_values().collect()
}
