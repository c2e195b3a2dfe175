//! The item that is being edited, and the way from each of its controls to the lab.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::utils::document;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

use super::entry::{Commit, Word};
use super::focus::focus_soon;
use crate::occam::{
    Content, EarlierFillers, Edit, FieldEdit, Item, Lab, Mistake, Name, Path, Role, Sort, Texts,
    Wording,
};
use crate::scenario::{self, Action, Part};
use crate::ui::occam::state::State;
use crate::ui::widgets::Shared;
use crate::words::occam::forms as words;

/// What is open under an item's sentence.
#[derive(Clone, Debug, PartialEq)]
pub enum Panel {
    /// The phrase for the frame or role at a path.
    Phrase(Path),
    /// A new phrase.
    Adder,
    /// The item as a whole.
    Details,
}

pub type Editing = Shared<EditingState>;

/// An item as it stood at one render.
pub struct EditingState {
    pub state: State,
    pub item: Item,
    pub content: Content,
    pub panel: Option<Panel>,
    pub set_panel: Callback<Option<Panel>>,
    /// Opens another item of the list in place of this one, or none.
    pub set_item: Callback<Option<Item>>,
}

/// The fillers that the roles of the edited items have had.
#[derive(Default)]
struct Remembered {
    piece: u32,
    /// The version of the lab that the items are positions in.
    lab: Rc<Lab>,
    items: Vec<(Item, EarlierFillers)>,
}

thread_local! {
    /// These outlast the panels, so that a sort can be changed back at any later time.
    static REMEMBERED: RefCell<Remembered> = RefCell::default();
}

impl Remembered {
    fn fillers_of(&mut self, state: &State, item: Item) -> &mut EarlierFillers {
        self.items.retain_mut(|(item, _)| {
            let successor = state.lab.successor(&self.lab, *item);
            *item = successor.unwrap_or(*item);
            successor.is_some() && self.piece == state.store.piece
        });
        self.piece = state.store.piece;
        self.lab = state.lab.clone();
        let known = self.items.iter().position(|(other, _)| *other == item);
        let index = known.unwrap_or_else(|| {
            self.items.push((item, EarlierFillers::default()));
            self.items.len() - 1
        });
        &mut self.items[index].1
    }
}

/// The id of what holds an item's sentence and panels.
pub fn id_of(item: Item) -> String {
    format!("sentences-of-{}-{}", words::noun(item.list()), item.index())
}

/// "0.2.1"
pub fn path_text(path: &[usize]) -> String {
    let steps: Vec<String> = path.iter().map(usize::to_string).collect();
    if steps.is_empty() {
        "head".into()
    } else {
        steps.join(".")
    }
}

/// Makes an edit, or gives the reason why not.
pub fn attempt(state: &State, edit: Edit) -> Result<(), String> {
    state.store.attempt(Action::Occam(edit))
}

/// Changes the phrases and names. A lab that has borrowed them makes them its own.
pub fn reword(state: &State, change: impl FnOnce(&mut Texts, &mut Wording)) -> Result<(), String> {
    let mut phrases = state.english().phrases.clone();
    let mut wording = state.english().wording.clone();
    change(&mut phrases, &mut wording);
    attempt(state, Edit::Wording(phrases, wording))
}

/// Sets the text that has a key, or removes it if nothing was typed.
pub fn set_text(texts: &mut Texts, key: &str, typed: &str) {
    match typed.trim() {
        "" => texts.remove(key),
        text => texts.insert(key.into(), text.into()),
    };
}

/// Whether the task, if there is one, lets the phrases and names be seen and changed.
pub fn may_reword(state: &State) -> bool {
    state.allows(Part::Rules) && state.allows(Part::Vocabulary)
}

/// Some words to pick from, unless the task hides them.
pub fn offered(state: &State, names: &[Name]) -> Vec<Word> {
    let names = names.iter().filter(|_| state.allows(Part::Vocabulary));
    names.map(Word::from).collect()
}

impl Editing {
    /// A callback that is given this item along with its value.
    pub fn on<T: 'static, Out: 'static>(
        &self,
        act: impl Fn(&Self, T) -> Out + 'static,
    ) -> Callback<T, Out> {
        let editing = self.clone();
        Callback::from(move |value| act(&editing, value))
    }

    /// A field's way to make an edit of what was typed in it.
    pub fn commit(&self, edit: impl Fn(String) -> FieldEdit + 'static) -> Commit {
        self.on(move |editing, typed| editing.attempt(edit(typed)))
    }

    /// Changes the item and says what else that removed, or gives the reason why it can't.
    pub fn attempt(&self, edit: FieldEdit) -> Result<(), String> {
        let mut content = self.latest_content();
        let removed = content
            .edit(edit.clone())
            .map_err(|cause| cause.to_string())?;
        attempt(&self.state, content.put_at(self.item.index()))?;
        self.with_earlier_fillers(|fillers| fillers.follow(&edit));
        if let Some(remark) = self.remark_on(&edit, &removed) {
            self.state.store.remark(remark);
        }
        Ok(())
    }

    /// A click can come before the redraw for the typing that it has just ended.
    fn latest_content(&self) -> Content {
        let latest = match &self.state.store.workbench.history().scenario.lab {
            scenario::Lab::Occam(lab) => lab.content(self.item),
            scenario::Lab::Networks(_) => None,
        };
        latest.unwrap_or_else(|| self.content.clone())
    }

    /// The same for a control that can't show a refusal itself. Says whether the edit was made.
    pub fn edit(&self, edit: FieldEdit) -> bool {
        let outcome = self.attempt(edit);
        if let Err(cause) = &outcome {
            self.state.store.refuse(cause);
        }
        outcome.is_ok()
    }

