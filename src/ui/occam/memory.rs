//! The memory, as a hierarchy of patterns.

use yew::prelude::*;

use super::parts::keyed_by_place;
use super::pattern::{self, Contrast};
use super::state::{MomentProps, State};
use crate::occam::{GeneralNode, Schema};
use crate::ui::widgets::use_pages;
use crate::words::occam::english::capitalized;
use crate::words::occam::{count, memory as words};

const PER_PAGE: usize = 10;
/// With more patterns than this, each is folded at first.
const MAX_UNFOLDED: usize = 2;

#[component]
pub fn Memory(MomentProps { state, moment }: &MomentProps) -> Html {
    let total = moment.schemata().count();
    let (page, pager) = use_pages(total, PER_PAGE);

    // The pages run on through the patterns of all the nodes.
    let mut branches = Vec::new();
    let mut passed = 0;
    for node in moment.memory() {
        let numbered = (passed..).zip(&node.schemata);
        let on_page = numbered.filter(|(place, _)| page.contains(place));
        let patterns = on_page.map(|(_, schema)| folded(state, schema, total <= MAX_UNFOLDED));
        branches.push(branch(state, node, patterns.collect()));
        passed += node.schemata.len();
    }
    html! {
        <div class="stack memory">
            if total == 0 { <p class="hint">{ words::EMPTY }</p> }
            { keyed_by_place(branches) }
            { pager }
        </div>
    }
}

/// A node, with those of its patterns that are on this page.
fn branch(state: &State, node: &GeneralNode, patterns: Vec<Html>) -> Html {
    let name = capitalized(&state.english().word(&node.head));
    html! {
        if !patterns.is_empty() {
            <details open=true>
                <summary>{ format!("{name}: {}", count(node.schemata.len(), "pattern")) }</summary>
                <div class="branch">{ keyed_by_place(patterns) }</div>
            </details>
        }
    }
}

fn folded(state: &State, schema: &Schema, open: bool) -> Html {
    html! {
        <details {open}>
            <summary>{ words::title(schema) }</summary>
            { pattern::whole(state, schema, Contrast::None) }
        </details>
    }
}
