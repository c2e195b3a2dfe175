//! Takes the platform's gradebook file, shows what would go into it, and gives it back filled.

use std::rc::Rc;

use web_sys::Blob;
use yew::prelude::*;

use super::by_hand::{MatchByHand, hand_in_label};
use super::intake::{Wanted, use_inlet};
use super::marker::{Marker, Marks};
use crate::platforms::gradebook::{Choices, Filled, Matched, Outcome, Question};
use crate::platforms::{Grade, Gradebook, Submission, TableKind, read_maximum};
use crate::ui::widgets::{Choice, Field, Shared, button, checkbox, download, use_pages};
use crate::words::numbers::counted;
use crate::words::platforms::how_to_upload;

const ROWS_ON_A_PAGE: usize = 50;
const MATCHED_HEADINGS: [&str; 5] = [
    "Student",
    "In the file",
    "Mark",
    "What happens",
    "Matched by",
];

/// The gradebook that the marker has given for one task, if any, and the way to change it.
#[derive(Clone, PartialEq)]
pub struct GradebookSlot {
    pub open: Option<OpenGradebook>,
    pub set: Callback<Option<OpenGradebook>>,
}

impl GradebookSlot {
    pub fn of(marker: &Shared<Marker>, marks: &Shared<Marks>) -> Self {
        let open = marks.gradebook.borrow().clone();
        let (marker, marks) = (marker.clone(), marks.clone());
        let set = Callback::from(move |open| marker.set_gradebook(&marks, open));
        Self { open, set }
    }
}

#[derive(Clone, PartialEq)]
pub struct OpenGradebook {
    book: Shared<Gradebook>,
    choices: Choices,
    /// What was typed as the maximum, which may not be a number.
    maximum_text: String,
}

impl OpenGradebook {
    pub fn new(book: Gradebook) -> Self {
        Self {
            book: Shared(Rc::new(book)),
            choices: Choices::default(),
            maximum_text: String::new(),
        }
    }

    pub fn kind(&self) -> TableKind {
        self.book.kind
    }
}

#[derive(PartialEq, Properties)]
pub struct GradebookPanelProps {
    pub grades: Rc<Vec<Grade>>,
    /// Whether some hand-ins are still to be marked.
    pub is_marking: bool,
    pub gradebook: GradebookSlot,
    /// For hand-ins that are given here, as those in Moodle's worksheet are.
    pub onsubmissions: Callback<Vec<Submission>>,
}

#[component]
pub fn GradebookPanel(props: &GradebookPanelProps) -> Html {
    let slot = &props.gradebook;
    let inlet = use_inlet(Wanted::Gradebook, &props.onsubmissions, slot);
    let is_ready = !props.is_marking && !props.grades.is_empty();
    let job = slot
        .open
        .clone()
        .zip(is_ready.then(|| props.grades.clone()));
    let filled = use_memo(job, |job| {
        let (open, grades) = job.as_ref()?;
        Some(open.book.fill(grades, &open.choices).map(Rc::new))
    });
    let Some(open) = &slot.open else {
        return html! {
            <section class="gradebook stacked" aria-label="Gradebook" ondrop={inlet.ondrop()}>
                <div class="row">
                    <p class="spacer">
                        <b>{ "Gradebook. " }</b>
                        { "Give the file that your platform exports, and get it back with these marks in it." }
                    </p>
                    { inlet.file_button("Choose the gradebook…") }
                </div>
                { inlet.news() }
            </section>
        };
    };
    let waiting = |sentence: &str| html! { <p class="hint">{ sentence }</p> };
    let result = match &*filled {
        None if props.is_marking => waiting("It is filled in once every hand-in is marked."),
        None => waiting("It is filled in once you give the hand-ins."),
        Some(Err(Question::Column)) => waiting("Choose the column that these marks belong in."),
        Some(Err(Question::Maximum)) => {
            waiting("Say what the column is out of, and the marks are scaled to that.")
        }
        Some(Ok(filled)) => result(slot, open, filled, &props.grades),
    };
    let students = counted(open.book.students() as u64, "student", "students");
    html! {
        <section class="gradebook stacked" aria-label="Gradebook" ondrop={inlet.ondrop()}>
            <div class="row">
                <p class="spacer">
                    <b>{ &open.book.file }</b>
                    { format!(" is {}, with {students}.", open.book.kind) }
                </p>
                { inlet.file_button("Choose another…") }
                { button("quiet", "Remove this gradebook", slot.set.reform(|_| None)) }
            </div>
            { inlet.news() }
            { column_and_maximum(slot, open) }
            { result }
        </section>
    }
}

