//! A concept's table in full, as it stands at the playhead.

use yew::prelude::*;

use super::Model;
use super::grid::{cell_name, grid, row_count};
use super::timeline::{Frame, use_timeline};
use crate::networks::{CellState, Id, LearnerKind, MAX_DRAWN_CELLS, Method};
use crate::ui::widgets::{Icon, Shared, icon_button, use_pages};
use crate::words::networks::tiles;

/// About so many cells make a page.
const PAGE: usize = 100;
/// A table too big for a grid is a list, with so many cells to a page.
const LISTED: usize = 20;

#[derive(PartialEq, Properties)]
pub struct TablesProps {
    pub model: Shared<Model>,
    pub selected: Id,
    pub onclose: Callback<MouseEvent>,
}

/// The selected concept's table, and with it that of any other that is being blamed.
#[component]
pub fn Tables(
    TablesProps {
        model,
        selected,
        onclose,
    }: &TablesProps,
) -> Html {
    let timeline = use_timeline();
    let Some(frame) = &timeline.frame else {
        return Html::default();
    };
    let is_blamed =
        |id: Id| !timeline.is_a_blur() && frame.phase.blamed().any(|blamed| blamed == id);
    // Where several are to blame, the one that this phase is about comes first.
    let mut candidates = frame
        .phase
        .active_node()
        .into_iter()
        .chain(frame.phase.blamed());
    let blamed = candidates.find(|&id| is_blamed(id) && frame.tiles[id].is_some());
    let blamed = blamed.filter(|id| id != selected);
    let table = |id: Id, close: Html| {
        html! { <Table key={id.index()} model={model.clone()} frame={frame.clone()} {id} is_blamed={is_blamed(id)} {close} /> }
    };
    let close = icon_button(Icon::Close, "Close the table", onclose.clone());
    html! {
        <div class="knowledge">
            if frame.tiles[*selected].is_some() {
                { table(*selected, close) }
            } else {
                <div class="row"><p>{ format!("{} has no table to learn.", model.name(*selected)) }</p><span class="spacer" />{ close }</div>
            }
            { blamed.map(|id| table(id, Html::default())) }
            <p class="hint">{ key(model.variant().method) }</p>
        </div>
    }
}

fn key(method: Method) -> String {
    let guesses = match (method.learner, method.k) {
        (LearnerKind::Nearest, 1) => "They copy the nearest cell that is stored.".into(),
        (LearnerKind::Nearest, k) => format!("In every cell, the {k} nearest stored cells vote."),
        (LearnerKind::Rote, _) => "They keep their random start.".into(),
        (LearnerKind::Counting, _) => "They give the concept’s commonest value.".into(),
        (LearnerKind::Soft | LearnerKind::Neural, _) => {
            "The learner works them out from the class.".to_owned()
        }
    };
    format!(
        "A cross is followed by the true values that were found in that cell. Grey answers have not been checked. {guesses}"
    )
}

#[derive(PartialEq, Properties)]
struct TableProps {
    model: Shared<Model>,
    frame: Shared<Frame>,
    id: Id,
    is_blamed: bool,
    close: Html,
}

#[component]
fn Table(props: &TableProps) -> Html {
    let TableProps {
        model, frame, id, ..
    } = props;
    let target = &model.target;
    let children = frame.phase.children(*id);
    let cells = target.cells(children);
    let is_a_grid = cells <= MAX_DRAWN_CELLS;
    let (count, per_page) = if is_a_grid {
        let rows = row_count(target, children);
        (rows, (PAGE * rows).div_ceil(cells as usize))
    } else {
        (frame.phase.checked_cells(*id).len(), LISTED)
    };
    let (shown, pager) = use_pages(count, per_page);
    let current = frame.phase.current_cell(*id);
    let cell = |input: &[u8]| cell(props, input, current.as_deref() == Some(input));
    let listed = |input: &Vec<u8>| html! { <tr><th scope="row">{ cell_name(target, children, input) }</th>{ cell(input) }</tr> };
    let summary = tiles::summary(cells, frame.tiles[*id].as_deref());
    html! {
        <section class={classes!("learnt", props.is_blamed.then_some("blamed"))} aria-label={format!("The table of {}", model.name(*id))}>
            <div class="row">
                <p>
                    <b>{ model.name(*id) }{ props.is_blamed.then_some(", which is to blame,") }</b>
                    { format!(" has {summary}.") }
                    { (!is_a_grid).then_some(" These are the cells that have been checked, the latest first.") }
                </p>
                { props.close.clone() }
            </div>
            if is_a_grid {
                { grid(target, children, shown, &|_, input| cell(input)) }
            } else {
                <table class="grid">{ for frame.phase.checked_cells(*id).rev().take(shown.end).skip(shown.start).map(listed) }</table>
            }
            { pager }
        </section>
    }
}

fn cell(TableProps { frame, id, .. }: &TableProps, input: &[u8], is_current: bool) -> Html {
    let belief = frame.phase.belief(*id, input);
    let name = |value: u8| frame.value_name(*id, value);
    let found: Vec<String> = belief.true_values.into_iter().map(name).collect();
    let (class, mark) = match belief.state {
        CellState::Right => ("right", " ✓".to_owned()),
        CellState::Wrong => ("wrong", format!(" ✗ {}", found.join(", "))),
        CellState::Inferred => ("inferred", String::new()),
        CellState::Unchecked => ("unchecked", String::new()),
    };
    let class = classes!(
        class,
        belief.is_stored.then_some("stored"),
        is_current.then_some("current")
    );
    html! { <td {class} title={tiles::state(belief.state)}>{ name(belief.answer) }<small>{ mark }</small></td> }
}
