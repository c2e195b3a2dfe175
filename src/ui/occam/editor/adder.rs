//! The panel that adds a phrase: one of those that are offered, or one that is written out.

use std::cell::RefCell;
use std::rc::Rc;

use yew::prelude::*;

use super::editing::{Editing, offered};
use super::entry::{Commit, Entry};
use super::focus::use_focus;
use super::phrase::offers;
use super::{provisos, rows};
use crate::occam::{
    Content, FieldEdit, FieldError, Frame, Mark, Name, Path, Role, Sort, read_name,
};
use crate::scenario::Part;
use crate::ui::occam::parts::{Label, choice};
use crate::ui::widgets::Choice;
use crate::words::occam::english::Owner;
use crate::words::occam::forms as words;

#[derive(PartialEq, Properties)]
pub struct AdderProps {
    pub editing: Editing,
}

/// The phrase as far as it has been written.
#[derive(Clone)]
struct Draft {
    /// The path of what it speaks of. `None` is one more fact for the rule to ask for.
    owner: Option<Path>,
    role: String,
    sort: Sort,
    filler: String,
}

/// A draft that a field can change just before Enter submits it.
#[derive(Clone)]
struct Writing {
    draft: Rc<RefCell<Draft>>,
    redraw: UseForceUpdateHandle,
}

impl Writing {
    fn on<T: 'static>(&self, change: impl Fn(&mut Draft, T) + 'static) -> Callback<T> {
        let writing = self.clone();
        Callback::from(move |value| {
            change(&mut writing.draft.borrow_mut(), value);
            writing.redraw.force_update();
        })
    }

    fn commit(&self, change: fn(&mut Draft, String)) -> Commit {
        let take = self.on(change);
        Callback::from(move |typed| {
            take.emit(typed);
            Ok(())
        })
    }
}

#[component]
pub fn Adder(AdderProps { editing }: &AdderProps) -> Html {
    let owners = owners(editing);
    let writing = Writing {
        draft: use_mut_ref(|| Draft {
            owner: likeliest(editing, &owners),
            role: String::new(),
            sort: Sort::Value,
            filler: String::new(),
        }),
        redraw: use_force_update(),
    };
    use_focus();

    let draft = writing.draft.borrow().clone();
    let written = writing.draft.clone();
    let onsubmit = editing.on(move |editing, event: SubmitEvent| {
        event.prevent_default();
        let edit = written.borrow().edit(&editing.content);
        match edit {
            Ok(edit) => add(editing, edit),
            Err(FieldError::NoWord) => editing.state.store.refuse(words::UNFINISHED_PHRASE),
            Err(cause) => editing.state.store.refuse(cause),
        }
    });
    let content = html! {
        <form {onsubmit}>
            { owner_choice(editing, &writing, owners) }
            <div class="entries">
                { fields(editing, &writing, &draft) }
                <button type="submit" class="small">{ "Add" }</button>
            </div>
            { in_use(editing, &draft) }
        </form>
    };
    editing.frame("Add a phrase", content, provisos::add_button(editing))
}

/// All that the item speaks of. A word that has no features yet can be given its first, too.
fn owners(editing: &Editing) -> Vec<Owner> {
    let english = editing.state.english();
    let mut owners = english.owners(&editing.content);
    owners.extend(english.undescribed(&editing.content, &owners));
    owners
}

/// Whatever the rule's last condition is about, or else the item itself.
fn likeliest(editing: &Editing, owners: &[Owner]) -> Option<Path> {
    let Content::Rule(rule) = &editing.content else {
        return Some(Path::new());
    };
    let sentence = editing.state.english().rule(rule);
    let last = &sentence.conditions().last()?.path;
    let is_its_owner = |owner: &&Owner| last.len() > 1 && owner.path == last[..last.len() - 1];
    let owner = owners.iter().find(is_its_owner).or(owners.first())?;
    (owner.path[0] < rule.antecedents.len()).then(|| owner.path.clone())
}

fn owner_choice(editing: &Editing, writing: &Writing, owners: Vec<Owner>) -> Html {
    let mut options: Vec<String> = owners.iter().map(|owner| owner.name.clone()).collect();
    let mut paths: Vec<Option<Path>> = owners.into_iter().map(|owner| Some(owner.path)).collect();
    if matches!(editing.content, Content::Rule(_)) {
        options.push("another fact or event".into());
        paths.push(None);
    }
    let chosen = paths
        .iter()
        .position(|path| *path == writing.draft.borrow().owner);
    let onchange = writing.on(move |draft, place: usize| {
        draft.owner.clone_from(&paths[place]);
        draft.sort = Sort::Value;
    });
    html! { <div class="beside"><Choice label="About" {options} chosen={chosen.unwrap_or(0)} {onchange} /></div> }
}

fn fields(editing: &Editing, writing: &Writing, draft: &Draft) -> Html {
    let state = &editing.state;
    let vocabulary = state.vocabulary();
    let set_filler = writing.commit(|draft, typed| draft.filler = typed);
    let Some(owner) = &draft.owner else {
        let words = offered(state, &vocabulary.heads);
        return html! { <Entry key="head" label="What it is" value={draft.filler.clone()} {words} commit={set_filler} /> };
    };
    let frame = editing.content.frame(owner);
    let roles = frame.map_or(&vocabulary.roles[..], |frame| {
        vocabulary.roles_to_offer(&frame.head)
    });
    let sorts = editing.content.within(owner).sorts();
    let fillers = rows::fillers_in_use(editing, &Name::new(&draft.role), draft.sort);
    html! {
        <>
            <Entry label="Feature" value={draft.role.clone()} words={offered(state, roles)}
                commit={writing.commit(|draft, typed| draft.role = typed)} />
            { choice(Label::Hidden("Sort of value"), sorts, words::sort, draft.sort, writing.on(|draft, sort| draft.sort = sort)) }
            <Entry label={rows::label(draft.sort)} value={draft.filler.clone()} words={fillers} commit={set_filler} />
        </>
    }
}

fn in_use(editing: &Editing, draft: &Draft) -> Html {
    let state = &editing.state;
    let english = state.english();
    let phrases = match (&draft.owner, &editing.content) {
        _ if !state.allows(Part::Vocabulary) => Vec::new(),
        (Some(owner), content) => {
            english.additions(content, owner, &draft.role, state.vocabulary())
        }
        (None, Content::Rule(rule)) => english.further_facts(rule, &state.lab),
        (None, _) => Vec::new(),
    };
    offers("Or pick one", phrases, &editing.on(add))
}

fn add(editing: &Editing, edit: FieldEdit) {
    if editing.edit(edit) {
        editing.close();
    }
}

impl Draft {
    fn edit(&self, content: &Content) -> Result<FieldEdit, FieldError> {
        match (&self.owner, content) {
            (Some(owner), _) => {
                let role = Role {
                    name: read_name(&self.role)?,
                    filler: self.sort.filler(&self.filler)?,
                    mark: Mark::Plain,
                };
                Ok(FieldEdit::AddRole(owner.clone(), role))
            }
            (None, Content::Rule(rule)) => {
                let fact = Frame::new(read_name(&self.filler)?);
                Ok(FieldEdit::AddAntecedent(rule.antecedents.len(), fact))
            }
            (None, _) => Err(FieldError::NoSuchField),
        }
    }
}
