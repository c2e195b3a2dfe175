//! Small parts that several of the lab's views share.

use yew::prelude::*;

use super::state::State;
use crate::ui::widgets::{Choice, use_pages};
use crate::words::occam::and_more;
use crate::words::occam::english::Clause;

/// A list whose items are known by their places. It can grow at its end while a field or button
/// before that keeps the focus, which a list without keys would hand to a neighbour.
pub fn keyed_by_place(items: impl IntoIterator<Item = Html>) -> Html {
    let keyed = |(key, item): (usize, Html)| html! { <key={key}>{ item }</> };
    items.into_iter().enumerate().map(keyed).collect()
}

/// A clause with the values that it turns on in bold.
pub fn emphasized(clause: &Clause) -> Html {
    html! {
        for piece in &clause.pieces {
            if piece.is_value { <b>{ &piece.text }</b> } else { { &piece.text } }
        }
    }
}

/// A list with a sentence for each clause.
pub fn sentences(clauses: &[Clause]) -> Html {
    const MOST: usize = 200;
    html! {
        <ul class="sentences">
            for clause in clauses.iter().take(MOST) { <li>{ clause.sentence() }</li> }
            if clauses.len() > MOST { <li class="hint">{ and_more(clauses.len() - MOST) }</li> }
        </ul>
    }
}

/// A block of the paper's notation, if the user has asked for that.
pub fn notation(state: &State, text: &str) -> Html {
    html! { if *state.shows_notation { <pre class="notation">{ text }</pre> } }
}

/// The same for a line under a sentence.
pub fn inline_notation(state: &State, text: &str) -> Html {
    html! { if *state.shows_notation { <code class="notation">{ text }</code> } }
}

#[derive(PartialEq, Properties)]
pub struct TitledProps {
    pub title: AttrValue,
    #[prop_or_default]
    pub class: &'static str,
    pub children: Html,
}

/// Something under a small heading.
#[component]
pub fn Titled(props: &TitledProps) -> Html {
    html! {
        <div class={classes!("titled", props.class)}><h2>{ &props.title }</h2>{ props.children.clone() }</div>
    }
}

#[derive(PartialEq, Properties)]
pub struct PanelProps {
    pub label: &'static str,
    pub children: Html,
}

/// The part of a card that scrolls. With a new key it starts again from its top.
#[component]
pub fn Panel(PanelProps { label, children }: &PanelProps) -> Html {
    html! {
        <div class="panel" tabindex="0" role="group" aria-label={*label}>{ children.clone() }</div>
    }
}

#[derive(PartialEq, Properties)]
struct PagedProps {
    items: Vec<Html>,
}

/// A list of any length, a page at a time.
pub fn paged(items: Vec<Html>) -> Html {
    html! { <Paged {items} /> }
}

#[component]
fn Paged(PagedProps { items }: &PagedProps) -> Html {
    const PER_PAGE: usize = 10;
    let (shown, pager) = use_pages(items.len(), PER_PAGE);
    html! {
        if !items.is_empty() {
            <div class="stack">
                <div class="stack">{ keyed_by_place(items[shown].iter().cloned()) }</div>
                { pager }
            </div>
        }
    }
}

#[derive(Clone, Copy)]
pub enum Label {
    Shown(&'static str),
    /// For screen readers only.
    Hidden(&'static str),
}

/// A drop-down list of values, each under the name that `name` gives it.
pub fn choice<T: Copy + PartialEq + 'static, Text: Into<String>>(
    label: Label,
    values: &[T],
    name: impl Fn(T) -> Text,
    chosen: T,
    onchange: Callback<T>,
) -> Html {
    let (Label::Shown(text) | Label::Hidden(text)) = label;
    let bare = matches!(label, Label::Hidden(_));
    let options: Vec<String> = values.iter().map(|&value| name(value).into()).collect();
    let chosen = values.iter().position(|&value| value == chosen);
    let values = values.to_vec();
    let onchange = onchange.reform(move |place: usize| values[place]);
    html! { <Choice label={text} {bare} {options} chosen={chosen.unwrap_or(0)} {onchange} /> }
}
