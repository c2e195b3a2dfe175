//! Work as it is saved in a browser. `ui::saving` does the storing.
//!
//! A piece of work is written only under an id of its own, so nothing overwrites other work. One
//! that was resumed takes the place of the entry that it came from, unless that has changed since.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Drafts, Error, Scenario, View, WrittenView};
use crate::curves::Key;

/// Finds a piece of work again, even after a later visit has gone on with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reference {
    pub id: String,
    /// The id under which the work was begun.
    pub lineage: String,
}

/// What the list of saved work knows of an entry, without reading its scenario.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub reference: Reference,
    /// When it was written, in milliseconds since 1970.
    pub time: f64,
    pub title: String,
    /// The name that a student has given.
    pub author: String,
    pub lab: String,
    /// Whether the user has put anything into it, and not only opened it.
    pub edited: bool,
    /// Whether it is an author's own copy of a task.
    pub is_authors_copy: bool,
    /// The [`Scenario::signature`] of the task, or of the host's scenario, that it began as. For
    /// an author's copy, it is that of the copy in its address.
    pub began_as: Option<String>,
    /// The frame that it was made in, if any.
    pub frame: Option<Embed>,
    /// The work that this had just replaced, by a reset or an import. Undo returns to it.
    pub replaces: Option<Reference>,
}

/// A frame in a course page. It is known by what it shows, since its address may change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Embed {
    /// The [`Scenario::signature`] of the scenario that it opens on.
    pub scenario: String,
    /// Its place among the frames of its host, which tells apart two with one scenario.
    pub place: u32,
    /// How many frames the host has.
    pub frames: u32,
    /// Who is logged in to the host, where the frame can tell. Nobody else is shown their work.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub user: Option<String>,
}

/// The work itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Content {
    pub scenario: WrittenScenario,
    /// Kept apart, so that a change of view needn't write the scenario's text anew.
    pub view: Option<WrittenView>,
    pub drafts: Drafts,
}

/// A scenario as text, with the rows of its data even where its files and links leave them out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WrittenScenario {
    pub json: Rc<str>,
    rows_are_private: bool,
    start_rows_are_private: bool,
}

/// All that one write stores.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub entry: Entry,
    pub content: Content,
    /// The entry that this work was resumed from, as it was then.
    pub continues: Option<Entry>,
}

impl Reference {
    pub fn new(id: String) -> Self {
        Self {
            lineage: id.clone(),
            id,
        }
    }

    /// Its own entry, or else the newest that went on with its work. Entries come newest first.
    pub fn find<'a>(&self, entries: &'a [Entry]) -> Option<&'a Entry> {
        let own = entries.iter().find(|entry| entry.reference.id == self.id);
        own.or_else(|| {
            entries
                .iter()
                .find(|entry| entry.reference.lineage == self.lineage)
        })
    }
}

impl Entry {
    /// Whether it may be shown in this frame or, given none, in a tab of its own.
    pub fn is_listed_in(&self, frame: Option<&Embed>) -> bool {
        match (&self.frame, frame) {
            (Some(own), Some(frame)) => own.user == frame.user,
            (Some(own), None) => own.user.is_none(),
            (None, frame) => frame.is_none(),
        }
    }

    /// Whether it was made in this very frame or, given none, in a tab of its own.
    pub fn is_from(&self, frame: Option<&Embed>) -> bool {
        match (&self.frame, frame) {
            (Some(own), Some(frame)) => own.scenario == frame.scenario && own.place == frame.place,
            (own, frame) => own.is_none() && frame.is_none(),
        }
    }
}

impl Embed {
    /// The entries that were made in this frame, from a list that comes newest first.
    pub fn entries<'a>(&self, entries: &'a [Entry]) -> Vec<&'a Entry> {
        let made_in = |is_this: &dyn Fn(&Self) -> bool| -> Vec<&Entry> {
            let is_from_this = |entry: &&Entry| {
                (entry.frame.as_ref()).is_some_and(|it| it.scenario == self.scenario && is_this(it))
            };
            entries.iter().filter(is_from_this).collect()
        };
        let in_this_place = made_in(&|frame| frame.place == self.place);
        if in_this_place.is_empty() {
            // Once the host has gained or lost frames, their old places mean nothing.
            return made_in(&|frame| frame.frames != self.frames);
        }
        in_this_place
    }
}

impl WrittenScenario {
    pub fn new(scenario: &Scenario) -> Self {
        let start = scenario.start.as_deref();
        let whole = with_rows_carried(scenario, true, true);
        Self {
            json: whole.to_json().to_string().into(),
            rows_are_private: scenario.lab.has_rows_to_carry(),
            start_rows_are_private: start.is_some_and(|start| start.lab.has_rows_to_carry()),
        }
    }
}

impl Content {
    pub fn scenario(&self) -> Result<Scenario, Error> {
        let written = &self.scenario;
        let whole = Scenario::from_own_json(&written.json)?;
        let mut scenario = with_rows_carried(
            &whole,
            !written.rows_are_private,
            !written.start_rows_are_private,
        );
        if let Some(view) = &self.view {
            scenario.view = view.clone().read(&scenario.lab);
            scenario.check_view()?;
        }
        Ok(scenario)
    }
}

fn with_rows_carried(scenario: &Scenario, in_lab: bool, in_start: bool) -> Scenario {
    let carrying = |scenario: &Scenario, carried: bool| Scenario {
        lab: scenario.lab.carrying_rows(carried),
        ..scenario.clone()
    };
    let mut whole = carrying(scenario, in_lab);
    whole.start = (scenario.start.as_deref()).map(|start| Rc::new(carrying(start, in_start)));
    whole
}

impl Record {
    /// Reads an entry as the first release saved it in `localStorage`: the time, the title and the JSON, each on a line.
    pub fn from_format_1(key: &str, text: &str) -> Option<Self> {
        let (time, rest) = text.split_once('\n')?;
        let (title, json) = rest.split_once('\n')?;
        let scenario = Scenario::from_own_json(json).ok();
        let entry = Entry {
            reference: Reference::new(key.into()),
            time: time.parse().ok()?,
            title: title.into(),
            author: scenario
                .as_ref()
                .map_or(String::new(), |it| it.work.name.clone()),
            lab: scenario.map_or("", |scenario| scenario.lab.name()).into(),
            edited: true,
            is_authors_copy: false,
            began_as: None,
            frame: None,
            replaces: None,
        };
        let scenario = WrittenScenario {
            json: json.into(),
            ..WrittenScenario::default()
        };
        let content = Content {
            scenario,
            view: None,
            drafts: Drafts::default(),
        };
        Some(Self {
            entry,
            content,
            continues: None,
        })
    }
}

/// A hash that never changes, and so can be stored.
pub fn digest(text: &str) -> u64 {
    let key = text
        .bytes()
        .fold(Key::default(), |key, byte| key.with(byte.into()));
    key.bits()
}

impl Scenario {
    /// A hash that recognises this scenario on a later visit, whatever is on show in it.
    pub fn signature(&self) -> String {
        let unviewed = Self {
            view: View::default(),
            ..self.clone()
        };
        format!("{:016x}", digest(&unviewed.to_json().to_string()))
    }

    /// Whether the two are sure to differ in nothing but what is on show. It is quick to tell.
    pub fn differs_only_in_view(&self, other: &Self) -> bool {
        let start = |scenario: &Self| scenario.start.as_ref().map(Rc::as_ptr);
        self.lab.identity() == other.lab.identity()
            && start(self) == start(other)
            && self.title == other.title
            && self.about == other.about
            && self.task == other.task
            && self.work == other.work
    }
}
