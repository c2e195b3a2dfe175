//! The fields of one role: its name, the sort of its filler, the filler, and its mark.

use yew::prelude::*;

use super::editing::{Editing, Panel, offered};
use super::entry::{Entry, Word};
use super::participants::Participants;
use super::provisos;
use crate::occam::{Content, FieldEdit, Mark, Name, Role, Sort, Term, Within};
use crate::scenario::Part;
use crate::ui::occam::parts::{Label, choice};
use crate::words::occam::forms as words;

/// No list grows past what a person could pick from.
const MAX_OFFERED: usize = 300;

/// The fields for the role at a path, followed by any buttons.
pub fn row(editing: &Editing, role: &Role, path: &[usize], buttons: Html) -> Html {
    let content = &editing.content;
    let within = content.within(path);
    let siblings = content.frame(&path[..path.len() - 1]);
    let roles = siblings.map_or(&[][..], |frame| {
        editing.state.vocabulary().roles_to_offer(&frame.head)
    });
    let at = path.to_vec();
    let change_sort = editing.on(move |editing, sort| editing.change_sort(&at, sort));
    let at = path.to_vec();
    let rename = editing.commit(move |typed| FieldEdit::RoleName(at.clone(), typed));
    let at = path.to_vec();
    let participants = Participants::of(editing, role.filler.sort());
    let filler = participants.shown(&role.filler.field_text());
    let refill =
        editing.commit(move |typed| FieldEdit::Filler(at.clone(), participants.variable(typed)));
    html! {
        <>
            <div class="entries">
                <Entry label="Feature" value={role.name.to_lowercase()} words={offered(&editing.state, roles)} commit={rename} />
                { choice(Label::Hidden("Sort of value"), within.sorts(), words::sort, role.filler.sort(), change_sort) }
                <Entry class="filler" label={label(role.filler.sort())} value={filler}
                    words={words_for(editing, &role.name, &role.filler)} commit={refill} />
            </div>
            <div class="entries lesser">
                if let Term::Variable(_, description) = role.filler.affirmed() {
                    { self::description(editing, role, description.as_deref(), path) }
                }
                if within == Within::Antecedent {
                    { mark(editing, role.mark, path) }
                    if editing.panel == Some(Panel::Phrase(path.to_vec())) { { provisos::negation(editing, path) } }
                }
                { buttons }
            </div>
        </>
    }
}

/// What the field for a filler is called.
pub fn label(sort: Sort) -> &'static str {
    match sort {
        Sort::Value => "Value",
        Sort::Party => "Party",
        Sort::Same => "Feature of the case",
        Sort::Variable => "Called",
        Sort::OneOf => "Values, split by commas",
        Sort::Bound(_) => "Number",
    }
}

/// One word that is picked for a list of values joins the others.
fn words_for(editing: &Editing, role: &Name, filler: &Term) -> Vec<Word> {
    let mut words = fillers_in_use(editing, role, filler.sort());
    if filler.sort() == Sort::OneOf {
        for word in &mut words {
            word.text = format!("{}, {}", filler.field_text(), word.text);
        }
    }
    words
}

/// The fillers of a sort that a role could have, each as the sentences speak of it.
pub fn fillers_in_use(editing: &Editing, role: &Name, sort: Sort) -> Vec<Word> {
    let state = &editing.state;
    if sort != Sort::Variable && !state.allows(Part::Vocabulary) {
        return Vec::new();
    }
    let english = state.english();
    let participants = Participants::of(editing, sort);
    let word = |name: &Name| Word {
        text: participants.shown(name),
        label: match (sort, &editing.content) {
            (Sort::Variable, Content::Rule(rule)) => english.called_in_rule(rule, name),
            (Sort::Party, _) => english.party_name(name),
            _ => english.word(name),
        },
    };
    let names = editing
        .content
        .fillers_in_use(sort, role, state.vocabulary());
    names.iter().take(MAX_OFFERED).map(word).collect()
}

/// What a variable must be.
fn description(editing: &Editing, role: &Role, description: Option<&Term>, path: &[usize]) -> Html {
    let mut sorts = vec![None];
    sorts.extend(
        editing
            .content
            .within(path)
            .descriptions()
            .into_iter()
            .map(Some),
    );
    let name =
        |sort: Option<Sort>| format!("which {}", sort.map_or("may be anything", words::sort));
    let at = path.to_vec();
    let change_sort = editing.on(move |editing, sort| {
        match editing
            .content
            .redescribe(&at, sort, editing.state.vocabulary())
        {
            Ok(edit) => _ = editing.edit(edit),
            Err(cause) => editing.state.store.refuse(cause),
        }
    });
    let at = path.to_vec();
    let commit = editing.commit(move |typed| FieldEdit::Description(at.clone(), typed));
    html! {
        <>
            { choice(Label::Hidden("Sort of participant"), &sorts, name, description.map(Term::sort), change_sort) }
            if let Some(term) = description {
                <Entry label="What it is" class="unlabelled" value={term.field_text().to_lowercase()}
                    words={words_for(editing, &role.name, term)} {commit} />
            }
        </>
    }
}

/// The choice between an ordinary condition, a kept one and a planted fault.
fn mark(editing: &Editing, mark: Mark, path: &[usize]) -> Html {
    const MARKS: [Mark; 3] = [Mark::Plain, Mark::Kept, Mark::Fault];
    let path = path.to_vec();
    let onchange =
        editing.on(move |editing, mark| _ = editing.edit(FieldEdit::Mark(path.clone(), mark)));
    // Only a task's author plants faults.
    let is_a_student = editing.state.store.scenario.assigned().is_some();
    let marks = if is_a_student && mark != Mark::Fault {
        &MARKS[..2]
    } else {
        &MARKS
    };
    choice(Label::Hidden("Mark"), marks, words::mark, mark, onchange)
}
