//! The report of what the walk-through has changed in the theory.

use yew::prelude::*;

use super::editor::{self, Marking, RuleMark};
use super::focus::Focus;
use super::parts::{Titled, paged};
use super::state::{MomentProps, State};
use crate::occam::{Audit, Cue, Edit, Moment, Revision, Rule};
use crate::scenario::{Action, Part};
use crate::ui::widgets::{button, use_pages};
use crate::words::occam::revisions as words;

const AUDITS_PER_PAGE: usize = 20;
/// A report names this many of the cases that forced a change.
const MAX_NAMED: usize = 8;

pub fn has_changed(state: &State, moment: &Moment) -> bool {
    moment.rules() != state.lab.rules
}

/// What has changed, in a few words.
pub fn summary(state: &State, moment: &Moment) -> String {
    let written = &state.lab.rules;
    let rules = moment.rules().iter().enumerate();
    let changed = rules.filter(|&(place, rule)| written.get(place) != Some(rule));
    words::tally(changed.count())
}

/// A button that takes the revised theory as the written one, if they differ.
pub fn adopt_button(state: &State, moment: &Moment) -> Html {
    html! {
        if state.allows(Part::Rules) && has_changed(state, moment) {
            { button("action", "Use OCCAM’s rules", state.on(adopt)) }
        }
    }
}

/// The adopted rules need no mending, so the case on show is shown at its end.
fn adopt(state: &State, _: MouseEvent) {
    let Some(moment) = &state.moment else { return };
    let edit = Action::Occam(Edit::Adopt(moment.rules().to_vec()));
    let mut view = state.view().clone();
    if view.step.is_some() {
        view.cue = Cue::END;
    }
    match state
        .store
        .attempt(Action::EditAndShow(Box::new(edit), view.into()))
    {
        Ok(()) => state.store.remark(words::ADOPTED.to_owned()),
        Err(cause) => state.store.refuse(&cause),
    }
    state.focus(Focus::Side);
}

#[component]
pub fn Changes(MomentProps { state, moment }: &MomentProps) -> Html {
    let audits = moment.walk().audit();
    let (page, pager) = use_pages(audits.len(), AUDITS_PER_PAGE);
    let revisions = moment.walk().revisions();
    let mut cards: Vec<Html> = revisions.iter().map(|each| revised(state, each)).collect();
    for rule in &moment.rules()[state.lab.rules.len()..] {
        if revisions.iter().all(|each| each.after.name != rule.name) {
            cards.push(made(state, rule));
        }
    }
    html! {
        <div class="stack">
            if cards.is_empty() { <p class="hint">{ "OCCAM has changed no rule so far." }</p> }
            if !audits.is_empty() {
                <Titled title={words::audit_heading(&audits)}>
                    <ul class="audit">{ for audits[page].iter().filter_map(|each| audit(state, each)) }</ul>
                    { pager }
                </Titled>
            }
            { paged(cards) }
        </div>
    }
}

fn audit(state: &State, audit: &Audit) -> Option<Html> {
    let written = state
        .lab
        .rules
        .iter()
        .find(|rule| rule.name == audit.rule)?;
    let sentence = words::audit(audit, written, state.english());
    Some(html! { <li class={audit.is_found().then_some("right")}>{ sentence }</li> })
}

fn revised(state: &State, revision: &Revision) -> Html {
    let kind = Marking::Revised {
        before: revision.before.clone(),
        note: format!(
            "Mended because of {}.",
            words::forcing_cases(revision, MAX_NAMED)
        ),
    };
    card(state, &revision.after, kind)
}

fn made(state: &State, rule: &Rule) -> Html {
    card(state, rule, Marking::New)
}

fn card(state: &State, rule: &Rule, kind: Marking) -> Html {
    let mark = RuleMark {
        rule: rule.name.clone(),
        kind,
    };
    editor::rule_view(state, rule, Some(&mark))
}
