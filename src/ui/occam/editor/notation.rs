//! An item as editable text in the paper's notation. Text that can't be applied yet is kept.

use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use super::editing::Editing;
use crate::scenario::{Action, DraftOf};
use crate::ui::widgets::button;

const MIN_ROWS: usize = 4;
const MAX_ROWS: usize = 24;
const LEGEND: &str = "(HEAD ROLE filler …) is a frame, ?X a variable, =ROLE a role of the case, \
    @NAME a party, {A B} any of these, <6 a bound. !ROLE is never dropped; ~ROLE is a planted \
    fault.";

/// The text that has been typed for the item and not yet applied.
pub fn draft(editing: &Editing) -> Option<&str> {
    let of = DraftOf::item(&editing.state.lab, editing.item)?;
    editing.state.store.drafts.get(&of)
}

/// Whether the item is edited as notation, and not as sentences.
pub fn is_wanted(editing: &Editing) -> bool {
    *editing.state.shows_notation || draft(editing).is_some()
}

pub fn editor(editing: &Editing) -> Html {
    let draft = draft(editing);
    let value = draft.map_or_else(|| editing.content.notation(), str::to_owned);
    let rows = (value.lines().count() + 1).clamp(MIN_ROWS, MAX_ROWS);
    let mistake = editing.content.with_notation(&value).err();
    let oninput = editing.on(|editing, event: InputEvent| {
        let area: HtmlTextAreaElement = event.target_unchecked_into();
        set_draft(editing, Some(area.value()));
    });
    html! {
        <div class="notation-editor">
            <textarea class="code" aria-label="Notation" spellcheck="false" autocapitalize="off"
                rows={rows.to_string()} aria-invalid={mistake.is_some().to_string()}
                {value} {oninput} onblur={editing.on(|editing, _| apply(editing))} />
            <p class="problem" role="status">
                if let Some(mistake) = mistake { { format!("At {mistake}.") } }
            </p>
            <div class="row">
                { button("small", "Apply", editing.on(|editing, _| apply(editing))) }
                if draft.is_some() { { button("small", "Discard this text", editing.on(discard)) } }
            </div>
            <p class="hint">{ LEGEND }</p>
        </div>
    }
}

fn set_draft(editing: &Editing, text: Option<String>) {
    if let Some(of) = DraftOf::item(&editing.state.lab, editing.item) {
        editing.state.store.act(Action::Draft(of, text));
    }
}

fn discard(editing: &Editing, _: MouseEvent) {
    set_draft(editing, None);
    editing.focus("textarea");
}

/// Text that doesn't parse stays as it is, with its mistake shown under it.
fn apply(editing: &Editing) {
    if let Some(text) = draft(editing)
        && let Ok(content) = editing.content.with_notation(text)
        && let Some(of) = DraftOf::item(&editing.state.lab, editing.item)
    {
        let edit = Action::Occam(content.put_at(editing.item.index()));
        editing
            .state
            .store
            .act(Action::ApplyDraft(of, Box::new(edit)));
    }
}
