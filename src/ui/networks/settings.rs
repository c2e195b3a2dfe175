//! The experiment's settings.

use yew::prelude::*;

use crate::networks::{Edit, Lab, Noun, Setting};
use crate::scenario::{Action, Part};
use crate::ui::store::Store;
use crate::ui::widgets::{Field, button, new_seed, number_field};
use crate::words::networks::{Examples, with_regular_plural};

pub fn settings(store: &Store, lab: &Lab) -> Html {
    let field = |label, hint, setting, value| {
        number_field(store, label, hint, value, move |value| {
            Action::Networks(Edit::Set(setting, value))
        })
    };
    html! {
        <fieldset class="fields" disabled={!store.scenario.allows(Part::Settings)}>
            { field("Trials", "Runs to average over", Setting::Trials, lab.trials.into()) }
            { field("Examples", "In each trial", Setting::Examples, lab.examples.into()) }
            { field("Block size", "Examples for each point", Setting::Block, lab.block.into()) }
            { field("Seed", "Fixes all that is random", Setting::Seed, lab.seed) }
            { button("", "New seed", store.with(|_| Action::Networks(Edit::Set(Setting::Seed, new_seed())))) }
            { noun_fields(store, Examples::of(lab)) }
        </fieldset>
    }
}

/// A new singular brings its plural with it, and a blank one goes back to "example".
fn noun_fields(store: &Store, examples: Examples) -> Html {
    let name = |noun| Action::Networks(Edit::NameExamples(noun));
    let set_one = store.with(move |one: String| name(with_regular_plural(&one)));
    let one = examples.one.to_owned();
    let set_many = store.with(move |many: String| {
        name(Some(Noun {
            one: one.clone(),
            many: many.trim().to_owned(),
        }))
    });
    html! {
        <>
            <Field label="Word for one" hint="Such as “patient”" value={examples.one.to_owned()} onchange={set_one} />
            <Field label="Word for many" value={examples.many.to_owned()} onchange={set_many} />
        </>
    }
}
