//! Turns clicks, drops and keys into gestures, and into moves of the cursor and folds.

use yew::prelude::*;

use super::cursor::{Cursor, direction};
use super::folds::Folds;
use super::pointer::{Click, Pointer};
use super::viewport::Viewport;
use crate::networks::Id;
use crate::networks::diagram::{Direction, Item};

/// A box that the user has chosen.
#[derive(Clone, Copy)]
pub struct Chosen {
    pub item: Item,
    /// The node that it is drawn under.
    pub under: Option<Id>,
}

/// What the user can do to the tree. The tools say what comes of it.
pub enum Gesture {
    Pick(Chosen),
    Drop {
        chosen: Chosen,
        onto: Id,
    },
    LookInside(Id),
    /// Escape was pressed.
    PutDown,
}

/// What the event handlers need.
#[derive(Clone)]
pub struct Handling {
    pub viewport: Viewport,
    pub pointer: Pointer,
    pub cursor: UseStateHandle<Cursor>,
    pub folds: UseStateHandle<Folds>,
    pub ongesture: Callback<Gesture>,
}

impl Handling {
    pub fn with<T: 'static>(&self, handle: fn(&Self, T)) -> Callback<T> {
        let handling = self.clone();
        Callback::from(move |event| handle(&handling, event))
    }

    fn chosen(&self, place: usize) -> Option<Chosen> {
        let items = &self.viewport.sheet.diagram.items;
        let item = *items.get(place)?;
        Some(Chosen {
            item,
            under: item.parent.map(|parent| items[parent].id),
        })
    }

    pub fn click(&self, click: Click) {
        let (Click::Node(place) | Click::Magnifier(place) | Click::Fold(place)) = click;
        let Some(chosen) = self.chosen(place) else {
            return;
        };
        self.cursor.set(Cursor::at(&self.viewport.sheet, place));
        match click {
            Click::Node(_) => self.ongesture.emit(Gesture::Pick(chosen)),
            Click::Magnifier(_) => self.ongesture.emit(Gesture::LookInside(chosen.item.id)),
            Click::Fold(_) => self.set_open(chosen.item, chosen.item.folded > 0),
        }
    }

    pub fn drop(&self, (place, onto): (usize, usize)) {
        if let (Some(chosen), Some(onto)) = (self.chosen(place), self.chosen(onto)) {
            self.cursor.set(Cursor::at(&self.viewport.sheet, place));
            let onto = onto.item.id;
            self.ongesture.emit(Gesture::Drop { chosen, onto });
        }
    }

    pub fn press(&self, event: KeyboardEvent) {
        if event.ctrl_key() || event.meta_key() || event.alt_key() {
            return;
        }
        let sheet = &self.viewport.sheet;
        let place = self.cursor.place(sheet);
        let item = sheet.diagram.items[place];
        let key = event.key();
        match (key.as_str(), direction(&key, sheet.layout.orientation)) {
            ("Enter" | " ", _) if event.repeat() => {}
            ("Enter" | " ", _) => self.click(Click::Node(place)),
            ("Escape", _) => {
                self.pointer.put_down();
                self.ongesture.emit(Gesture::PutDown);
            }
            ("+", _) | (_, Some(Direction::FirstChild)) if item.folded > 0 => {
                self.set_open(item, true)
            }
            ("-", _) if place > 0 => self.set_open(item, false),
            (_, Some(direction)) => {
                let next = sheet.diagram.neighbour(place, direction).unwrap_or(place);
                self.cursor.set(Cursor::at(sheet, next));
                self.viewport.reveal(next);
            }
            _ => return,
        }
        event.prevent_default();
    }

    fn set_open(&self, item: Item, is_open: bool) {
        let name = self.viewport.sheet.picture.model.name(item.id);
        self.folds.set(self.folds.with(name, is_open));
    }
}
