//! The tools, and what each makes of a click or a drag on the tree.

use yew::prelude::*;

use super::timeline::{Speed, can_be_watched, use_speed};
use super::tree::{Chosen, Dragging, Gesture};
use super::{Model, edit_target, edit_variant, show};
use crate::networks::diagram::Kind;
use crate::networks::{Fault, Id, TargetEdit, VariantEdit, View};
use crate::scenario::{Part, Preset};
use crate::ui::course::lesson::picking;
use crate::ui::store::{Store, use_store};
use crate::ui::widgets::Shared;

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Ablate,
    Prune,
    Rewire,
    /// Opens a concept's table.
    Look,
    /// Edits the true hierarchy.
    Draw,
    /// Tries a case.
    Try,
}

impl Tool {
    const ALL: [Self; 6] = [
        Self::Ablate,
        Self::Prune,
        Self::Rewire,
        Self::Look,
        Self::Draw,
        Self::Try,
    ];

    pub fn makes_faults(self) -> bool {
        matches!(self, Self::Ablate | Self::Prune | Self::Rewire)
    }
}

#[derive(Clone, Default, PartialEq)]
struct ToolState {
    /// None until the user has chosen one.
    tool: Option<Tool>,
    /// The node that is selected, or that Rewire has picked up.
    node: Option<String>,
}

#[derive(Clone, PartialEq)]
pub struct Tools {
    pub store: Store,
    pub model: Shared<Model>,
    /// The one in hand. None if the task offers none.
    pub tool: Option<Tool>,
    state: UseStateHandle<ToolState>,
}

#[hook]
pub fn use_tools(model: &Shared<Model>) -> Tools {
    let store = use_store();
    let state = use_state_eq(ToolState::default);
    let is_stepping = use_speed() == Speed::Steps;
    // Stepping is for looking, so it puts down a tool that makes faults.
    let held = state.clone();
    use_effect_with(is_stepping, move |&is_stepping| {
        if is_stepping && held.tool.is_some_and(Tool::makes_faults) {
            held.set(ToolState::default());
        }
    });
    // Other work starts with the usual tool, unless it is blank or is an import into this work.
    let is_an_import = store.replaces.is_some();
    let first_tool = model.lab.is_blank().then_some(Tool::Draw);
    let held = state.clone();
    use_effect_with(store.piece, move |_| {
        let tool = if is_an_import { held.tool } else { first_tool };
        held.set(ToolState { tool, node: None });
    });
    let mut tools = Tools {
        store,
        model: model.clone(),
        tool: None,
        state,
    };
    let preset = tools.store.scenario.assigned().and_then(|task| task.preset);
    let usual = if is_stepping {
        Tool::Look
    } else if preset == Some(Preset::FindTheFault) {
        Tool::Rewire
    } else {
        Tool::Ablate
    };
    let wanted = tools.state.tool.unwrap_or(usual);
    let offered: Vec<Tool> = tools.offered().collect();
    tools.tool = offered
        .contains(&wanted)
        .then_some(wanted)
        .or(offered.first().copied());
    tools
}

impl Tools {
    /// The tools that the task, if there is one, leaves to the student.
    pub fn offered(&self) -> impl Iterator<Item = Tool> {
        let scenario = &self.store.scenario;
        Tool::ALL.into_iter().filter(|tool| match tool {
            Tool::Ablate => scenario.allows(Part::Ablate),
            Tool::Prune => scenario.allows(Part::Prune),
            Tool::Rewire => scenario.allows(Part::Rewire),
            Tool::Draw => scenario.allows(Part::World),
            Tool::Look | Tool::Try => can_be_watched(&self.store, &self.model),
        })
    }

    /// Choosing one of the other tools a second time puts it down again.
    pub fn choose(&self, tool: Tool) {
        let is_put_down = self.tool == Some(tool) && !tool.makes_faults();
        self.state.set(ToolState {
            tool: Some(if is_put_down { Tool::Ablate } else { tool }),
            node: None,
        });
        if tool == Tool::Draw {
            self.close_the_panel();
        }
    }

    /// The node that Rewire has picked up.
    pub fn held(&self) -> Option<Id> {
        self.node().filter(|_| self.tool == Some(Tool::Rewire))
    }

    /// The node that is being edited or looked into, or that has been picked up.
    pub fn node(&self) -> Option<Id> {
        self.model.target.id(self.state.node.as_ref()?).ok()
    }

    pub fn select(&self, node: Option<String>) {
        self.state.set(ToolState {
            tool: self.state.tool,
            node,
        });
    }

