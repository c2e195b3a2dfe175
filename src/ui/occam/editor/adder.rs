//! The panel that adds a phrase: one of those that are offered, or one that is written out.

use std::cell::RefCell;
use std::rc::Rc;

use yew::prelude::*;

use super::editing::{Editing, offered};
use super::entry::{Commit, Entry};
use super::focus::use_focus;
use super::participants::Participants;
use super::phrase::offers;
use super::{provisos, rows};
use crate::occam::{
    Content, FieldEdit, FieldError, Frame, Item, Mark, Name, Path, Role, Sort, Within, read_name,
};
use crate::scenario::Part;
use crate::ui::occam::parts::{Label, choice};
use crate::ui::widgets::{Choice, checkbox};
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
    /// Whether the rule is to ask that it is not so.
    is_negated: bool,
}

/// The draft of one item in one piece of work.
struct Kept {
    piece: u32,
    item: Item,
    draft: Rc<RefCell<Draft>>,
}

thread_local! {
    /// Drafts outlast their panels, so that a click elsewhere loses nothing that was typed.
    static KEPT: RefCell<Vec<Kept>> = RefCell::default();
}

/// The draft that was left unfinished for this item, or else a blank one.
fn resume(editing: &Editing, owners: &[Owner]) -> Rc<RefCell<Draft>> {
    let piece = editing.state.store.piece;
    let item = editing.item;
    let draft = KEPT.with_borrow_mut(|all| {
        all.retain(|kept| kept.piece == piece && !kept.draft.borrow().is_blank());
        if let Some(kept) = all.iter().find(|kept| kept.item == item) {
            return kept.draft.clone();
        }
        let draft = Rc::new(RefCell::new(Draft {
            owner: likeliest(editing, owners),
            role: String::new(),
            sort: Sort::Value,
            filler: String::new(),
            is_negated: false,
        }));
        all.push(Kept {
            piece,
            item,
            draft: draft.clone(),
        });
        draft
    });
    let is_gone = |path: &Path| owners.iter().all(|owner| owner.path != *path);
    if draft.borrow().owner.as_ref().is_some_and(is_gone) {
        draft.borrow_mut().owner = likeliest(editing, owners);
    }
    draft
}

/// A draft that a field can change just before Enter submits it.
#[derive(Clone)]
struct Writing {
    draft: Rc<RefCell<Draft>>,
    redraw: UseForceUpdateHandle,
}

impl Writing {
    /// Adds the phrase that has been written out, or says why not.
    fn submit(&self, editing: &Editing) {
        let edit = self.draft.borrow().edit(editing);
        match edit {
            Ok(edit) => self.add(editing, edit),
            Err(FieldError::NoWord) => editing.state.store.refuse(words::UNFINISHED_PHRASE),
            Err(cause) => editing.state.store.refuse(cause),
        }
    }

    fn add(&self, editing: &Editing, mut edit: FieldEdit) {
        if self.draft.borrow().is_denial(&editing.content) {
            edit = FieldEdit::AddNegated(edit.into());
        }
        if editing.edit(edit) {
            self.draft.borrow_mut().clear();
            editing.close();
        }
    }

    /// What Done does.
    fn finish(&self, editing: &Editing) {
        if self.draft.borrow().is_blank() {
            editing.close();
        } else {
            self.submit(editing);
        }
    }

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
        draft: Rc::clone(&*use_memo(editing.item, |_| resume(editing, &owners))),
        redraw: use_force_update(),
    };
    use_focus();
    use_reminder(editing, &writing);

    let draft = writing.draft.borrow().clone();
    let written = writing.clone();
    let onsubmit = editing.on(move |editing, event: SubmitEvent| {
        event.prevent_default();
        written.submit(editing);
    });
    let content = html! {
        <form {onsubmit}>
            { owner_choice(editing, &writing, owners) }
            <div class="entries">
                { fields(editing, &writing, &draft) }
                <button type="submit" class="small">{ "Add" }</button>
            </div>
            if draft.may_be_negated(&editing.content) {
                { checkbox("Must not be so", draft.is_negated, writing.on(|draft, is_negated| draft.is_negated = is_negated)) }
            }
            { in_use(editing, &writing, &draft) }
        </form>
    };
    let done = editing.on(move |editing, _| writing.finish(editing));
    editing.frame_with_done("Add a phrase", content, provisos::add_button(editing), done)
}

/// Says so if the panel goes away with a phrase still in it.
#[hook]
fn use_reminder(editing: &Editing, writing: &Writing) {
    let store = editing.state.store.clone();
    let draft = writing.draft.clone();
    use_effect_with(editing.item, move |_| {
        move || {
            if !draft.borrow().is_blank() {
                store.remark(words::PHRASE_KEPT.to_owned());
            }
        }
    });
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

fn in_use(editing: &Editing, writing: &Writing, draft: &Draft) -> Html {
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
    let writing = writing.clone();
    let pick = editing.on(move |editing, edit| writing.add(editing, edit));
    offers("Or pick one", phrases, &pick)
}

impl Draft {
    /// A fact of its own has no role, whatever was typed for one earlier.
    fn is_blank(&self) -> bool {
        self.filler.trim().is_empty() && (self.owner.is_none() || self.role.trim().is_empty())
    }

    fn clear(&mut self) {
        self.role.clear();
        self.filler.clear();
        self.is_negated = false;
    }

    /// Only what a rule asks for can be denied, and not what it concludes.
    fn may_be_negated(&self, content: &Content) -> bool {
        let is_asked_about = |owner: &Path| content.within(owner) == Within::Antecedent;
        self.owner.as_ref().is_none_or(is_asked_about)
    }

    fn is_denial(&self, content: &Content) -> bool {
        self.is_negated && self.may_be_negated(content)
    }

    fn edit(&self, editing: &Editing) -> Result<FieldEdit, FieldError> {
        match (&self.owner, &editing.content) {
            (Some(owner), _) => {
                let filler = Participants::of(editing, self.sort).variable(self.filler.clone());
                let role = Role {
                    name: read_name(&self.role)?,
                    filler: self.sort.filler(&filler)?,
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
