//! The is-a hierarchy, as sentences: "Relative" takes in "parent" and "aunt".

use yew::prelude::*;

use super::editing::attempt;
use super::entry::{Commit, Entry};
use super::focus::{focus_soon, use_focus};
use crate::occam::{Edit, Kind, Name, read_name, read_names};
use crate::scenario::Part;
use crate::ui::occam::state::{State, StateProps};
use crate::ui::widgets::{Icon, button, icon_button, use_pages, use_pages_showing};
use crate::words::occam::forms as words;

const KINDS_PER_PAGE: usize = 10;
const MEMBERS_PER_PAGE: usize = 50;

#[component]
pub fn Kinds(StateProps { state }: &StateProps) -> Html {
    let count = state.lab.kinds.len();
    let added = use_state(|| None);
    let (page, pager) = use_pages_showing(count, KINDS_PER_PAGE, *added);
    let setter = added.setter();
    let add = state.on(move |state, _| {
        let mut kinds = state.lab.kinds.clone();
        kinds.push(Kind {
            name: "KIND".into(),
            members: Vec::new(),
        });
        state.edit(Edit::Kinds(kinds));
        setter.set(Some(count));
        focus_soon(format!("[data-kind='{count}'] input"));
    });
    html! {
        <fieldset disabled={!state.allows(Part::Rules)}>
            <p class="hint">
                { "A condition that asks for a kind takes any of its members, so a rule can ask \
                   for a relative and accept a parent." }
            </p>
            <div class="cards">
                for index in page { <KindFields key={index} state={state.clone()} {index} /> }
            </div>
            { pager }
            <div class="row">{ button("action new-kind", "+ New kind", add) }</div>
        </fieldset>
    }
}

#[derive(PartialEq, Properties)]
struct KindProps {
    state: State,
    index: usize,
}

#[component]
fn KindFields(KindProps { state, index }: &KindProps) -> Html {
    let index = *index;
    let kind = &state.lab.kinds[index];
    let (page, pager) = use_pages(kind.members.len(), MEMBERS_PER_PAGE);
    use_focus();
    let commit = |change: fn(&mut [Kind], usize, &str) -> Result<(), String>| -> Commit {
        let state = state.clone();
        Callback::from(move |typed: String| {
            let mut kinds = state.lab.kinds.clone();
            change(&mut kinds, index, &typed)?;
            attempt(&state, Edit::Kinds(kinds))
        })
    };
    html! {
        <div class="kind" data-kind={index.to_string()} role="group" aria-label={kind.name.to_lowercase()}>
            <div class="entries">
                <Entry label="Kind" value={kind.name.to_lowercase()} commit={commit(rename)} />
                <Entry label="Add members, split by commas" class="members" value="" commit={commit(add_members)} />
                { icon_button(Icon::Close, "Remove this kind", state.on(move |state, _| remove(state, index))) }
            </div>
            <p class="phrases">
                { words::kind_opening(kind) }
                for name in &kind.members[page] { { member(state, index, name) } }
            </p>
            { pager }
        </div>
    }
}

fn member(state: &State, index: usize, name: &Name) -> Html {
    let word = state.english().word(name);
    let name = name.clone();
    let onclick = state.on(move |state, _| {
        let mut kinds = state.lab.kinds.clone();
        kinds[index].members.retain(|member| *member != name);
        state.edit(Edit::Kinds(kinds));
        focus_soon(format!("[data-kind='{index}'] .members input"));
    });
    html! {
        <>
            { " " }
            <button type="button" class="phrase chip removable" aria-label={format!("Remove {word}")} {onclick}>{ word }</button>
        </>
    }
}

fn rename(kinds: &mut [Kind], index: usize, typed: &str) -> Result<(), String> {
    kinds[index].name = read_name(typed).map_err(|cause| cause.to_string())?;
    Ok(())
}

/// A word that the kind has already is passed over. One that another kind has is refused.
fn add_members(kinds: &mut [Kind], index: usize, typed: &str) -> Result<(), String> {
    for word in read_names(typed) {
        match kinds.iter().position(|kind| kind.members.contains(&word)) {
            None => kinds[index].members.push(word),
            Some(own) if own == index => {}
            Some(other) => return Err(words::already_members(&word, &kinds[other].name)),
        }
    }
    Ok(())
}

fn remove(state: &State, index: usize) {
    let mut kinds = state.lab.kinds.clone();
    let removed = kinds.remove(index);
    state.edit_and_remark(Edit::Kinds(kinds), words::removed_kind(&removed));
    focus_soon(".new-kind".into());
}
