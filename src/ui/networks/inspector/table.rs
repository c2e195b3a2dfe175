//! A concept's true table. Pressing a cell gives it the next value, and the arrow keys move about.

use std::ops::Range;

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::NodeProps;
use crate::networks::TargetEdit;
use crate::ui::networks::edit_target;
use crate::ui::networks::grid::{cell_name, grid, row_count};
use crate::ui::store::{Store, use_store};
use crate::ui::widgets::{set, use_pages};

const CELLS_PER_PAGE: usize = 256;
const ROWS_PER_PAGE: usize = 32;

#[derive(PartialEq, Properties)]
pub struct TableProps {
    pub node: NodeProps,
    /// A preview may have cells without a value.
    pub cells: Vec<Option<u8>>,
    pub is_editable: bool,
}

#[component]
pub fn TrueTable(props: &TableProps) -> Html {
    let store = use_store();
    let target = &props.node.model.target;
    let children = &target[props.node.id].children;
    let row_count = row_count(target, children);
    let columns = props.cells.len() / row_count;
    let (rows, pager) = use_pages(row_count, ROWS_PER_PAGE.min(CELLS_PER_PAGE / columns));
    let shown = rows.start * columns..rows.end * columns;
    // The Tab key stops at one cell only.
    let last_focused = use_state_eq(|| 0);
    let cursor = (*last_focused).clamp(shown.start, shown.end - 1);
    let frame = use_node_ref();

    let cell = |cell: usize, input: &[u8]| {
        let Some(value) = props.cells[cell] else {
            return html! { <td class="gap">{ "?" }</td> };
        };
        let values = &target[props.node.id].values;
        let name = values.name(value);
        let shade = f64::from(value) / (values.count() - 1).max(1) as f64;
        html! {
            <td style={format!("--shade: {shade:.2}")}>
                if props.is_editable {
                    <button type="button" tabindex={if cell == cursor { "0" } else { "-1" }}
                        aria-label={format!("{}: {name}", cell_name(target, children, input))}
                        onfocus={set(&last_focused, cell)} onclick={cycle(&store, &props.node, cell, value)}>
                        { name }
                    </button>
                } else {
                    { name }
                }
            </td>
        }
    };
    let onkeydown = props
        .is_editable
        .then(|| arrow_keys(&frame, cursor, columns, shown.clone()));
    html! {
        <>
            <div class="true-table" ref={frame} role="group" aria-label={format!("Table of {}", props.node.name())}
                tabindex={(!props.is_editable).then_some("0")} {onkeydown}>
                { grid(target, children, rows, &cell) }
            </div>
            { pager }
        </>
    }
}

/// Gives a cell the next of its concept's values, or with Shift the one before.
fn cycle(store: &Store, node: &NodeProps, cell: usize, value: u8) -> Callback<MouseEvent> {
    let name = node.name();
    let count = node.model.target[node.id].values.count() as u8;
    store.with(move |event: MouseEvent| {
        let step = if event.shift_key() { count - 1 } else { 1 };
        edit_target(TargetEdit::SetCell {
            node: name.clone(),
            cell,
            value: (value + step) % count,
        })
    })
}

fn arrow_keys(
    frame: &NodeRef,
    cursor: usize,
    columns: usize,
    shown: Range<usize>,
) -> Callback<KeyboardEvent> {
    let frame = frame.clone();
    Callback::from(move |event: KeyboardEvent| {
        let wanted = match event.key().as_str() {
            "ArrowLeft" => cursor.checked_sub(1),
            "ArrowRight" => Some(cursor + 1),
            "ArrowUp" => cursor.checked_sub(columns),
            "ArrowDown" => Some(cursor + columns),
            _ => return,
        };
        event.prevent_default();
        if let Some(cell) = wanted.filter(|cell| shown.contains(cell)) {
            focus_button(&frame, cell - shown.start);
        }
    })
}

fn focus_button(frame: &NodeRef, place: usize) -> Option<()> {
    let buttons = frame.cast::<Element>()?.query_selector_all("button").ok()?;
    let button: HtmlElement = buttons.get(place as u32)?.unchecked_into();
    button.focus().ok()
}
