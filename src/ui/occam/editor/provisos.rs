//! The controls for what a rule denies, compares and calculates.

use yew::prelude::*;

use super::editing::{Editing, Panel};
use super::entry::Entry;
use crate::occam::{Comparison, Content, FieldEdit, Relation, Rule};
use crate::ui::occam::parts::{Label, choice};
use crate::ui::widgets::{button, checkbox};
use crate::words::occam::forms as words;

const RELATIONS: [Relation; 5] = [
    Relation::Compares(Comparison::Under),
    Relation::Compares(Comparison::AtMost),
    Relation::Equals,
    Relation::Compares(Comparison::AtLeast),
    Relation::Compares(Comparison::Over),
];

/// Turns the antecedent or condition at a path into its opposite.
pub fn negation(editing: &Editing, path: &[usize]) -> Html {
    let is_negated = editing.content.is_negated(path);
    let path = path.to_vec();
    let onchange = editing.on(move |editing, is_negated| {
        editing.edit(FieldEdit::Negate(path.clone(), is_negated));
    });
    checkbox("Must not be so", is_negated, onchange)
}

/// The panel of the constraint at a position: a formula, how it compares, and another formula.
pub fn constraint(editing: &Editing, rule: &Rule, index: usize) -> Html {
    let constraint = &rule.constraints[index];
    let left = constraint.left.field_text();
    let sign = constraint.relation.sign();
    let right = constraint.right.field_text();
    let edit = move |left: &str, sign: &str, right: &str| {
        FieldEdit::Constraint(index, format!("{left} {sign} {right}"))
    };
    let set_left = {
        let right = right.clone();
        editing.commit(move |typed| edit(&typed, sign, &right))
    };
    let set_right = {
        let left = left.clone();
        editing.commit(move |typed| edit(&left, sign, &typed))
    };
    let set_relation = {
        let left = left.clone();
        let right = right.clone();
        editing.on(move |editing, relation: Relation| {
            editing.edit(edit(&left, relation.sign(), &right));
        })
    };
    let remove = editing.on(move |editing, _| {
        if editing.edit(FieldEdit::RemoveConstraint(index)) {
            editing.focus(".add-phrase");
            editing.set_panel.emit(None);
        }
    });
    let fields = html! {
        <>
            <div class="entries">
                <Entry label="This number" value={left} commit={set_left} />
                { choice(Label::Hidden("How they compare"), &RELATIONS, words::relation, constraint.relation, set_relation) }
                <Entry label="That number" value={right} commit={set_right} />
            </div>
            <p class="hint">{ words::formula_hint(&rule.bound_variables()) }</p>
        </>
    };
    editing.frame(
        "Change the formula",
        fields,
        button("small danger", "Remove", remove),
    )
}

/// Gives a rule one more constraint, on its last variable, and opens that.
pub fn add_button(editing: &Editing) -> Html {
    let Content::Rule(rule) = &editing.content else {
        return Html::default();
    };
    let index = rule.constraints.len();
    let path = rule.path_of_constraint(index);
    let variable = rule.bound_variables().pop().cloned();
    let onclick = editing.on(move |editing, _| {
        let Some(variable) = &variable else {
            return editing.state.store.refuse(words::NOTHING_TO_CALCULATE_WITH);
        };
        if editing.edit(FieldEdit::Constraint(index, format!("?{variable} > 0"))) {
            editing.open(Panel::Phrase(path.clone()));
        }
    });
    button("action", "Compare or calculate numbers", onclick)
}
