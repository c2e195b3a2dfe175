//! Brings in a table for either lab: choose, drop or paste it, say where its header is, and see
//! how it was read.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::pin;
use std::rc::Rc;
use std::task::Poll;

use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{ClipboardEvent, HtmlTextAreaElement};
use yew::prelude::*;

use super::pace::Pace;
use super::store::use_store;
use super::widgets::{Choice, Opened, Shared, file_button, read_files};
use crate::networks::dexi;
use crate::scenario::{Action, Lab, Origin, Scenario};
use crate::sheet::{Header, Opening, Pause, Sheet, first_rows};
use crate::text::{MAX_DATA_FILE, check_size};
use crate::words::numbers::grouped;

const PREVIEW_ROWS: usize = 4;
const PREVIEW_COLUMNS: usize = 100;
/// A row that is offered as the header is shown by this many characters at most.
const OFFERED_LENGTH: usize = 48;
/// What pasted cells are called wherever a file would be named.
const PASTED: &str = "pasted cells";

/// A file that the user gave, or the cells that they pasted.
pub struct Given {
    pub name: String,
    pub text: String,
}

/// The same, once it has been read as a table.
pub struct Imported {
    pub name: String,
    pub sheet: Sheet,
}

impl Pause for Pace {
    async fn pause(&mut self) {
        self.breathe().await;
    }
}

/// The result of some long `work` on an `input`, or None until it is ready. The work starts again
/// when the input changes, and is given up when nobody is waiting for it.
#[hook]
pub fn use_work<Input, Output, Work>(input: Input, work: Work) -> Option<Rc<Output>>
where
    Input: Clone + PartialEq + 'static,
    Output: 'static,
    Work: AsyncFnOnce(Input, Pace) -> Output + 'static,
{
    let done = use_state(|| None::<(Input, Rc<Output>)>);
    let report = done.setter();
    use_effect_with(input.clone(), move |input| {
        let input = input.clone();
        let is_wanted = Rc::new(Cell::new(true));
        let still_wanted = is_wanted.clone();
        spawn_local(async move {
            let work = work(input.clone(), Pace::default());
            if let Some(output) = as_long_as(&still_wanted, work).await {
                report.set(Some((input, Rc::new(output))));
            }
        });
        move || is_wanted.set(false)
    });
    let (worked_on, output) = done.as_ref()?;
    (*worked_on == input).then(|| output.clone())
}

/// Does some work, but drops it at its next pause once it is no longer wanted.
async fn as_long_as<T>(is_wanted: &Cell<bool>, work: impl Future<Output = T>) -> Option<T> {
    let mut work = pin!(work);
    let step = poll_fn(|context| {
        if is_wanted.get() {
            work.as_mut().poll(context).map(Some)
        } else {
            Poll::Ready(None)
        }
    });
    step.await
}

#[derive(PartialEq, Properties)]
pub struct ImportProps {
    /// Hears of each text that is given, and of None when a file is refused.
    pub ongiven: Callback<Option<Shared<Given>>>,
}

/// A place to choose or drop a file, or to paste cells. It shows why a file is no text.
#[component]
pub fn Import(ImportProps { ongiven }: &ImportProps) -> Html {
    let problem = use_state(String::new);
    let store = use_store();
    let takes_models = matches!(store.scenario.lab, Lab::Networks(_));
    let open = {
        let problem = problem.setter();
        let ongiven = ongiven.clone();
        Callback::from(move |(name, text): Opened| match within_limit(text) {
            // A DEXi model is no table of examples, but a whole world.
            Ok(text) if dexi::is_xml(&text) => match Scenario::from_file(&text) {
                Ok(scenario) => store.act(Action::Open(Origin::File, Box::new(scenario))),
                Err(cause) => problem.set(format!("{name}: {cause}")),
            },
            Ok(text) => {
                problem.set(String::new());
                ongiven.emit(Some(Shared(Rc::new(Given { name, text }))));
            }
            Err(cause) => {
                problem.set(format!("{name}: {cause}"));
                ongiven.emit(None);
            }
        })
    };
    let ondrop = {
        let open = open.clone();
        Callback::from(move |event: DragEvent| {
            event.prevent_default();
            let files = event.data_transfer().and_then(|transfer| transfer.files());
            read_files(files, open.clone());
        })
    };
    let onpasted = open.reform(|text| (PASTED.to_owned(), Ok(text)));
    let label = if takes_models {
        "Choose a CSV file or a DEXi model…"
    } else {
        "Choose a CSV file…"
    };
    html! {
        <>
            <div class="dropzone row" {ondrop}>
                { file_button(label, ".csv,.tsv,.txt,.dxi,text/csv", false, open) }
                { paste_box(&onpasted) }
                <span class="hint">{ "You can also drop a file here. It stays in your browser unless you share it." }</span>
            </div>
            <p class="problem" role="alert">{ problem.as_str() }</p>
        </>
    }
}

fn within_limit(text: Result<String, String>) -> Result<String, String> {
    let text = text?;
    check_size(text.len(), MAX_DATA_FILE).map_err(|error| error.to_string())?;
    Ok(text)
}

