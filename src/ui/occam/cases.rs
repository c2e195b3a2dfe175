//! The Cases tab: a row of chips over one case's acts, its editor, or the table of all cases.

use yew::prelude::*;

use super::acts;
use super::chips::Chips;
use super::editor::{AddButtons, ItemEditor};
use super::focus::Focus;
use super::foot::Foot;
use super::import::ImportCases;
use super::onward;
use super::parts::Panel;
use super::state::State;
use super::table::LiveTable;
use super::tabs::is_offered;
use crate::occam::{Item, List, Tab};
use crate::scenario::Part;
use crate::ui::widgets::toggle;

pub fn cases(state: &State, tab: Tab) -> Html {
    let edited = state.edited(List::Cases);
    let told = onward::case_on_show(state).filter(|_| tab == Tab::Walk && edited.is_none());
    html! {
        <>
            <div class="case-bar">
                if state.shows(Part::Steps) {
                    <Chips state={state.clone()} current={told.or(edited.map(Item::index))} />
                }
                <div class="case-tools">
                    if state.may_edit(List::Cases) { { add_button(state, List::Cases) } }
                    <span class="spacer" />
                    if let Some(case) = told.filter(|_| state.shows(Part::Cases)) {
                        { edit_button(state, Item::Case(case), &state.lab.cases[case].name) }
                    }
                    if is_offered(state, Tab::Table) && is_offered(state, Tab::Walk) {
                        { table_button(state, tab == Tab::Table && edited.is_none()) }
                    }
                </div>
            </div>
            if let Some(item) = edited {
                <Panel key="editor" label="The case">{ editor(state, item) }</Panel>
            } else if tab == Tab::Table {
                <Panel key="table" label="All cases"><LiveTable state={state.clone()} /></Panel>
            } else {
                { walk(state, told) }
            }
        </>
    }
}

fn walk(state: &State, case: Option<usize>) -> Html {
    let moment = match state.shown_moment() {
        Ok(moment) => moment,
        Err(stand_in) => return stand_in,
    };
    let Some(case) = case else {
        return no_cases(state);
    };
    html! {
        <>
            <acts::Stage state={state.clone()} moment={moment.clone()} {case} />
            <Foot state={state.clone()} moment={moment.clone()} {case} />
        </>
    }
}

fn no_cases(state: &State) -> Html {
    html! {
        <div class="invitation">
            <h2>{ "There is no case to learn from yet" }</h2>
            <p class="hint">
                { "A case tells what was known and what happened. OCCAM tries to explain it with \
                   your rules, and mends a rule that turns out to be at fault." }
            </p>
            if state.may_edit(List::Cases) { <ImportCases state={state.clone()} /> }
        </div>
    }
}

fn table_button(state: &State, is_open: bool) -> Html {
    let onclick = state.on_choose(if is_open { Tab::Walk } else { Tab::Table });
    toggle(is_open, "All cases".into(), onclick)
}

/// Adds an item to a list, and opens its editor.
pub fn add_button(state: &State, list: List) -> Html {
    html! { <AddButtons state={state.clone()} {list} on_added={state.on(|state, item| state.open(item))} /> }
}

pub fn edit_button(state: &State, item: Item, title: &str) -> Html {
    let verb = if state.may_edit(item.list()) {
        "Edit"
    } else {
        "View"
    };
    let onclick = state.on(move |state, _| {
        state.open(item);
        state.focus(Focus::MainPanel);
    });
    html! {
        <button type="button" class="action" data-edits={item.index().to_string()}
            aria-label={format!("{verb} {title}")} {onclick}>{ verb }</button>
    }
}

pub fn editor(state: &State, item: Item) -> Html {
    let on_close = state.on(move |state, ()| {
        state.close_editor();
        state.focus(Focus::EditButton(item));
    });
    let on_move = state.on(|state, item| state.open(item));
    html! { <ItemEditor state={state.clone()} {item} {on_close} {on_move} /> }
}
