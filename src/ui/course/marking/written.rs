//! What a student wrote, and the field in which the marker gives it points.

use std::rc::Rc;

use yew::prelude::*;

use super::line::Line;
use super::marker::Marker;
use crate::platforms::read_unambiguous;
use crate::runner::marking::Writing;
use crate::scenario::{Criterion, Notice};
use crate::ui::widgets::Field;
use crate::words::marking::points;

pub fn writing(line: &Line) -> Html {
    let paragraph = |Writing { ask, text }: &Writing| {
        html! { <p>if !ask.is_empty() { <small>{ ask }{ " " }</small> }{ text }</p> }
    };
    line.writing().iter().map(paragraph).collect()
}

/// Nothing, unless the rubric has points for written answers.
pub fn points_field(
    line: &Line,
    marker: &Rc<Marker>,
    notify: &Callback<Option<Notice>>,
) -> Option<Html> {
    let earned = line
        .points()
        .filter(|it| it.rubric.counts(Criterion::Written))?;
    let most = f64::from(earned.rubric.written);
    let (marker, notify, row) = (marker.clone(), notify.clone(), line.row.clone());
    let onchange = Callback::from(move |typed: String| {
        let typed = typed.trim();
        let given = read_unambiguous(typed);
        let given = given.filter(|given| (0.0..=most).contains(given));
        if given.is_none() && !typed.is_empty() {
            let cause = format!("Give from 0 to {most} points, not “{typed}”.");
            return notify.emit(Some(Notice::Refusal(cause)));
        }
        notify.emit(None);
        marker.change(|pile| {
            pile.change(&|it| it.id == row.id, &|it| {
                it.give_written_points(row.submission.counted(), given);
            });
        });
    });
    let label = format!("Points for what {} wrote", line.name());
    let value = earned
        .earned(Criterion::Written)
        .map(points)
        .unwrap_or_default();
    // Its key keeps half-typed points from passing to the next student.
    let key = format!("{} {}", line.row.id, line.row.submission.counted());
    Some(html! {
        <span class="given-points"><Field {key} is_numeric=true {label} {value} {onchange} /></span>
    })
}
