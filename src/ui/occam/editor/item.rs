//! One case, party or question as a list of sentences that can be edited.

use std::rc::Rc;

use yew::prelude::*;

use super::chips::Chips;
use super::editing::{Editing, EditingState, Panel, id_of, use_followed};
use super::focus::{focus_soon, use_focus};
use super::{adder, details, notation, phrase};
use crate::occam::{Ask, Content, Item, Lab, List, Name, Term};
use crate::scenario::Part;
use crate::ui::occam::state::State;
use crate::ui::widgets::{Shared, button, set, use_pages_showing};
use crate::words::occam::english::{Clause, capitalized};
use crate::words::occam::forms as words;

const FACTS_PER_PAGE: usize = 60;
/// An item lists this many of the parties that it names.
const MAX_PARTIES: usize = 12;

#[derive(PartialEq, Properties)]
pub struct ItemEditorProps {
    pub state: State,
    pub item: Item,
    pub on_close: Callback<()>,
    /// Called when the item has moved, or another is to be edited in its place.
    pub on_move: Callback<Item>,
}

#[component]
pub fn ItemEditor(props: &ItemEditorProps) -> Html {
    let state = &props.state;
    let panel = use_state(|| None);
    let party = use_state(|| None);
    let on_close = props.on_close.clone();
    let on_move = props.on_move.clone();
    let set_item = Callback::from(move |item| match item {
        Some(item) => on_move.emit(item),
        None => on_close.emit(()),
    });
    let item = use_followed(state, Some(props.item), set_item.clone());
    let setter = panel.setter();
    let editing = item.and_then(|item| {
        Some(Shared(Rc::new(EditingState {
            state: state.clone(),
            item,
            content: state.lab.content(item)?,
            panel: (*panel).clone(),
            set_panel: Callback::from(move |panel| setter.set(panel)),
            set_item,
        })))
    });
    let clauses = editing
        .as_ref()
        .map_or(Vec::new(), |it| state.english().clauses(&it.content));
    let open = clauses
        .iter()
        .position(|it| *panel == Some(Panel::Phrase(it.path.clone())));
    let (page, pager) = use_pages_showing(clauses.len(), FACTS_PER_PAGE, open);
    use_memo((), |()| {
        focus_soon(format!(
            "#{} :is(input:enabled, .close-item)",
            id_of(props.item)
        ))
    });
    use_focus();

    let Some(editing) = editing else {
        return Html::default();
    };
    let list = editing.item.list();
    html! {
        <div id={id_of(editing.item)} class="item-editor editing" role="group" aria-label={capitalized(words::noun(list))}>
            <fieldset disabled={!state.may_edit(list)}>{ details::naming(&editing) }</fieldset>
            if notation::is_wanted(&editing) {
                <fieldset disabled={!state.may_edit(list)}>{ notation::editor(&editing) }</fieldset>
                { editing.lints(|_| true) }
            } else {
                { facts(&editing, &clauses[page]) }
                { pager }
                <div>{ self::panel(&editing) }</div>
            }
            { named_parties(&editing, &party) }
            <fieldset disabled={!state.may_edit(list)}>{ details::options(&editing) }</fieldset>
            <div class="row">
                if state.may_edit(list) { { details::tools(&editing) } }
                <span class="spacer" />
                { button("small close-item", &format!("Close the {}", words::noun(list)), props.on_close.reform(|_| ())) }
            </div>
        </div>
    }
}

/// What is known beforehand, and apart from that what is to be predicted.
fn facts(editing: &Editing, clauses: &[Clause]) -> Html {
    let chips = Chips {
        on_open: editing
            .state
            .may_edit(editing.item.list())
            .then(|| toggle(editing)),
        open: editing.panel.as_ref(),
        marked: None,
    };
    let is_predicted = |clause: &&Clause| match &editing.content {
        Content::Case(case) => editing.state.english().is_predicted(&case.frame, clause),
        _ => false,
    };
    let (ending, known): (Vec<&Clause>, Vec<&Clause>) = clauses.iter().partition(is_predicted);
    let fact = |clause: &&Clause| html! { <>{ chips.phrase(&clause.capitalized(), "chip", "") }{ " " }</> };
    html! {
        <>
            <h3>{ "What is known" }</h3>
            <p class="phrases">{ for known.iter().map(fact) }{ chips.add_button() }</p>
            if !ending.is_empty() {
                <h3>{ "What happens" }</h3>
                <p class="phrases">{ for ending.iter().map(fact) }</p>
            }
        </>
    }
}

