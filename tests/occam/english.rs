//! Rules, cases, proofs and failures as sentences.

use faultline::occam::{Event, Lab, Walk};
use faultline::words::occam::english::English;

use crate::*;

/// All that the page could say of a lab, a sentence to a line.
fn everything(lab: &Lab) -> Vec<String> {
    let english = English::of(lab);
    let mut lines: Vec<String> = lab
        .rules
        .iter()
        .map(|rule| english.rule(rule).to_string())
        .collect();
    for party in &lab.parties {
        lines.extend(english.party(party).iter().map(|clause| clause.sentence()));
    }
    lines.extend(
        lab.questions
            .iter()
            .map(|question| english.question(question)),
    );
    let mut walk = Walk::new(lab).unwrap();
    for (index, case) in lab.cases.iter().enumerate() {
        lines.push(english.story(case));
        lines.extend(
            english
                .case(&case.frame)
                .iter()
                .map(|clause| clause.sentence()),
        );
        let mut schema = None;
        for event in walk.present(index) {
            match event {
                Event::Explained(proof) | Event::Unexplained(Some(proof)) => {
                    for fact in english.proof(&proof, &case.frame) {
                        let leaves = fact.leaves.iter().flatten();
                        lines.extend(leaves.map(|leaf| leaf.clause.sentence()));
                        lines.push(fact.clause.sentence());
                    }
                }
                Event::Generalized(made) => lines.push(english.schema(&made.frame).to_string()),
                Event::Retrieved(schemata) => schema = schemata.into_iter().next(),
                Event::Differences { differences, .. } => {
                    let schema = schema.as_ref().unwrap();
                    lines.extend(
                        differences
                            .iter()
                            .map(|it| english.difference(schema, it).sentence()),
                    );
                }
                Event::NewExample(rule) => lines.push(english.example(&rule).to_string()),
                Event::RuleMade(rule) => lines.push(english.rule(&rule).to_string()),
                Event::Revised(revision) => lines.push(english.rule(&revision.after).to_string()),
                _ => {}
            }
        }
    }
    lines
}

#[test]
fn dump() {
    for name in std::env::var("DUMP").unwrap_or_default().split_whitespace() {
        let mut seen = std::collections::HashSet::new();
        let mut lab = load(name);
        if lab.rules.is_empty() {
            lab = lab.trial(0).unwrap();
            lab.cases.truncate(2);
            lab.rules.truncate(60);
        }
        if name.contains("bare") {
            lab.phrases.clear();
            lab.wording = Default::default();
            lab.wording.noun = "case".into();
        }
        if name.contains("shared") {
            lab.cases.truncate(2);
        }
        println!("== {name}");
        for line in everything(&lab) {
            if seen.insert(line.clone()) {
                println!("{line}");
            }
        }
    }
}
