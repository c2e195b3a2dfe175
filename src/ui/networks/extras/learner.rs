//! How the variant on show learns, and what the chart counts along its x-axis.

use yew::prelude::*;

use super::{StudyView, hint};
use crate::networks::{
    DiagnosisKind, Distance, LearnerKind, Method, Target, Variant, VariantEdit, View,
};
use crate::scenario::{Action, Notice};
use crate::ui::networks::{edit_variant, show};
use crate::ui::store::Store;
use crate::ui::widgets::{Choice, Field, number_field};

/// What a drop-down list offers: each option's label, and what it stands for.
type Choices<T> = &'static [(&'static str, T)];

const LEARNERS: Choices<LearnerKind> = &[
    ("Nearest neighbours", LearnerKind::Nearest),
    ("Rote table", LearnerKind::Rote),
    ("Counting table", LearnerKind::Counting),
    ("Soft table", LearnerKind::Soft),
    ("Neural network", LearnerKind::Neural),
];
const DISTANCES: Choices<Distance> = &[
    ("Hamming", Distance::Hamming),
    ("Ordinal", Distance::Ordinal),
];
const DIAGNOSES: Choices<DiagnosisKind> = &[
    ("The paper’s", DiagnosisKind::Paper),
    ("Probe every node", DiagnosisKind::Every),
    ("Probe when unsure", DiagnosisKind::Unsure),
];
const MENDS: Choices<bool> = &[("Stays as given", false), ("Mends itself", true)];
const COUNTS_PROBES: Choices<bool> = &[("Examples", false), ("Probes", true)];

pub(super) fn controls(panel: &StudyView) -> Html {
    let store = panel.store;
    let variant = panel.model.variant();
    if variant.guess {
        return hint("The guess has no learner. Choose another variant.");
    }
    let method = variant.method;
    let view = store.scenario.view.networks;

    let set_learner = store.with(move |learner| {
        change(Method {
            learner,
            k: 1,
            distance: Distance::Hamming,
            diagnosis: if LearnerKind::learns_hidden_concepts(learner) {
                DiagnosisKind::Paper
            } else {
                method.diagnosis
            },
            ..method
        })
    });
    let set_k = move |k: u64| {
        let k = k.try_into().unwrap_or(u32::MAX);
        change(Method { k, ..method })
    };
    let set_distance = store.with(move |distance| change(Method { distance, ..method }));
    let set_diagnosis = store.with(move |diagnosis| {
        change(Method {
            diagnosis,
            ..method
        })
    });
    let set_mend = store.with(move |mend| change(Method { mend, ..method }));
    let set_axis = store.with(move |counts_probes| {
        show(View {
            counts_probes,
            ..view
        })
    });
    let has_diagnosis = !method.learner.learns_hidden_concepts() && (!variant.flat || method.mend);
    let explanation = [
        how_it_learns(method),
        how_it_probes(variant),
        how_often_it_can_probe(method),
        how_it_mends(method, &panel.model.target),
        "A probe checks one node’s value.",
    ];
    html! {
        <>
            <div class="fields fitted">
                { choice("In each node", LEARNERS, method.learner, set_learner) }
                if method.learner == LearnerKind::Nearest {
                    { number_field(store, "Neighbours, k", "", method.k.into(), set_k) }
                    { choice("Distance", DISTANCES, method.distance, set_distance) }
                }
                { choice("Its wiring", MENDS, method.mend, set_mend) }
                if has_diagnosis { { choice("Diagnosis", DIAGNOSES, method.diagnosis, set_diagnosis) } }
                if !variant.flat || method.mend { { probed_field(store, method) } }
                { noise_field(store, method) }
                { choice("The x-axis counts", COUNTS_PROBES, view.counts_probes, set_axis) }
            </div>
            { hint(&explanation.join(" ")) }
        </>
    }
}

fn change(method: Method) -> Action {
    edit_variant(VariantEdit::Method(method))
}

