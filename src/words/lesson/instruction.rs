//! Tells a student how to make a step's change with the lab's own tools.

use crate::networks::{self, Fault, Variant};
use crate::occam::{self, Design, Repair, Rule};
use crate::scenario::lesson::Step;
use crate::scenario::{Lab, Scenario};
use crate::words::capitalized;
use crate::words::networks::learner_in_brief;
use crate::words::occam::english::English;
use crate::words::occam::experiment::variant_name;

/// For a change that has too many parts to be told.
const BY_THE_BUTTON: &str = "let “Do it for me” change";

pub fn instruction(step: &Step, before: &Scenario) -> String {
    let mut sentences = Vec::new();
    if let Lab::Networks(lab) = &before.lab {
        let mut is_on_the_intact = is_intact(&lab.variants[before.view.networks.variant], lab);
        for variant in step.variants_new_to(lab) {
            sentences.push(making(variant, lab, is_on_the_intact).join(", then "));
            is_on_the_intact = false;
        }
    }
    sentences.extend(settings(step, before));
    if let Some(case) = step.present.last() {
        sentences.push(format!("go on with the blue button to the end of “{case}”"));
    }
    if !step.is_scripted() {
        sentences.push("change the variant on show as you think best".into());
    }
    let sentence = |words: &String| format!("{}.", capitalized(words));
    Vec::from_iter(sentences.iter().map(sentence)).join(" ")
}

fn is_intact(variant: &Variant, lab: &networks::Lab) -> bool {
    variant.has_true_shape() && lab.is_reference(variant)
}

/// A fault in the intact learner makes a new variant. Any other needs a fresh one first.
fn making(variant: &Variant, lab: &networks::Lab, is_on_the_intact: bool) -> Vec<String> {
    let mend = "under Learner set “Its wiring” to “Mends itself”";
    if let Some(twin) = lab.unmended_twin(variant).filter(|_| variant.method.mend) {
        return vec![format!("choose “{}”", lab.variants[twin].name), mend.into()];
    }
    if variant.flat || variant.guess || variant.hierarchy.is_some() || variant.has_random_fault() {
        return vec![format!("let “Do it for me” add “{}”", variant.name)];
    }
    let mut moves = Vec::new();
    if !is_on_the_intact {
        moves.push("press “Compare another”".into());
    }
    moves.extend(variant.faults.iter().map(fault));
    if variant.method != lab.usual_method() {
        let learner = learner_in_brief(variant).to_lowercase();
        moves.push(format!("under Learner make it “{learner}”"));
    }
    moves
}

fn fault(fault: &Fault) -> String {
    match fault {
        Fault::Ablate(node) => format!("click {node} with the Ablate tool"),
        Fault::Prune(node) => format!("click {node} with the Prune tool"),
        Fault::Cut { node, from } => format!("click the {node} under {from} with the Prune tool"),
        Fault::Move { node, to } => format!("drag {node} onto {to}"),
        Fault::MoveWire { node, from, to } => format!("drag the {node} under {from} onto {to}"),
        Fault::Share { node, to } => format!("let {node} feed {to} as well"),
        Fault::Random(_) => "add a random fault".into(),
    }
}

/// What the step's `set` does, as clauses that could follow "you".
pub(super) fn settings(step: &Step, before: &Scenario) -> Vec<String> {
    let Some(after) = step.performed(before).ok().filter(|_| !step.set.is_empty()) else {
        return Vec::new();
    };
    let mut changes = Changes::default();
    match (&before.lab, &after.lab) {
        (Lab::Networks(old), Lab::Networks(new)) => changes.in_networks(old, new),
        (Lab::Occam(old), Lab::Occam(new)) => changes.in_occam(old, new),
        _ => {}
    }
    if changes.0.is_empty() && before.lab != after.lab {
        let keys: Vec<&str> = step.set.keys().map(String::as_str).collect();
        return vec![format!("{BY_THE_BUTTON} the lab’s {}", keys.join(" and "))];
    }
    changes.0
}

#[derive(Default)]
struct Changes(Vec<String>);

