//! The facts that a rule asks for, each of which fits or fails.

use yew::prelude::*;

use super::{Drawing, Telling};
use crate::occam::{Derivation, Rule, Term};
use crate::ui::occam::parts::{emphasized, inline_notation};
use crate::words::occam::english::Leaf;
use crate::words::occam::proof as words;
use crate::words::occam::revisions::widened;

/// Past this many, the facts that fit are folded.
const MAX_FITTING: usize = 5;
/// Past this many, the rest of those that fail are folded.
const MAX_FAILING: usize = 3;

impl Drawing<'_> {
    /// The leaves of the step to a fact. `inputs` are the facts that it needs and that no line
    /// leads from.
    pub fn leaves(&self, fact: usize, inputs: &[usize]) -> Html {
        let (reached, unreached): (Vec<usize>, Vec<usize>) =
            inputs.iter().partition(|&&input| self.reached[input]);
        let input = |&input: &usize| html! { <li class="fits">{ self.sentence(input) }</li> };
        let mut fitting: Vec<Html> = reached.iter().map(input).collect();
        let mut failing = Vec::new();
        for leaf in &self.spoken[fact].leaves[0] {
            let list = if leaf.is_met {
                &mut fitting
            } else {
                &mut failing
            };
            list.push(self.leaf(leaf, self.taken_to(fact)));
        }
        let rest = failing.split_off(failing.len().min(MAX_FAILING));
        let is_folded = fitting.len() > MAX_FITTING || (self.is_narrow && !fitting.is_empty());
        html! {
            <ul class="leaves" data-leaves={fact.to_string()}>
                if is_folded {
                    { fold("fits", words::fitting(fitting.len()), fitting) }
                } else {
                    { for fitting }
                }
                for input in unreached {
                    <li class="aside">{ "Not reached: " }{ self.sentence(input) }</li>
                }
                { for failing }
                if !rest.is_empty() { { fold("aside", words::more_failing(rest.len()), rest) } }
                { self.other_ways(fact) }
            </ul>
        }
    }

    fn leaf(&self, leaf: &Leaf, taken: &Derivation) -> Html {
        let (class, sentence) = if leaf.is_met {
            ("fits", leaf.clause.sentence().into())
        } else if taken.holds {
            ("aside", words::tolerated(&leaf.clause).into())
        } else if self.telling == Telling::Mended {
            ("failure mended", self.mend(leaf, taken).into())
        } else {
            ("failure", emphasized(&leaf.clause.capitalized()))
        };
        let notation = notation_at(&taken.written, &leaf.path);
        html! { <li {class}>{ sentence }{ inline_notation(self.state, &notation) }</li> }
    }

    /// What has become of a condition that failed.
    fn mend(&self, leaf: &Leaf, taken: &Derivation) -> String {
        let english = self.state.english();
        let mut revisions = self
            .state
            .moment
            .iter()
            .flat_map(|moment| moment.revisions());
        let revision = revisions.find(|revision| revision.before.name == taken.rule);
        match revision.and_then(|revision| widened(revision, &leaf.path, english)) {
            Some(wider) => words::enough(&wider),
            None => words::waived(&english.condition(&taken.written, &leaf.path)),
        }
    }

    /// The other rules that conclude the same fact.
    fn other_ways(&self, fact: usize) -> Option<Html> {
        let others = self.explanation.facts[fact].derivations[1..].iter();
        let holding = others.filter(|other| other.holds);
        let numbers: Vec<usize> = holding
            .map(|other| self.state.rule_number(&other.rule))
            .collect();
        let sentence = words::other_ways(&numbers)?;
        Some(html! { <li class="aside">{ sentence }</li> })
    }
}

fn fold(class: &'static str, summary: String, items: Vec<Html>) -> Html {
    html! {
        <li class="fold">
            <details>
                <summary {class}>{ summary }</summary>
                <ul>{ for items }</ul>
            </details>
        </li>
    }
}

/// The roles down to a condition and its filler, as in `OBJECT SIZE (SMALL)`.
fn notation_at(rule: &Rule, path: &[usize]) -> String {
    let mut words = Vec::new();
    let mut filler = path.first().and_then(|&first| rule.antecedents.get(first));
    rule.visit(&mut |at, role| {
        if path.starts_with(at) {
            words.push(role.name.to_string());
            filler = Some(&role.filler);
        }
    });
    words.extend(filler.map(Term::to_string));
    words.join(" ")
}
