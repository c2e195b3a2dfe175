//! One student's line in the table of marks, as the table, the CSV and a gradebook take it.

use std::collections::HashMap;
use std::rc::Rc;

use super::marker::{Marked, Marker, Marks};
use super::pile::Row;
use crate::platforms::{Grade, Note};
use crate::runner::csv::{Cell, Table};
use crate::runner::marking::{Mark, Writing};
use crate::scenario::marking::{Flag, Mismatch, Points};
use crate::scenario::{Criterion, Rubric, Scenario, Task};
use crate::words::marking::points;
use crate::words::scenario::score_headings;

#[derive(Clone)]
pub struct Line {
    /// Its place in the table, from 0.
    pub place: usize,
    pub row: Rc<Row>,
    pub marked: Rc<Marked>,
    /// With the points that the marker gave for the written answers.
    mark: Option<Rc<Mark>>,
    /// An earlier line that has the very same link or file.
    twin: Option<usize>,
}

impl PartialEq for Line {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.row, &other.row)
            && Rc::ptr_eq(&self.marked, &other.marked)
            && self.mark.is_some() == other.mark.is_some()
            && self.place == other.place
            && self.twin == other.twin
    }
}

/// The lines that have been marked so far.
pub fn lines(marker: &Marker, marks: &Marks) -> Vec<Line> {
    let rows = marker.pile().rows_for(&marks.task);
    // An untouched hand-in has no record of its start, but its classmates' show what it was.
    let marked = rows.iter().filter_map(|row| marks.of(row));
    let other_starts: Vec<u64> = marked
        .filter(|it| it.began_elsewhere)
        .map(|it| it.given)
        .collect();
    let mut first_with = HashMap::new();
    let mut lines = Vec::new();
    for (place, row) in rows.into_iter().enumerate() {
        let first = *first_with.entry(row.print).or_insert(place);
        let is_a_twin = first != place && row.submission.work().content.is_ok();
        let Some(marked) = marks.of(&row) else {
            continue;
        };
        let mark = marked.mark.as_ref().ok();
        let mark = mark.filter(|_| !other_starts.contains(&marked.given));
        lines.push(Line {
            place,
            mark: mark.map(|it| Rc::new(it.with_written(row.written_points()))),
            row,
            marked,
            twin: is_a_twin.then_some(first),
        });
    }
    lines
}

