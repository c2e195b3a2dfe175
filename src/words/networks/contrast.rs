//! How one way of learning differs from another, in phrases that can follow "with" or "has".

use indexmap::IndexMap;

use super::{Examples, and_list};
use crate::curves::Role;
use crate::networks::{DiagnosisKind, Distance, Lab, LearnerKind, Method};
use crate::runner::Job;

/// "soft tables and labels for 10% of bridges", or None if the methods are the same in effect.
pub fn contrast(method: Method, other: Method, examples: Examples) -> Option<String> {
    let mut phrases = Vec::new();
    if (method.learner, method.k) != (other.learner, other.k) {
        phrases.push(learner(method));
    }
    if method.distance != other.distance && method.learner == LearnerKind::Nearest {
        phrases.push(distance(method.distance).into());
    }
    if method.diagnosis != other.diagnosis && !method.learner.learns_hidden_concepts() {
        phrases.push(diagnosis(method.diagnosis).into());
    }
    if method.probed != other.probed {
        phrases.push(share_probed(method, examples));
    }
    if method.noise != other.noise {
        phrases.push(noise(method));
    }
    if method.mend != other.mend {
        phrases.push(wiring(method).into());
    }
    let last = phrases.pop()?;
    if phrases.is_empty() {
        return Some(last);
    }
    Some(format!("{} and {last}", phrases.join(", ")))
}

/// For the foot of a figure: which learner each curve has, unless they all have the same.
pub fn learners_of_curves(lab: &Lab, job: &Job) -> Option<String> {
    let mut groups: IndexMap<String, Vec<String>> = IndexMap::new();
    for (place, series) in job.plan().series.iter().enumerate() {
        let method = match lab.variants.get(place) {
            Some(variant) if !variant.guess => variant.method,
            None if series.role == Role::Correct => lab.usual_method(),
            None if series.role == Role::Flat => Method::default(),
            _ => continue,
        };
        let curves = groups.entry(learner(method)).or_default();
        curves.push(format!("“{}”", job.plain_label(place)));
    }
    let group = |(learner, curves): (&String, &Vec<String>)| {
        format!("{learner} in {}", and_list(curves.clone()))
    };
    let phrases: Vec<String> = groups.iter().map(group).collect();
    (phrases.len() > 1).then(|| {
        format!(
            "The curves have different learners: {}.",
            phrases.join("; ")
        )
    })
}

fn learner(method: Method) -> String {
    match method.learner {
        LearnerKind::Nearest if method.k == 1 => "the nearest neighbour".into(),
        LearnerKind::Nearest => format!("{} neighbours voting", method.k),
        LearnerKind::Rote => "rote tables".into(),
        LearnerKind::Counting => "counting tables".into(),
        LearnerKind::Soft => "soft tables".into(),
        LearnerKind::Neural => "neural networks".into(),
    }
}

fn distance(distance: Distance) -> &'static str {
    match distance {
        Distance::Hamming => "Hamming distance",
        Distance::Ordinal => "ordinal distance",
    }
}

fn diagnosis(diagnosis: DiagnosisKind) -> &'static str {
    match diagnosis {
        DiagnosisKind::Paper => "probes only after a mistake",
        DiagnosisKind::Every => "every node probed",
        DiagnosisKind::Unsure => "probes only when unsure",
    }
}

fn share_probed(method: Method, examples: Examples) -> String {
    if method.probed == 0.0 {
        "no concept labels".into()
    } else if method.probed == 1.0 {
        format!("labels for every {}", examples.one)
    } else {
        format!(
            "labels for {}% of {}",
            method.probed_percent(),
            examples.many
        )
    }
}

fn noise(method: Method) -> String {
    if method.noise == 0.0 {
        "true probes".into()
    } else {
        format!("{}% of its probes wrong", method.noise_percent())
    }
}

fn wiring(method: Method) -> &'static str {
    if method.mend {
        "wiring that mends itself"
    } else {
        "fixed wiring"
    }
}
