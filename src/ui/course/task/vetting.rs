//! Keeps a task that students couldn't do from going out, and tells its author why.

use std::rc::Rc;

use yew::prelude::*;

use crate::runner::marking::obstacles;
use crate::runner::pool::Pool;
use crate::scenario::{Obstacle, Scenario};
use crate::ui::course::marking::{OnPage, Running};
use crate::ui::modal::{Modal, OpenedModal};
use crate::ui::store::use_store;
use crate::ui::widgets::{Shared, button, set};

struct Vetted {
    scenario: Shared<Scenario>,
    obstacles: Rc<[Obstacle]>,
}

/// What keeps students from doing the task on show. It is None while the task is being tried out.
#[hook]
pub fn use_obstacles() -> Option<Rc<[Obstacle]>> {
    let pool: Pool = use_context().expect("the app provides a pool");
    let scenario = Shared(use_store().scenario.clone());
    let latest = use_state(|| None::<Vetted>);
    let plain = use_memo(scenario.clone(), |scenario| scenario.obstacles());
    let is_settled = !plain.is_empty() || !needs_a_run(&scenario);

    let report = latest.setter();
    use_effect_with(scenario.clone(), move |scenario| {
        let scenario = scenario.clone();
        let vetting = (!is_settled).then(|| {
            Running::start(async move {
                let obstacles = obstacles(&scenario, &mut OnPage::new(pool)).await.into();
                report.set(Some(Vetted {
                    scenario,
                    obstacles,
                }));
            })
        });
        move || drop(vetting)
    });
    if is_settled {
        return Some(plain[..].into());
    }
    let current = latest.as_ref().filter(|it| it.scenario == scenario)?;
    Some(current.obstacles.clone())
}

fn needs_a_run(scenario: &Scenario) -> bool {
    let task = scenario.task.as_ref().filter(|task| task.is_authors_copy);
    task.is_some_and(|task| task.needs_trying_out())
}

pub fn listed(obstacles: &[Obstacle]) -> Html {
    let item = |obstacle: &Obstacle| html! { <li>{ obstacle.to_string() }</li> };
    html! {
        if !obstacles.is_empty() {
            <div class="obstacles">
                <b>{ "Students couldn’t do this task, so it can’t be shared yet." }</b>
                <ul>{ for obstacles.iter().map(item) }</ul>
            </div>
        }
    }
}

#[derive(PartialEq, Properties)]
pub struct IfDoableProps {
    pub modal: OpenedModal,
    pub children: Html,
}

/// Shows the ways of sharing only once it is sure that students could do the task.
#[component]
pub fn IfDoable(IfDoableProps { modal, children }: &IfDoableProps) -> Html {
    let obstacles = use_obstacles();
    match obstacles.as_deref() {
        Some([]) => children.clone(),
        Some(obstacles) => html! {
            <>
                <div role="alert">{ listed(obstacles) }</div>
                <div class="row">{ button("primary", "Edit the task", set(modal, Some(Modal::Task))) }</div>
            </>
        },
        None => {
            html! { <p role="status">{ "Faultline is trying the task out, to be sure that it can be done…" }</p> }
        }
    }
}

/// Above an author's lab, whatever can be told against their task without running it.
#[component]
pub fn NotYetDoable() -> Html {
    let scenario = use_store().scenario.clone();
    // The memo holds on to the lab, so that no other lab can take its identity.
    let memo = use_memo((scenario.lab.identity(), scenario.task.clone()), |_| {
        (scenario.obstacles(), scenario.lab.clone())
    });
    listed(&memo.0)
}
