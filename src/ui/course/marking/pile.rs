//! The hand-ins that the marker has given, with the points given to them by hand. They are kept in
//! the browser. All other marks follow from them, and are worked out again on each visit.

use std::rc::Rc;

use js_sys::Date;
use serde::{Deserialize, Serialize};
use wasm_bindgen_futures::spawn_local;
use yew::Callback;

use crate::curves::fingerprint;
use crate::platforms::Submission;
use crate::scenario::Scenario;
use crate::ui::saving::SavedMarks;

/// What tells one task's table from another's. It lasts while a rubric is put right, and is the
/// same in the author's copy as in the students'.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct TaskName {
    pub lab: String,
    pub title: String,
}

impl TaskName {
    pub fn of(scenario: &Scenario) -> Self {
        Self {
            lab: scenario.lab.name().into(),
            title: scenario.title.clone(),
        }
    }
}

/// One student's row.
#[derive(Clone, Serialize, Deserialize)]
pub struct Row {
    /// Later rows have greater ids.
    pub id: String,
    pub task: TaskName,
    /// The different pieces of work that they handed in, in the order in which the marker gave them.
    pub pieces: Vec<Piece>,
    /// The place of the one that counts.
    pub counted: usize,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Piece {
    pub submission: Submission,
    /// The marker's points for its written answers.
    pub written: Option<f64>,
    /// Equal for the very same link or file.
    #[serde(skip)]
    pub print: u64,
}

impl Piece {
    fn new(submission: Submission, written: Option<f64>) -> Self {
        let content = submission
            .content
            .as_ref()
            .map_err(|&problem| problem as u8);
        Self {
            print: fingerprint(&content),
            submission,
            written,
        }
    }
}

impl Row {
    pub fn piece(&self) -> &Piece {
        &self.pieces[self.counted]
    }

    fn read(text: &str) -> Option<Self> {
        let mut row: Self = serde_json::from_str(text).ok()?;
        let pieces = row.pieces.into_iter();
        row.pieces = pieces
            .map(|it| Piece::new(it.submission, it.written))
            .collect();
        (row.counted < row.pieces.len()).then_some(row)
    }

    /// Takes in more from the same student. New work counts from now on, and the old is kept.
    fn join(&mut self, later: &Submission) {
        let is_same_work = |piece: &Piece| piece.submission.content == later.content;
        let known = self.pieces.iter().position(is_same_work);
        let piece = &mut self.pieces[known.unwrap_or(self.counted)];
        let updated = piece.submission.updated_by(later);
        if updated.content == piece.submission.content || piece.submission.content.is_err() {
            *piece = Piece::new(updated, piece.written);
        } else {
            self.counted = self.pieces.len();
            self.pieces.push(Piece::new(updated, None));
        }
    }
}

/// The rows of every task that has been marked in this browser.
#[derive(Default)]
pub struct Pile {
    rows: Vec<Rc<Row>>,
    saved: Option<SavedMarks>,
    /// Told when a write fails.
    on_trouble: Callback<()>,
}

impl Pile {
    /// The saved pile, or else an empty one that isn't saved.
    pub async fn load(on_trouble: Callback<()>) -> Self {
        let Ok(saved) = SavedMarks::open().await else {
            return Self::default();
        };
        let Ok(texts) = saved.read().await else {
            return Self::default();
        };
        Self {
            rows: texts
                .iter()
                .filter_map(|text| Row::read(text))
                .map(Rc::new)
                .collect(),
            saved: Some(saved),
            on_trouble,
        }
    }

    pub fn is_saved(&self) -> bool {
        self.saved.is_some()
    }

    pub fn rows(&self) -> &[Rc<Row>] {
        &self.rows
    }

    pub fn add(&mut self, task: &TaskName, submissions: Vec<Submission>) {
        let batch = format!("{:012x}", Date::now() as u64);
        let mut changed = Vec::new();
        for submission in submissions {
            let is_theirs = |row: &Rc<Row>| {
                let mut pieces = row.pieces.iter();
                row.task == *task && pieces.any(|it| submission.belongs_with(&it.submission))
            };
            if let Some(place) = self.rows.iter().position(is_theirs) {
                Rc::make_mut(&mut self.rows[place]).join(&submission);
                changed.push(place);
                continue;
            }
            changed.push(self.rows.len());
            self.rows.push(Rc::new(Row {
                id: format!("{batch}-{:08x}", self.rows.len()),
                task: task.clone(),
                pieces: vec![Piece::new(submission, None)],
                counted: 0,
            }));
        }
        self.save(&changed);
    }

    /// Makes a `change` to each row that `is_meant`.
    pub fn change(&mut self, is_meant: &dyn Fn(&Row) -> bool, change: &dyn Fn(&mut Row)) {
        let places = (0..self.rows.len()).filter(|&place| is_meant(&self.rows[place]));
        let places: Vec<usize> = places.collect();
        for &place in &places {
            change(Rc::make_mut(&mut self.rows[place]));
        }
        self.save(&places);
    }

    pub fn remove(&mut self, is_meant: &dyn Fn(&Row) -> bool) {
        let removed: Vec<Rc<Row>> = self.rows.extract_if(.., |row| is_meant(row)).collect();
        let removals: Vec<_> = removed.iter().map(|row| (row.id.as_str(), None)).collect();
        self.write(&removals);
    }

    fn save(&self, places: &[usize]) {
        let written = |&place: &usize| {
            let row: &Row = &self.rows[place];
            let text = serde_json::to_string(row).expect("a row is plain data");
            (row.id.as_str(), Some(text))
        };
        self.write(&places.iter().map(written).collect::<Vec<_>>());
    }

    fn write(&self, changes: &[(&str, Option<String>)]) {
        let Some(saved) = &self.saved else { return };
        let writing = saved.start_writing(changes);
        let on_trouble = self.on_trouble.clone();
        spawn_local(async move {
            let written = async { writing?.finished().await };
            if written.await.is_err() {
                on_trouble.emit(());
            }
        });
    }
}
