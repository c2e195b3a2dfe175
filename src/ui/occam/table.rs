//! The table of all cases, each judged live against the theory as it is written, with repair off.

use std::cell::RefCell;
use std::rc::Rc;

use yew::prelude::*;

use super::cases::edit_button;
use super::changes::has_changed;
use super::import::ImportCases;
use super::onward::go_to;
use super::parts::keyed_by_place;
use super::proof::{Proof, Telling};
use super::replay::{Compiled, use_slices};
use super::side::told;
use super::state::{State, StateProps};
use crate::occam::{Item, Lab, List, Marks, Moment, Table, Verdict};
use crate::runner::csv::{self, Cell};
use crate::scenario::Part;
use crate::ui::export::Offer;
use crate::ui::widgets::{Dialog, Field, Shared, button, checkbox, set, use_pages};
use crate::words::occam::revisions::NOT_ADOPTED;
use crate::words::occam::table as words;

const PER_PAGE: usize = 20;

#[component]
pub fn LiveTable(StateProps { state }: &StateProps) -> Html {
    let lab = &state.lab;
    let sought = use_state(String::new);
    let only_mistakes = use_state(|| false);
    let opened = use_state(|| None::<usize>);
    let export = use_callback(Shared(lab.clone()), |(), lab| exported(lab.0.clone()));
    let compiled = use_memo(Shared(lab.clone()), |_| RefCell::new(Compiled::default()));
    let mut compiled = compiled.borrow_mut();
    let veil = veil(state);
    let is_judged = veil.is_none();
    let mut table = is_judged.then(|| compiled.get(lab, Table::new)).flatten();

    let is_long = lab.cases.len() > PER_PAGE;
    let is_filtered = is_long && is_judged && *only_mistakes;
    let mut listed = lab.find(List::Cases, if is_long { &sought } else { "" });
    if is_filtered {
        listed.retain(|&case| table.as_ref().is_some_and(|table| table.is_mistake(case)));
    }
    let (page, pager) = use_pages(listed.len(), PER_PAGE);
    let in_sight = &listed[page];

    // A list of mistakes that was drawn up before the scoring ended must be drawn up once more.
    let was_scored = table.as_ref().is_some_and(|table| table.marks().is_some());
    let is_list_final = was_scored || !is_filtered;
    let is_done = table.as_mut().is_some_and(|table| table.advance(in_sight));
    use_slices(is_judged && !(is_done && is_list_final));

    let table = table.as_deref();
    let marks = table.and_then(Table::marks);
    let verdict = |case| table?.verdict_in_sight(case);
    let row = |&case: &usize| row(state, case, verdict(case), set(&opened, Some(case)));
    let dialog = |case| dialog(state, case, verdict(case)?, set(&opened, None));
    let setter = sought.setter();
    let seek = Callback::from(move |name| setter.set(name));
    html! {
        <div class="stack">
            <div class="row">
                { veil.unwrap_or_else(|| tally(lab, marks)) }
                <span class="spacer" />
                if state.may_edit(List::Cases) { <ImportCases state={state.clone()} /> }
            </div>
            if is_judged && told(state).is_some_and(|moment| has_changed(state, moment)) {
                <p class="not-adopted">{ NOT_ADOPTED }</p>
            }
            if is_long {
                <div class="row">
                    <Field label="Find by name" class="inline" value={(*sought).clone()} onchange={seek} />
                    if is_judged {
                        { checkbox("Only the mistakes", *only_mistakes, set(&only_mistakes, !*only_mistakes)) }
                    }
                </div>
            }
            if !listed.is_empty() {
                <table class="verdicts">
                    <thead class="unseen">
                        <tr><th>{ "Case" }</th><th>{ "Verdict" }</th><th>{ "Actions" }</th></tr>
                    </thead>
                    <tbody>{ keyed_by_place(in_sight.iter().map(row)) }</tbody>
                </table>
            }
            { pager }
            { opened.and_then(dialog) }
            if marks.is_some() && !lab.cases.is_empty() {
                <Offer name="Cases" file="cases" table={export} />
            }
        </div>
    }
}

