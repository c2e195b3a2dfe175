//! Story: what was known, what memory expects, and what happened.

use yew::prelude::*;

use super::near_miss::drawing;
use crate::occam::{Act, Answer, Case, Event, IF, Moment, Party, Role, Term};
use crate::ui::occam::foot::CaseProps;
use crate::ui::occam::parts::{Titled, notation, paged, sentences};
use crate::ui::occam::pattern::{self, Contrast};
use crate::ui::occam::state::State;
use crate::words::occam::english::{Clause, capitalized};
use crate::words::occam::listed;

/// A case describes this many of its parties. Its editor has them all.
const MAX_PARTIES: usize = 12;

#[component]
pub fn Story(props: &CaseProps) -> Html {
    let CaseProps { state, moment, .. } = props;
    let case = &state.lab.cases[props.case];
    let follows = |role: &Role| match case.teaches {
        Some(_) => *role.name != *IF,
        None => state.lab.domain.predict.contains(&role.name),
    };
    let is_what_followed = |clause: &Clause| {
        let role = clause.path.first().map(|&role| &case.frame.roles[role]);
        role.is_some_and(follows)
    };
    let mut clauses = state.english().case(&case.frame);
    // That a case is a thing, or an example, is no part of its story.
    if clauses.len() > 2 && clauses[0].speaks_of.len() == 1 {
        clauses.remove(0);
    }
    let (happened, known): (Vec<Clause>, Vec<Clause>) =
        clauses.into_iter().partition(is_what_followed);
    let answers = answers(moment).iter().filter(|_| moment.act == Act::Story);
    let expected: Vec<Html> = answers
        .map(|answer| pattern::expected(state, answer))
        .collect();
    let is_a_riddle = case.teaches.is_none() && expected.is_empty();
    html! {
        <div class="stack told-case">
            <Titled class="known" title="What was known">{ drawing(case, None) }{ sentences(&known) }</Titled>
            if !happened.is_empty() || !expected.is_empty() {
                <div class="leads-to" aria-hidden="true">if is_a_riddle { <span class="pill">{ "why?" }</span> }</div>
            }
            <div class="columns">
                if !expected.is_empty() {
                    <Titled class="expected" title="What memory predicts">{ paged(expected) }</Titled>
                }
                if !happened.is_empty() {
                    <Titled class="happened" title="What happened">{ sentences(&happened) }</Titled>
                }
            </div>
            { parties(state, case) }
            { notation(state, &format!("{:#}", case.frame)) }
        </div>
    }
}

fn answers(moment: &Moment) -> &[Answer] {
    let found = moment.events().iter().find_map(|event| match event {
        Event::Predicted { answers, .. } => Some(&answers[..]),
        _ => None,
    });
    found.unwrap_or_default()
}

fn parties(state: &State, case: &Case) -> Html {
    let mut named: Vec<&Party> = Vec::new();
    case.frame.visit(&mut Vec::new(), &mut |_, role| {
        if let Term::Party(name) = &role.filler
            && named.len() < MAX_PARTIES
            && named.iter().all(|party| party.name != *name)
        {
            named.extend(state.lab.parties.iter().find(|party| party.name == *name));
        }
    });
    let english = state.english();
    let names: Vec<String> = named
        .iter()
        .map(|party| english.party_name(&party.name))
        .collect();
    let describe = |(party, name): (&Party, &String)| {
        html! { <Titled title={capitalized(name)}>{ sentences(&english.party(party)) }</Titled> }
    };
    html! {
        if !names.is_empty() {
            // A rule that is learnt from an example is made of what its parties are like.
            <details open={case.teaches.is_some()}>
                <summary>{ format!("What OCCAM knows of {}", listed(&names)) }</summary>
                <div class="parties">{ for named.into_iter().zip(&names).map(describe) }</div>
            </details>
        }
    }
}

/// The patterns that predictive indices retrieved.
pub fn predicting(state: &State, moment: &Moment) -> Html {
    let mut schemata: Vec<_> = answers(moment)
        .iter()
        .map(|answer| &answer.schema)
        .collect();
    schemata.dedup_by_key(|schema| schema.number);
    let titled = |schema| pattern::titled(state, schema, Contrast::None);
    paged(schemata.into_iter().map(titled).collect())
}
