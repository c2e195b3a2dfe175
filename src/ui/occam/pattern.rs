//! A schema, which the page calls a pattern: when it applies, what it expects, and the rule behind
//! each of its features.

use yew::prelude::*;

use super::parts::{Titled, emphasized, notation, sentences};
use super::state::State;
use crate::occam::{Answer, Difference, Schema};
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
    if let Contrast::Earlier(earlier) = contrast {
        let kept: Vec<String> = own.iter().map(Clause::sentence).collect();
        lost.extend(clauses(state, earlier, half).iter().map(Clause::sentence));
        lost.retain(|sentence| !kept.contains(sentence));
    }
    html! {
        <ul class="features">
            for clause in &own { { feature(state, schema, clause, contrast) } }
            for sentence in lost {
                <li class="lost"><del>{ sentence }</del><b>{ "dropped" }</b></li>
            }
        </ul>
    }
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
