//! A concept's table, written as rules or pasted, with a preview that follows the typing.

use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use super::NodeProps;
use super::table::TrueTable;
use crate::networks::TargetEdit;
use crate::networks::rules::{self, Definition};
use crate::scenario::{Action, DraftOf};
use crate::ui::networks::edit_target;
use crate::ui::store::{Store, use_store};
use crate::ui::widgets::button;

const HOW_TO_WRITE: &str = "The first rule that fits decides. Use “and”, “or”, “not”, “is not”, \
    “at least” and brackets, and end with “otherwise”. Or paste the table from a spreadsheet.";

/// What the box shows for the table that is in force.
struct InForce {
    rules: String,
    /// The rules that its author wrote, if they no longer make that table.
    outdated: Option<String>,
}

impl InForce {
    fn new(node: &NodeProps) -> Self {
        let target = &node.model.target;
        let written = node.model.lab.target.find(&node.name());
        let own = written
            .map(|it| it.rules.clone())
            .filter(|it| !it.is_empty());
        match own {
            Some(rules) if rules::hold(target, node.id, &rules) => Self {
                rules,
                outdated: None,
            },
            outdated => Self {
                rules: rules::derive(target, node.id).unwrap_or_default(),
                outdated,
            },
        }
    }
}

/// What text that has not been applied yet would make of the table.
struct Preview {
    /// None if the text can't be read.
    definition: Option<Definition>,
    problem: Option<String>,
}

impl Preview {
    fn new(node: &NodeProps, text: &str) -> Self {
        match Definition::read(&node.model.target, node.id, text) {
            Ok(definition) => Self {
                problem: definition.table().err().map(|gaps| gaps.to_string()),
                definition: Some(definition),
            },
            Err(cause) => Self {
                definition: None,
                problem: Some(cause.to_string()),
            },
        }
    }
}

#[component]
pub fn DefinitionEditor(node: &NodeProps) -> Html {
    let store = use_store();
    let draft = store
        .drafts
        .get(&DraftOf::Table(node.name()))
        .map(String::from);
    let subject = (node.model.clone(), node.id);
    let in_force = use_memo(subject.clone(), |_| InForce::new(node));
    let preview = use_memo((subject, draft.clone()), |(_, draft)| {
        draft.as_ref().map(|text| Preview::new(node, text))
    });
    let editor = Editor {
        store: &store,
        node,
        in_force: &in_force,
        text: draft.as_ref().unwrap_or(&in_force.rules),
        preview: Option::as_ref(&preview),
    };
    html! {
        <section>
            <h2>{ "Its rules" }</h2>
            if let Err(cause) = rules::writable_cells(&node.model.target, node.id) {
                <p class="hint">{ cause.to_string() }</p>
            } else {
                { editor.text_box() }
                { editor.status() }
                { editor.buttons() }
                { editor.table() }
            }
        </section>
    }
}

struct Editor<'a> {
    store: &'a Store,
    node: &'a NodeProps,
    in_force: &'a InForce,
    text: &'a str,
    /// None unless something has been typed.
    preview: Option<&'a Preview>,
}

