//! "Try a case": the user sets the inputs, corrects concepts, and sees what the learner answers.

use std::rc::Rc;

use yew::prelude::*;

use super::Model;
use super::timeline::Frame;
use crate::networks::{Case, Id, Reasoning};
use crate::ui::widgets::{Choice, Shared, button};
use crate::words::networks::Examples;

/// The case that the user has made, in the lab that it was made for.
#[derive(Clone, PartialEq)]
pub struct Made {
    model: Shared<Model>,
    case: Case,
}

/// A case, with what the learner makes of it at the playhead.
pub struct TriedCase {
    pub frame: Shared<Frame>,
    pub case: Case,
    pub reasoning: Reasoning,
    model: Shared<Model>,
    onchange: UseStateSetter<Option<Made>>,
}

/// Until the user changes something, the case is the example at the playhead.
#[hook]
pub fn use_case(model: &Shared<Model>, frame: Option<&Shared<Frame>>) -> Option<Shared<TriedCase>> {
    let made = use_state(|| None::<Made>);
    let onchange = made.setter();
    let tried = use_memo((frame.cloned(), (*made).clone()), |(frame, made)| {
        let frame = frame.clone()?;
        let case = match made {
            Some(made) if made.model.target == model.target => made.case.clone(),
            _ => frame.phase.case(),
        };
        Some(Shared(Rc::new(TriedCase {
            reasoning: frame.phase.try_case(&case),
            model: model.clone(),
            frame,
            case,
            onchange,
        })))
    });
    (*tried).clone()
}

impl TriedCase {
    /// A node's true value in this case, if it is known and may be told.
    pub fn truth(&self, id: Id) -> Option<u8> {
        let is_comparable = self.frame.phase.network()[id].has_named_values();
        self.reasoning.truth[id].filter(|_| is_comparable && !self.model.secret)
    }

    fn corrected(&self) -> Vec<Id> {
        let mut concepts = self.frame.phase.network().concepts();
        concepts.retain(|&id| self.case.given[id].is_some());
        concepts
    }

    fn give(&self, changes: &[(Id, Option<u8>)]) {
        let mut case = self.case.clone();
        for &(id, value) in changes {
            case.given[id] = value;
        }
        let model = self.model.clone();
        self.onchange.set(Some(Made { model, case }));
    }
}

/// The list from which one node's value is chosen. A concept can also be left to answer for itself.
pub fn choice(tried: &Shared<TriedCase>, id: Id) -> Html {
    let node = &tried.model.target[id];
    let mut values: Vec<Option<u8>> = node.values.all().map(Some).collect();
    if !node.is_input() {
        values.insert(0, None);
    }
    let option = |&value: &Option<u8>| match value {
        None => "Let the learner decide".to_owned(),
        Some(value) if !node.is_input() && tried.truth(id) == Some(value) => {
            format!("{} (the truth)", tried.frame.value_name(id, value))
        }
        Some(value) => tried.frame.value_name(id, value),
    };
    let options: Vec<String> = values.iter().map(option).collect();
    let chosen = values
        .iter()
        .position(|&value| value == tried.case.given[id])
        .unwrap_or(0);
    let label = node.name.clone();
    let tried = tried.clone();
    let onchange = Callback::from(move |place: usize| tried.give(&[(id, values[place])]));
    html! { <Choice bare=true {label} {options} {chosen} {onchange} /> }
}

/// Stands in the place of the strip.
pub fn outcome(tried: &Shared<TriedCase>) -> Html {
    let root = tried.model.target.root();
    let quoted = |value: u8| format!("“{}”", tried.frame.value_name(root, value));
    let answer = tried.reasoning.values[root];
    let verdict = match tried.truth(root) {
        None => String::new(),
        Some(truth) if truth == answer => ", and that is right".into(),
        Some(truth) => format!(", but the right answer is {}", quoted(truth)),
    };
    let phase = &tried.frame.phase;
    let seen =
        Examples::of(&tried.model.lab).counted(phase.worked.number - u32::from(!phase.is_last()));
    let is_just_learnt = phase.is_last() && tried.case == phase.case();
    let including = if is_just_learnt {
        ", including this one"
    } else {
        ""
    };

    let corrected = tried.corrected();
    let before = tried.reasoning.uncorrected[root];
    let effect = if before == answer {
        format!("That leaves the answer at {}.", quoted(answer))
    } else {
        format!(
            "That changes the answer from {} to {}.",
            quoted(before),
            quoted(answer)
        )
    };
    let (lead, rest) = match corrected[..] {
        [] => (
            "Correct a concept".to_owned(),
            " by clicking it, and see what follows. Only the concepts above it can change."
                .to_owned(),
        ),
        [only] => {
            let value = tried.frame.value_name(only, tried.reasoning.values[only]);
            (
                format!("You set {}", tried.model.name(only)),
                format!(" to “{value}”. {effect}"),
            )
        }
        _ => (
            format!("You set {} concepts.", corrected.len()),
            format!(" {effect}"),
        ),
    };
    let taken_back: Vec<(Id, Option<u8>)> = corrected.iter().map(|&id| (id, None)).collect();
    let case = tried.clone();
    let take_back = Callback::from(move |_| case.give(&taken_back));
    html! {
        <div class="strip case" role="group" aria-label="What comes of this case" aria-live="polite">
            <p class="passage now">
                <span><b>{ "It answers" }</b>{ format!(" {}{verdict}. It has learnt from {seen}{including}.", quoted(answer)) }</span>
            </p>
            <p class="passage"><span><b>{ lead }</b>{ rest }</span></p>
            if !corrected.is_empty() { { button("", "Let it decide", take_back) } }
        </div>
    }
}