/// Takes pasted cells straight from the clipboard, since a browser is slow to show very many.
fn paste_box(onpasted: &Callback<String>) -> Html {
    let onpaste = {
        let onpasted = onpasted.clone();
        Callback::from(move |event: Event| {
            let clipboard = event.unchecked_ref::<ClipboardEvent>().clipboard_data();
            if let Some(Ok(text)) = clipboard.map(|data| data.get_data("text/plain")) {
                event.prevent_default();
                onpasted.emit(text);
            }
        })
    };
    // Some phones' keyboards paste by typing.
    let onchange = {
        let onpasted = onpasted.clone();
        Callback::from(move |event: Event| {
            let text = event.target_unchecked_into::<HtmlTextAreaElement>().value();
            if !text.trim().is_empty() {
                onpasted.emit(text);
            }
        })
    };
    html! {
        <textarea rows="1" spellcheck="false" aria-label="Paste cells from a spreadsheet"
            placeholder="or paste cells here" {onpaste} {onchange} />
    }
}

/// A given text as a table, and the view that goes with it.
pub struct Table {
    /// None while it is being read, or if it can't be.
    pub file: Option<Shared<Imported>>,
    /// The choice of header, with the first rows or the reason why they can't be read.
    pub view: Html,
}

/// Reads a text under the header that the user chooses. Until they do, the names that the lab has
/// for its columns help to find it.
#[hook]
pub fn use_table(given: &Shared<Given>, expected: &[String]) -> Table {
    let choice = use_state(|| None::<(Shared<Given>, Header)>);
    let chosen = choice.as_ref().filter(|(file, _)| file == given);
    let chosen = chosen.map(|&(_, header)| header);
    let rows = use_memo(given.clone(), |given| first_rows(&given.text));
    let expected = expected.to_vec();
    let read = use_work(
        (given.clone(), chosen),
        async move |(given, header), mut pace| {
            let name = given.name.clone();
            match Sheet::read(&given.text, header, &expected, &mut pace).await {
                Ok(sheet) => Ok(Shared(Rc::new(Imported { name, sheet }))),
                Err(error) => Err(format!("{name}: {error}")),
            }
        },
    );

    let file = read.as_deref().and_then(|read| read.clone().ok());
    let header = chosen.or(file.as_ref().map(|file| file.sheet.header_place()));
    let onchoose = {
        let given = given.clone();
        Callback::from(move |header| choice.set(Some((given.clone(), header))))
    };
    let outcome = match read.as_deref() {
        None => html! { <p role="status">{ format!("Reading {}…", given.name) }</p> },
        Some(Err(cause)) => html! { <p class="problem" role="alert">{ cause }</p> },
        Some(Ok(file)) => preview(file),
    };
    let view = html! {
        <div class="imported">
            if !rows.is_empty() { { header_choice(&rows, header, &onchoose) } }
            { outcome }
        </div>
    };
    Table { file, view }
}

fn header_choice(rows: &[Opening], header: Option<Header>, onchoose: &Callback<Header>) -> Html {
    let mut headers = vec![Some(Header::Absent)];
    let mut options = vec!["None: every row is data".to_owned()];
    for row in rows {
        headers.push(Some(Header::Line(row.line)));
        options.push(format!("Line {}: {}", row.line, shortened(&row.cells)));
    }
    if header.is_none() {
        headers.push(None);
        options.push("Not known yet".into());
    }
    let chosen = headers.iter().position(|&it| it == header).unwrap_or(0);
    let onchoose = onchoose.clone();
    let onchange = Callback::from(move |at: usize| {
        if let Some(header) = headers[at] {
            onchoose.emit(header);
        }
    });
    html! { <Choice label="The header row" {options} {chosen} {onchange} /> }
}

fn shortened(cells: &[String]) -> String {
    let text = cells.join(", ");
    match text.char_indices().nth(OFFERED_LENGTH) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

/// The file's size, its first rows, and what was decided in reading it.
fn preview(Imported { name, sheet }: &Imported) -> Html {
    let count = |number: usize| grouped(number as u64);
    let width = sheet.header().len();
    let empty = (0..width).map(|column| sheet.empty_cells(column)).sum();
    let summary = format!(
        "{name}. Rows: {}. Columns: {}. Empty cells: {}.",
        count(sheet.rows()),
        count(width),
        count(empty)
    );
    let notes: Vec<String> = sheet.notes().iter().map(ToString::to_string).collect();
    let shown = 0..width.min(PREVIEW_COLUMNS);
    html! {
        <>
            <p role="status">{ summary }</p>
            <div class="first-rows" tabindex="0" role="group" aria-label="The first rows">
                <table class="numbers">
                    <tr>
                        for column in shown.clone() {
                            <th scope="col">
                                { &sheet.header()[column] }
                                if sheet.empty_cells(column) > 0 {
                                    <small>{ format!(" {} empty", count(sheet.empty_cells(column))) }</small>
                                }
                            </th>
                        }
                    </tr>
                    for row in 0..sheet.rows().min(PREVIEW_ROWS) {
                        <tr>
                            for column in shown.clone() {
                                <td>{ sheet.cell(row, column) }</td>
                            }
                        </tr>
                    }
                </table>
            </div>
            { sentences(&notes) }
        </>
    }
}

/// Remarks about a file, of which there may be very many.
pub fn sentences(remarks: &[String]) -> Html {
    const SHOWN: usize = 20;
    html! {
        if !remarks.is_empty() {
            <ul class="remarks">
                for remark in remarks.iter().take(SHOWN) {
                    <li>{ remark }</li>
                }
                if remarks.len() > SHOWN {
                    <li>{ format!("And {} more.", remarks.len() - SHOWN) }</li>
                }
            </ul>
        }
    }
}