    pub fn dragging(&self) -> Dragging {
        match self.tool {
            Some(Tool::Draw | Tool::Rewire) => Dragging::Always,
            Some(Tool::Ablate | Tool::Prune) if self.store.scenario.allows(Part::Rewire) => {
                Dragging::UnlessScrolling
            }
            _ => Dragging::Never,
        }
    }

    /// Whether a click picks a node for a lesson. Looking inside stays possible, for those who ask.
    pub fn answers_a_lesson(&self) -> bool {
        picking::asks_for_a_node(&self.store) && self.state.tool.is_none_or(Tool::makes_faults)
    }

    /// The node to draw a ring round.
    pub fn ringed(&self) -> Option<Id> {
        let picked = picking::picked_node(&self.store);
        picked
            .and_then(|name| self.model.target.id(&name).ok())
            .or(self.node())
    }

    pub fn handle(&self, gesture: Gesture) {
        match gesture {
            Gesture::Pick(chosen) if self.answers_a_lesson() => {
                picking::pick_node(&self.store, self.model.name(chosen.item.id));
            }
            Gesture::Pick(chosen) => self.pick(chosen),
            Gesture::Drop { chosen, onto } => self.move_node(chosen.item.id, chosen.under, onto),
            Gesture::LookInside(id) => self.look_inside(id),
            Gesture::PutDown => self.select(None),
        }
    }

    fn pick(&self, Chosen { item, under }: Chosen) {
        let name = self.model.name(item.id);
        match (self.tool, self.held()) {
            (None, _) => {}
            (Some(Tool::Draw), _) => self.select(Some(name)),
            (Some(Tool::Rewire), Some(held)) if held == item.id && !item.is_ghost() => {
                self.select(None)
            }
            _ if item.is_ghost() => self.store.act(edit_variant(VariantEdit::Restore(name))),
            (Some(Tool::Look | Tool::Try), _) => self.look_inside(item.id),
            (Some(Tool::Rewire), Some(held)) => self.move_node(held, None, item.id),
            (Some(Tool::Rewire), None) if under.is_some() => self.select(Some(name)),
            (Some(Tool::Rewire), None) => self
                .store
                .remark(format!("“{name}” is the root, so it can’t be moved.")),
            (Some(Tool::Ablate), _)
                if item.kind == Kind::Input && self.store.scenario.allows(Part::Prune) =>
            {
                self.prune(item.id, under);
                self.store.remark(format!(
                    "“{name}” is an input, with nothing to take its place, so it was pruned."
                ));
            }
            (Some(Tool::Prune), _) => self.prune(item.id, under),
            (Some(Tool::Ablate), _) => self.add(Fault::Ablate(name)),
        }
    }

    /// Rewire's own selection is a node picked up, so looking changes the tool there.
    fn look_inside(&self, id: Id) {
        let tool = match self.tool {
            Some(Tool::Rewire) => Some(Tool::Look),
            _ => self.state.tool,
        };
        let node = Some(self.model.name(id));
        self.state.set(ToolState { tool, node });
        self.close_the_panel();
    }

    fn close_the_panel(&self) {
        let view = self.store.scenario.view.networks;
        if view.panel.is_some() {
            self.store.act(show(View {
                panel: None,
                ..view
            }));
        }
    }

    /// One box of a shared node stands for one of its wires. This is the concept that it leads to.
    fn one_of_several(&self, id: Id, under: Option<Id>) -> Option<String> {
        let parents = self.model.hierarchy.above(id);
        let under = under.filter(|under| parents.len() > 1 && parents.contains(under))?;
        Some(self.model.name(under))
    }

    fn prune(&self, id: Id, under: Option<Id>) {
        let node = self.model.name(id);
        self.add(match self.one_of_several(id, under) {
            Some(from) => Fault::Cut { node, from },
            None => Fault::Prune(node),
        });
    }

    fn move_node(&self, id: Id, under: Option<Id>, onto: Id) {
        let node = self.model.name(id);
        let to = self.model.name(onto);
        if self.tool == Some(Tool::Draw) {
            let is_shared = self.model.target[id].parents.len() > 1;
            let edit = match under
                .filter(|_| is_shared)
                .map(|under| self.model.name(under))
            {
                Some(from) => TargetEdit::MoveWire { node, from, to },
                None => TargetEdit::Move { node, to },
            };
            return self.store.act(edit_target(edit));
        }
        self.select(None);
        self.add(match self.one_of_several(id, under) {
            Some(from) => Fault::MoveWire { node, from, to },
            None => Fault::Move { node, to },
        });
    }

    fn add(&self, fault: Fault) {
        self.store.act(edit_variant(VariantEdit::Fault(fault)));
    }
}