/// A column of numbers.
#[derive(Clone, Copy, PartialEq)]
pub enum Column {
    Grade(Rubric),
    Points(Rubric, Criterion),
    PercentRight,
    /// One of the two scores of a task with no rubric, with its heading.
    FirstScore(&'static str),
    SecondScore(&'static str),
}

impl Column {
    pub fn all(ours: &Scenario) -> Vec<Self> {
        let Some(rubric) = ours.task.as_ref().and_then(Task::rubric) else {
            let [first, second] = score_headings(&ours.lab);
            return vec![Self::FirstScore(first), Self::SecondScore(second)];
        };
        let mut columns = vec![Self::Grade(rubric)];
        for criterion in rubric.criteria() {
            let is_the_grade = criterion == Criterion::Score && rubric.criteria().count() == 1;
            columns.extend((!is_the_grade).then_some(Self::Points(rubric, criterion)));
            columns.extend((criterion == Criterion::Score).then_some(Self::PercentRight));
        }
        columns
    }

    pub fn heading(self) -> String {
        match self {
            Self::Grade(rubric) => format!("Grade, of {}", points(rubric.total())),
            Self::Points(rubric, criterion) => {
                format!("{}, of {}", criterion.name(), rubric.points(criterion))
            }
            Self::PercentRight => "% right".into(),
            Self::FirstScore(heading) | Self::SecondScore(heading) => heading.into(),
        }
    }
}

impl Line {
    pub fn mark(&self) -> Option<&Mark> {
        self.mark.as_deref()
    }

    pub fn name(&self) -> String {
        let submission = &self.row.submission;
        let names = [&submission.student.name, &self.marked.signed_name];
        let known = names.into_iter().find(|name| !name.is_empty());
        known.cloned().unwrap_or_else(|| self.source())
    }

    pub fn source(&self) -> String {
        self.row.submission.work().source.to_string()
    }

    /// The platform's own id for the student, if it gave one.
    pub fn known_as(&self) -> String {
        self.row.submission.student.known_as()
    }

    pub fn points(&self) -> Option<Points> {
        self.mark()?.points
    }

    pub fn awaits_the_marker(&self) -> bool {
        self.points().is_some_and(Points::awaits_the_marker)
    }

    /// Whether its grade is missing, unfinished or in doubt.
    pub fn needs_attention(&self) -> bool {
        let is_doubt = |flag: &Flag| {
            matches!(
                flag,
                Flag::StepMissing(_) | Flag::StepChanged(_) | Flag::ExtraSteps(_)
            )
        };
        self.awaits_the_marker()
            || self.mark().is_none_or(|it| it.flags.iter().any(is_doubt))
            || self.row.submission.notes().contains(&Note::LaterUnreadable)
    }

    pub fn writing(&self) -> &[Writing] {
        self.mark().map_or(&[], |mark| &mark.writing)
    }

    /// Its number in a column, as it is shown. One that is missing is empty.
    pub fn figure(&self, column: Column) -> String {
        let number = || match column {
            Column::Grade(_) => self.mark()?.grade(),
            Column::Points(_, criterion) => self.points()?.earned(criterion),
            Column::PercentRight => self.mark()?.percent_right,
            Column::FirstScore(_) => self.mark()?.scores.as_ref()?.first,
            Column::SecondScore(_) => self.mark()?.scores.as_ref()?.second,
        };
        number().map_or(String::new(), |number| format!("{number:.2}"))
    }

    /// All that the marker should know, or the cause of a refusal.
    pub fn notes(&self) -> String {
        let submission = &self.row.submission;
        let twin = self.twin.map(|row| Flag::SameAs { row });
        let mut notes = Vec::from_iter(twin.as_ref().map(Flag::to_string));
        match &self.marked.mark {
            Ok(_) if self.mark.is_none() => notes.push(Mismatch::StartingPoint.to_string()),
            Ok(mark) => notes.extend(mark.flags.iter().map(Flag::to_string)),
            Err(cause) => notes.push(cause.clone()),
        }
        notes.extend(submission.notes().iter().map(ToString::to_string));
        notes.join("; ")
    }

    pub fn grade(&self, out_of: f64) -> Grade {
        Grade {
            id: self.row.id.clone(),
            student: self.row.submission.student.clone(),
            signed_name: self.marked.signed_name.clone(),
            points: self.mark().and_then(Mark::grade),
            out_of,
            has_unmarked_answers: self.awaits_the_marker(),
        }
    }

    fn cells(&self, columns: &[Column]) -> Vec<Cell> {
        let mut notes = vec![self.notes()];
        notes.extend(
            self.awaits_the_marker()
                .then(|| "written answers not marked yet".into()),
        );
        notes.retain(|note| !note.is_empty());
        let with_question = |Writing { ask, text }: &Writing| match ask.as_str() {
            "" => text.clone(),
            ask => format!("{ask}\n{text}"),
        };
        let answers: Vec<String> = self.writing().iter().map(with_question).collect();

        let mut texts = vec![self.name(), self.source()];
        texts.extend(columns.iter().map(|&column| self.figure(column)));
        texts.extend([notes.join("; "), answers.join("\n\n"), self.known_as()]);
        texts.push((self.place + 1).to_string());
        texts.iter().map(|text| Cell::text(text)).collect()
    }
}

pub fn csv(ours: &Scenario, lines: &[Line]) -> Table {
    let columns = Column::all(ours);
    let headings: Vec<String> = columns.iter().map(|column| column.heading()).collect();
    let mut header = vec!["name", "source"];
    header.extend(headings.iter().map(String::as_str));
    header.extend(["notes", "answer", "id", "row"]);
    Table::new(
        &header,
        lines.iter().map(|line| line.cells(&columns)).collect(),
    )
}