impl Editor<'_> {
    fn draft(&self, text: Option<String>) -> Action {
        Action::Draft(DraftOf::Table(self.node.name()), text)
    }

    fn apply<Event: 'static>(&self) -> Callback<Event> {
        let define = edit_target(TargetEdit::Define {
            node: self.node.name(),
            text: self.text.to_owned(),
        });
        let of = DraftOf::Table(self.node.name());
        self.store.on(Action::ApplyDraft(of, Box::new(define)))
    }

    fn written_table(&self) -> Option<&Vec<u8>> {
        self.node.model.target[self.node.id].table.as_ref()
    }

    fn definition(&self) -> Option<&Definition> {
        self.preview?.definition.as_ref()
    }

    fn problem(&self) -> Option<&str> {
        self.preview?.problem.as_deref()
    }

    fn text_box(&self) -> Html {
        let name = self.node.name();
        let label = format!("Rules for {name}");
        let unchanged = self.in_force.rules.clone();
        let oninput = self.store.with(move |event: InputEvent| {
            let text = event.target_unchecked_into::<HtmlTextAreaElement>().value();
            let draft = (text != unchanged).then_some(text);
            Action::Draft(DraftOf::Table(name.clone()), draft)
        });
        let apply = self.apply();
        let can_apply = self.preview.is_some() && self.problem().is_none();
        let onkeydown = Callback::from(move |event: KeyboardEvent| {
            if can_apply && event.key() == "Enter" && (event.ctrl_key() || event.meta_key()) {
                apply.emit(());
            }
        });
        let rows = (self.text.lines().count() + 1).clamp(3, 9);
        html! {
            <>
                <p class="hint" id="how-to-write-rules">{ HOW_TO_WRITE }</p>
                <textarea aria-label={label} aria-describedby="how-to-write-rules rules-status"
                    aria-invalid={self.problem().map(|_| "true")} rows={rows.to_string()}
                    placeholder={rules::example(&self.node.model.target, self.node.id)}
                    spellcheck="false" autocapitalize="off" value={self.text.to_owned()} {oninput} {onkeydown} />
            </>
        }
    }

    fn status(&self) -> Html {
        let class = if self.problem().is_some() {
            "problem"
        } else {
            "hint"
        };
        let words = self.problem().map_or_else(|| self.remark(), String::from);
        html! { <p id="rules-status" role="status" {class}>{ words }</p> }
    }

    fn remark(&self) -> String {
        if let Some(line) = self.definition().and_then(|it| it.idle_lines.first()) {
            return format!(
                "The rule on line {line} decides nothing that earlier rules have left."
            );
        }
        let words = if self.preview.is_some() {
            "This would make the table below. It is not in use yet."
        } else if self.written_table().is_none() {
            "Until you write rules, each run draws this table at random."
        } else if self.in_force.rules.is_empty() {
            "This table is too irregular to be put as a few rules."
        } else if self.in_force.outdated.is_some() {
            "Your own rules no longer fit, so these were worked out from the table."
        } else {
            "Press a cell to change it."
        };
        words.to_owned()
    }

    fn buttons(&self) -> Html {
        let store = self.store;
        let name = self.node.name();
        let can_apply = self.problem().is_none();
        let is_pasted = self.definition().is_some_and(|it| !it.is_rules);
        html! {
            <div class="row">
                if self.preview.is_some() {
                    <button type="button" class="primary" aria-disabled={(!can_apply).then_some("true")}
                        onclick={can_apply.then(|| self.apply())}>
                        { if is_pasted { "Use this table" } else { "Use these rules" } }
                    </button>
                    { button("quiet", "Discard this text", store.on(self.draft(None))) }
                } else if self.written_table().is_none() {
                    { button("", "Start from a random table", store.on(edit_target(TargetEdit::WriteTable(name)))) }
                } else if let Some(own) = &self.in_force.outdated {
                    { button("", "Show my own rules", store.on(self.draft(Some(own.clone())))) }
                }
            </div>
        }
    }

    /// The table that the typing would make, or else the one in force.
    fn table(&self) -> Html {
        let cells: Vec<Option<u8>> = match (self.definition(), self.written_table()) {
            (Some(definition), _) => definition.cells.clone(),
            (None, Some(table)) => table.iter().copied().map(Some).collect(),
            (None, None) => return Html::default(),
        };
        let is_editable = self.preview.is_none();
        let forget = edit_target(TargetEdit::RandomTable(self.node.name()));
        html! {
            <>
                <TrueTable node={self.node.clone()} {cells} {is_editable} />
                if is_editable {
                    <div class="row">{ button("quiet", "Make the table random", self.store.on(forget)) }</div>
                }
            </>
        }
    }
}
