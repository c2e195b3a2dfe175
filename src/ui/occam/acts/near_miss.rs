//! A rule that asks too little: the proof that shouldn't hold, and the cases side by side.

use yew::prelude::*;

use super::candidates::candidates;
use super::explain::Explain;
use super::marks::rule_marks;
use crate::occam::{Case, Contrast, Paint, Parting, Shape, Side, Term, Trait};
use crate::ui::occam::editor::rule_view;
use crate::ui::occam::foot::CaseProps;
use crate::ui::occam::state::State;
use crate::words::occam::{count, weighing};

#[component]
pub fn NearMiss(props: &CaseProps) -> Html {
    let CaseProps { state, moment, .. } = props;
    let contrast = moment.contrast();
    // On a phone the rules are out of sight, so the mended ones are repeated here.
    let marks = rule_marks(moment);
    let revisions = moment.revisions().into_iter();
    let mended = revisions.map(|revision| {
        let mark = marks.iter().find(|mark| mark.rule == revision.after.name);
        rule_view(state, &revision.after, mark)
    });
    html! {
        <div class="stack near-miss">
            <Explain ..props.clone() />
            if let Some(contrast) = contrast { { table(state, contrast) } }
            <div class="mended-rules">{ for mended }</div>
            { candidates(state, moment, contrast.is_none()) }
        </div>
    }
}

fn table(state: &State, contrast: &Contrast) -> Html {
    let Contrast {
        rightly, wrongly, ..
    } = contrast;
    let heading = |words, side: &Side| {
        html! {
            if !side.shown.is_empty() {
                <th scope="colgroup" colspan={side.shown.len().to_string()}>
                    <span>{ weighing::side(words, side) }</span>
                </th>
            }
        }
    };
    let names = rightly.shown.iter().chain(&wrongly.shown);
    let cases = names.filter_map(|name| state.lab.cases.iter().find(|case| case.name == *name));
    let used = contrast.traits.iter().find(|found| found.is_used);
    html! {
        <div class="side-by-side" tabindex="0" role="group" aria-label="The cases side by side">
            <table>
                <thead>
                    <tr class="sides">
                        <td />
                        { heading("Rightly accepted", rightly) }
                        { heading("Wrongly accepted", wrongly) }
                        <td />
                    </tr>
                    <tr class="who">
                        <td />
                        for case in cases {
                            <th scope="col">{ drawing(case, used) }{ &case.name }</th>
                        }
                        <th scope="col" class="does-it"><span>{ "Does it tell them apart?" }</span></th>
                    </tr>
                </thead>
                <tbody>
                    for found in &contrast.traits { { row(state, found) } }
                </tbody>
            </table>
            if contrast.traits_left_out > 0 {
                <p class="hint">{ format!("They also differ in {}.", count(contrast.traits_left_out, "other way")) }</p>
            }
        </div>
    }
}

fn row(state: &State, found: &Trait) -> Html {
    let english = state.english();
    let cell = |values: &Vec<Term>| html! { <td>{ weighing::cell(found, values, english) }</td> };
    let parts = !matches!(found.parting, Parting::No(_));
    html! {
        <tr class={classes!(parts.then_some("tells-apart"), found.is_used.then_some("used"))}>
            <th scope="row">{ weighing::title(found, english) }</th>
            { for found.rightly.iter().chain(&found.wrongly).map(cell) }
            <td class="does-it"><span>{ weighing::parting(found, english) }</span></td>
        </tr>
    }
}

/// A case's picture, if it has one. Whatever shows the trait that is `used` stands out.
pub fn drawing(case: &Case, used: Option<&Trait>) -> Html {
    let shape = |shape: &Shape| {
        let stands_out = used.is_some_and(|used| shape.shows.as_ref() == Some(&used.role));
        let class = classes!(shape.fill.map(paint), stands_out.then_some("telling"));
        html! { <path {class} d={shape.path.clone()} /> }
    };
    html! {
        if !case.drawing.is_empty() {
            <svg class="drawing" viewBox="0 0 64 64" aria-hidden="true">
                { for case.drawing.iter().map(shape) }
            </svg>
        }
    }
}

fn paint(paint: Paint) -> &'static str {
    match paint {
        Paint::White => "white",
        Paint::Grey => "grey",
        Paint::Red => "red",
        Paint::Yellow => "yellow",
        Paint::Green => "green",
        Paint::Blue => "blue",
    }
}
