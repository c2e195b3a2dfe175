//! The hand-ins that the marker has given, with the points given to them by hand. They are kept in
//! the browser. All other marks follow from them, and are worked out again on each visit.

use std::rc::Rc;

use js_sys::Date;
use serde::{Deserialize, Serialize};
use wasm_bindgen_futures::spawn_local;
use yew::Callback;

use crate::curves::fingerprint;
use crate::platforms::Submission;
use crate::scenario::marking::TaskIdentity;
use crate::ui::saving::SavedMarks;

/// One student's row.
#[derive(Clone, Serialize, Deserialize)]
pub struct Row {
    /// Later rows have greater ids.
    pub id: String,
    pub task: TaskIdentity,
    pub submission: Submission,
    /// The marker's points for written answers, by the place of the version that has them.
    pub written: Vec<Option<f64>>,
    /// Equal where the work that counts is the very same link or file.
    #[serde(skip)]
    pub print: u64,
}

impl Row {
    pub fn is_for(&self, task: &TaskIdentity) -> bool {
        self.task.is_same_as(task)
    }

    /// The marker's points for the written answers in the work that counts.
    pub fn written_points(&self) -> Option<f64> {
        *self.written.get(self.submission.counted())?
    }

    pub fn give_written_points(&mut self, version: usize, points: Option<f64>) {
        self.written
            .resize(self.written.len().max(version + 1), None);
        self.written[version] = points;
    }

    fn read(text: &str) -> Option<Self> {
        let row: Self = serde_json::from_str(text).ok()?;
        row.submission.has_its_work().then(|| row.with_print())
    }

    fn with_print(self) -> Self {
        Self {
            print: fingerprint(&self.submission.work().content),
            ..self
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

    pub fn rows_for(&self, task: &TaskIdentity) -> Vec<Rc<Row>> {
        let rows = self.rows.iter().filter(|row| row.is_for(task));
        rows.cloned().collect()
    }

    pub fn add(&mut self, task: &TaskIdentity, submissions: Vec<Submission>) {
        let batch = format!("{:012x}", Date::now() as u64);
        let mut changed = Vec::new();
        for submission in submissions {
            let is_theirs =
                |row: &Rc<Row>| submission.belongs_with(&row.submission) && row.is_for(task);
            if let Some(place) = self.rows.iter().position(is_theirs) {
                self.edit(place, &|row| row.submission.join(submission.clone()));
                changed.push(place);
                continue;
            }
            let row = Row {
                id: format!("{batch}-{:08x}", self.rows.len()),
                task: task.clone(),
                submission,
                written: Vec::new(),
                print: 0,
            };
            changed.push(self.rows.len());
            self.rows.push(Rc::new(row.with_print()));
        }
        self.save(&changed);
    }

    /// Makes a `change` to each row that `is_meant`.
    pub fn change(&mut self, is_meant: &dyn Fn(&Row) -> bool, change: &dyn Fn(&mut Row)) {
        let places = (0..self.rows.len()).filter(|&place| is_meant(&self.rows[place]));
        let places: Vec<usize> = places.collect();
        for &place in &places {
            self.edit(place, change);
        }
        self.save(&places);
    }

    fn edit(&mut self, place: usize, change: &dyn Fn(&mut Row)) {
        let mut row = Row::clone(&self.rows[place]);
        change(&mut row);
        self.rows[place] = Rc::new(row.with_print());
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
