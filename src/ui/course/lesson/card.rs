//! The step of a lesson that is on show: predict, act, and hear what the run showed.

use std::rc::Rc;

use web_sys::HtmlElement;
use yew::prelude::*;

use super::answer::{self, Answer};
use super::draft_of;
use crate::runner::Job;
use crate::scenario::lesson::{self, Finding, Prediction, Step};
use crate::scenario::{Action, Lab, Scenario};
use crate::ui::guide::Glossed;
use crate::ui::holding::{use_held, use_holding};
use crate::ui::modal::{Modal, ModalProps};
use crate::ui::run::{Progress, Status, use_progress, use_run};
use crate::ui::store::{Store, use_store};
use crate::ui::widgets::{Shared, button, set};
use crate::words::lesson as words;
use crate::words::occam::english::{Clause, English};

const STRAYED: &str =
    "You have changed the lab in other ways too, so the lesson’s own run may differ.";

const COUNTS_STILL: &str = "You have finished this step before, and that still counts.";
const NOT_YET: &str = "The lab is not yet as this step needs it. “Do it for me” puts it right.";

/// How far the student has got with a step.
enum Stage<'a> {
    Predict,
    Act(&'a Prediction),
    /// The step is done, and the run that decides it isn't over.
    Running(&'a Prediction),
    /// The lecturer is holding the result back.
    Held(&'a Prediction),
    Result(&'a Prediction, &'a Finding),
}

impl Stage<'_> {
    fn name(&self, step: &Step, is_last_step: bool) -> &'static str {
        match self {
            Self::Predict if step.kind == lesson::Kind::Reason => "Explain",
            Self::Predict => "Predict",
            Self::Act(_) | Self::Running(_) => "Try it",
            Self::Result(..) if is_last_step => "The end",
            Self::Held(_) | Self::Result(..) => "Result",
        }
    }

    fn words(&self, step: &Step, scenario: &Scenario) -> Html {
        let recalled = |prediction| words::prediction(step, prediction);
        let (lead, rest) = match *self {
            Self::Predict => ("", step.ask.clone()),
            Self::Act(prediction) => (step.act.as_str(), recalled(prediction)),
            Self::Running(prediction) => ("Waiting for the run…", recalled(prediction)),
            Self::Held(prediction) => ("The result is held back.", recalled(prediction)),
            Self::Result(prediction, finding) => {
                let result = words::result(finding, Some(prediction), &scenario.lab);
                let lead = words::verdict(step, prediction, finding);
                (lead, format!("{result} {}", step.moral))
            }
        };
        let hint = match self {
            Self::Predict => answer::hint(step.kind),
            Self::Act(_) if scenario.steps_finished() > scenario.lesson_place() => COUNTS_STILL,
            Self::Act(_) if step.is_scripted() && is_changed_in_this_step(scenario) => NOT_YET,
            Self::Result(..) if step.is_judged() && scenario.strays_from_the_lesson() => STRAYED,
            _ => "",
        };
        html! {
            <>
                <b>{ lead }</b>{ " " }<Glossed text={rest} />
                if !hint.is_empty() { { " " }<span class="hint">{ hint }</span> }
            </>
        }
    }
}

fn is_changed_in_this_step(scenario: &Scenario) -> bool {
    scenario.lab != scenario.after_steps(scenario.lesson_place()).lab
}

/// The case that a step asks about, which can't be presented until the student has answered.
fn case_to_read(step: &Step, lab: &Lab) -> Option<Html> {
    let Lab::Occam(lab) = lab else { return None };
    let name = step.present.last()?;
    let case = lab.cases.iter().find(|case| case.name == *name)?;
    let facts = English::of(lab).case(&case.frame);
    let facts: Vec<String> = facts.iter().map(Clause::sentence).collect();
    Some(html! {
        <details>
            <summary>{ "Read the case" }</summary>
            if !case.about.is_empty() { <p>{ &case.about }</p> }
            <p class="hint">{ facts.join(" ") }</p>
        </details>
    })
}

/// The run that decides a step which has been answered: the lab's own, or else a study.
#[hook]
fn use_deciding_run(step: Option<&Step>) -> Progress {
    let store = use_store();
    let studied =
        step.filter(|step| step.kind.fault().is_some() && step.is_done_in(&store.scenario));
    let experiment = studied.and_then(|step| step.experiment(&store.scenario));
    let job = use_memo(experiment, |experiment| Job::for_step(experiment.as_ref()?));
    let study = use_run((*job).clone(), store.piece, false, Callback::noop());
    let curves = use_progress();
    if job.is_some() { study } else { curves }
}

