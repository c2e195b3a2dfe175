//! The experiment's settings, and the walk-through's choice of repair.

use yew::prelude::*;

use super::focus::Focus;
use super::parts::{Label, choice};
use super::state::State;
use crate::occam::{
    Borrowing, Design, Edit, Generator, PredictFrom, Repair, TestOn, Variant, read_numbers,
};
use crate::scenario::{Action, Part};
use crate::ui::widgets::{Field, button, checkbox, new_seed, number_field};
use crate::words::occam::forms;

/// The dial's last numbered stop.
const MOST_BORROWED: u32 = 5;

/// The choice of repair, under the rules.
pub fn repair(state: &State) -> Html {
    let chosen = state.lab.repair;
    let mut repairs = vec![Repair::Off, Repair::Paper];
    if state.allows(Part::Extras) || chosen == Repair::Nearest {
        repairs.push(Repair::Nearest);
    }
    let name = |repair| match repair {
        Repair::Off => "Off",
        Repair::Paper => "As in the paper",
        Repair::Nearest => "The reviser",
    };
    let onchange = state
        .store
        .with(|repair| Action::Occam(Edit::Repair(repair)));
    html! {
        if state.shows(Part::Settings) {
            <fieldset aria-label="Repair" disabled={!state.allows(Part::Settings)}>
                <div class="row repair">
                    if chosen == Repair::Nearest { { support(state, "") } }
                    { choice(Label::Shown("Repair"), &repairs, name, chosen, onchange) }
                </div>
            </fieldset>
        }
    }
}

fn support(state: &State, hint: &'static str) -> Html {
    let value = state.lab.support.unwrap_or(1).into();
    let action = |cases| Action::Occam(Edit::Support(saturated(cases)));
    number_field(
        &state.store,
        "Cases a change must mend",
        hint,
        value,
        action,
    )
}

pub fn settings(state: &State, design: &Design) -> Html {
    let settings = Settings { state, design };
    let remove = state.on(|state, _| {
        state.edit(Edit::Experiment(None));
        state.focus(Focus::Tab);
    });
    html! {
        <fieldset aria-label="Settings" disabled={!state.allows(Part::Settings)}>
            <div class="stack">
                { settings.faults() }
                { settings.testing() }
                { settings.trials() }
                { settings.reviser() }
                { settings.domain() }
                <div class="row">{ button("small", "Remove the experiment", remove) }</div>
            </div>
        </fieldset>
    }
}

/// The fields of a design.
struct Settings<'a> {
    state: &'a State,
    design: &'a Design,
}