/// A callback that changes what the marker has decided.
fn deciding<T: 'static>(slot: &GradebookSlot, change: fn(&mut OpenGradebook, T)) -> Callback<T> {
    let slot = slot.clone();
    Callback::from(move |value| {
        if let Some(mut open) = slot.open.clone() {
            change(&mut open, value);
            slot.set.emit(Some(open));
        }
    })
}

fn column_and_maximum(slot: &GradebookSlot, open: &OpenGradebook) -> Html {
    let columns = &open.book.columns;
    let column = open.book.chosen_column(&open.choices);
    let headings = columns.iter().map(|column| column.heading.clone());
    let options: Vec<String> = ["Choose a column".into()]
        .into_iter()
        .chain(headings)
        .collect();
    let chosen = open.choices.column.map_or(0, |at| at + 1);
    let choose = deciding(slot, |open, option: usize| {
        *open = OpenGradebook {
            book: open.book.clone(),
            choices: Choices {
                column: option.checked_sub(1),
                by_hand: open.choices.by_hand.clone(),
                ..Choices::default()
            },
            maximum_text: String::new(),
        };
    });
    let set_maximum = deciding(slot, |open, text: String| {
        open.choices.maximum = read_maximum(&text);
        open.maximum_text = text;
    });
    let is_mistyped = open.choices.maximum.is_none() && !open.maximum_text.is_empty();
    html! {
        <div class="gradebook-column">
            if columns.len() > 1 {
                <Choice label="Column to fill" {options} {chosen} onchange={choose} />
            }
            if let Some(column) = column {
                if let Some(maximum) = column.maximum {
                    <p>{ format!("The marks go into “{}”, out of {maximum}.", column.heading) }</p>
                } else {
                    <Field label="Out of" value={open.maximum_text.clone()} onchange={set_maximum} />
                    if is_mistyped {
                        <p class="problem">{ "Type a number above 0, such as 100 or 1000, with no mark between the thousands." }</p>
                    } else {
                        <p>{ format!("The file doesn’t give a maximum for “{}”.", column.heading) }</p>
                    }
                }
            }
        </div>
    }
}

fn result(
    slot: &GradebookSlot,
    open: &OpenGradebook,
    filled: &Rc<Filled>,
    grades: &Rc<Vec<Grade>>,
) -> Html {
    let choices = &open.choices;
    let differs = |it: &&Matched| matches!(it.outcome, Outcome::Replaced | Outcome::Kept);
    let differing: Vec<Vec<String>> = filled.matched.iter().filter(differs).map(cells).collect();
    let keep = deciding(slot, |open, is_on| open.choices.keeps_existing = is_on);
    let include = deciding(slot, |open, is_on| open.choices.includes_unfinished = is_on);
    let match_by_hand = deciding(slot, |open, it| open.choices.by_hand.push(it));
    let unmatch = deciding(slot, |open, _| open.choices.by_hand.clear());
    let save = {
        let name = filled_name(&open.book.file);
        let filled = filled.clone();
        Callback::from(move |_| {
            let blob = Blob::from(gloo::file::Blob::new(&filled.file[..]));
            download(&name, &blob);
        })
    };
    html! {
        <>
            <p aria-live="polite"><b>{ filled.to_string() }</b></p>
            if grades.iter().any(|grade| grade.has_unmarked_answers) {
                { checkbox("Also fill in those whose written answers are not marked yet", choices.includes_unfinished, include) }
            }
            if !differing.is_empty() {
                <List title="Existing grades that differ" headings={&MATCHED_HEADINGS[..]} rows={differing} starts_open=true />
                { checkbox("Keep the grades that are already there", choices.keeps_existing, keep) }
            }
            { accounts(filled, grades) }
            <MatchByHand filled={Shared(filled.clone())} grades={Shared(grades.clone())} onmatch={match_by_hand} />
            if !choices.by_hand.is_empty() {
                <div class="row">{ button("quiet", "Undo the matches that I made", unmatch) }</div>
            }
            for caution in &filled.cautions {
                <p class="problem">{ caution.to_string() }</p>
            }
            <div class="row">
                { button("primary", "Download the filled gradebook", save) }
                <span class="hint">{ how_to_upload(open.book.kind) }</span>
            </div>
        </>
    }
}

