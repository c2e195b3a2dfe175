//! The picture of each act, under the story of its case.

mod blame;
mod candidates;
mod explain;
mod marks;
mod mend;
mod near_miss;
mod remember;
mod story;

use gloo::utils::window;
use wasm_bindgen_futures::spawn_local;
use web_sys::Element;
use yew::prelude::*;

use super::foot::CaseProps;
use super::parts::Panel;
use super::state::State;
use crate::occam::{Act, Moment};
use crate::ui::pace::Pace;
use crate::words::occam::narration::Aside;
pub use marks::{line_to_the_rule, rule_marks};

#[component]
pub fn Stage(props: &CaseProps) -> Html {
    let CaseProps { state, moment, .. } = props;
    let top = use_node_ref();
    let shown = top.clone();
    use_effect_with((props.case, moment.act), move |_| {
        scroll_back_to(&shown);
        // A proof takes its shape once it has been measured.
        spawn_local(async move {
            Pace::default().breathe().await;
            bring_the_failure_into_sight(&shown);
        });
    });
    let case = &state.lab.cases[props.case];
    let picture = match moment.act {
        Act::Story => html! { <story::Story ..props.clone() /> },
        Act::Explain => html! { <explain::Explain ..props.clone() /> },
        Act::Blame | Act::Mend if moment.is_misproved() => {
            html! { <near_miss::NearMiss ..props.clone() /> }
        }
        Act::Blame => html! { <blame::Blame ..props.clone() /> },
        Act::Mend => html! { <mend::Mend ..props.clone() /> },
        Act::Remember => html! { <remember::Remember ..props.clone() /> },
    };
    html! {
        <div ref={top} class="stage">
            <Panel key={format!("{} {:?}", props.case, moment.act)} label="This act">
                <h2 class="story">{ if case.about.is_empty() { &case.name } else { &case.about } }</h2>
                <div class="picture">{ picture }</div>
            </Panel>
        </div>
    }
}

/// On a phone the page itself scrolls, and each act should start from its top.
fn scroll_back_to(stage: &NodeRef) -> Option<()> {
    let top = stage.cast::<Element>()?.get_bounding_client_rect().top();
    window().scroll_by_with_x_and_y(0.0, top.min(0.0));
    Some(())
}

/// Scrolls a long proof, and never the page, as far as its first failure.
fn bring_the_failure_into_sight(stage: &NodeRef) -> Option<()> {
    const MARGIN: f64 = 40.0;
    let panel = stage.cast::<Element>()?.first_element_child()?;
    let failure = panel.query_selector(".failure").ok()??;
    let bottom = |element: &Element| element.get_bounding_client_rect().bottom();
    let hidden = bottom(&failure) - bottom(&panel);
    if hidden > 0.0 {
        panel.scroll_by_with_x_and_y(0.0, hidden + MARGIN);
    }
    Some(())
}

pub fn aside_title(aside: Aside) -> &'static str {
    match aside {
        Aside::Predicting => "What OCCAM predicted from",
        Aside::Recalled => "What OCCAM recalled",
        Aside::DerivedExample => "The example that OCCAM derived",
    }
}

/// A step of the paper that the narration links to.
pub fn aside(state: &State, moment: &Moment, aside: Aside) -> Html {
    match aside {
        Aside::Predicting => story::predicting(state, moment),
        Aside::Recalled => blame::recalled(state, moment),
        Aside::DerivedExample => mend::derived_example(state, moment),
    }
}