impl Settings<'_> {
    fn reviser(&self) -> Html {
        html! {
            if self.state.allows(Part::Extras) && self.design.variants.contains(&Variant::Nearest) {
                <h2>{ "The reviser" }</h2>
                { support(self.state, "Raise this to make it wait for more evidence before it changes a rule.") }
            }
        }
    }

    fn faults(&self) -> Html {
        let faults = self.design.faults;
        let contradict = self.on(|design, allowed| design.faults.contradictions = allowed);
        let random = self.number("Random faults", faults.random, |design, rules| {
            design.faults.random = rules;
        });
        let removed = self.number("Conditions removed", faults.removed, |design, rules| {
            design.faults.removed = rules;
        });
        let noise = self.number(
            "Wrong labels, %",
            percentage(self.design.noise),
            |design, noise| {
                design.noise = chance(noise);
            },
        );
        html! {
            <>
                <h2>{ "Faults" }</h2>
                { self.dial() }
                { checkbox("Borrow even those that contradict the rule", faults.contradictions, contradict) }
                <div class="number-rows">
                    { random }
                    if self.state.allows(Part::Extras) { { removed }{ noise } }
                </div>
                <p class="hint">
                    { "A random fault gives one rule a condition on some feature of the cases, and \
                       a removed condition leaves a rule asking too little. \
                       To plant your own, click a condition of a rule and mark it." }
                </p>
            </>
        }
    }

    fn dial(&self) -> Html {
        let chosen = self.design.faults.borrowing();
        let mut stops: Vec<Borrowing> = (0..=MOST_BORROWED).map(Borrowing::Count).collect();
        stops.push(Borrowing::All);
        // A file may ask for a number that the dial lacks.
        if !stops.contains(&chosen) {
            stops.push(chosen);
        }
        let name = |stop| match stop {
            Borrowing::Count(count) => count.to_string(),
            Borrowing::All => "All, as in the paper".to_owned(),
        };
        let label = Label::Shown("Conditions that each rule borrows from others");
        let onchange = self.on(|design, stop| design.faults.set_borrowing(stop));
        choice(label, &stops, name, chosen, onchange)
    }

    fn testing(&self) -> Html {
        let points: Vec<String> = self.design.examples.iter().map(u32::to_string).collect();
        html! {
            <>
                <h2>{ "Testing" }</h2>
                { self.test_on() }
                { self.predict_from() }
                <Field label="Test after so many cases" hint="Such as 5, 10, 15. Leave it empty to spread the tests evenly." value={points.join(", ")}
                    onchange={self.state.on(set_points)} />
            </>
        }
    }

    fn test_on(&self) -> Html {
        let tests = [TestOn::Unseen, TestOn::HeldBack, TestOn::LeaveOneOut];
        let name = |test| match test {
            TestOn::Unseen => "Cases not yet seen",
            TestOn::HeldBack => "Held-back cases",
            TestOn::LeaveOneOut => "Each case, left out in turn",
        };
        let onchange = self.on(|design, test| design.test_on = test);
        choice(
            Label::Shown("Test on"),
            &tests,
            name,
            self.design.test_on,
            onchange,
        )
    }

    fn predict_from(&self) -> Html {
        let sources = [PredictFrom::Schemata, PredictFrom::Rules];
        let name = |source| match source {
            PredictFrom::Schemata => "Patterns, as in the paper",
            PredictFrom::Rules => "The rules",
        };
        let chosen = self.design.predict_from;
        let onchange = self.on(|design, source| design.predict_from = source);
        choice(
            Label::Shown("Predict from"),
            &sources,
            name,
            chosen,
            onchange,
        )
    }

    fn trials(&self) -> Html {
        let design = self.design;
        let store = &self.state.store;
        let set_trials = self.action(|design, trials| design.trials = saturated(trials));
        let set_seed = self.action(|design, seed| design.seed = seed);
        html! {
            <>
                <div class="fields">
                    { number_field(store, "Trials", "Runs to average over", design.trials.into(), set_trials) }
                    { number_field(store, "Seed", "Fixes all that is random", design.seed, set_seed) }
                    { button("", "New seed", self.on(|design, _| design.seed = new_seed())) }
                </div>
                if design.generate.is_none() {
                    <p class="hint">
                        { "Runs differ in their order and faults, \
                           so intervals hold for these cases only." }
                    </p>
                }
            </>
        }
    }

    fn domain(&self) -> Html {
        let generator = self.design.generate;
        let generate = self.state.on(set_generated);
        html! {
            <>
                <h2>{ "Domain" }</h2>
                { checkbox("Generate a new one for each run", generator.is_some(), generate) }
                <div class="number-rows">
                    if let Some(generator) = generator { { self.shape(generator) } }
                </div>
            </>
        }
    }

    fn shape(&self, shape: Generator) -> Html {
        let number = |label, value, set: fn(&mut Generator, u32)| {
            self.number(label, value, move |design, number| {
                set(design.generate.get_or_insert_default(), number);
            })
        };
        let near_misses = percentage(shape.near_misses);
        html! {
            <>
                { number("Chains", shape.chains, |shape, count| shape.chains = count) }
                { number("Rules in each", shape.steps, |shape, count| shape.steps = count) }
                { number("Conditions", shape.conditions, |shape, count| shape.conditions = count) }
                { number("Features", shape.features, |shape, count| shape.features = count) }
                { number("Values", shape.values, |shape, count| shape.values = count) }
                { number("Cases", shape.cases, |shape, count| shape.cases = count) }
                { number("Held back", shape.held_back, |shape, count| shape.held_back = count) }
                { number("Near misses, %", near_misses, |shape, share| shape.near_misses = chance(share)) }
            </>
        }
    }

    fn number(
        &self,
        label: &'static str,
        value: u32,
        set: impl Fn(&mut Design, u32) + 'static,
    ) -> Html {
        let action = self.action(move |design, number| set(design, saturated(number)));
        number_field(&self.state.store, label, "", value.into(), action)
    }

    /// A callback that changes one setting.
    fn on<T: 'static>(&self, set: impl Fn(&mut Design, T) + 'static) -> Callback<T> {
        self.state.store.with(self.action(set))
    }

    /// A function from a setting's new value to the action that sets it.
    fn action<T, Set>(&self, set: Set) -> impl Fn(T) -> Action + use<T, Set>
    where
        Set: Fn(&mut Design, T),
    {
        let design = self.design.clone();
        move |value| {
            let mut design = design.clone();
            set(&mut design, value);
            Action::Occam(Edit::Experiment(Some(design)))
        }
    }
}

fn set_points(state: &State, typed: String) {
    let Some(mut design) = state.lab.experiment.clone() else {
        return;
    };
    design.examples = match read_numbers(&typed) {
        Ok(points) => points,
        Err(cause) => return state.store.refuse(cause),
    };
    state.edit(Edit::Experiment(Some(design)));
}

fn set_generated(state: &State, is_wanted: bool) {
    let Some(mut design) = state.lab.experiment.clone() else {
        return;
    };
    let remark = forms::cleared_settings(&design);
    design.set_generated(is_wanted);
    state.edit_and_remark(Edit::Experiment(Some(design)), remark);
}

/// A number past 32 bits is past every limit, and is refused as such.
fn saturated(number: u64) -> u32 {
    number.try_into().unwrap_or(u32::MAX)
}

fn percentage(chance: f64) -> u32 {
    (chance * 100.0).round() as u32
}

fn chance(percentage: u32) -> f64 {
    f64::from(percentage) / 100.0
}
