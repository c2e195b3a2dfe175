//! The panel in which an author writes a lesson, while the lab beside it goes on working.

mod choices;
mod form;
mod recorder;

use web_sys::HtmlElement;
use yew::prelude::*;

use super::use_answer_key;
use crate::scenario::examples::{EXAMPLES, Example};
use crate::scenario::lesson::{self, Page, StepProblem};
use crate::scenario::{Action, Origin, Scenario};
use crate::ui::course::Description;
use crate::ui::store::{Store, use_store};
use crate::ui::widgets::{Choice, Shared, button};
use crate::words::lesson::with_new_drafts;
use form::StepForm;
use recorder::Recorder;

fn on<Event: 'static>(store: &Store, action: lesson::Action) -> Callback<Event> {
    store.on(Action::Lesson(action))
}

/// A callback for an edit after which other steps may need other words.
fn rearranging<Event: 'static>(store: &Store, edit: lesson::Action) -> Callback<Event> {
    let lesson = store.scenario.clone();
    store.with(move |_| Action::Lesson(with_new_drafts(edit.clone(), &lesson)))
}

#[component]
pub fn Editor() -> Html {
    let store = use_store();
    let key = Shared(use_answer_key());
    let scenario = &store.scenario;
    let problems = key.problems();
    let panel = use_focus_when_lost(scenario.work.writing, scenario.steps().len());
    let page = match (scenario.work.writing, scenario.place_being_written()) {
        (Some(Page::Start), _) => starting_point(),
        (_, Some(place)) => html! { <StepForm key={place} {place} answers={key.clone()} /> },
        (_, None) => new_step(scenario),
    };
    let elsewhere = |it: &&StepProblem| Some(it.place) != scenario.place_being_written();
    html! {
        <section ref={panel} class="card lesson-editor" aria-label="Lesson editor" tabindex="-1">
            <div class="row">
                <h2>{ "Lesson" }</h2>
                <span class="spacer" />
                { button("", "Preview as a student", store.on(Action::Preview)) }
                { button("quiet", "Done", on(&store, lesson::Action::Close)) }
            </div>
            { pages(&store, &problems) }
            <div class="lesson-page">
                { page }
                for problem in problems.iter().filter(elsewhere) { <p class="problem">{ problem.to_string() }</p> }
            </div>
            if scenario.work.writing != Some(Page::Start) { <Recorder /> }
        </section>
    }
}

/// The button that opens the editor, records a step or deletes one goes away with its click.
#[hook]
fn use_focus_when_lost(page: Option<Page>, steps: usize) -> NodeRef {
    let node = use_node_ref();
    let panel = node.clone();
    use_effect_with((page, steps), move |_| {
        let focused = gloo::utils::document().active_element();
        if focused.is_none_or(|element| element.tag_name() == "BODY")
            && let Some(panel) = panel.cast::<HtmlElement>()
        {
            _ = panel.focus();
            // On a phone the editor is above the lab, where the author has just been working.
            if panel.get_bounding_client_rect().top() < 0.0 {
                panel.scroll_into_view();
            }
        }
    });
    node
}

fn pages(store: &Store, problems: &[StepProblem]) -> Html {
    let count = store.scenario.steps().len();
    let tab = |page: Page, text: String, label: String, is_flawed: bool| {
        let is_open = store.scenario.work.writing == Some(page);
        let onclick = (!is_open).then(|| on(store, lesson::Action::TurnTo(page)));
        html! {
            <button type="button" class={is_flawed.then_some("flawed")} aria-label={label}
                aria-pressed={is_open.to_string()} {onclick}>{ text }</button>
        }
    };
    let step = |place: usize| {
        let is_flawed = problems.iter().any(|it| it.place == place);
        let note = if is_flawed {
            ", which has a problem"
        } else {
            ""
        };
        let number = place + 1;
        tab(
            Page::Step(place),
            number.to_string(),
            format!("Step {number}{note}"),
            is_flawed,
        )
    };
    html! {
        <div class="chips" role="group" aria-label="Steps">
            { tab(Page::Start, "Start".into(), "Start".into(), false) }
            { for (0..count).map(step) }
            { tab(Page::Step(count), "+ New step".into(), "New step".into(), false) }
        </div>
    }
}

fn starting_point() -> Html {
    html! {
        <>
            <h3>{ "Where students start" }</h3>
            <p class="hint">
                { "Students start from the lab as it is now. Whatever you change while this page is \
                   open changes their starting point, and is no step." }
            </p>
            <Description />
        </>
    }
}

fn new_step(scenario: &Scenario) -> Html {
    html! {
        <>
            <h3>{ format!("Step {}", scenario.steps().len() + 1) }</h3>
            <p class="hint">
                { "In each step a student predicts, makes a change, and is told what the run showed. \
                   Make that change in the lab now, just as they will, and then record it." }
            </p>
            if scenario.steps().is_empty() { <Description /><Copies /> }
        </>
    }
}

/// Offers the lessons that come with this lab, to start from.
#[component]
fn Copies() -> Html {
    let store = use_store();
    let lessons = use_memo(store.scenario.lab.name(), |lab| {
        let is_a_lesson = |it: &Scenario| it.lab.name() == *lab && !it.steps().is_empty();
        Vec::from_iter(EXAMPLES.iter().map(Example::scenario).filter(is_a_lesson))
    });
    let mut options = vec!["Choose a lesson…".to_owned()];
    options.extend(lessons.iter().map(|lesson| lesson.title.clone()));
    let onchange = Callback::from(move |chosen: usize| {
        if let Some(place) = chosen.checked_sub(1) {
            let workbench = &store.workbench;
            workbench.act(Action::Open(Origin::User, lessons[place].clone().into()));
            workbench.act(Action::Lesson(lesson::Action::Write));
        }
    });
    html! { <Choice label="Or start from a copy of" {options} chosen=0 {onchange} /> }
}
