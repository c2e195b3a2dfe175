//! The panels that go beyond the paper. All but the one for data show a study of the variant.

mod data;
mod finder;
mod floor;
mod learner;
mod matching;
mod overlay;
mod sensitivity;
mod sweep;

use std::rc::Rc;

use yew::prelude::*;

use super::{CONCEALED, Model};
use crate::curves::Estimate;
use crate::networks::{FaultKind, Panel, Scored, Share, Study};
use crate::runner::{Job, Results};
use crate::scenario::{Action, Notice};
use crate::ui::chart::ResultsTable;
use crate::ui::guide::Glossed;
use crate::ui::run::{Progress, use_progress, use_run};
use crate::ui::store::{Store, use_store};
use crate::ui::widgets::{Shared, number_field, set, toggle};
use crate::words::numbers::{percent, plus_minus};
pub use data::DataPanel;
pub use overlay::{Mark, MarkKind, Overlay, Sweep};

/// The study that a panel runs. The learner's panel draws the floor on the chart too.
fn study_for(panel: Panel, variant: usize, options: Options) -> Study {
    match panel {
        Panel::Sensitivity => Study::Sensitivity {
            variant,
            kind: options.fault,
        },
        Panel::Sweep => Study::Sweep {
            variant,
            varied: sweep::varied(options),
            scored: options.scored,
        },
        Panel::Finder => Study::Finder {
            variant,
            examples: options.examples_to_probe,
        },
        _ => Study::Floor,
    }
}

/// What a finished study has to show.
#[derive(Clone, Default)]
struct Answer {
    html: Html,
    overlay: Overlay,
    /// The `Offer`s of its tables. Unlike `html`, they go as soon as the answer is out of date.
    offers: Html,
}

impl From<Html> for Answer {
    fn from(html: Html) -> Self {
        Self {
            html,
            ..Self::default()
        }
    }
}

/// What the user has chosen in a panel.
#[derive(Clone, Copy, PartialEq)]
struct Options {
    /// The fault that the sensitivity map tries at each node.
    fault: FaultKind,
    order: sensitivity::Order,
    /// The share that the sweep varies, if it doesn't add faults.
    swept_share: Option<Share>,
    /// How many faults it adds.
    most_faults: u32,
    /// Which examples the sweep scores.
    scored: Scored,
    /// How many examples the finder looks at.
    examples_to_probe: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            fault: FaultKind::Prune,
            order: sensitivity::Order::default(),
            swept_share: None,
            most_faults: 6,
            scored: Scored::LastBlock,
            examples_to_probe: 300,
        }
    }
}

/// What each panel is drawn from.
struct StudyView<'a> {
    kind: Panel,
    store: &'a Store,
    model: &'a Model,
    options: UseStateHandle<Options>,
    /// The scenario's own results, once they are finished and revealed.
    curves: Option<&'a Results>,
}

impl StudyView<'_> {
    /// A button that makes a change to the options, and is pressed while that change holds.
    fn option(&self, label: &str, change: impl Fn(&mut Options)) -> Html {
        let mut changed = *self.options;
        change(&mut changed);
        let is_pressed = *self.options == changed;
        toggle(is_pressed, label.into(), set(&self.options, changed))
    }

    /// A field for a number among the options. A number that the study refuses is not taken.
    fn count(&self, label: &'static str, field: fn(&mut Options) -> &mut u32) -> Html {
        let kind = self.kind;
        let options = self.options.clone();
        let lab = self.model.lab.clone();
        let variant = self.model.shown;
        let mut present = *options;
        let value = *field(&mut present);
        number_field(self.store, label, "", value.into(), move |number| {
            let mut changed = *options;
            *field(&mut changed) = number.try_into().unwrap_or(u32::MAX);
            let refusal = lab.study(study_for(kind, variant, changed)).err();
            if refusal.is_none() {
                options.set(changed);
            }
            Action::Notify(refusal.map(|error| Notice::Refusal(error.to_string())))
        })
    }

    fn controls(&self) -> Html {
        match self.kind {
            Panel::Learner => learner::controls(self),
            Panel::Sensitivity => sensitivity::controls(self),
            Panel::Sweep => sweep::controls(self),
            _ => Html::default(),
        }
    }

    /// Nothing until the study is finished and revealed.
    fn answer(&self, progress: &Progress) -> Option<Answer> {
        let results = progress.finished()?;
        Some(match self.kind {
            Panel::Floor => floor::answer(self, results),
            Panel::Sensitivity => sensitivity::answer(self, results),
            Panel::Sweep => {
                let axis = sweep::chart(progress, *self.options).axis;
                html! { <ResultsTable progress={progress.clone()} {axis} /> }.into()
            }
            Panel::Finder => finder::answer(self, results),
            _ => floor::line_only(self, results),
        })
    }
}

