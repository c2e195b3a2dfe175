//! The table of marks, with a way to find a student in it.

use std::rc::Rc;

use gloo::timers::callback::Timeout;
use gloo::utils::document;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, HtmlInputElement};
use yew::prelude::*;

use super::line::{Column, Line};
use super::marker::Marker;
use super::pile::Row;
use super::written::{points_field, writing};
use crate::runner::marking::Mark;
use crate::scenario::{Action, Criterion, Notice};
use crate::ui::store::use_store;
use crate::ui::widgets::{Shared, button, checkbox};

/// A table with more lines than this can be searched.
const FEW_LINES: usize = 10;

#[derive(PartialEq, Properties)]
pub struct MarksTableProps {
    pub marker: Shared<Marker>,
    pub columns: Rc<[Column]>,
    pub lines: Rc<[Line]>,
    pub reviewed: Option<usize>,
    pub onreview: Callback<Rc<Row>>,
}

#[component]
pub fn MarksTable(props: &MarksTableProps) -> Html {
    let MarksTableProps { columns, lines, .. } = props;
    let store = use_store();
    let notify = use_callback(store.piece, move |notice, _| {
        store.act(Action::Notify(notice))
    });
    use_focus_on(props.reviewed);
    let sought = use_state(String::new);
    // Those that needed attention when the box was ticked. They stay, so none moves under the pointer.
    let picked = use_state(|| None::<Vec<String>>);

    let needy: Vec<String> = lines
        .iter()
        .filter(|line| line.needs_attention())
        .map(|it| it.row.id.clone())
        .collect();
    let has_filter = !needy.is_empty() || picked.is_some();
    let pick = picked.setter();
    let pick = Callback::from(move |is_wanted: bool| pick.set(is_wanted.then(|| needy.clone())));
    let seek = sought.setter();
    let oninput = Callback::from(move |event: InputEvent| {
        seek.set(event.target_unchecked_into::<HtmlInputElement>().value());
    });

    let wanted = sought.trim().to_lowercase();
    let is_shown = |line: &&Line| {
        let is_found = || {
            format!("{} {}", line.name(), line.known_as())
                .to_lowercase()
                .contains(&wanted)
        };
        picked.as_ref().is_none_or(|ids| ids.contains(&line.row.id))
            && (wanted.is_empty() || is_found())
    };
    let row = |line: &Line| {
        html! {
            <TableRow key={line.row.id.as_str()} line={line.clone()} columns={columns.clone()}
                marker={props.marker.clone()} onreview={props.onreview.clone()} notify={notify.clone()} />
        }
    };
    html! {
        <>
            if lines.len() > FEW_LINES || !sought.is_empty() || picked.is_some() {
                <div class="row marks-filter">
                    <input type="search" aria-label="Find a student" placeholder="Find a student" {oninput} />
                    if has_filter { { checkbox("Only those that need me", picked.is_some(), pick) } }
                </div>
            }
            <table class="numbers marks">
                <thead>
                    <tr>
                        <th scope="col" class="who">{ "Name" }</th>
                        <th scope="col" class="from">{ "From" }</th>
                        for column in columns.iter() { <th scope="col">{ column.heading() }</th> }
                        if has_writing(columns) { <th scope="col" class="writing">{ "What they wrote" }</th> }
                        <th scope="col" class="notes">{ "Notes" }</th>
                    </tr>
                </thead>
                <tbody>{ for lines.iter().filter(is_shown).map(row) }</tbody>
            </table>
        </>
    }
}

/// Starts at the name in the line at this place, so that a marker goes on from where they were.
#[hook]
fn use_focus_on(place: Option<usize>) {
    use_effect_with((), move |()| {
        let focus = move || {
            let name = format!(".marks [data-row='{}'] button", place? + 1);
            let name: HtmlElement = document().query_selector(&name).ok()??.unchecked_into();
            name.focus().ok()
        };
        // The dialog takes the focus as it opens.
        let timeout = Timeout::new(0, move || _ = focus());
        move || drop(timeout)
    });
}

fn has_writing(columns: &[Column]) -> bool {
    let mut columns = columns.iter();
    columns.any(|column| matches!(column, Column::Points(_, Criterion::Written)))
}

#[derive(PartialEq, Properties)]
struct TableRowProps {
    line: Line,
    columns: Rc<[Column]>,
    marker: Shared<Marker>,
    onreview: Callback<Rc<Row>>,
    notify: Callback<Option<Notice>>,
}

/// A component of its own, so that a new mark draws only its own row.
#[component]
fn TableRow(props: &TableRowProps) -> Html {
    let TableRowProps { line, columns, .. } = props;
    let row = line.row.clone();
    let review = props.onreview.reform(move |_| row.clone());
    let known_as = line.known_as();
    html! {
        <tr>
            <th scope="row" class="who" data-row={(line.place + 1).to_string()}>
                if line.mark().is_some() { { button("link", &line.name(), review) } } else { { line.name() } }
            </th>
            <td class="from" title={line.source()}>{ if known_as.is_empty() { line.source() } else { known_as } }</td>
            { for columns.iter().map(|&column| cell(props, column)) }
            if has_writing(columns) { <td class="writing"><div class="written">{ writing(line) }</div></td> }
            <td class="notes">{ line.notes() }{ other_version(props) }{ removal(props) }</td>
        </tr>
    }
}

fn cell(props: &TableRowProps, column: Column) -> Html {
    let line = &props.line;
    let figure = line.figure(column);
    let content = match column {
        _ if line.mark().is_none() => return html! { <td /> },
        Column::Points(_, Criterion::Written) => {
            points_field(line, &props.marker.0, &props.notify).unwrap_or_default()
        }
        Column::Grade(_) if line.awaits_the_marker() => {
            html! { <>{ figure }<span class="awaited">{ " so far" }</span></> }
        }
        Column::FirstScore(_) if figure.is_empty() => "none held back".into(),
        _ => figure.into(),
    };
    let class = matches!(column, Column::Grade(_)).then_some("grade");
    html! { <td {class} data-heading={format!("{}:", column.heading())}>{ content }</td> }
}

/// Where a student has handed in more than once, a button that counts the one before instead.
fn other_version(props: &TableRowProps) -> Option<Html> {
    let row = props.line.row.clone();
    let candidates = row.submission.candidates();
    if candidates.len() < 2 {
        return None;
    }
    let counted = row.submission.counted();
    let before = candidates.iter().rposition(|&place| place < counted);
    let other = before.unwrap_or(candidates.len() - 1);
    let place = candidates[other];
    let marker = props.marker.0.clone();
    let count = Callback::from(move |_| {
        marker.change(|pile| pile.change(&|it| it.id == row.id, &|it| it.submission.choose(place)));
    });
    Some(html! { <>{ " " }{ button("link", &format!("Count hand-in {}", other + 1), count) }</> })
}

/// A row that earns nothing may be a file that was given by mistake.
fn removal(props: &TableRowProps) -> Option<Html> {
    let row = props.line.row.clone();
    let grade = props.line.mark().and_then(Mark::grade);
    let has_writing = !props.line.writing().is_empty() || row.written.iter().any(Option::is_some);
    if grade.is_some_and(|grade| grade > 0.0) || has_writing {
        return None;
    }
    let marker = props.marker.0.clone();
    let remove = Callback::from(move |_| marker.change(|pile| pile.remove(&|it| it.id == row.id)));
    Some(html! { <>{ " " }{ button("link", "Remove this row", remove) }</> })
}
