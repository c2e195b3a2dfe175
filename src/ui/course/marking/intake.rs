//! Where hand-ins are pasted, dropped or chosen. A gradebook that comes this way is taken too.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::file::futures::read_as_bytes;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Blob, Element, File, FileList, HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

use super::gradebook::{GradebookSlot, OpenGradebook};
use crate::platforms::{self, Error, Reader, Submission, TableKind};
use crate::text;
use crate::ui::pace::Pace;
use crate::ui::widgets::button;
use crate::words::numbers::counted;

#[derive(PartialEq, Properties)]
pub struct IntakeProps {
    pub onsubmissions: Callback<Vec<Submission>>,
    pub gradebook: GradebookSlot,
    /// Whether to leave room for the marks.
    pub is_compact: bool,
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn Intake(props: &IntakeProps) -> Html {
    let inlet = use_inlet(Wanted::HandIns, &props.onsubmissions, &props.gradebook);
    let field = use_node_ref();
    let paste = {
        let field = field.clone();
        let inlet = inlet.clone();
        Callback::from(move |()| {
            if let Some(field) = field.cast::<HtmlTextAreaElement>()
                && !field.value().trim().is_empty()
            {
                spawn_local(inlet.clone().read_pasted(field.value(), field.clone()));
                field.set_value("");
            }
        })
    };
    use_drops_on_dialog(&field, inlet.ondrop());
    html! {
        <div class="stacked">
            <label class="field">
                <span>{ "Paste a column of links, or drop files here" }</span>
                <textarea ref={field} class="code" rows={if props.is_compact { "1" } else { "3" }} onchange={paste.reform(|_| ())} />
            </label>
            <div class="row">
                { button("primary", "Mark these links", paste.reform(|_| ())) }
                { inlet.file_button("Choose files…") }
                if !props.is_compact {
                    <span class="hint">
                        { "Your platform’s zip, worksheet or report can come just as you downloaded it." }
                    </span>
                }
            </div>
            { inlet.news() }
            { props.children.clone() }
        </div>
    }
}

/// Takes the files that are dropped anywhere on the dialog around an element, or behind it. The
/// page would otherwise open them in place of the marker's own scenario.
#[hook]
fn use_drops_on_dialog(element: &NodeRef, ondrop: Callback<DragEvent>) {
    let element = element.clone();
    use_effect(move || {
        let dialog = element
            .cast::<Element>()
            .and_then(|it| it.closest("dialog").ok()?);
        let listener = dialog.map(|dialog| {
            let options = EventListenerOptions::enable_prevent_default();
            EventListener::new_with_options(&dialog, "drop", options, move |event| {
                ondrop.emit(event.clone().unchecked_into());
            })
        });
        move || drop(listener)
    });
}

/// Reads what the marker gives, passes on the hand-ins and the gradebook, and says how it went.
#[derive(Clone)]
pub struct Inlet {
    wanted: Wanted,
    onsubmissions: Callback<Vec<Submission>>,
    gradebook: GradebookSlot,
    news: UseStateHandle<News>,
}

/// What the marker was asked for. Whatever they give is taken.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    HandIns,
    Gradebook,
}

#[derive(Default)]
struct News {
    status: String,
    refusals: Vec<String>,
}

#[hook]
pub fn use_inlet(
    wanted: Wanted,
    onsubmissions: &Callback<Vec<Submission>>,
    gradebook: &GradebookSlot,
) -> Inlet {
    Inlet {
        wanted,
        onsubmissions: onsubmissions.clone(),
        gradebook: gradebook.clone(),
        news: use_state(News::default),
    }
}

impl Inlet {
    pub fn ondrop(&self) -> Callback<DragEvent> {
        let inlet = self.clone();
        Callback::from(move |event: DragEvent| {
            let files = listed(event.data_transfer().and_then(|it| it.files()));
            if !files.is_empty() && !event.default_prevented() {
                event.prevent_default();
                spawn_local(inlet.clone().read_files(files));
            }
        })
    }

