//! The words for one phase of a worked example: a note on each node, and a sentence or two on what happens.

use std::rc::Rc;

use super::Model;
use super::grid::cell_name;
use super::labelled::{Highlight, Label};
use crate::networks::diagram::{Item, Kind};
use crate::networks::plain::DiagnosisEvent;
use crate::networks::{DiagnosisKind, Id, LearnerKind, NodeState, Phase, WorkedExample};
use crate::ui::widgets::{fitted, text_width};

const MAX_VALUE_WIDTH: f64 = 100.0;

pub struct Walk {
    pub worked: Rc<WorkedExample>,
    pub phase: Phase,
    /// Whether the diagnosis is the paper's, in which a node learns only when it is to blame.
    assigns_blame: bool,
}

impl Walk {
    pub fn new(model: &Model, worked: Rc<WorkedExample>, phase: u32) -> Self {
        Self {
            phase: Phase::new(worked.clone(), phase),
            worked,
            assigns_blame: model.variant().learning().diagnosis == DiagnosisKind::Paper,
        }
    }

    /// Gives a node of the diagram its value and its look in this phase.
    pub fn annotate(&self, model: &Model, item: &Item, label: &mut Label) {
        let values = &model.target[item.id].values;
        // There is room for any value, so that the tree keeps still from one phase to the next.
        let widest = values
            .names()
            .iter()
            .map(|name| text_width(name))
            .fold(0.0, f64::max);
        let sign_room = if item.kind == Kind::Input { 4.0 } else { 30.0 };
        label.note_room = label.note_room.max(widest.min(MAX_VALUE_WIDTH) + sign_room);

        let state = self.phase.state(item.id);
        label.highlight = Some(Highlight::Stepped(state));
        let (sign, words) = match state {
            NodeState::Waiting => {
                label.note = Some(String::new());
                return;
            }
            NodeState::Rising => ("", ", rising"),
            NodeState::Answered => ("", ""),
            NodeState::Right => ("✓ ", ", right"),
            NodeState::Wrong => ("✗ ", ", wrong"),
            NodeState::Updated if self.assigns_blame => ("✎ ", ", blamed"),
            NodeState::Updated => ("✎ ", ", updated"),
        };
        let taught = self.worked.probed[item.id].filter(|_| state == NodeState::Updated);
        let value = values.name(taught.unwrap_or(self.worked.answers[item.id]));
        label.note = Some(format!("{sign}{}", fitted(&value, MAX_VALUE_WIDTH)));
        label.description += &format!(", value {value}{words}");
    }

    /// What happens in this phase, in a sentence or two.
    pub fn narration(&self, model: &Model) -> String {
        match self.phase.events().last() {
            None => self.reasoning(model),
            Some(&DiagnosisEvent::Probed { node, right }) => self.probe(model, node, right),
            Some(DiagnosisEvent::Updated {
                node,
                input,
                output,
            }) => self.update(model, *node, input, *output),
            Some(DiagnosisEvent::Rewired { node, .. }) => {
                format!(
                    "{} is given other children, and starts a new table.",
                    model.name(*node)
                )
            }
            Some(event) => {
                let mending = crate::words::networks::Mending {
                    target: &model.target,
                    examples: crate::words::networks::Examples::of(&model.lab),
                };
                mending.event(event).unwrap_or_default()
            }
        }
    }

    fn reasoning(&self, model: &Model) -> String {
        let root = model.target.root();
        if self.phase.number == 0 {
            "The inputs are observed. They are always right.".into()
        } else if self.phase.has_answered(root) {
            let answer = model.target[root].values.name(self.worked.answers[root]);
            format!("The root, {}, answers “{answer}”.", model.name(root))
        } else {
            format!(
                "Each concept at level {} looks up its children’s values in its own table.",
                self.phase.number
            )
        }
    }

    fn probe(&self, model: &Model, node: Id, right: bool) -> String {
        let target = &model.target;
        let name = model.name(node);
        let said = target[node].values.name(self.worked.answers[node]);
        let truth = target[node]
            .values
            .name(self.worked.truth[node].unwrap_or_default());
        let probed = target[node]
            .values
            .name(self.worked.probed[node].unwrap_or_default());
        if probed != truth {
            let verdict = if right { "right" } else { "wrong" };
            return format!(
                "{name} said “{said}”. Its probe is noisy, and gives “{probed}” where the truth is “{truth}”, so it is taken to be {verdict}."
            );
        }
        if right && node == target.root() && self.assigns_blame {
            return format!("A probe shows that “{said}” was right, so nothing changes.");
        }
        if right {
            return format!("A probe shows that {name} was right to say “{said}”.");
        }
        let children = model.hierarchy.children(node);
        let descends =
            self.assigns_blame && children.iter().any(|&child| !target[child].is_input());
        let next = if descends {
            " Its children are probed next."
        } else {
            ""
        };
        format!(
            "A probe shows that {name} was wrong: it said “{said}”, and the truth is “{truth}”.{next}"
        )
    }

    fn update(&self, model: &Model, node: Id, input: &[u8], output: u8) -> String {
        let name = model.name(node);
        let method = model.variant().method;
        let verb = if method.learner == LearnerKind::Counting {
            "counts"
        } else {
            "stores"
        };
        let reason = if model.variant().flat {
            format!("The flat learner {verb} every example")
        } else if self.assigns_blame {
            let were = if method.noise > 0.0 { "seemed" } else { "were" };
            format!("{name} is to blame, since its children {were} right. It {verb}")
        } else {
            format!("Right or wrong, {name} {verb} what the probes gave")
        };
        let cell = match input {
            [] => "always".into(),
            _ => cell_name(&model.target, &model.hierarchy.children(node), input),
        };
        format!(
            "{reason}: {cell} → “{}”.",
            model.target[node].values.name(output)
        )
    }
}
