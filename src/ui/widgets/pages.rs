//! Long lists, a page at a time.

use std::ops::Range;

use yew::prelude::*;

use super::{Icon, icon_button_if};
use crate::words::numbers::grouped;

/// The items to show out of `count`, and the controls that turn the page, if there are several.
#[hook]
pub fn use_pages(count: usize, per_page: usize) -> (Range<usize>, Html) {
    use_pages_showing(count, per_page, None)
}

/// The same, turning to the page that has an item whenever another is `sought`.
#[hook]
pub fn use_pages_showing(
    count: usize,
    per_page: usize,
    sought: Option<usize>,
) -> (Range<usize>, Html) {
    let wanted = use_mut_ref(|| 0);
    let redraw = use_force_update();
    use_memo(sought, |sought| {
        sought.map(|item| wanted.replace(item / per_page))
    });
    let turn_to = |page: usize| {
        let wanted = wanted.clone();
        let redraw = redraw.clone();
        Callback::from(move |_| {
            wanted.replace(page);
            redraw.force_update();
        })
    };
    let last = count.saturating_sub(1) / per_page;
    let page = last.min(*wanted.borrow());
    let shown = page * per_page..count.min((page + 1) * per_page);
    let [first, end, count] =
        [shown.start + 1, shown.end, count].map(|number| grouped(number as u64));
    let pager = html! {
        if last > 0 {
            <div class="row pager">
                { icon_button_if(page > 0, Icon::Left, "Previous page", turn_to(page.saturating_sub(1))) }
                <span>{ format!("{first} to {end} of {count}") }</span>
                { icon_button_if(page < last, Icon::Right, "Next page", turn_to(page + 1)) }
            </div>
        }
    };
    (shown, pager)
}
