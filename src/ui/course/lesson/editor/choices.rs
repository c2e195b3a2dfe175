//! A step's choices, each with the outcome that makes it right.

use yew::prelude::*;

use super::form::Form;
use crate::scenario::lesson::{self, Outcome, Step};
use crate::ui::widgets::{Choice, Field, Icon, button, icon_button};
use crate::words::lesson::{choice_text, condition_for};

/// `outcome` is what the run really gives, once that is known.
pub fn list(form: &Form, outcome: Option<Outcome>) -> Html {
    let row = |(place, choice)| row(form, place, choice, outcome);
    html! {
        <div class="lesson-choices" role="group" aria-label="Choices">
            { for form.step.choices.iter().enumerate().map(row) }
            { button("quiet", "+ Add a choice", form.rewording(|step, _| add(step))) }
        </div>
    }
}

fn row(form: &Form, place: usize, choice: &lesson::Choice, outcome: Option<Outcome>) -> Html {
    let number = place + 1;
    let is_right = Some(choice.when) == outcome;
    let label = if is_right {
        format!("Choice {number}, which is right")
    } else {
        format!("Choice {number}")
    };
    let outcomes = form.step.possible_outcomes();
    let options: Vec<String> = outcomes
        .iter()
        .map(|&it| condition_for(it).into())
        .collect();
    let chosen = outcomes
        .iter()
        .position(|&it| it == choice.when)
        .unwrap_or(0);
    let set_text = form.rewording(move |step, text| step.choices[place].text = text);
    let set_outcome =
        form.rewording(move |step, chosen: usize| step.choices[place].when = outcomes[chosen]);
    let remove = form.rewording(move |step, _| _ = step.choices.remove(place));
    html! {
        <div class={classes!("lesson-choice", is_right.then_some("right"))}>
            <Field {label} value={choice.text.clone()} onchange={set_text} />
            <Choice bare=true label={format!("When choice {number} is right")} {options} {chosen} onchange={set_outcome} />
            { icon_button(Icon::Close, &format!("Remove choice {number}"), remove) }
        </div>
    }
}

/// The new choice stands for an outcome that no other does, if one is left.
fn add(step: &mut Step) {
    let outcomes = step.possible_outcomes();
    let is_free = |outcome: &&Outcome| step.choices.iter().all(|it| it.when != **outcome);
    let when = *outcomes.iter().find(is_free).unwrap_or(&outcomes[0]);
    let text = choice_text(when, step).into();
    step.choices.push(lesson::Choice { text, when });
}
