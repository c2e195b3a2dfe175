//! The fields of one step, with what the run really gives.

use std::rc::Rc;

use yew::prelude::*;

use super::{choices, rearranging};
use crate::runner::AnswerKey;
use crate::scenario::lesson::{self, Finding, Kind, SHOWN, Step};
use crate::scenario::{Action, Lab, Scenario};
use crate::ui::store::{Store, use_store};
use crate::ui::widgets::{Choice, Field, Icon, Shared, button, icon_button_if};
use crate::words::lesson as words;

const NETWORKS_KINDS: &[Kind] = &[
    Kind::Choice,
    Kind::Sketch,
    Kind::CostliestAblation,
    Kind::CostliestPruning,
    Kind::MisplacedNode,
    Kind::Reason,
];
const OCCAM_KINDS: &[Kind] = &[
    Kind::Choice,
    Kind::Sketch,
    Kind::BlamedCondition,
    Kind::Reason,
];

/// The step on show, and the ways to change it.
#[derive(Clone)]
pub struct Form {
    store: Store,
    pub step: Rc<Step>,
    /// The scenario that the step starts on.
    before: Rc<Scenario>,
}

impl Form {
    /// A callback that changes the step's own words.
    pub fn rewording<T: 'static>(&self, change: impl Fn(&mut Step, T) + 'static) -> Callback<T> {
        let step = self.step.clone();
        self.store.with(move |value| {
            let mut step = Step::clone(&step);
            change(&mut step, value);
            Action::Lesson(lesson::Action::Reword(Box::new(step)))
        })
    }

    /// A callback that changes what the step asks about, and brings any drafted words up to date.
    fn recasting(
        &self,
        change: impl Fn(&Step, &Scenario, usize) -> Step + 'static,
    ) -> Callback<usize> {
        let before = self.before.clone();
        self.rewording(move |step, chosen| {
            *step = words::redrafted(step, &change(step, &before, chosen), &before);
        })
    }

    fn kind(&self) -> Html {
        let kinds = match self.before.lab {
            Lab::Networks(_) => NETWORKS_KINDS,
            Lab::Occam(_) => OCCAM_KINDS,
        };
        let options: Vec<String> = kinds
            .iter()
            .map(|&it| words::kind_name(it).into())
            .collect();
        let chosen = kinds
            .iter()
            .position(|&kind| kind == self.step.kind)
            .unwrap_or(0);
        let onchange =
            self.recasting(|step, before, chosen| step.asking_for(kinds[chosen], before));
        html! { <Choice label="Students answer with" {options} {chosen} {onchange} /> }
    }

    fn curve(&self, which: usize) -> Html {
        let name = &self.step.compare[which];
        let mut names = self.step.curves(&self.before);
        let is_a_choice = self.step.kind == Kind::Choice;
        if is_a_choice && which == 0 && matches!(self.before.lab, Lab::Networks(_)) {
            names.push(SHOWN.into());
        }
        // A curve that has gone stays in the list, so that the list doesn't claim another.
        if !names.contains(name) {
            names.push(name.clone());
        }
        let options: Vec<String> = names
            .iter()
            .map(|it| words::curve_name(it, &self.before.lab).into())
            .collect();
        let chosen = names.iter().position(|it| it == name).unwrap_or(0);
        let onchange = self.recasting(move |step, before, chosen| {
            let mut compared = step.compare.clone();
            compared[which].clone_from(&names[chosen]);
            step.comparing(compared, before)
        });
        let label = if which == 0 { "About" } else { "Against" };
        html! { <Choice {label} {options} {chosen} {onchange} /> }
    }

    fn measure(&self) -> Html {
        let options = vec!["All mistakes".to_owned(), "Final error".to_owned()];
        let onchange = self.recasting(|step, _, chosen| Step {
            at_end: chosen == 1,
            ..step.clone()
        });
        html! { <Choice label="Judged by" {options} chosen={usize::from(self.step.at_end)} {onchange} /> }
    }

    fn heading(&self, place: usize) -> Html {
        let store = &self.store;
        let is_last = place + 1 == store.scenario.steps().len();
        let earlier = rearranging(store, lesson::Action::MoveTo(place.saturating_sub(1)));
        let later = rearranging(store, lesson::Action::MoveTo(place + 1));
        html! {
            <div class="row">
                <h3>{ format!("Step {}", place + 1) }</h3>
                <span class="spacer" />
                { icon_button_if(place > 0, Icon::Left, "Move this step earlier", earlier) }
                { icon_button_if(!is_last, Icon::Right, "Move this step later", later) }
                { button("quiet", "Delete this step", rearranging(store, lesson::Action::Delete)) }
            </div>
        }
    }

    fn result(&self, finding: Option<&Finding>, answers: &AnswerKey) -> Html {
        let text = match finding {
            _ if self.step.kind == Kind::Reason => "You will mark each reason by hand.".into(),
            _ if !self.step.is_scripted() => {
                "Each student’s own variant decides this, so only finishing it is marked.".into()
            }
            Some(finding) => words::result(finding, None, &self.before.lab),
            None if answers.is_complete() => return Html::default(),
            None => "Waiting for the run…".into(),
        };
        html! {
            <p class="run-gives" role="status">
                if self.step.is_judged() { <b>{ "The run gives: " }</b> }
                { text }
            </p>
        }
    }
}

#[derive(PartialEq, Properties)]
pub struct StepFormProps {
    pub place: usize,
    pub answers: Shared<AnswerKey>,
}

#[component]
pub fn StepForm(StepFormProps { place, answers }: &StepFormProps) -> Html {
    let store = use_store();
    let before = use_memo((answers.clone(), *place), |_| {
        store.scenario.after_steps(*place)
    });
    let Some(step) = store.scenario.steps().get(*place).cloned().map(Rc::new) else {
        return Html::default();
    };
    let form = Form {
        store,
        step: step.clone(),
        before,
    };
    let problem = answers.problems().into_iter().find(|it| it.place == *place);
    let finding = answers.finding(*place);
    let is_measured = !step.compare.is_empty() && step.kind != Kind::Sketch;
    html! {
        <>
            { form.heading(*place) }
            <p class="problem" role="alert">{ problem.map(|it| it.to_string()) }</p>
            <Field label="Question" rows=3 value={step.ask.clone()}
                onchange={form.rewording(|step, ask| step.ask = ask)} />
            <div class="fields">
                { form.kind() }
                if is_measured { { form.measure() } }
            </div>
            if !step.compare.is_empty() {
                <div class="fields">{ for (0..step.compare.len()).map(|which| form.curve(which)) }</div>
            }
            { form.result(finding, answers) }
            if step.kind == Kind::Choice { { choices::list(&form, finding.and_then(Finding::outcome)) } }
            if step.has_a_change() || !step.is_scripted() {
                <Field label="Instruction" rows=2 value={step.act.clone()}
                    onchange={form.rewording(|step, act| step.act = act)} />
            }
            <Field label="What to take from it" rows=2 value={step.moral.clone()}
                onchange={form.rewording(|step, moral| step.moral = moral)} />
        </>
    }
}
