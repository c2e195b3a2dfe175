//! A node's table: a column for each value of its last input, and a row for each combination of
//! the others.

use std::ops::Range;

use yew::prelude::*;

use crate::networks::{Id, Target};

/// The name of a cell gives the values of this many inputs at most.
const NAMED_INPUTS: usize = 6;

pub fn row_count(target: &Target, inputs: &[Id]) -> usize {
    target.cells(&inputs[..inputs.len().saturating_sub(1)]) as usize
}

/// Some rows of the table. `cell` makes each `<td>` from the cell's number and its inputs' values.
pub fn grid(
    target: &Target,
    inputs: &[Id],
    rows: Range<usize>,
    cell: &dyn Fn(usize, &[u8]) -> Html,
) -> Html {
    let Some((&last, others)) = inputs.split_last() else {
        return html! { <table class="grid"><tr>{ cell(0, &[]) }</tr></table> };
    };
    let across = &target[last].values;
    let row = |(number, labels): (usize, Vec<u8>)| {
        let label = |(&input, &value): (&Id, &u8)| {
            html! { <th scope="row">{ target[input].values.name(value) }</th> }
        };
        let entry = |value: u8| {
            let input = [&labels[..], &[value]].concat();
            cell(number * across.count() + usize::from(value), &input)
        };
        html! {
            <tr>
                { for others.iter().zip(&labels).map(label) }
                { for across.all().map(entry) }
            </tr>
        }
    };
    let input_heading =
        |&input: &Id| html! { <th scope="col" rowspan="2">{ &target[input].name }</th> };
    let value_heading = |value: u8| html! { <th scope="col">{ across.name(value) }</th> };
    let shown = target
        .combinations(others)
        .enumerate()
        .take(rows.end)
        .skip(rows.start);
    html! {
        <table class="grid">
            <thead>
                <tr>
                    { for others.iter().map(input_heading) }
                    <th scope="colgroup" colspan={across.count().to_string()}>{ &target[last].name }</th>
                </tr>
                <tr class="values">{ for across.all().map(value_heading) }</tr>
            </thead>
            <tbody>{ for shown.map(row) }</tbody>
        </table>
    }
}

/// A cell in words, as in "Income low, Debts none".
pub fn cell_name(target: &Target, inputs: &[Id], values: &[u8]) -> String {
    let part = |(&input, &value): (&Id, &u8)| {
        format!(
            "{} {}",
            target[input].name,
            target[input].values.name(value)
        )
    };
    let parts = inputs.iter().zip(values).map(part);
    let mut named: Vec<String> = parts.take(NAMED_INPUTS).collect();
    if inputs.len() > NAMED_INPUTS {
        named.push("…".into());
    }
    named.join(", ")
}
