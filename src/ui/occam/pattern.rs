//! A schema, which the page calls a pattern: when it applies, what it expects, and the rule behind
//! each of its features.

use yew::prelude::*;

use super::parts::{Titled, emphasized, notation, sentences};
use super::state::State;
use crate::occam::{Answer, Difference, Feature, Schema};
use crate::words::occam::english::Clause;
use crate::words::occam::memory;

/// What a pattern is set against.
#[derive(Clone, Copy)]
pub enum Contrast<'a> {
    None,
    /// A case that lacks some of its features.
    Case(&'a [Difference]),
    /// What it was before one of its rules was mended.
    Earlier(&'a Schema),
}

#[derive(Clone, Copy)]
pub enum Half {
    When,
    Expect,
}

pub fn titled(state: &State, schema: &Schema, contrast: Contrast) -> Html {
    html! { <Titled class="named" title={memory::title(schema)}>{ whole(state, schema, contrast) }</Titled> }
}

pub fn whole(state: &State, schema: &Schema, contrast: Contrast) -> Html {
    html! {
        <div class="stack pattern">
            <div class="columns">
                <Titled class="known" title="When">
                    { half(state, schema, Half::When, contrast) }
                    <small>{ "Given these, OCCAM recalls the pattern to say what will happen. The paper calls them predictive indices." }</small>
                </Titled>
                <Titled class="expected" title="Expect">
                    { half(state, schema, Half::Expect, contrast) }
                    <small>{ "Given this ending, it recalls the pattern to say why. The paper calls these explanatory indices." }</small>
                </Titled>
            </div>
            { notation(state, &format!("{:#}", schema.frame)) }
        </div>
    }
}

pub fn half(state: &State, schema: &Schema, half: Half, contrast: Contrast) -> Html {
    let own = clauses(state, schema, half);
    let mut lost = Vec::new();
    let mut gained = Vec::new();
    if let Contrast::Earlier(earlier) = contrast {
        lost = only_in(state, earlier, schema, half);
        gained = only_in(state, schema, earlier, half);
    }
    html! {
        <ul class="features">
            for clause in &own {
                if gained.contains(clause) {
                    <li class="changed"><span>{ clause.sentence() }</span><b>{ "added" }</b></li>
                } else {
                    { feature(state, schema, clause, contrast) }
                }
            }
            for clause in lost {
                <li class="changed"><del>{ clause.sentence() }</del><b>{ "dropped" }</b></li>
            }
        </ul>
    }
}

/// The clauses of one version of a pattern that ask something which the other version doesn't.
/// Wording alone can't tell, since it depends on what has been said before.
fn only_in(state: &State, schema: &Schema, other: &Schema, half: Half) -> Vec<Clause> {
    let said: Vec<String> = clauses(state, other, half)
        .iter()
        .map(Clause::sentence)
        .collect();
    let is_shared = |feature: &Feature| other.features.iter().any(|it| it.text == feature.text);
    let asks_the_same = |clause: &Clause| {
        let features = schema.features.iter();
        let mut own = features.filter(|it| clause.covers(&it.path)).peekable();
        said.contains(&clause.sentence()) || own.peek().is_some() && own.all(is_shared)
    };
    let mut own = clauses(state, schema, half);
    own.retain(|clause| !asks_the_same(clause));
    own
}

fn clauses(state: &State, schema: &Schema, half: Half) -> Vec<Clause> {
    let sentence = state.english().whole_schema(schema);
    match half {
        Half::When => sentence.conditions().cloned().collect(),
        Half::Expect => sentence.conclusions().cloned().collect(),
    }
}

fn feature(state: &State, schema: &Schema, clause: &Clause, contrast: Contrast) -> Html {
    let mut rules = Vec::new();
    for feature in &schema.features {
        if feature.index.is_some() && clause.covers(&feature.path) {
            rules.extend(feature.rules.iter().map(|name| state.rule_number(name)));
        }
    }
    rules.sort_unstable();
    rules.dedup();
    let differences = match contrast {
        Contrast::Case(differences) => differences,
        Contrast::None | Contrast::Earlier(_) => &[],
    };
    let lacking = differences
        .iter()
        .find(|it| clause.covers(&it.feature.path));
    html! {
        <li class={lacking.map(|_| "failure")}>
            <span>
                if let Some(lacking) = lacking { { difference(state, schema, lacking) } } else { { clause.sentence() } }
            </span>
            for rule in rules { <span class="pill">{ format!("rule {rule}") }</span> }
        </li>
    }
}

/// What a pattern needs, and what a case has in its place.
pub fn difference(state: &State, schema: &Schema, difference: &Difference) -> Html {
    emphasized(&state.english().difference(schema, difference).capitalized())
}

/// What a pattern expects to follow in one case.
pub fn expected(state: &State, answer: &Answer) -> Html {
    let follows = answer.follows.iter();
    let clauses: Vec<Clause> = follows
        .clone()
        .map(|role| state.english().role(role))
        .collect();
    let written: Vec<String> = follows
        .map(|role| format!("{} {}", role.name, role.filler))
        .collect();
    html! { <>{ sentences(&clauses) }{ notation(state, &written.join("\n")) }</> }
}
