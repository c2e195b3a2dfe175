//! The fields and buttons that belong to an item as a whole.

use yew::prelude::*;

use super::editing::{Editing, id_of, may_reword, offered, reword};
use super::entry::Entry;
use super::focus::focus_soon;
use super::{notation, wording};
use crate::occam::{Ask, Case, Content, Edit, FieldEdit, Item, Name, Rule, party_key};
use crate::ui::occam::parts::{Label, choice};
use crate::ui::widgets::{Icon, button, checkbox, icon_button_if};
use crate::words::occam::forms as words;

/// All of them together, as a rule shows them on request.
pub fn panel(editing: &Editing) -> Html {
    let content = html! {
        <>
            if notation::is_wanted(editing) { { notation::editor(editing) } }
            { naming(editing) }
            { options(editing) }
        </>
    };
    editing.frame("The whole rule", content, tools(editing))
}

/// Its name, and what its author says of it.
pub fn naming(editing: &Editing) -> Html {
    let content = &editing.content;
    let about = match content {
        Content::Case(_) => "Story",
        Content::Question(_) => "The question in your own words",
        Content::Rule(_) | Content::Party(_) => "Note",
    };
    html! {
        <>
            <div class="entries">
                if let Content::Question(question) = content {
                    { asking(editing, question.ask) }
                } else {
                    <Entry label="Name" value={words::title(content)} commit={editing.commit(FieldEdit::Name)} />
                }
                if let Content::Party(party) = content { { spoken_name(editing, &party.name) } }
            </div>
            <Entry label={about} is_long=true value={content.about().to_owned()} commit={editing.commit(FieldEdit::About)} />
        </>
    }
}

fn asking(editing: &Editing, ask: Ask) -> Html {
    let onchange = editing.on(|editing, ask| _ = editing.edit(FieldEdit::Ask(ask)));
    choice(
        Label::Shown("It asks"),
        &[Ask::WhatIf, Ask::WhatCouldCause],
        words::question,
        ask,
        onchange,
    )
}

fn spoken_name(editing: &Editing, party: &Name) -> Html {
    let state = &editing.state;
    let key = party_key(party);
    let commit = editing.on(move |editing, typed: String| {
        reword(&editing.state, |_, wording| wording.set_name(&key, &typed))
    });
    let name = state.english().party_name(party);
    html! {
        if may_reword(state) {
            <Entry label="Spoken as" value={name.clone()} {commit} />
            { wording::plural_box(state, &name) }
        }
    }
}

pub fn options(editing: &Editing) -> Html {
    match &editing.content {
        Content::Rule(rule) => rule_options(editing, rule),
        Content::Case(case) => case_options(editing, case),
        Content::Party(_) | Content::Question(_) => Html::default(),
    }
}

fn rule_options(editing: &Editing, rule: &Rule) -> Html {
    let links = offered(&editing.state, &editing.state.vocabulary().links);
    html! {
        <details class="fine-points">
            <summary>{ "Fine points" }</summary>
            <div class="entries">
                <Entry label="Link" value={rule.link.to_lowercase()} words={links} commit={editing.commit(FieldEdit::Link)} />
                <Entry label="Conditions that may fail" value={rule.all_but.to_string()} commit={editing.commit(FieldEdit::AllBut)} />
                <Entry label="Class" value={rule.class.clone()} commit={editing.commit(FieldEdit::Class)} />
            </div>
            <p class="hint">{ words::FINE_POINTS }</p>
        </details>
    }
}

fn case_options(editing: &Editing, case: &Case) -> Html {
    let hold_back = editing.on(|editing, is_held| _ = editing.edit(FieldEdit::HeldBack(is_held)));
    let example = case.clone();
    let make_foundational = editing.on(move |editing, _| {
        let content = editing.state.lab.as_foundational(&example, "taught rule");
        editing.state.edit(content.put_at(editing.item.index()));
        editing.focus(".teaches input");
    });
    html! {
        if let Some(rule) = case.teaches.clone() {
            <Entry label="The rule that it makes or generalizes" class="teaches" value={rule}
                commit={editing.commit(FieldEdit::Teaches)} />
        } else {
            <div class="row">
                { checkbox("Held back: tested on, never learnt from", case.held_back, hold_back) }
                <span class="spacer" />
                { button("action", "Make it teach a rule", make_foundational) }
            </div>
        }
    }
}

/// The buttons that move, duplicate or delete the item.
pub fn tools(editing: &Editing) -> Html {
    let item = editing.item;
    let index = item.index();
    let count = editing.state.lab.count(item.list());
    let move_button = |icon, label: &'static str, position: Option<usize>| {
        let onclick = editing.on(move |editing, _| {
            let Some(position) = position else { return };
            let moved = item.list().item(position);
            focus_soon(format!("#{} [aria-label='{label}']", id_of(moved)));
            rearrange(editing, Edit::Move(item, position), Some(moved));
        });
        icon_button_if(position.is_some(), icon, label, onclick)
    };
    let duplicate = editing.on(move |editing, _| {
        let copy = item.list().item(index + 1);
        focus_soon(format!("#{} :is(input, select)", id_of(copy)));
        rearrange(editing, Edit::Duplicate(item), Some(copy));
    });
    let delete = editing.on(move |editing, _| rearrange(editing, Edit::Delete(item), None));
    html! {
        <div class="row handling">
            { move_button(Icon::Up, "Move up", index.checked_sub(1)) }
            <p class="hint">{ format!("{} of {count}", index + 1) }</p>
            { move_button(Icon::Down, "Move down", Some(index + 1).filter(|&next| next < count)) }
            { button("action", "Duplicate", duplicate) }
            { button("action", "Delete", delete) }
        </div>
    }
}

fn rearrange(editing: &Editing, edit: Edit, then_open: Option<Item>) {
    if editing.state.edit(edit) {
        editing.set_item.emit(then_open);
    }
}