#[derive(PartialEq, Properties)]
pub struct StudyProps {
    pub panel: Panel,
    pub model: Shared<Model>,
    pub overlay: UseStateSetter<Rc<Overlay>>,
}

#[component]
pub fn StudyPanel(props: &StudyProps) -> Html {
    let store = use_store();
    let curves = use_progress();
    let options = use_state(Options::default);
    let kind = props.panel;
    let model = &props.model;
    let panel = StudyView {
        kind,
        store: &store,
        model,
        options: options.clone(),
        curves: curves.finished(),
    };

    let study = study_for(kind, model.shown, *options);
    let job = use_memo((model.clone(), study), |(model, study)| job(model, *study));
    // Each new study starts a round, so that a long one waits for a click.
    let round = job.as_ref().as_ref().map_or(0, |job| job.id as u32);
    let progress = use_run((*job).clone().ok(), round, true, Callback::noop());

    // The finder's answer takes a while, so it is made only when what it rests on has changed.
    let finished = [progress.finished().cloned(), curves.finished().cloned()];
    let fresh = use_memo((model.clone(), *options, finished), |_| match &*job {
        Ok(_) => panel.answer(&progress),
        Err(cause) => Some(hint(cause).into()),
    });
    let is_stale = fresh.is_none();
    let mut answer = use_last_answer((*fresh).clone());
    if kind == Panel::Sweep {
        answer.overlay.sweep = Some(sweep::chart(&progress, *options));
    }
    use_overlay(&props.overlay, answer.overlay);

    // The sweep's chart has a bar of its own, and the learner's panel doesn't wait for the floor.
    let has_bar = !matches!(kind, Panel::Learner | Panel::Sweep);
    html! {
        <>
            { panel.controls() }
            if has_bar { { progress.bar() } }
            <div class={classes!("answer", is_stale.then_some("stale"))} aria-busy={is_stale.to_string()} inert={is_stale}>
                { answer.html }
            </div>
            if kind == Panel::Finder { { finder::controls(&panel) } }
            if !is_stale { { answer.offers } }
        </>
    }
}

fn job(model: &Model, study: Study) -> Result<Job, String> {
    match study {
        Study::Sensitivity { .. } | Study::Finder { .. } if model.is_concealed() => {
            Err(CONCEALED.into())
        }
        _ => Job::study(&model.lab, study).map_err(|error| error.to_string()),
    }
}

/// The fresh answer or, while that is being worked out, the last one without its marks.
#[hook]
fn use_last_answer(fresh: Option<Answer>) -> Answer {
    let last = use_mut_ref(Answer::default);
    let mut last = last.borrow_mut();
    match fresh {
        Some(fresh) => *last = fresh,
        None => last.overlay.blank(),
    }
    last.clone()
}

/// Shows an overlay for as long as the panel is open.
#[hook]
fn use_overlay(shown: &UseStateSetter<Rc<Overlay>>, overlay: Overlay) {
    let setter = shown.clone();
    use_effect_with(overlay, move |overlay| setter.set(Rc::new(overlay.clone())));
    let setter = shown.clone();
    use_effect_with((), move |()| move || setter.set(Rc::default()));
}

fn hint(text: &str) -> Html {
    html! { <p class="hint"><Glossed text={text.to_owned()} /></p> }
}

fn finding(text: &str) -> Html {
    html! { <p role="status">{ text }</p> }
}

/// A table of text, whose rows start with their names. The `current` one stands out.
fn table(caption: &str, headings: Html, rows: &[Vec<String>], current: Option<usize>) -> Html {
    let row = |(at, cells): (usize, &Vec<String>)| {
        html! {
            <tr class={(current == Some(at)).then_some("current")}>
                <th scope="row">{ &cells[0] }</th>
                { for cells[1..].iter().map(|cell| html! { <td>{ cell }</td> }) }
            </tr>
        }
    };
    html! {
        <table class="numbers named">
            if !caption.is_empty() { <caption>{ caption }</caption> }
            <tr>{ headings }</tr>
            { for rows.iter().enumerate().map(row) }
        </table>
    }
}

fn headings(names: &[&str]) -> Html {
    names
        .iter()
        .map(|&name| html! { <th scope="col">{ name }</th> })
        .collect()
}

/// A share in per cent, with its 95% interval.
fn share(estimate: Estimate) -> String {
    let margin = estimate.margin().filter(|&margin| margin > 0.0);
    percent(estimate.mean) + &plus_minus(margin, 100.0)
}