fn choice<T: Copy + PartialEq>(
    label: &'static str,
    choices: Choices<T>,
    present: T,
    onchoose: Callback<T>,
) -> Html {
    let options: Vec<String> = choices.iter().map(|&(label, _)| label.into()).collect();
    let chosen = choices.iter().position(|&(_, value)| value == present);
    let onchange = onchoose.reform(move |at: usize| choices[at].1);
    html! { <Choice {label} {options} chosen={chosen.unwrap_or(0)} {onchange} /> }
}

fn noise_field(store: &Store, method: Method) -> Html {
    let set_noise = move |noise| change(Method { noise, ..method });
    let onchange = on_percent(store, "wrong probes", set_noise);
    html! { <Field label="Wrong probes, %" value={method.noise_percent().to_string()} {onchange} /> }
}

fn probed_field(store: &Store, method: Method) -> Html {
    let set_probed = move |probed| change(Method { probed, ..method });
    let onchange = on_percent(store, "examples probed", set_probed);
    html! { <Field label="Examples probed, %" value={method.probed_percent().to_string()} {onchange} /> }
}

/// Acts on a typed percentage, which is the share of `what`.
fn on_percent(
    store: &Store,
    what: &'static str,
    act: impl Fn(f64) -> Action + 'static,
) -> Callback<String> {
    store.with(move |text: String| match share_in(&text) {
        Some(share) => act(share),
        None => Action::Notify(Some(Notice::Refusal(format!(
            "The share of {what} must be a number from 0 to 100, not “{text}”."
        )))),
    })
}

/// A percentage such as `5`, `2,5` or `10 %`, as a share to eight decimal places.
fn share_in(text: &str) -> Option<f64> {
    let digits = text.trim_end_matches([' ', '%']).trim().replace(',', ".");
    let percent: f64 = digits.parse().ok()?;
    Some((percent * 1e6).round() / 1e8)
}

fn how_it_learns(method: Method) -> &'static str {
    match (method.learner, method.distance) {
        (LearnerKind::Nearest, Distance::Hamming) => {
            "The k most similar stored cells vote; Hamming distance counts the inputs that differ."
        }
        (LearnerKind::Nearest, Distance::Ordinal) => {
            "The k most similar stored cells vote; ordinal distance counts the steps between values."
        }
        (LearnerKind::Rote, _) => {
            "A rote table keeps each cell’s last label, and never generalizes."
        }
        (LearnerKind::Counting, _) => {
            "A counting table gives each cell’s commonest label, so one odd probe does little harm."
        }
        (LearnerKind::Soft, _) => {
            "A soft table gives each value a chance, so it can learn a concept from the class alone."
        }
        (LearnerKind::Neural, _) => {
            "A small neural network learns from probes, and from the class where there are none."
        }
    }
}

fn how_it_probes(variant: &Variant) -> &'static str {
    match variant.method.diagnosis {
        _ if variant.flat && !variant.method.mend => "The flat learner stores every example.",
        _ if variant.method.learner.learns_hidden_concepts() => {
            "It takes every probe that it can get."
        }
        DiagnosisKind::Paper => "The paper probes below a node only when it is wrong.",
        DiagnosisKind::Every => {
            "Every node learns from every example, at the price of a probe each."
        }
        DiagnosisKind::Unsure => "A concept is probed only in a cell that it hasn’t yet verified.",
    }
}

fn how_often_it_can_probe(method: Method) -> &'static str {
    if method.probed == 1.0 {
        ""
    } else if method.learner.learns_hidden_concepts() {
        "In an example that isn’t probed, it is told only the class."
    } else {
        "An example that isn’t probed teaches the concepts nothing; soft tables would learn from it."
    }
}

fn how_it_mends(method: Method, target: &Target) -> &'static str {
    let is_hidden = |id| !target[id].is_input() && !target[id].observed;
    if !method.mend {
        ""
    } else if method.probed == 0.0 {
        "Mending needs probes of the concepts, so with none it can’t test their wiring."
    } else if target.ids().any(is_hidden) {
        "Mending needs probes, so it can’t test or mend the wiring of a concept that has no column in your file."
    } else {
        "While it has reason to doubt its wiring, it probes every concept and looks for a better one."
    }
}
