//! An explanation as a proof: conclusions in boxes, a rule between each and the next, and the
//! facts that each rule asks for as its leaves.

mod layout;
mod leaves;

use yew::prelude::*;

use super::parts::inline_notation;
use super::state::State;
use super::wires::{Wire, Wires};
use crate::occam::{Derivation, Explanation};
use crate::ui::widgets::use_size;
use crate::words::occam::english::SpokenFact;
use crate::words::occam::proof as words;

/// A proof with less room than this folds the facts that fit, and has them under their rule.
const NARROW: f64 = 520.0;
/// What each level of a tree needs, beside what its leaves do.
const WIDTH_OF_A_LEVEL: f64 = 165.0;
const WIDTH_OF_LEAVES: f64 = 190.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Telling {
    AsItStands,
    /// The conditions that failed are no longer asked for.
    Mended,
    /// It holds, but what it concludes didn't happen.
    Wrong,
}

#[derive(PartialEq, Properties)]
pub struct ProofProps {
    pub state: State,
    /// The lab's number for the case that is explained.
    pub case: usize,
    pub explanation: Explanation,
    #[prop_or(Telling::AsItStands)]
    pub telling: Telling,
    /// The name of a rule that is at fault although it holds.
    #[prop_or_default]
    pub blamed: Option<String>,
}

#[component]
pub fn Proof(props: &ProofProps) -> Html {
    let node = use_node_ref();
    let (width, _) = use_size(&node);
    let explanation = &props.explanation;
    let is_mended = props.telling == Telling::Mended;
    let mut drawing = Drawing {
        state: &props.state,
        explanation,
        spoken: props
            .state
            .english()
            .proof(explanation, &props.state.lab.cases[props.case].frame),
        telling: props.telling,
        blamed: props.blamed.as_ref(),
        reached: explanation.reached(|taken| taken.holds || is_mended),
        is_narrow: width < NARROW,
        wires: Vec::new(),
    };
    let fits = |depth: usize| depth as f64 * WIDTH_OF_A_LEVEL + WIDTH_OF_LEAVES <= width;
    let (shape, steps) = if explanation.depth_as_a_tree().is_some_and(fits) {
        ("tree", drawing.tree(explanation.goal))
    } else {
        ("chain", drawing.chain())
    };
    html! {
        <div ref={node} class={classes!("proof", shape, drawing.is_narrow.then_some("narrow"))}
            role="group" aria-label="Explanation">
            { steps }
            if let Some(sentence) = disagreement(props) { <p class="failure disagreement">{ sentence }</p> }
            <Wires wires={drawing.wires} figure="Explanation" state={props.state.clone()} />
        </div>
    }
}

/// What happened in place of the steps of a proof that takes the wrong route to the right outcome.
fn disagreement(props: &ProofProps) -> Option<String> {
    let name = props.explanation.disagrees.as_ref()?;
    let case = &props.state.lab.cases[props.case].frame;
    let place = case.roles.iter().position(|role| role.name == *name)?;
    let clauses = props.state.english().case(case);
    let happened = clauses.iter().find(|clause| clause.path == [place])?;
    Some(words::went_otherwise(happened))
}

/// A proof that is being drawn. Facts are known by their places in the explanation.
struct Drawing<'a> {
    state: &'a State,
    explanation: &'a Explanation,
    spoken: Vec<SpokenFact>,
    telling: Telling,
    blamed: Option<&'a String>,
    reached: Vec<bool>,
    is_narrow: bool,
    wires: Vec<Wire>,
}

impl Drawing<'_> {
    fn taken_to(&self, fact: usize) -> &Derivation {
        &self.explanation.facts[fact].derivations[0]
    }

    /// The class of the link to a fact, if that is broken or has been mended.
    fn trouble(&self, fact: usize) -> Option<&'static str> {
        let class = match self.telling {
            Telling::Mended => "mended",
            Telling::AsItStands | Telling::Wrong => "fault",
        };
        (!self.taken_to(fact).holds).then_some(class)
    }

    fn sentence(&self, fact: usize) -> Html {
        let term = &self.explanation.facts[fact].term;
        html! {
            <>
                { self.spoken[fact].clause.sentence() }
                { inline_notation(self.state, &term.to_string()) }
            </>
        }
    }

    fn fact_box(&self, fact: usize) -> Html {
        let is_goal = fact == self.explanation.goal;
        let is_wrong = is_goal && self.telling == Telling::Wrong;
        let is_observed = is_goal || self.explanation.facts[fact].observed.is_some();
        let is_supposed = self.explanation.disagrees.is_some() && !is_observed;
        let standing = match self.explanation.taken_to(fact) {
            None => "given",
            Some(_) if is_wrong => "untrue",
            Some(_) if is_supposed && self.reached[fact] => "supposed",
            Some(_) if self.reached[fact] => "reached",
            Some(_) => "unreached",
        };
        html! {
            <p class={classes!("fact", standing, is_goal.then_some("goal"))}>
                if standing == "unreached" { <span class="unseen">{ "Not reached: " }</span> }
                if standing == "supposed" { <small>{ "Only supposed: " }</small> }
                { self.sentence(fact) }
                if is_wrong { <span class="problem">{ "But that isn’t so." }</span> }
            </p>
        }
    }

    fn pill(&self, fact: usize) -> Html {
        let name = &self.taken_to(fact).rule;
        html! {
            <span class={classes!("pill", self.trouble(fact), (self.blamed == Some(name)).then_some("fault"))} title={name.clone()}>
                { format!("rule {}", self.state.rule_number(name)) }
            </span>
        }
    }
}
