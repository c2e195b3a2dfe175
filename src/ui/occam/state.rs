//! What every view of the lab is given: the lab, what is open in it, and the ways to change both.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use yew::prelude::*;

use super::focus::Focus;
use super::replay::use_moment;
use crate::occam::{Edit, Item, Lab, Lint, List, Moment, Move, Tab, View, Vocabulary};
use crate::scenario::{Action, Part};
use crate::ui::holding::{self, use_holding};
use crate::ui::store::{Store, use_store};
use crate::ui::widgets::Shared;
use crate::words::occam::english::English;

pub type State = Shared<LabState>;

/// The lab as it stood at one render.
pub struct LabState {
    pub store: Store,
    pub lab: Rc<Lab>,
    /// The walk-through's place, once the cases that lead to it have been presented.
    pub moment: Option<Shared<Moment>>,
    /// Whether items are shown in the paper's notation.
    pub shows_notation: UseStateHandle<bool>,
    /// Whether the lecturer is holding results back until the class has predicted them.
    pub is_held: bool,
    pub reveal: Callback<MouseEvent>,
    editing: UseStateHandle<Option<Editing>>,
    /// What gets the focus after the next redraw.
    next_focus: Rc<Cell<Option<Focus>>>,
    cache: Rc<Cache>,
}

/// The case or question whose editor is open. Links don't carry it.
#[derive(Clone, Copy)]
struct Editing {
    item: Item,
    /// The number of the piece of work that it was opened in. No other piece shows it.
    piece: u32,
}

/// What is worked out at most once for each version of the lab.
#[derive(Default)]
struct Cache {
    lints: OnceCell<Vec<Lint>>,
    vocabulary: OnceCell<Vocabulary>,
    english: OnceCell<English>,
}

#[derive(PartialEq, Properties)]
pub struct StateProps {
    pub state: State,
}

#[derive(PartialEq, Properties)]
pub struct MomentProps {
    pub state: State,
    pub moment: Shared<Moment>,
}

#[hook]
pub fn use_lab_state(lab: &Shared<Lab>, is_held: bool) -> State {
    let store = use_store();
    let moment = use_moment(lab, &store.scenario.view.occam);
    let shows_notation = use_state(|| false);
    let reveal = use_holding().reveal();
    let editing = use_state(|| None);
    let cache = use_memo(lab.clone(), |_| Cache::default());
    let next_focus = use_memo((), |()| Cell::new(None::<Focus>));

    // What is to get the focus may not be drawn until the cases have been presented.
    let is_drawn = moment.is_some();
    let wanted = next_focus.clone();
    use_effect(move || {
        if is_drawn && let Some(focus) = wanted.take() {
            focus.give();
        }
    });
    Shared(Rc::new(LabState {
        store,
        lab: lab.0.clone(),
        moment,
        shows_notation,
        is_held,
        reveal,
        editing,
        next_focus,
        cache,
    }))
}

impl State {
    /// A callback that is given this state along with its value.
    pub fn on<T: 'static>(&self, act: impl Fn(&Self, T) + 'static) -> Callback<T> {
        let state = self.clone();
        Callback::from(move |value| act(&state, value))
    }

    /// A callback that makes a move in the walk-through, and gives the focus to the way on.
    pub fn on_move(&self, chosen: Move) -> Callback<MouseEvent> {
        self.on(move |state, _| {
            state.make(chosen);
            state.focus(Focus::Onward);
        })
    }

    /// The same for a button that stays on the page, and so keeps the focus.
    pub fn on_move_in_place(&self, chosen: Move) -> Callback<MouseEvent> {
        self.on(move |state, _| state.make(chosen))
    }

    /// A callback that opens a tab of the main card, in place of any editor.
    pub fn on_choose(&self, tab: Tab) -> Callback<MouseEvent> {
        self.on(move |state, _| {
            state.close_editor();
            state.choose(tab);
        })
    }
}

