//! What stands above a hand-in that is on show: whose it is, its mark, and the way to the next.

use std::rc::Rc;

use yew::prelude::*;

use super::line::{Column, Line};
use super::marker::Marker;
use super::pile::Row;
use super::written::{points_field, writing};
use crate::scenario::Criterion;
use crate::ui::widgets::{Icon, button, icon_button_if};

pub struct Review<'a> {
    pub marker: &'a Rc<Marker>,
    pub lines: &'a [Line],
    pub columns: Vec<Column>,
    pub open: Callback<Rc<Row>>,
    pub back: Callback<MouseEvent>,
    pub refuse: Callback<String>,
}

impl Review<'_> {
    /// For the hand-in of the line at this place in `lines`.
    pub fn of(&self, at: usize) -> Html {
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
    pub fn of_unlisted(&self) -> Html {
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
        let field = points_field(line, self.marker, &self.refuse)?;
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
