//! Replaces the whole target, from an outline or from level sizes.

use yew::prelude::*;

use super::{Model, edit_target};
use crate::networks::{TargetEdit, outline};
use crate::scenario::{Action, DraftOf};
use crate::ui::store::use_store;
use crate::ui::widgets::{Field, Shared, button};

#[derive(PartialEq, Properties)]
pub struct ShapesProps {
    pub model: Shared<Model>,
    pub ondone: Callback<()>,
}

#[component]
pub fn Shapes(ShapesProps { model, ondone }: &ShapesProps) -> Html {
    let store = use_store();
    let printed = outline::print(&model.lab.target);
    let draft = store.drafts.get(&DraftOf::Outline);
    let text = draft.unwrap_or(&printed).to_owned();
    let sizes = use_state(|| "16-8-4-2-1".to_owned());
    let values = use_state(|| "4".to_owned());
    let problem = use_state(String::new);
    let keep = |state: &UseStateHandle<String>| {
        let setter = state.setter();
        Callback::from(move |text| setter.set(text))
    };
    // A refusal leaves the dialog open, with what was typed.
    let apply = |action: Action| {
        let store = store.clone();
        let problem = problem.setter();
        let ondone = ondone.clone();
        Callback::from(move |_| match store.attempt(action.clone()) {
            Ok(()) => ondone.emit(()),
            Err(cause) => problem.set(cause),
        })
    };
    let use_outline = edit_target(TargetEdit::Outline(text.clone()));
    let use_outline = apply(Action::ApplyDraft(DraftOf::Outline, Box::new(use_outline)));
    let make_tree = apply(edit_target(TargetEdit::Balanced {
        sizes: (*sizes).clone(),
        values: (*values).clone(),
    }));
    let keep_draft = store.with(move |text: String| {
        Action::Draft(DraftOf::Outline, (text != printed).then_some(text))
    });
    html! {
        <>
            <Field class="code" label="Outline" rows=12 value={text} onchange={keep_draft}
                hint="One node on each line, indented under its parent. After a colon: how many values it has (4 if unsaid), or their names. Write “Distance: same” where a node feeds a second concept." />
            <div class="row">
                { button("primary", "Use this outline", use_outline) }
                if draft.is_some() {
                    { button("", "Discard this text", store.on(Action::Draft(DraftOf::Outline, None))) }
                    <span class="hint">{ "It is kept here until you use it or discard it." }</span>
                }
            </div>
            if store.drafts.is_overtaken(&DraftOf::Outline) {
                <p class="problem">
                    { "You have changed the hierarchy since you typed this outline, and using it would \
                       take those changes back. Discard it to see the hierarchy as it is now." }
                </p>
            }
            <h3>{ "Or a balanced tree" }</h3>
            <div class="fields">
                <Field label="Level sizes" value={(*sizes).clone()} onchange={keep(&sizes)} />
                <Field label="Values at each node" value={(*values).clone()} onchange={keep(&values)} />
                { button("", "Make this tree", make_tree) }
            </div>
            <p class="problem" role="alert">{ problem.as_str() }</p>
        </>
    }
}
