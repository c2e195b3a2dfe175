//! The panel that changes one phrase: other phrases to pick, the fields behind it, and its wording.

use yew::prelude::*;

use super::editing::{Editing, Panel, may_reword, offered, path_text, reword, set_text};
use super::entry::Entry;
use super::{provisos, rows};
use crate::occam::{
    Content, FieldEdit, Frame, Path, Phrase, Role, Term, key_for_frame, key_for_role,
};
use crate::scenario::Part;
use crate::ui::widgets::{Icon, button, icon_button};
use crate::words::occam::english::{Clause, Offer};
use crate::words::occam::forms as words;

/// An event with more roles than this shows only those that its phrase speaks of.
const MAX_ROWS: usize = 8;

pub fn panel(editing: &Editing, path: &[usize]) -> Html {
    if let Content::Rule(rule) = &editing.content
        && let Some(index) = rule.constraint_at(path)
    {
        return provisos::constraint(editing, rule, index);
    }
    let english = editing.state.english();
    let Some(clause) = english.clause_at(&editing.content, path) else {
        return Html::default();
    };
    let fields = match (editing.content.role(path), editing.content.frame(path)) {
        (Some(role), _) => role_fields(editing, role, path, &clause),
        (None, Some(frame)) => frame_fields(editing, frame, path, &clause),
        (None, None) => return Html::default(),
    };
    let content = html! {
        <>
            { fields }
            if may_reword(&editing.state) { { wording(editing, path, &clause) } }
        </>
    };
    editing.frame("Change the phrase", content, buttons(editing, path))
}

fn role_fields(editing: &Editing, role: &Role, path: &[usize], clause: &Clause) -> Html {
    let state = &editing.state;
    let mut others = Vec::new();
    if state.allows(Part::Vocabulary) {
        others = state
            .english()
            .alternatives(&editing.content, path, state.vocabulary());
    }
    let pick = editing.on(|editing, edit| {
        if editing.edit(edit) {
            editing.close();
        }
    });
    html! {
        <>
            { role_group(editing, role, path, clause, Html::default()) }
            { offers("Or say instead", others, &pick) }
        </>
    }
}

/// Phrases that are picked with one click.
pub fn offers(label: &'static str, offers: Vec<Offer>, pick: &Callback<FieldEdit>) -> Html {
    let offer = |Offer { phrase, edit }| {
        button(
            "phrase chip",
            &phrase,
            pick.reform(move |_| FieldEdit::clone(&edit)),
        )
    };
    html! {
        if !offers.is_empty() {
            <div class="offers" role="group" aria-label={label}>
                <span class="hint">{ label }</span>
                { for offers.into_iter().map(offer) }
            </div>
        }
    }
}

/// A role's fields, and those of the roles under it that the phrase speaks of.
fn role_group(
    editing: &Editing,
    role: &Role,
    path: &[usize],
    clause: &Clause,
    buttons: Html,
) -> Html {
    html! {
        <div key={path_text(path)} class="role-fields" role="group" aria-label={role.name.to_lowercase()}>
            { rows::row(editing, role, path, buttons) }
            { rows_under(editing, role.filler.roles(), path, clause) }
        </div>
    }
}

fn rows_under(editing: &Editing, roles: &[Role], above: &[usize], clause: &Clause) -> Html {
    // A row stays while it is edited, even if the phrase stops speaking of it.
    let shows_all = roles.len() <= MAX_ROWS && editing.panel == Some(Panel::Phrase(above.to_vec()));
    let row = |(index, role): (usize, &Role)| {
        let path = [above, &[index]].concat();
        if !shows_all && !clause.covers(&path) {
            return None;
        }
        let removed = path.clone();
        let remove = editing.on(move |editing, _| {
            editing.edit(FieldEdit::RemoveRole(removed.clone()));
            editing.focus(".edit-panel .done");
        });
        let label = format!("Remove {}", role.name.to_lowercase());
        Some(role_group(
            editing,
            role,
            &path,
            clause,
            icon_button(Icon::Close, &label, remove),
        ))
    };
    html! { <div class="rows-under">{ roles.iter().enumerate().filter_map(row).collect::<Html>() }</div> }
}