/// Accounts for every hand-in, and for every student in the gradebook.
fn accounts(filled: &Filled, grades: &[Grade]) -> Html {
    let mut unmatched = Vec::new();
    for it in &filled.unmatched {
        unmatched.push(vec![hand_in_label(grades, it.grade), it.miss.to_string()]);
    }
    let absent: Vec<_> = filled
        .without_hand_in
        .iter()
        .map(|it| vec![it.label()])
        .collect();
    let is_left = |it: &&Matched| {
        !it.outcome.is_written() && !matches!(it.outcome, Outcome::AlreadyThere | Outcome::Kept)
    };
    let left: Vec<_> = filled.matched.iter().filter(is_left).map(cells).collect();
    let matched: Vec<_> = filled.matched.iter().map(cells).collect();
    html! {
        <>
            <List title="Students whose grade is not filled in" headings={&MATCHED_HEADINGS[..]} rows={left} starts_open=true />
            <List title="Hand-ins that match no row" headings={&["Hand-in", "Why"][..]} rows={unmatched} starts_open=true />
            <List title="Students with no hand-in" headings={&["Student"][..]} rows={absent} starts_open=false />
            <List title="How each student was matched" headings={&MATCHED_HEADINGS[..]} rows={matched} starts_open=false />
        </>
    }
}

fn cells(matched: &Matched) -> Vec<String> {
    vec![
        matched.student.label(),
        matched.old.clone(),
        matched.new.clone(),
        matched.outcome.to_string(),
        matched.by.to_string(),
    ]
}

/// The filled file keeps its ending, which the platform may go by.
fn filled_name(file: &str) -> String {
    match file.rsplit_once('.') {
        Some((stem, ending)) => format!("{stem}-filled.{ending}"),
        None => format!("{file}-filled"),
    }
}

#[derive(PartialEq, Properties)]
struct ListProps {
    title: &'static str,
    headings: &'static [&'static str],
    rows: Vec<Vec<String>>,
    starts_open: bool,
}

/// A table that folds away under its title, and is absent if it has no rows.
#[component]
fn List(props: &ListProps) -> Html {
    let (page, pager) = use_pages(props.rows.len(), ROWS_ON_A_PAGE);
    if props.rows.is_empty() {
        return Html::default();
    }
    html! {
        <details open={props.starts_open}>
            <summary>{ format!("{} ({})", props.title, props.rows.len()) }</summary>
            <div class="gradebook-list" role="group" aria-label={props.title} tabindex="0">
                <table class="numbers">
                    <thead><tr>
                        for heading in props.headings { <th scope="col">{ *heading }</th> }
                    </tr></thead>
                    <tbody>
                        for row in &props.rows[page] {
                            <tr>
                                <th scope="row">{ &row[0] }</th>
                                for cell in &row[1..] { <td>{ cell }</td> }
                            </tr>
                        }
                    </tbody>
                </table>
            </div>
            { pager }
        </details>
    }
}