    /// It takes files of any kind, so that a student's PDF gets a row that says what is wrong.
    pub fn file_button(&self, label: &str) -> Html {
        let inlet = self.clone();
        let onchange = Callback::from(move |event: Event| {
            let input: HtmlInputElement = event.target_unchecked_into();
            spawn_local(inlet.clone().read_files(listed(input.files())));
            // The same file can then be chosen again.
            input.set_value("");
        });
        html! {
            <label class="file">
                { label }
                <input type="file" class="unseen" multiple=true {onchange} />
            </label>
        }
    }

    pub fn news(&self) -> Html {
        html! {
            <div class="intake-news" aria-live="polite">
                <p class="hint">{ &self.news.status }</p>
                for refusal in &self.news.refusals {
                    <p class="problem">{ refusal }</p>
                }
            </div>
        }
    }

    async fn read_files(self, files: Vec<File>) {
        self.news.set(News {
            status: format!("Reading {}…", counted(files.len() as u64, "file", "files")),
            refusals: Vec::new(),
        });
        let mut pace = Pace::default();
        let mut reader = Reader::default();
        let mut refusals = Vec::new();
        for file in files {
            if let Err(cause) = read_file(&mut reader, &file, &mut pace).await {
                refusals.push(format!("{}: {cause}", file.name()));
            }
        }
        self.deliver(reader, refusals, &mut pace).await;
    }

    /// Text that is refused goes back into its `field`.
    async fn read_pasted(self, text: String, field: HtmlTextAreaElement) {
        let mut pace = Pace::default();
        let mut reader = Reader::default();
        let mut refusals = Vec::new();
        if let Err(cause) = reader.read_pasted(&text, &mut pace).await {
            refusals.push(cause.to_string());
            field.set_value(&text);
        }
        self.deliver(reader, refusals, &mut pace).await;
    }

    async fn deliver(&self, reader: Reader, refusals: Vec<String>, pace: &mut Pace) {
        let mut delivery = reader.finish(pace).await;
        // Neither a worksheet that is given for its hand-ins nor a stray table pushes aside another
        // kind of gradebook.
        if self.wanted == Wanted::HandIns {
            let open = self.gradebook.open.as_ref().map(OpenGradebook::kind);
            let has_hand_ins = !delivery.submissions.is_empty();
            delivery.gradebook.take_if(|new| {
                open.is_some_and(|it| it != new.kind)
                    && (has_hand_ins || new.kind == TableKind::Other)
            });
        }
        let hand_ins = counted(delivery.submissions.len() as u64, "hand-in", "hand-ins");
        let status = match (&delivery.gradebook, delivery.submissions.is_empty()) {
            (None, true) if !refusals.is_empty() => String::new(),
            (None, _) => format!("Found {hand_ins}."),
            (Some(_), true) if self.wanted == Wanted::Gradebook => String::new(),
            (Some(book), true) => format!("Found {}, to fill in below.", book.kind),
            (Some(book), false) => format!("Found {hand_ins}, and {} to fill in below.", book.kind),
        };
        self.news.set(News { status, refusals });
        if let Some(gradebook) = delivery.gradebook {
            self.gradebook.set.emit(Some(OpenGradebook::new(gradebook)));
        }
        if !delivery.submissions.is_empty() {
            self.onsubmissions.emit(delivery.submissions);
        }
    }
}

async fn read_file(reader: &mut Reader, file: &File, pace: &mut Pace) -> Result<(), Error> {
    platforms::check_size(&file.name(), file.size() as usize)?;
    let blob = gloo::file::Blob::from(Blob::from(file.clone()));
    let bytes = read_as_bytes(&blob).await;
    let bytes = bytes.map_err(|_| text::Error::Unreadable)?;
    reader.read_file(&file.name(), bytes, pace).await
}

fn listed(files: Option<FileList>) -> Vec<File> {
    let Some(files) = files else {
        return Vec::new();
    };
    (0..files.length()).filter_map(|at| files.get(at)).collect()
}
