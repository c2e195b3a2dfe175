//! What stands above a hand-in that is on show: whose it is, its mark, and the way to the next.

use std::rc::Rc;

use yew::prelude::*;

use super::MarkingProps;
use super::line::{Column, Line, lines};
use super::marker::Marker;
use super::pile::Row;
use super::written::{points_field, writing};
use crate::scenario::{Action, Criterion, Notice};
use crate::ui::modal::Modal;
use crate::ui::store::use_store;
use crate::ui::widgets::{Icon, button, icon_button_if};
use crate::words::marking::how_a_step_went;

#[component]
pub(super) fn ReviewBar(props: &MarkingProps) -> Html {
    let MarkingProps { marker, trail, .. } = props;
    let store = use_store();
    let marks = marker.marks();
    let lines = marks.as_ref().map_or(Vec::new(), |it| lines(marker, it));
    let shown = trail.line_of(store.piece, &lines);
    use_effect_with(shown.map(|at| lines[at].place), {
        let trail = trail.clone();
        move |&place| trail.reviewed.set(place)
    });
    let Some(marks) = marks else {
        return Html::default();
    };
    let open = {
        let (props, store) = (props.clone(), store.clone());
        Callback::from(move |row| props.trail.show(row, &store, &props.marker))
    };
    let (ours, modal) = (trail.ours.get(), props.modal.clone());
    let back = store.with(move |_| {
        modal.set(Some(Modal::Marking));
        Action::Return(ours)
    });
    let review = Review {
        marker: &marker.0,
        lines: &lines,
        columns: Column::all(&marks.ours),
        open,
        back,
        notify: store.with(Action::Notify),
    };
    shown.map_or_else(|| review.of_unlisted(), |at| review.of(at))
}

/// What the student answered in each step of a lesson.
fn steps(line: &Line) -> Option<Html> {
    let steps = &line.mark().filter(|mark| !mark.steps.is_empty())?.steps;
    Some(html! {
        <ol class="steps-taken" aria-label="Their answers">
            for step in steps { <li title={step.ask.clone()}>{ how_a_step_went(step) }</li> }
        </ol>
    })
}

struct Review<'a> {
    marker: &'a Rc<Marker>,
    lines: &'a [Line],
    columns: Vec<Column>,
    open: Callback<Rc<Row>>,
    back: Callback<MouseEvent>,
    notify: Callback<Option<Notice>>,
}

impl Review<'_> {
    /// For the hand-in of the line at this place in `lines`.
    fn of(&self, at: usize) -> Html {
        let line = &self.lines[at];
        let is_readable = |line: &&Line| line.mark().is_some();
        let previous = self.lines[..at].iter().rfind(is_readable);
        let next = self.lines[at + 1..].iter().find(is_readable);
        let mut figures = self.columns.iter().map(|&column| line.figure(column));
        let grade = figures.find(|figure| !figure.is_empty());
        html! {
            <section class="task hand-in" aria-label="Hand-in">
                <div class="row">
                    <p role="status">
                        <b class="grade">{ grade }</b>{ " " }
                        <b>{ format!("{} ({})", line.name(), line.source()) }</b>{ " " }
                        <small>{ format!("{} of {}. {}", at + 1, self.lines.len(), self.parts(line)) }</small>{ " " }
                        <span class="problem">{ line.notes() }</span>
                    </p>
                    { self.turn(previous, Icon::Left, "Previous hand-in") }
                    { self.turn(next, Icon::Right, "Next hand-in") }
                    { button("", "Back to the marks", self.back.clone()) }
                </div>
                { steps(line) }
                <div class="row">
                    if !line.writing().is_empty() {
                        <div class="written" role="group" aria-label="What they wrote" tabindex="0">{ writing(line) }</div>
                    }
                    { self.written_points(line) }
                </div>
            </section>
        }
    }

    /// For a hand-in that Undo has brought back after its line has gone.
    fn of_unlisted(&self) -> Html {
        html! {
            <section class="task hand-in" aria-label="Hand-in">
                <div class="row">
                    <p>{ "This hand-in is not in the table of marks as it stands." }</p>
                    { button("", "Back to the marks", self.back.clone()) }
                </div>
            </section>
        }
    }

    /// The points that were worked out, by criterion.
    fn parts(&self, line: &Line) -> String {
        let part = |&column: &Column| match column {
            Column::Points(rubric, criterion) if criterion != Criterion::Written => {
                let most = rubric.points(criterion);
                Some(format!(
                    "{}: {} of {most}.",
                    criterion.name(),
                    line.figure(column)
                ))
            }
            _ => None,
        };
        self.columns
            .iter()
            .filter_map(part)
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn written_points(&self, line: &Line) -> Option<Html> {
        let field = points_field(line, self.marker, &self.notify)?;
        let most = line.points()?.rubric.written;
        Some(
            html! { <span class="given-points">{ "Written answers:" }{ field }{ format!("of {most}") }</span> },
        )
    }

    fn turn(&self, to: Option<&Line>, icon: Icon, label: &str) -> Html {
        let open = |line: &Line| {
            let row = line.row.clone();
            self.open.reform(move |_| row.clone())
        };
        icon_button_if(to.is_some(), icon, label, to.map(open).unwrap_or_default())
    }
}
