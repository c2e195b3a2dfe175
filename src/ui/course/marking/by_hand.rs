//! Lets the marker say whose row of the gradebook a leftover hand-in belongs in.

use yew::prelude::*;

use crate::platforms::gradebook::{Filled, HandMatch};
use crate::platforms::{Grade, Student};
use crate::ui::widgets::{Choice, Shared, button};

#[derive(PartialEq, Properties)]
pub struct MatchByHandProps {
    pub filled: Shared<Filled>,
    pub grades: Shared<Vec<Grade>>,
    pub onmatch: Callback<HandMatch>,
}

/// It is absent unless a hand-in and a student are both left over.
#[component]
pub fn MatchByHand(props: &MatchByHandProps) -> Html {
    let MatchByHandProps { filled, grades, .. } = props;
    let grade_id = use_state(String::new);
    let student = use_state(|| None::<Student>);
    if filled.unmatched.is_empty() || filled.without_hand_in.is_empty() {
        return Html::default();
    }

    let leftovers = || filled.unmatched.iter().map(|it| it.grade);
    let hand_ins = leftovers().map(|at| format!("Row {}: {}", at + 1, hand_in_label(grades, at)));
    let ids: Vec<String> = leftovers().map(|at| grades[at].id.clone()).collect();
    let chosen_hand_in = ids.iter().position(|it| *it == *grade_id).unwrap_or(0);
    let grade = ids[chosen_hand_in].clone();
    let choose_hand_in = Callback::from(move |at: usize| grade_id.set(ids[at].clone()));

    let absent = &filled.without_hand_in;
    let mut students = vec!["Choose a student".to_owned()];
    students.extend(absent.iter().map(Student::label));
    let chosen_student = absent.iter().position(|it| Some(it) == student.as_ref());
    let choose_student = {
        let (filled, student) = (filled.clone(), student.setter());
        Callback::from(move |option: usize| {
            student.set(
                option
                    .checked_sub(1)
                    .map(|at| filled.without_hand_in[at].clone()),
            );
        })
    };
    let confirm = chosen_student.map(|at| {
        let student = absent[at].clone();
        let chosen = HandMatch { grade, student };
        button(
            "",
            "Match them",
            props.onmatch.reform(move |_| chosen.clone()),
        )
    });
    html! {
        <div class="gradebook-column">
            <Choice label="Match a hand-in yourself" options={Vec::from_iter(hand_ins)}
                chosen={chosen_hand_in} onchange={choose_hand_in} />
            <Choice label="It belongs to" options={students}
                chosen={chosen_student.map_or(0, |at| at + 1)} onchange={choose_student} />
            { confirm }
        </div>
    }
}

/// What to call the hand-in at a place among the grades.
pub fn hand_in_label(grades: &[Grade], place: usize) -> String {
    let grade = &grades[place];
    let names = [grade.student.label(), grade.signed_name.clone()];
    let name = names.into_iter().find(|name| !name.is_empty());
    name.unwrap_or_else(|| format!("Row {} of the marks", place + 1))
}