/// The fields of a whole antecedent, of the consequent, or of a case's own frame.
fn frame_fields(editing: &Editing, frame: &Frame, path: &[usize], clause: &Clause) -> Html {
    let heads = offered(&editing.state, &editing.state.vocabulary().heads);
    let at = path.to_vec();
    let commit = editing.commit(move |typed| FieldEdit::Head(at.clone(), typed));
    let label = if is_the_consequent(editing, path) {
        "What follows"
    } else {
        "What it is"
    };
    // The roles of a thing all have phrases of their own, and only an event's are listed here.
    let is_an_event = clause.path == path && (!path.is_empty() || clause.speaks_of.len() > 1);
    html! {
        <>
            <div class="entries">
                <Entry {label} value={frame.head.to_lowercase()} words={heads} {commit} />
                { antecedent_variable(editing, path) }
            </div>
            if is_an_event { { rows_under(editing, &frame.roles, path, clause) } }
        </>
    }
}

fn is_the_consequent(editing: &Editing, path: &[usize]) -> bool {
    matches!(&editing.content, Content::Rule(rule) if path == [rule.antecedents.len()])
}

fn antecedent_variable(editing: &Editing, path: &[usize]) -> Html {
    let (Content::Rule(rule), &[index]) = (&editing.content, path) else {
        return Html::default();
    };
    let value = match rule.antecedents.get(index).map(Term::affirmed) {
        None => return Html::default(),
        Some(Term::Variable(name, _)) => name.to_lowercase(),
        Some(_) => String::new(),
    };
    let commit = editing.commit(move |typed| FieldEdit::AntecedentVariable(index, typed));
    html! {
        <>
            <Entry label="Called, if it is referred to" {value} {commit} />
            { provisos::negation(editing, path) }
        </>
    }
}

fn buttons(editing: &Editing, path: &[usize]) -> Html {
    let removal = match (&editing.content, path) {
        (content, _) if content.role(path).is_some() => Some(FieldEdit::RemoveRole(path.to_vec())),
        (Content::Rule(rule), &[index])
            if index < rule.antecedents.len() && rule.antecedents.len() > 1 =>
        {
            Some(FieldEdit::RemoveAntecedent(index))
        }
        _ => None,
    };
    let remove = removal.map(|edit| {
        editing.on(move |editing, _| {
            if editing.edit(edit.clone()) {
                editing.focus(".add-phrase");
                editing.set_panel.emit(None);
            }
        })
    });
    html! {
        <>
            if let Some(remove) = remove { { button("small danger", "Remove", remove) } }
            { owner_button(editing, path) }
        </>
    }
}

/// Opens whatever has the role, which may have no phrase of its own.
fn owner_button(editing: &Editing, path: &[usize]) -> Html {
    let Some((_, above)) = path
        .split_last()
        .filter(|_| editing.content.role(path).is_some())
    else {
        return Html::default();
    };
    let owners = editing.state.english().owners(&editing.content);
    let owner = owners.iter().find(|owner| owner.path == above);
    let label = format!(
        "Change {}",
        owner.map_or("what has it", |owner| &owner.name)
    );
    let above: Path = above.to_vec();
    button(
        "action",
        &label,
        editing.on(move |editing, _| editing.open(Panel::Phrase(above.clone()))),
    )
}

/// The template that words this phrase and all like it.
fn wording(editing: &Editing, path: &[usize], clause: &Clause) -> Html {
    let key = clause.key.clone().filter(|_| clause.path == path);
    let template = key
        .as_ref()
        .and_then(|key| editing.state.english().phrases.get(key));
    let value = template.cloned().unwrap_or_default();
    let hint = match (editing.content.role(path), editing.content.frame(path)) {
        (Some(role), _) => words::role_template_hint(&role.name),
        (None, frame) => words::frame_template_hint(frame.map_or(&[], |frame| &frame.roles)),
    };
    let path = path.to_vec();
    let commit = editing.on(move |editing, typed: String| {
        let still_fits =
            |key: &&String| typed.trim().is_empty() || Phrase::read(key, &typed).is_ok();
        let key = key.as_ref().filter(still_fits).cloned();
        let key = key.unwrap_or_else(|| new_key(&editing.content, &path, &typed));
        reword(&editing.state, |phrases, wording| {
            set_text(phrases, &key, &typed);
            wording.negatives.retain(|key, _| phrases.contains_key(key));
        })
    });
    html! {
        <details class="wording">
            <summary>{ "Wording" }</summary>
            <Entry label="How phrases like this read" {value} {commit} />
            <p class="hint">{ hint }</p>
        </details>
    }
}

/// A template without `{owner}` or `{value}` speaks of the filler, as an event of its own.
fn new_key(content: &Content, path: &[usize], template: &str) -> String {
    let is_for_a_role = template.contains("{owner") || template.contains("{value");
    match (content.role(path), content.frame(path)) {
        (Some(role), frame) if is_for_a_role || frame.is_none() => key_for_role(role, template),
        (_, frame) => frame.map_or(String::new(), |frame| key_for_frame(frame, template)),
    }
}
