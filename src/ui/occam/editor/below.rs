//! Says how many rules lie below the part of their list that is in sight.

use gloo::events::EventListener;
use web_sys::Element;
use yew::prelude::*;

use crate::ui::occam::focus::bring_into_view;
use crate::ui::widgets::use_size;
use crate::words::occam::count;

/// A rule is in sight once this many pixels of it show, which is enough to read its name.
const NAME_HEIGHT: f64 = 30.0;

/// A button that scrolls the `list` on to the next rule, for as long as any is out of sight.
/// The list comes and goes, but the `room` around it stays.
#[hook]
pub fn use_rules_below(list: &NodeRef, room: &NodeRef) -> Html {
    let number = use_state_eq(|| 0);
    // A change of size redraws, and so counts again.
    use_size(room);
    let counted = list.clone();
    let setter = number.setter();
    use_effect(move || {
        let element = counted.cast::<Element>();
        let recount = move || setter.set(out_of_sight(&counted).len());
        recount();
        let listener = element.map(|it| EventListener::new(&it, "scroll", move |_| recount()));
        move || drop(listener)
    });
    let list = list.clone();
    let onclick = Callback::from(move |_| {
        if let Some(next) = out_of_sight(&list).first() {
            bring_into_view(next);
        }
    });
    // The keyboard scrolls the list itself.
    html! {
        if *number > 0 {
            <button type="button" class="action rules-below" tabindex="-1" {onclick}>
                { format!("{} below", count(*number, "more rule")) }
            </button>
        }
    }
}

fn out_of_sight(list: &NodeRef) -> Vec<Element> {
    let Some(list) = list.cast::<Element>() else {
        return Vec::new();
    };
    let edge = list.get_bounding_client_rect().bottom() - NAME_HEIGHT;
    let first = list.query_selector(".rule-card").ok().flatten();
    let cards = std::iter::successors(first, Element::next_element_sibling);
    cards
        .filter(|card| card.get_bounding_client_rect().top() > edge)
        .collect()
}