impl LabState {
    /// Makes an edit or shows why not, and says whether it was made.
    pub fn edit(&self, edit: Edit) -> bool {
        let outcome = self.store.attempt(Action::Occam(edit));
        if let Err(cause) = &outcome {
            self.store.refuse(cause);
        }
        outcome.is_ok()
    }

    /// The same, with any remark on what else the edit removes.
    pub fn edit_and_remark(&self, edit: Edit, remark: Option<String>) -> bool {
        let is_made = self.edit(edit);
        if is_made && let Some(remark) = remark {
            self.store.remark(remark);
        }
        is_made
    }

    pub fn view(&self) -> &View {
        &self.store.scenario.view.occam
    }

    pub fn show(&self, view: View) {
        self.store.act(Action::View(view.into()));
    }

    pub fn choose(&self, tab: Tab) {
        let mut view = self.view().clone();
        view.choose(tab);
        self.show(view);
    }

    /// Whether what has been learnt is held back.
    pub fn is_veiled(&self) -> bool {
        self.is_held && !self.view().cases.is_empty()
    }

    /// The moment, or what stands in its place while it is held back or being worked out.
    pub fn shown_moment(&self) -> Result<&Shared<Moment>, Html> {
        if self.is_veiled() {
            return Err(holding::question(Some(self.reveal.clone())));
        }
        let waiting = || html! { <p class="hint">{ "Presenting the cases…" }</p> };
        self.moment.as_ref().ok_or_else(waiting)
    }

    /// Makes a move in the walk-through, and brings that to the front.
    pub fn make(&self, chosen: Move) {
        let Some(moment) = &self.moment else { return };
        let mut view = self.view().clone();
        view.make(chosen, moment, &self.lab);
        // Otherwise it is at the front already, and a link need not say so.
        if self.lab.experiment.is_some() || !view.tabs.is_empty() {
            view.choose(Tab::Walk);
        }
        self.close_editor();
        self.show(view);
    }

    pub fn shows(&self, part: Part) -> bool {
        self.store.scenario.shows(part)
    }

    pub fn allows(&self, part: Part) -> bool {
        self.store.scenario.allows(part)
    }

    /// Whether the task, if there is one, lets a list be changed.
    pub fn may_edit(&self, list: List) -> bool {
        match list {
            List::Rules => self.allows(Part::Rules),
            List::Parties | List::Cases => self.allows(Part::Cases),
            List::Questions => true,
        }
    }

    /// The item of a list whose editor is open.
    pub fn edited(&self, list: List) -> Option<Item> {
        let Editing { item, piece } = (*self.editing)?;
        let is_there = item.list() == list && item.index() < self.lab.count(list);
        (is_there && piece == self.store.piece).then_some(item)
    }

    pub fn open(&self, item: Item) {
        let piece = self.store.piece;
        self.editing.set(Some(Editing { item, piece }));
    }

    pub fn close_editor(&self) {
        self.editing.set(None);
    }

    /// Moves the focus once the page is redrawn. Only for what the user has just asked for.
    pub fn focus(&self, focus: Focus) {
        self.next_focus.set(Some(focus));
    }

    pub fn lints(&self, item: Item) -> impl Iterator<Item = &Lint> {
        let lints = self.cache.lints.get_or_init(|| self.lab.mistakes());
        lints.iter().filter(move |lint| lint.item == item)
    }

    pub fn vocabulary(&self) -> &Vocabulary {
        self.cache.vocabulary.get_or_init(|| self.lab.vocabulary())
    }

    pub fn english(&self) -> &English {
        self.cache.english.get_or_init(|| English::of(&self.lab))
    }

    /// A rule's number, from 1. Those that foundational examples made come after the lab's own.
    pub fn rule_number(&self, name: &str) -> usize {
        let written = self.lab.rules.iter().position(|rule| rule.name == name);
        let made = || {
            let rules = self.moment.as_ref()?.rules();
            rules.iter().position(|rule| rule.name == name)
        };
        written.or_else(made).unwrap_or(self.lab.rules.len()) + 1
    }
}
