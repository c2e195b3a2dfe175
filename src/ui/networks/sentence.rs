//! The sentence over the chart: what the variant on show cost, and why.

use yew::prelude::*;

use super::variants::ModelProps;
use crate::ui::guide::Glossed;
use crate::ui::run::use_progress;
use crate::ui::store::use_store;
use crate::words::networks::{Account, Span, Stress, account};

#[component]
pub fn Sentence(ModelProps { model }: &ModelProps) -> Html {
    let store = use_store();
    let progress = use_progress();
    let fresh = use_memo(
        (
            model.clone(),
            store.scenario.task.clone(),
            progress.finished().cloned(),
        ),
        |(_, _, results)| account(&store.scenario, results.as_ref()?),
    );
    // The last sentence stays, dimmed, while the next is worked out.
    let last = use_mut_ref(Account::default);
    if fresh.is_some() || progress.latest.is_none() {
        last.replace(Option::clone(&fresh).unwrap_or_default());
    }
    let Account { claim, small_print } = &*last.borrow();
    html! {
        <div class={classes!("verdict", fresh.is_none().then_some("stale"))} role="status">
            <p class="claim">{ for claim.spans.iter().map(span) }</p>
            { " " }
            <p class="small-print"><Glossed text={small_print.clone()} /></p>
        </div>
    }
}

fn span(Span { words, stress }: &Span) -> Html {
    match stress {
        Stress::None => html! { { words } },
        Stress::Key => html! { <b>{ words }</b> },
        Stress::Cost => html! { <b class="cost">{ words }</b> },
        Stress::Gain => html! { <b class="gain">{ words }</b> },
    }
}
