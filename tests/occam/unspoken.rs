//! A rule's sentence leaves none of its conditions unspoken, whatever the rule and the phrases.

use faultline::curves::{Key, Stream};
use faultline::occam::{Case, Comparison, Frame, Lab, Path, Rule, Term};
use faultline::words::occam::english::English;

use crate::party;

const HEADS: [&str; 5] = ["ACT", "THING", "POLITY", "RED", "YES"];
const ROLES: [&str; 5] = ["TYPE", "ACTOR", "TO", "PART", "IS"];
const VARIABLES: [&str; 3] = ["X", "Y", "BUYER"];
/// A word that no rule or phrase has.
const NOVEL: &str = "zebra";

fn pick(stream: &mut Stream, words: &[&'static str]) -> &'static str {
    words[stream.below(words.len() as u32) as usize]
}

fn frame(stream: &mut Stream, depth: u32, may_test: bool) -> Frame {
    let mut frame = Frame::new(pick(stream, &HEADS));
    for _ in 0..stream.below(2 * depth + 1).min(4) {
        frame = frame.with(pick(stream, &ROLES), filler(stream, depth - 1, may_test));
    }
    frame
}

fn filler(stream: &mut Stream, depth: u32, may_test: bool) -> Term {
    match stream.below(8) {
        0 => Term::Same(pick(stream, &ROLES).into()),
        1 => Term::Variable(pick(stream, &VARIABLES).into(), None),
        2 | 3 => {
            let description = description(stream, depth, may_test);
            Term::Variable(pick(stream, &VARIABLES).into(), Some(description.into()))
        }
        _ => description(stream, depth, may_test),
    }
}

fn description(stream: &mut Stream, depth: u32, may_test: bool) -> Term {
    match stream.below(10) {
        0 => Term::Party("US".into()),
        1 => Term::Number(3.0),
        2 if may_test => Term::Bound(Comparison::Under, 6.0),
        3 if may_test => Term::OneOf(vec!["RED".into(), "BLUE".into()]),
        _ => Term::Frame(frame(stream, depth, may_test)),
    }
}

fn rule(stream: &mut Stream) -> Rule {
    let mut rule = Rule::new("r", frame(stream, 2, true), frame(stream, 2, false));
    for _ in 0..stream.below(3) {
        let mut antecedent = Term::Frame(frame(stream, 2, true));
        if stream.chance(0.3) {
            antecedent = Term::Variable(pick(stream, &VARIABLES).into(), Some(antecedent.into()));
        }
        rule.antecedents.push(antecedent);
    }
    rule
}

fn phrase(stream: &mut Stream) -> (String, String) {
    let mut key = Vec::new();
    let mut template = Vec::new();
    if stream.chance(0.5) {
        key.push(pick(stream, &HEADS));
        for _ in 0..stream.below(2) {
            key.extend([pick(stream, &ROLES), pick(stream, &HEADS)]);
        }
        template.push(pick(stream, &["{it} {is|are}", "something"]).to_owned());
    } else {
        key.push(pick(stream, &ROLES));
        template.push(pick(stream, &["{owner} {has|have}", "{owner}’s bit is"]).into());
        if stream.chance(0.4) {
            key.push(pick(stream, &HEADS));
        } else {
            template.push(
                pick(
                    stream,
                    &["{value}", "a {value} bit", "{value:bit}", "that {value}"],
                )
                .into(),
            );
        }
    }
    for _ in 0..stream.below(3) {
        let before = pick(stream, &["with", "with a"]);
        let noun = pick(stream, &["", ":seller", ":goods"]);
        template.push(format!("{before} {{{}{noun}}}", pick(stream, &ROLES)));
    }
    (key.join(" "), template.join(" "))
}

fn lab(stream: &mut Stream) -> Lab {
    let mut lab = Lab::default();
    lab.rules.push(rule(stream));
    lab.parties.push(party("US", "(POLITY)"));
    lab.cases
        .push(Case::new("c", crate::frame("(THING OUTCOME (YES))")));
    lab.phrases = (0..stream.below(12)).map(|_| phrase(stream)).collect();
    lab.wording.plural.push("goods".into());
    lab.wording
        .implied
        .extend(stream.chance(0.5).then(|| "POLITY".into()));
    lab.check().unwrap();
    lab
}

/// The rule once for each of its heads, roles and values, with that one changed to a novel word.
fn with_each_word_changed(rule: &Rule) -> Vec<Rule> {
    let mut changed = Vec::new();
    for part in 0..rule.frames().count() {
        let mut copy = rule.clone();
        copy.frames_mut().nth(part).unwrap().head = NOVEL.into();
        changed.push(copy);
    }
    rule.visit(&mut |path, _| {
        for changes_the_name in [true, false] {
            let mut copy = rule.clone();
            let role = copy
                .frames_mut()
                .nth(path[0])
                .unwrap()
                .at_mut(&path[1..])
                .unwrap();
            match role.filler.described_mut() {
                _ if changes_the_name => role.name = NOVEL.into(),
                Term::Frame(frame) => frame.head = NOVEL.into(),
                Term::Party(name) | Term::Same(name) => *name = NOVEL.into(),
                Term::OneOf(values) => values[1] = NOVEL.into(),
                Term::Number(number) | Term::Bound(_, number) => *number = 777.0,
                _ => continue,
            }
            changed.push(copy);
        }
    });
    changed
}

#[test]
fn every_condition_is_in_some_phrase_and_shows_in_its_words() {
    let mut worded = 0;
    for seed in 0..1_500 {
        let lab = lab(&mut Key::default().with(seed).stream());
        let english = English::of(&lab);
        let rule = &lab.rules[0];
        let sentence = english.rule(rule);
        worded += sentence.clauses().filter(|it| it.key.is_some()).count();

        let mut paths: Vec<Path> = (0..rule.frames().count()).map(|part| vec![part]).collect();
        rule.visit(&mut |path, _| paths.push(path.clone()));
        for path in &paths {
            assert!(
                sentence.clause_at(path).is_some(),
                "{path:?} of {rule} in “{sentence}”"
            );
            let failure = english.failure(rule, path, &[Term::symbol(NOVEL)], &[]);
            assert!(failure.to_string().contains(", but "), "{failure}");
        }
        for changed in with_each_word_changed(rule) {
            let words = english.rule(&changed).to_string().to_lowercase();
            let phrases = &lab.phrases;
            assert!(
                words.contains(NOVEL) || words.contains("777"),
                "{changed}\n{words}\n{phrases:?}"
            );
        }
    }
    assert!(worded > 1_000, "only {worded} clauses came from phrases");
}