/// A button for each party that the item names, which opens that party under them.
fn named_parties(editing: &Editing, open: &UseStateHandle<Option<Item>>) -> Html {
    let state = &editing.state;
    let is_a_party = editing.item.list() == List::Parties;
    let Some(frame) = editing
        .content
        .frame(&[])
        .filter(|_| !is_a_party && state.shows(Part::Cases))
    else {
        return Html::default();
    };
    let mut names: Vec<&Name> = Vec::new();
    frame.visit(&mut Vec::new(), &mut |_, role| match &role.filler {
        Term::Party(name) if names.len() < MAX_PARTIES && !names.contains(&name) => {
            names.push(name)
        }
        _ => {}
    });
    let places = names
        .iter()
        .filter_map(|name| state.lab.parties.iter().position(|it| it.name == **name));
    let places: Vec<usize> = places.collect();
    html! {
        if !places.is_empty() {
            <h3>{ "Who and what takes part" }</h3>
            { party_list(state, &places, open) }
        }
    }
}

/// Buttons for the parties at some positions, and under them the one that is open.
pub fn party_list(state: &State, places: &[usize], open: &UseStateHandle<Option<Item>>) -> Html {
    let party_button = |&index: &usize| {
        let item = Item::Party(index);
        let is_open = **open == Some(item);
        let name = capitalized(&state.english().party_name(&state.lab.parties[index].name));
        let onclick = set(open, (!is_open).then_some(item));
        html! { <button type="button" data-party={index.to_string()} aria-expanded={is_open.to_string()} {onclick}>{ name }</button> }
    };
    let editor = |item: Item| {
        let setter = open.setter();
        let on_close = Callback::from(move |()| {
            focus_soon(format!("[data-party='{}'], .new-party", item.index()));
            setter.set(None);
        });
        let setter = open.setter();
        let on_move = Callback::from(move |item| setter.set(Some(item)));
        html! { <ItemEditor state={state.clone()} {item} {on_close} {on_move} /> }
    };
    html! {
        <>
            <div class="chips">{ for places.iter().map(party_button) }</div>
            { open.map(editor) }
        </>
    }
}

/// Opens a panel, or closes it if it is open.
pub fn toggle(editing: &Editing) -> Callback<Panel> {
    editing.on(|editing, panel| {
        if editing.panel.as_ref() == Some(&panel) {
            editing.close();
        } else {
            editing.open(panel);
        }
    })
}

/// The panel that is open, and the item's likely mistakes.
pub fn panel(editing: &Editing) -> Html {
    let is_unapplied = editing.panel.is_none() && notation::draft(editing).is_some();
    let panel = match &editing.panel {
        None => Html::default(),
        Some(Panel::Details) => details::panel(editing),
        Some(_) if notation::is_wanted(editing) => details::panel(editing),
        Some(Panel::Phrase(path)) => phrase::panel(editing, path),
        Some(Panel::Adder) => html! { <adder::Adder editing={editing.clone()} /> },
    };
    html! {
        <>
            <div class="panel-holder">{ panel }</div>
            if is_unapplied { <p class="problem">{ "It has notation that isn’t applied yet." }</p> }
            { editing.lints(|_| true) }
        </>
    }
}

#[derive(PartialEq, Properties)]
pub struct AddButtonsProps {
    pub state: State,
    pub list: List,
    pub on_added: Callback<Item>,
}

#[component]
pub fn AddButtons(props: &AddButtonsProps) -> Html {
    let button = |class, label: &str, make: fn(&Lab) -> Content| {
        let on_added = props.on_added.clone();
        let onclick = props.state.on(move |state, _| {
            if let Some(item) = add(state, make(&state.lab)) {
                on_added.emit(item);
            }
        });
        button(class, &format!("+ {label}"), onclick)
    };
    match props.list {
        _ if !props.state.may_edit(props.list) => Html::default(),
        List::Rules => button("action", "New rule", |lab| lab.new_rule("new rule")),
        List::Parties => button("action new-party", "New party", |lab| {
            lab.new_party("new party")
        }),
        List::Cases => button("action", "New case", |lab| lab.new_case("new case")),
        List::Questions => html! {
            <>
                { button("action", &words::question(Ask::WhatIf), |lab| lab.new_question(Ask::WhatIf)) }
                { button("action", &words::question(Ask::WhatCouldCause), |lab| lab.new_question(Ask::WhatCouldCause)) }
            </>
        },
    }
}

/// Adds an item at the end of its list. Its first field is to get the focus.
pub fn add(state: &State, content: Content) -> Option<Item> {
    let list = content.list();
    let item = list.item(state.lab.count(list));
    if !state.edit(content.put_at(item.index())) {
        return None;
    }
    focus_soon(format!("#{} input", id_of(item)));
    Some(item)
}
