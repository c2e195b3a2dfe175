//! The list of variants, and the palette of nodes that the one on show leaves out.

use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

use super::{Model, edit_variant, show};
use crate::networks::{Fault, Id, Standing, VariantEdit, View};
use crate::runner::Results;
use crate::scenario::Part;
use crate::ui::chart::Ink;
use crate::ui::run::use_progress;
use crate::ui::store::{Store, use_store};
use crate::ui::widgets::{
    Choice, Dialog, Field, Icon, Menu, Shared, button, icon_button, set, toggle, use_size,
};

#[derive(PartialEq, Properties)]
pub struct ModelProps {
    pub model: Shared<Model>,
}

#[component]
pub fn Variants(ModelProps { model }: &ModelProps) -> Html {
    let store = use_store();
    let progress = use_progress();
    let is_editing = use_state(|| false);
    let list = use_chosen_chip_in_view(model);
    // The intact learner's shape is the secret, so there would be nothing to show for it.
    let is_listed = |&at: &usize| {
        at == model.shown || !(model.secret && model.lab.variants[at].has_true_shape())
    };
    let listed = (0..model.lab.variants.len()).filter(is_listed);
    html! {
        <div class="variants">
            <div ref={list} class="chips" role="group" aria-label="Variants">
                for at in listed {
                    <div class={classes!("chip", (at == model.shown).then_some("chosen"))}>
                        { chooser(&store, model, progress.latest.as_ref(), at) }
                        if at == model.shown { { menu(&store, set(&is_editing, true)) } }
                    </div>
                }
                if !model.secret {
                    <button type="button" class="another" onclick={store.on(edit_variant(VariantEdit::Add))}>
                        { Icon::Plus.svg() }{ "Compare another" }
                    </button>
                }
            </div>
            if *is_editing {
                <Dialog title="This variant" onclose={set(&is_editing, false)}><Details model={model.clone()} /></Dialog>
            }
        </div>
    }
}

/// Scrolls a long list of chips to the chosen one. It does so again when the list or its room changes.
#[hook]
fn use_chosen_chip_in_view(model: &Shared<Model>) -> NodeRef {
    let node = use_node_ref();
    let list = node.clone();
    let room = use_size(&node);
    use_effect_with((model.clone(), room), move |_| {
        if let Some(list) = list.cast::<HtmlElement>()
            && let Ok(Some(chip)) = list.query_selector(".chosen")
        {
            let chip: HtmlElement = chip.unchecked_into();
            let spare_height = list.client_height() - chip.offset_height();
            let spare_width = list.client_width() - chip.offset_width();
            list.set_scroll_top(chip.offset_top() - list.offset_top() - spare_height / 2);
            list.set_scroll_left(chip.offset_left() - list.offset_left() - spare_width / 2);
        }
    });
    node
}

/// A button that shows a variant. It has the ink and the label of the variant's curve, once that is drawn.
fn chooser(store: &Store, model: &Model, results: Option<&Results>, at: usize) -> Html {
    let name = model.lab.variants[at].name.as_str();
    let results = results.filter(|results| {
        let series = results.plan().series.get(at);
        series.is_some_and(|series| !series.implied && series.name == name)
    });
    let ink = results.map(|results| Ink::of(&results.job, at));
    let label = results.map_or(name, |results| results.job.plain_label(at));
    let view = View {
        variant: at,
        ..store.scenario.view.networks
    };
    let content = html! { <><i class={classes!("swatch", ink)} />{ label }</> };
    toggle(at == model.shown, content, store.on(show(view)))
}

fn menu(store: &Store, onedit: Callback<MouseEvent>) -> Html {
    let action = |label, edit| button("", label, store.on(edit_variant(edit)));
    html! {
        <Menu label="Variant" bare=true>
            { button("", "Rename, or list its faults…", onedit) }
            { action("Duplicate", VariantEdit::Duplicate) }
            { action("Draw one from nothing", VariantEdit::AddDrawn) }
            { action("Delete", VariantEdit::Delete) }
        </Menu>
    }
}

#[component]
fn Details(ModelProps { model }: &ModelProps) -> Html {
    let (store, variant) = (use_store(), model.variant());
    let fault = |(at, fault): (usize, &Fault)| {
        let retract = store.on(edit_variant(VariantEdit::Retract(at)));
        html! { <li>{ fault.to_string() }{ icon_button(Icon::Close, &format!("Take back: {fault}"), retract) }</li> }
    };
    html! {
        <>
            <Field label="Name" value={variant.name.clone()} onchange={store.with(|name| edit_variant(VariantEdit::Rename(name)))} />
            if !model.secret { <h3>{ if variant.faults.is_empty() { "No faults" } else { "Faults, in order" } }</h3>
            <ol>{ for variant.faults.iter().enumerate().map(fault) }</ol> }
        </>
    }
}

/// The target's nodes that are free to be added, in alphabetical order so as not to give away its shape.
#[component]
pub fn Palette(ModelProps { model }: &ModelProps) -> Html {
    let (store, chosen) = (use_store(), use_state(String::new));
    let Model {
        target, hierarchy, ..
    } = &**model;
    let is_free = |&id: &Id| {
        hierarchy.standing(id) == Standing::Unused
            && model.variant().method.can_use(target, id)
            && (model.variant().hierarchy.is_some()
                || model.variant().has_random_fault()
                || target.is_decoy(id))
    };
    let mut free: Vec<(bool, &str)> = target
        .ids()
        .filter(is_free)
        .map(|id| (target[id].is_input(), target[id].name.as_str()))
        .collect();
    let is_offered = store.scenario.shows(Part::Vocabulary) && !model.is_concealed();
    if !is_offered || free.is_empty() || model.variant().guess {
        return Html::default();
    }
    free.sort_unstable();
    let parents: Vec<String> = hierarchy
        .learners(target)
        .iter()
        .rev()
        .map(|concept| model.name(concept.id))
        .collect();
    let at = parents
        .iter()
        .position(|parent| *parent == *chosen)
        .unwrap_or(0);
    let chip = |(input, name): (bool, &str)| {
        let add = Fault::Move {
            node: name.to_owned(),
            to: parents[at].clone(),
        };
        button(
            if input { "input" } else { "concept" },
            name,
            store.on(edit_variant(VariantEdit::Fault(add))),
        )
    };
    let names = parents.clone();
    let onchange = Callback::from(move |at: usize| chosen.set(names[at].clone()));
    html! {
        <div class="palette">
            <Choice label="Pick from this palette to add it under" options={parents.clone()} chosen={at} {onchange} />
            <div class="chips" role="group" aria-label="Palette">{ for free.into_iter().map(chip) }</div>
        </div>
    }
}