impl Changes {
    fn setting(&mut self, label: &str, old: u64, new: u64) {
        if old != new {
            self.0.push(format!("set {label} to {new} in Settings"));
        }
    }

    fn in_networks(&mut self, old: &networks::Lab, new: &networks::Lab) {
        self.setting("Trials", old.trials.into(), new.trials.into());
        self.setting("Examples", old.examples.into(), new.examples.into());
        self.setting("Block size", old.block.into(), new.block.into());
        self.setting("Seed", old.seed, new.seed);
        if old.target != new.target || old.decoys != new.decoys {
            self.0.push(format!("{BY_THE_BUTTON} the true hierarchy"));
        }
    }

    fn in_occam(&mut self, old: &occam::Lab, new: &occam::Lab) {
        self.in_rules(old, new);
        if old.repair != new.repair {
            let repair = match new.repair {
                Repair::Off => "Off",
                Repair::Paper => "As in the paper",
                Repair::Nearest => "The reviser",
            };
            self.0
                .push(format!("set Repair to “{repair}” under the rules"));
        }
        if old.support != new.support {
            let cases = new.support.unwrap_or(1);
            self.0
                .push(format!("set “Cases a change must mend” to {cases}"));
        }
        match (&old.experiment, &new.experiment) {
            (Some(old), Some(new)) => self.in_the_experiment(old, new),
            (None, Some(_)) => self.0.push("start measuring under Experiment".into()),
            _ => {}
        }
    }

    fn in_the_experiment(&mut self, old: &Design, new: &Design) {
        self.setting("Trials", old.trials.into(), new.trials.into());
        self.setting("Seed", old.seed, new.seed);
        let was = old.faults;
        let is = new.faults;
        self.setting(
            "the conditions that each rule borrows",
            was.borrowed.into(),
            is.borrowed.into(),
        );
        self.setting("“Random faults”", was.random.into(), is.random.into());
        self.setting(
            "“Conditions removed”",
            was.removed.into(),
            is.removed.into(),
        );
        let percent = |design: &Design| (design.noise * 100.0).round() as u64;
        self.setting("“Wrong labels, %”", percent(old), percent(new));
        for learner in occam::Variant::ALL {
            let verb = match (
                old.variants.contains(&learner),
                new.variants.contains(&learner),
            ) {
                (false, true) => "add",
                (true, false) => "take out",
                _ => continue,
            };
            let name = variant_name(learner);
            self.0.push(format!("{verb} “{name}” under the chart"));
        }
    }

    fn in_rules(&mut self, old: &occam::Lab, new: &occam::Lab) {
        let english = English::of(new);
        for rule in &new.rules {
            match old.rules.iter().find(|it| it.name == rule.name) {
                Some(was) if was == rule => {}
                Some(was) => self.0.push(rule_edit(&english, was, rule)),
                None => self
                    .0
                    .push(format!("let “Do it for me” add the rule “{}”", rule.name)),
            }
        }
        let is_gone = |rule: &&Rule| new.rules.iter().all(|it| it.name != rule.name);
        for rule in old.rules.iter().filter(is_gone) {
            self.0.push(format!("delete the rule “{}”", rule.name));
        }
    }
}

fn rule_edit(english: &English, old: &Rule, new: &Rule) -> String {
    let phrases = |rule: &Rule, other: &Rule| {
        let paths = english.phrases_only_in(rule, other);
        let quoted = paths
            .iter()
            .map(|path| format!("“{}”", english.condition(rule, path)));
        Vec::from_iter(quoted).join(" and ")
    };
    let lost = phrases(old, new);
    let gained = phrases(new, old);
    let name = &new.name;
    match (lost.is_empty(), gained.is_empty()) {
        (false, false) => format!("change {lost} to {gained} in the rule “{name}”"),
        (false, true) => format!("remove {lost} from the rule “{name}”"),
        (true, false) => format!("add {gained} to the rule “{name}”"),
        (true, true) => format!("{BY_THE_BUTTON} the rule “{name}”"),
    }
}
