//! The sensitivity map: what a fault at each node costs, on the diagram and in a table.

use std::cmp::Ordering;
use std::rc::Rc;

use yew::prelude::*;

use super::{Answer, Mark, MarkKind, Options, Overlay, StudyView, finding, share, table};
use crate::curves::Estimate;
use crate::networks::{FaultKind, NodeCost};
use crate::runner::Results;
use crate::runner::csv::{Cell, Table};
use crate::ui::export::Offer;
use crate::ui::networks::Model;
use crate::ui::widgets::{Shared, button, set, use_pages};
use crate::words::networks::Examples;
use crate::words::numbers::{amount, grouped};

const ROWS_PER_PAGE: usize = 50;

#[derive(Clone, Copy, Default, PartialEq)]
enum Column {
    Node,
    #[default]
    ExtraMistakes,
    FinalError,
}

/// How the sensitivity table is sorted. Unless reversed, names go up and numbers go down.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Order {
    column: Column,
    reversed: bool,
}

impl Order {
    fn is_ascending(self) -> bool {
        (self.column == Column::Node) != self.reversed
    }

    fn compare(self, a: &NodeCost, b: &NodeCost) -> Ordering {
        let ascending = match self.column {
            Column::Node => a.node.cmp(&b.node),
            Column::ExtraMistakes => a.extra_mistakes.mean.total_cmp(&b.extra_mistakes.mean),
            Column::FinalError => a.final_error.mean.total_cmp(&b.final_error.mean),
        };
        if self.is_ascending() {
            ascending
        } else {
            ascending.reverse()
        }
    }
}

pub(super) fn controls(panel: &StudyView) -> Html {
    html! {
        <div class="row">
            { panel.option("Prune each node", |options| options.fault = FaultKind::Prune) }
            { panel.option("Ablate each concept", |options| options.fault = FaultKind::Ablate) }
        </div>
    }
}

pub(super) fn answer(panel: &StudyView, results: &Results) -> Answer {
    let Options { fault, order, .. } = *panel.options;
    let mut rows = results.node_costs();
    if rows.is_empty() {
        return finding(&format!("This variant has no node to {fault}.")).into();
    }
    rows.sort_by(|a, b| order.compare(a, b));
    let rows = Rc::new(rows);
    let variant = panel.model.variant().name.clone();
    let caption = caption(results, &variant);
    let html = html! { <MapTable rows={Shared(rows.clone())} {caption} options={panel.options.clone()} /> };
    let overlay = heat_map(panel.model, fault, &rows);
    let results = results.clone();
    let table = Callback::from(move |()| exported(&results, &variant, fault, &rows));
    Answer {
        html,
        overlay,
        offers: html! { <Offer name="Sensitivity" file="sensitivity" {table} /> },
    }
}

fn caption(results: &Results, variant: &str) -> String {
    let mut sentences = vec![match results.plan().trials {
        1 => format!("Against “{variant}”, in one trial, so with no interval."),
        trials => format!(
            "Against “{variant}”, ± the 95% interval over {} paired trials.",
            grouped(trials.into())
        ),
    }];
    sentences.extend(results.job.notes.random_faults());
    sentences.join(" ")
}

/// Colours each node by its cost beside the greatest.
fn heat_map(model: &Model, fault: FaultKind, rows: &[NodeCost]) -> Overlay {
    let costs = rows.iter().map(|row| row.extra_mistakes.mean);
    let greatest = costs.fold(0.0, f64::max);
    let mark = |row: &NodeCost| {
        let extra = row.extra_mistakes;
        Some(Mark {
            node: model.target.id(&row.node).ok()?,
            kind: MarkKind::Cost(heat(extra, greatest)),
            note: signed(extra.mean),
            spoken: format!("{} extra mistakes without it", amount(extra.mean)),
        })
    };
    Overlay {
        marks: rows.iter().filter_map(mark).collect(),
        legend: format!(
            "Extra mistakes in {} if a node is {fault}d.",
            Examples::of(&model.lab).counted(model.lab.examples)
        ),
        ..Overlay::default()
    }
}

fn heat(extra: Estimate, greatest: f64) -> u8 {
    if extra.mean <= 0.0 || extra.could_be_chance() {
        return 0;
    }
    let hottest = f64::from(MarkKind::HOTTEST);
    (extra.mean / greatest * hottest)
        .round()
        .clamp(1.0, hottest) as u8
}

fn signed(mistakes: f64) -> String {
    let plus = if mistakes > 0.0 { "+" } else { "" };
    format!("{plus}{}", amount(mistakes))
}

#[derive(PartialEq, Properties)]
struct MapTableProps {
    rows: Shared<Vec<NodeCost>>,
    caption: AttrValue,
    options: UseStateHandle<Options>,
}

#[component]
fn MapTable(props: &MapTableProps) -> Html {
    let (page, pager) = use_pages(props.rows.len(), ROWS_PER_PAGE);
    let headings = html! {
        <>
            { heading(&props.options, Column::Node, "Node") }
            { heading(&props.options, Column::ExtraMistakes, "Extra mistakes") }
            { heading(&props.options, Column::FinalError, "Ends at") }
        </>
    };
    let rows: Vec<Vec<String>> = props.rows[page].iter().map(words).collect();
    html! { <>{ table(&props.caption, headings, &rows, None) }{ pager }</> }
}

/// A click sorts by the column, and a second click reverses the order.
fn heading(options: &UseStateHandle<Options>, column: Column, label: &str) -> Html {
    let present = options.order;
    let is_sorted = present.column == column;
    let order = Order {
        column,
        reversed: is_sorted && !present.reversed,
    };
    let direction = if present.is_ascending() {
        "ascending"
    } else {
        "descending"
    };
    html! {
        <th scope="col" aria-sort={is_sorted.then_some(direction)}>
            { button("quiet", label, set(options, Options { order, ..**options })) }
        </th>
    }
}

fn words(row: &NodeCost) -> Vec<String> {
    let mut extra = signed(row.extra_mistakes.mean);
    if let Some(margin) = row.extra_mistakes.margin() {
        extra += &format!(" ± {}", amount(margin));
    }
    vec![row.node.clone(), extra, share(row.final_error)]
}

fn exported(results: &Results, variant: &str, fault: FaultKind, rows: &[NodeCost]) -> Table {
    let columns = [
        "variant",
        "fault",
        "node",
        "extra_mistakes",
        "extra_mistakes_se",
        "ends_at",
        "ends_at_se",
    ];
    let cells = |row: &NodeCost| {
        let cells = vec![
            Cell::text(variant),
            Cell::text(&fault.to_string()),
            Cell::text(&row.node),
            row.extra_mistakes.mean.into(),
            row.extra_mistakes.se.into(),
            row.final_error.mean.into(),
            row.final_error.se.into(),
        ];
        (row.series, cells)
    };
    results.study_table(&columns, rows.iter().map(cells).collect())
}
