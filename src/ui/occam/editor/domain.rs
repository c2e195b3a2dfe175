//! "Words and parties": all that a lab has besides its rules, cases and questions.

use yew::prelude::*;

use super::editing::{attempt, may_reword, offered};
use super::entry::Entry;
use super::focus::use_focus;
use super::item::{AddButtons, party_list};
use super::kinds::Kinds;
use super::wording::{Names, Phrases};
use crate::occam::{Domain, Edit, List, read_name, read_names, write_names};
use crate::scenario::Part;
use crate::ui::occam::state::{State, StateProps};
use crate::ui::widgets::use_pages;
use crate::words::occam::forms as words;

const PARTIES_PER_PAGE: usize = 40;

#[component]
pub fn DomainEditor(StateProps { state }: &StateProps) -> Html {
    use_focus();
    html! {
        <div class="domain-editor editing">
            if state.shows(Part::Cases) { { section("Parties", html! { <Parties state={state.clone()} /> }) } }
            { section("What is predicted", prediction(state)) }
            if state.shows(Part::Rules) { { section("Kinds", html! { <Kinds state={state.clone()} /> }) } }
            if may_reword(state) {
                { section("Phrases", html! { <Phrases state={state.clone()} /> }) }
                { section("Spoken names", html! { <Names state={state.clone()} /> }) }
            }
        </div>
    }
}

fn section(title: &'static str, content: Html) -> Html {
    html! { <div class="domain-part" role="group" aria-label={title}><h3>{ title }</h3>{ content }</div> }
}

#[component]
fn Parties(StateProps { state }: &StateProps) -> Html {
    let open = use_state(|| None);
    let sought = use_state(String::new);
    let is_long = state.lab.parties.len() > PARTIES_PER_PAGE;
    let found = state
        .lab
        .find(List::Parties, if is_long { &sought } else { "" });
    let (page, pager) = use_pages(found.len(), PARTIES_PER_PAGE);
    use_focus();

    let seek = sought.setter();
    let seek = Callback::from(move |name| {
        seek.set(name);
        Ok(())
    });
    let setter = open.setter();
    let on_added = Callback::from(move |item| setter.set(Some(item)));
    html! {
        <>
            <p class="hint">{ words::introduction(List::Parties) }</p>
            if is_long { <Entry label="Find by name" class="beside" value={(*sought).clone()} commit={seek} /> }
            { party_list(state, &found[page], &open) }
            { pager }
            <div class="row"><AddButtons state={state.clone()} list={List::Parties} {on_added} /></div>
        </>
    }
}

fn prediction(state: &State) -> Html {
    let domain = &state.lab.domain;
    let roles = write_names(&domain.predict).to_lowercase();
    let default = domain.default.as_deref().unwrap_or_default().to_lowercase();
    let outcomes = domain
        .predict
        .last()
        .map_or(&[][..], |role| state.vocabulary().values_of(role));
    let commit = |change: fn(&mut Domain, &str)| {
        let state = state.clone();
        Callback::from(move |typed: String| {
            let mut domain = state.lab.domain.clone();
            change(&mut domain, &typed);
            attempt(&state, Edit::Domain(domain))
        })
    };
    html! {
        <fieldset disabled={!state.allows(Part::Cases)}>
            <div class="entries">
                <Entry label="Roles to predict" value={roles} commit={commit(|domain, typed| domain.predict = read_names(typed))} />
                <Entry label="Default outcome" value={default} words={offered(state, outcomes)}
                    commit={commit(|domain, typed| domain.default = read_name(typed).ok())} />
            </div>
            <p class="hint">
                { "Split the roles by commas, with the outcome last; the others are known beforehand. \
                   The default holds when nothing is predicted, and cases that end so are negative." }
            </p>
        </fieldset>
    }
}