/// What stands in the place of the verdicts, if they may not be seen.
fn veil(state: &State) -> Option<Html> {
    if !state.shows(Part::Table) {
        Some(Html::default())
    } else if state.store.scenario.awaits_a_prediction_on_cases() {
        Some(html! {
            <p class="hint">
                { "The verdicts would give the lesson’s answers away. \
                   They show once you have made every prediction." }
            </p>
        })
    } else {
        state.is_held.then(|| {
            html! { <><b>{ "What do you predict?" }</b>{ button("primary", "Reveal", state.reveal.clone()) }</> }
        })
    }
}

fn tally(lab: &Lab, marks: Option<Marks>) -> Html {
    let tally = match marks {
        _ if lab.cases.is_empty() => "There are no cases yet.".into(),
        Some(marks) => words::tally(marks),
        None => "Checking the cases…".into(),
    };
    html! {
        <div>
            <p class="tally" role="status">{ tally }</p>
            <p class="hint">{ "Each case is tried against the rules as written, with no repair." }</p>
        </div>
    }
}

/// A case with its verdict, which is `None` while it is being worked out or may not be seen.
fn row(state: &State, number: usize, verdict: Option<&Verdict>, why: Callback<MouseEvent>) -> Html {
    let case = &state.lab.cases[number];
    let is_right = verdict.and_then(Verdict::is_right);
    let class = is_right.map(|is_right| if is_right { "right" } else { "wrong" });
    let told = verdict.filter(|verdict| verdict.explanation().is_none() || is_told(state, number));
    let reason = told.and_then(|verdict| words::first_reason(verdict, state.english()));
    html! {
        <tr>
            <td>
                if state.shows(Part::Steps) {
                    { button("link", &case.name, go_to(state, number)) }
                } else {
                    <span>{ &case.name }</span>
                }
                if case.held_back { <span class="tag">{ "held back" }</span> }
                if let Some(reason) = reason { <p class="hint">{ reason }</p> }
            </td>
            <td {class}>{ verdict.map(words::label) }</td>
            <td>
                if verdict.and_then(Verdict::explanation).is_some() {
                    <button type="button" class="action" aria-label={format!("Why? {}", case.name)} onclick={why}>
                        { "Why?" }
                    </button>
                }
                if state.shows(Part::Cases) { { edit_button(state, Item::Case(number), &case.name) } }
            </td>
        </tr>
    }
}

/// Whether the walk-through has shown why a case fails, or never will. Until then the table tells
/// that only when it is asked.
fn is_told(state: &State, case: usize) -> bool {
    let has_told = |moment: &Shared<Moment>| moment.has_explained(case);
    !state.shows(Part::Steps) || state.moment.as_ref().is_some_and(has_told)
}

/// The explanation behind a verdict, if it has one.
fn dialog(state: &State, number: usize, verdict: &Verdict, onclose: Callback<()>) -> Option<Html> {
    let case = state.lab.cases.get(number)?;
    let explanation = verdict.explanation()?;
    let telling = match verdict {
        Verdict::Wrong { .. } => Telling::Wrong,
        _ => Telling::AsItStands,
    };
    Some(html! {
        <Dialog class="broad" title={case.name.clone()} {onclose}>
            if !case.about.is_empty() { <p>{ &case.about }</p> }
            <Proof state={state.clone()} case={number} explanation={explanation.clone()} {telling} />
            if explanation.unmet().next().is_none() {
                <p class="problem">{ words::first_reason(verdict, state.english()) }</p>
            }
        </Dialog>
    })
}

/// A row for every case, whether or not it is in sight. Each verdict is worked out as it is written.
fn exported(lab: Rc<Lab>) -> csv::Table {
    const COLUMNS: [&str; 5] = ["case", "held_back", "verdict", "right", "reasons"];
    let mut table = Table::new(&lab).expect("the scenario has been checked");
    csv::Table::lazy(&COLUMNS, lab.cases.len(), move |number| {
        let case = &lab.cases[number];
        let verdict = table.verdict(number);
        vec![
            Cell::text(&case.name),
            u32::from(case.held_back).into(),
            Cell::text(words::label(&verdict)),
            verdict.is_right().map(u32::from).into(),
            Cell::text(&words::reasons(&verdict).join(" ")),
        ]
    })
}