    pub fn change_sort(&self, path: &[usize], sort: Sort) {
        let content = &self.content;
        let vocabulary = self.state.vocabulary();
        let edit = self.with_earlier_fillers(|it| it.change_sort(content, path, sort, vocabulary));
        // The arrow keys pass through one sort after another, and each replaces the last remark.
        let reminder = self
            .with_earlier_fillers(|it| words::roles_set_aside(it.set_aside(content, path, sort)));
        let had_roles = content
            .role(path)
            .is_some_and(|role| !role.filler.roles().is_empty());
        match edit {
            Ok(edit) => {
                if self.edit(edit)
                    && let Some(reminder) = reminder.filter(|_| !had_roles)
                {
                    self.state.store.remark(reminder);
                }
            }
            Err(cause) => self.state.store.refuse(cause),
        }
    }

    fn with_earlier_fillers<T>(&self, act: impl FnOnce(&mut EarlierFillers) -> T) -> T {
        REMEMBERED.with_borrow_mut(|all| act(all.fillers_of(&self.state, self.item)))
    }

    /// Names what an edit took with it, by its phrases if it had any of its own.
    fn remark_on(&self, edit: &FieldEdit, removed: &[Role]) -> Option<String> {
        let in_fields = words::removed_roles(removed)?;
        let phrases = self.state.english().phrases_lost(&self.content, edit);
        words::removed_phrases(&phrases).or(Some(in_fields))
    }

    /// Gives the focus to something within the item, once that is drawn.
    pub fn focus(&self, selector: &str) {
        focus_soon(format!("#{} :is({selector})", id_of(self.item)));
    }

    pub fn open(&self, panel: Panel) {
        // It is a phrase's value that is most often changed.
        self.focus(match &panel {
            Panel::Phrase(path) if self.content.role(path).is_some() => ".edit-panel .filler input",
            _ => ".edit-panel :is(input, select, textarea):enabled, .edit-panel .done",
        });
        self.set_panel.emit(Some(panel));
    }

    /// Closes the panel, and gives the focus back to what opened it.
    pub fn close(&self) {
        match &self.panel {
            Some(Panel::Phrase(path)) => self.focus_phrase(path),
            Some(Panel::Adder) => self.focus(".add-phrase"),
            _ => self.focus(".edit-whole"),
        }
        self.set_panel.emit(None);
    }

    pub fn focus_phrase(&self, path: &[usize]) {
        self.focus(&format!("[role=button][data-paths~='{}']", path_text(path)));
    }

    /// The likely mistakes that belong to some paths.
    pub fn lints(&self, belongs: impl Fn(&[usize]) -> bool) -> Html {
        let lints = self
            .state
            .lints(self.item)
            .filter(|lint| belongs(&lint.path));
        let sentence = |mistake: &Mistake| {
            if *self.state.shows_notation {
                mistake.to_string()
            } else {
                mistake.in_words(&self.content, self.state.english())
            }
        };
        html! {
            <div class="lints">
                for lint in lints { <p class="problem">{ sentence(&lint.mistake) }</p> }
            </div>
        }
    }

    /// What every panel is drawn in. Escape closes it.
    pub fn frame(&self, label: &'static str, content: Html, buttons: Html) -> Html {
        let done = self.on(|editing, _| editing.finish());
        self.frame_with_done(label, content, buttons, done)
    }

    /// Closes the panel, unless that would lose text that a field has refused.
    fn finish(&self) {
        let refused = format!("#{} .edit-panel .entry :invalid", id_of(self.item));
        if let Ok(Some(field)) = document().query_selector(&refused) {
            let _ = field.unchecked_ref::<HtmlElement>().focus();
            self.state.store.refuse(words::TEXT_REFUSED);
        } else {
            self.close();
        }
    }

    /// The same frame, for a panel that has more to do than close when it is done.
    pub fn frame_with_done(
        &self,
        label: &'static str,
        content: Html,
        buttons: Html,
        done: Callback<MouseEvent>,
    ) -> Html {
        let onkeydown = self.on(|editing, event: KeyboardEvent| {
            if event.key() == "Escape" {
                event.stop_propagation();
                editing.close();
            }
        });
        html! {
            <div key={format!("{:?}", self.panel)} class="edit-panel" role="group" aria-label={label} {onkeydown}>
                <fieldset disabled={!self.state.may_edit(self.item.list())}>{ content }</fieldset>
                <div class="row">
                    if self.state.may_edit(self.item.list()) { { buttons } }
                    <span class="spacer" />
                    <button type="button" class="small done" onclick={done}>{ "Done" }</button>
                </div>
            </div>
        }
    }
}

/// Where an item is now. It may have moved or gone since it was opened, by an edit or an Undo, and
/// then `on_change` is told.
#[hook]
pub fn use_followed(
    state: &State,
    item: Option<Item>,
    on_change: Callback<Option<Item>>,
) -> Option<Item> {
    struct Seen {
        lab: Rc<Lab>,
        piece: u32,
        given: Option<Item>,
        followed: Option<Item>,
    }
    let seen = use_mut_ref(|| None::<Seen>);
    let followed = match &*seen.borrow() {
        Some(seen) if seen.given == item && seen.piece != state.store.piece => None,
        Some(seen) if seen.given == item && Rc::ptr_eq(&seen.lab, &state.lab) => seen.followed,
        Some(seen) if seen.given == item => seen
            .followed
            .and_then(|it| state.lab.successor(&seen.lab, it)),
        _ => item,
    };
    seen.replace(Some(Seen {
        lab: state.lab.clone(),
        piece: state.store.piece,
        given: item,
        followed,
    }));
    use_effect(move || {
        if followed != item {
            on_change.emit(followed);
        }
    });
    followed
}