/// What came of a step, once the student has done what it asks.
#[hook]
fn use_finding(step: Option<&Step>, run: &Progress) -> Rc<Option<Finding>> {
    let scenario = Shared(use_store().scenario.clone());
    use_memo(
        (scenario, run.finished().cloned()),
        |(scenario, results)| {
            let step = step?;
            match results {
                Some(study) if study.curves.is_empty() => {
                    Some(step.finding_of_costs(study.node_costs()))
                }
                Some(run) => step.finding(scenario, Some((run.plan(), &run.curves))),
                None => step.finding(scenario, None),
            }
        },
    )
}

#[component]
pub fn Card(ModalProps { modal }: &ModalProps) -> Html {
    let store = use_store();
    let card = use_node_ref();
    let scenario = &store.scenario;
    let place = scenario.lesson_place();
    let prediction = scenario.prediction();
    let answered = scenario.lesson_step().filter(|_| prediction.is_some());
    let run = use_deciding_run(answered);
    let finding = use_finding(answered, &run);
    let is_held = use_held((store.piece, place, finding.is_some()));
    let reveal = use_holding().reveal();
    let Some(step) = scenario.lesson_step() else {
        return Html::default();
    };

    let awaits_the_run = || !step.compare.is_empty() && step.is_done_in(scenario);
    let stage = match (prediction, &*finding) {
        (None, _) => Stage::Predict,
        (Some(prediction), None) => match run.status {
            Status::Held if awaits_the_run() => Stage::Held(prediction),
            Status::Running(_) if awaits_the_run() => Stage::Running(prediction),
            _ => Stage::Act(prediction),
        },
        // A run holds its own results back. Any other result is held here.
        (Some(prediction), Some(_)) if is_held && step.compare.is_empty() && step.is_judged() => {
            Stage::Held(prediction)
        }
        (Some(prediction), Some(finding)) => Stage::Result(prediction, finding),
    };
    let is_last_step = scenario.is_on_its_last_step();
    let control = |class, label, onclick| button(class, label, focusing(&card, onclick));
    let controls = match stage {
        Stage::Predict => {
            let onanswer = focusing(&card, on_answer(&store));
            html! { <Answer key={place} {onanswer} /> }
        }
        Stage::Act(_) if step.is_scripted() => {
            let perform = Action::Perform(Box::new(step.clone()));
            control("", "Do it for me", store.on(perform))
        }
        Stage::Held(_) => control("leading", "Reveal the result", reveal),
        Stage::Result(..) if !is_last_step => {
            let next = Action::Lesson(lesson::Action::Next);
            control("leading", "Next question", store.on(next))
        }
        Stage::Result(..) => button(
            "leading",
            "Hand in your work",
            set(modal, Some(Modal::HandIn)),
        ),
        Stage::Act(_) | Stage::Running(_) => Html::default(),
    };
    let is_answered_below = prediction.is_none() && !answer::hint(step.kind).is_empty();
    let class = classes!(
        "task",
        "lesson",
        is_answered_below.then_some("answered-below")
    );
    html! {
        <section ref={card} {class} aria-label="Lesson" tabindex="-1">
            <span class="lesson-stage">
                <b>{ stage.name(step, is_last_step) }</b>{ " " }
                <small>{ format!("{} of {}", place + 1, scenario.steps().len()) }</small>
            </span>
            <div class="lesson-words">
                <p role="status">{ stage.words(step, scenario) }</p>
                if prediction.is_none() { { case_to_read(step, &scenario.lab) } }
            </div>
            <div class="row">{ controls }</div>
        </section>
    }
}

fn on_answer(store: &Store) -> Callback<Prediction> {
    let draft = draft_of(store);
    store.with(move |prediction| {
        let predict = Action::Lesson(lesson::Action::Predict(prediction));
        Action::ApplyDraft(draft.clone(), Box::new(predict))
    })
}

/// Each button gives way to the next stage, so the keyboard's focus moves to the card.
fn focusing<T: 'static>(card: &NodeRef, callback: Callback<T>) -> Callback<T> {
    let card = card.clone();
    callback.reform(move |value| {
        if let Some(card) = card.cast::<HtmlElement>() {
            _ = card.focus();
        }
        value
    })
}
