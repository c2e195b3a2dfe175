//! Laws that hold on any theory. The domains here are small and tangled: cycles, shared parties,
//! several fillers, variables, bounds, kinds and sets.

use faultline::curves::{Key, Stream, run_trial};
use faultline::occam::{
    Ask, Case, Comparison, Design, Edit, Event, Faults, Frame, Item, Kind, Lab, Mark, PredictFrom,
    Prediction, Question, Repair, Role, Rule, Stop, Term, TestOn, Variant, Verdict, Walk,
};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{FIGURE_3, explained, learn, party, rule, verdicts};

fn config() -> Config {
    Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        cases: 300,
        // A law that set most of its domains aside would prove little.
        max_global_rejects: 30,
        ..Config::default()
    }
}

fn pick(stream: &mut Stream, choices: &[&str]) -> String {
    choices[stream.below(choices.len() as u32) as usize].to_owned()
}

fn some(stream: &mut Stream, most: u32, choices: &[&str]) -> String {
    (0..=stream.below(most))
        .map(|_| pick(stream, choices) + " ")
        .collect()
}

fn tangled(seed: u64, repair: Repair) -> Lab {
    let stream = &mut Key::default().with(seed).stream();
    let mut lab = Lab {
        repair,
        ..crate::lab(&[], &[])
    };
    lab.kinds.push(Kind {
        name: "XY".into(),
        members: vec!["X".into(), "Y".into()],
    });
    let asks = [
        "C (X)",
        "C (XY)",
        "D {Y Z}",
        "N <2",
        "N >0",
        "KNOWS ?Q",
        "KNOWS (ONE C (X))",
        "!D (Y)",
        "KNOWS =B",
        "C ?V D ?V",
    ];
    for number in 0..3 + stream.below(5) {
        let a = some(stream, 2, &asks);
        let b = some(stream, 2, &asks);
        let antecedents = pick(
            stream,
            &[
                &format!("(E A ?P:(ONE {a}) B ?Q)"),
                &format!("(ACT BY ?P:(ONE {a}) TO ?Q:(ONE {b}))"),
                &format!("(S BY ?P TO ?Q:(* {b}))"),
                &format!("(T BY ?P TO ?Q) (E A (ONE {a}))"),
                &format!("(E A ?P:(ONE {a} {b}) B ?Q) ALL-BUT 1"),
            ],
        );
        let consequents = [
            "(S BY ?Q TO ?P)",
            "(T BY ?P TO ?Q)",
            "(S BY ?P TO (ONE C (X)))",
            "(END OF ?P)",
            "(END OF ?Q)",
        ];
        lab.rules.push(rule(
            &format!("r{number}"),
            &format!("{antecedents} L {}", pick(stream, &consequents)),
        ));
    }
    let parties = ["@P0", "@P1", "@P2", "@P3"];
    for name in parties {
        let c = some(stream, 2, &["(X)", "(Y)", "(Z)"]);
        let d = pick(stream, &["(X)", "(Y)", "(Z)"]);
        let n = stream.below(3);
        let knows = some(stream, 3, &parties);
        lab.parties.push(party(
            name,
            &format!("(ONE C [{c}] D {d} N {n} KNOWS [{knows}])"),
        ));
    }
    for number in 0..14 {
        let [a, b, to] = [(); 3].map(|()| pick(stream, &parties));
        let response = pick(stream, &["", "", "", "RESPONSE (S BY =A TO =B)"]);
        let outcome = pick(
            stream,
            &["(END OF =A)", "(END OF =A)", "(END OF =B)", "(NO)"],
        );
        let text = format!("(E A {a} B {b} DOES (ACT BY =A TO {to}) {response} OUTCOME {outcome})");
        lab.cases
            .push(Case::new(&format!("c{number}"), crate::frame(&text)));
    }
    lab
}

/// A frame of few words put together anyhow. `kinds` says how many kinds of filler it may have.
fn jumble(stream: &mut Stream, depth: u32, kinds: u32) -> String {
    let mut text = format!(
        "({}",
        pick(stream, &["E", "E", "E", "X", "X", "NO", "*", "1"])
    );
    for _ in 0..stream.below(depth + 2).min(2 * depth) {
        let role = pick(stream, &["A", "A", "B", "!A", "~B", "OUTCOME", "IF"]);
        let filler = match stream.below(kinds) {
            0 | 1 => jumble(stream, depth - 1, kinds),
            2 => pick(stream, &["@P", "@Q", "1", "(X)"]),
            3 => pick(stream, &["=A", "=B", "=OUTCOME"]),
            4 => pick(stream, &["?V", "?W", "?V:@P", "?W:1"]),
            5 => format!("?V:{}", jumble(stream, depth - 1, kinds)),
            _ => pick(stream, &["<2", "?W:>0", "{X 1}", "?V:{E X}"]),
        };
        text += &format!(" {role} {filler}");
    }
    text + ")"
}

/// A valid lab that makes no sense.
fn jumbled(seed: u64, repair: Repair) -> Lab {
    let stream = &mut Key::default().with(seed).stream();
    let mut lab = Lab {
        repair,
        ..crate::lab(&[], &[])
    };
    lab.parties = ["P", "Q"]
        .map(|name| party(name, &jumble(stream, 2, 3)))
        .into();
    for number in 0..4 {
        let [first, second, consequent] = [7, 7, 6].map(|kinds| jumble(stream, 2, kinds));
        let name = pick(stream, &["", "", "?V:"]);
        let more = pick(stream, &["", "", &second, "ALL-BUT 1"]);
        let consequent = pick(stream, &[&consequent, "(X)"]);
        lab.rules.push(rule(
            &format!("r{number}"),
            &format!("{name}{first} {more} L {consequent}"),
        ));
    }
    for number in 0..8 {
        let [event, before, after] = [(); 3].map(|()| crate::frame(&jumble(stream, 2, 4)));
        let outcome = pick(stream, &["(X)", "(X)", "(NO)", "@P", &after.to_string()]);
        let case = Case::new(
            &format!("c{number}"),
            event.with("OUTCOME", outcome.parse().unwrap()),
        );
        let example = Frame::new("E")
            .with("IF", Term::Frame(before))
            .with("L", Term::Frame(after.clone()));
        lab.cases.push(match stream.below(6) {
            0 => Case {
                teaches: Some(pick(stream, &["r0", "new"])),
                frame: example,
                ..case
            },
            _ => case,
        });
        let ask = [Ask::WhatIf, Ask::WhatCouldCause][number % 2];
        lab.questions.push(Question {
            ask,
            about: String::new(),
            frame: after,
        });
    }
    let faults = Faults {
        borrowed: 1,
        random: 1,
        ..Faults::default()
    };
    lab.experiment = Some(Design {
        trials: 1,
        variants: FIGURE_3.into(),
        faults,
        noise: 0.2,
        ..Design::default()
    });
    lab
}

fn repairs() -> impl Strategy<Value = Repair> {
    prop_oneof![Just(Repair::Paper), Just(Repair::Nearest)]
}

/// Whether the rules explain each case, whatever else they predict of it.
fn provable(lab: &Lab, rules: Vec<Rule>) -> Vec<bool> {
    let walk = Walk::new(&Lab {
        rules,
        repair: Repair::Off,
        ..lab.clone()
    })
    .unwrap();
    (0..lab.cases.len())
        .map(|case| {
            matches!(
                walk.clone().present(case).last(),
                Some(Event::Generalized(_))
            )
        })
        .collect()
}

fn is_covered(walk: &Walk, case: usize) -> bool {
    matches!(&walk.clone().present(case)[..], [only] if has_the_outcome(only))
}

fn has_the_outcome(event: &Event) -> bool {
    matches!(
        event,
        Event::Predicted {
            prediction: Prediction::Right | Prediction::Conflicting,
            ..
        }
    )
}

fn terms() -> impl Strategy<Value = Term> {
    let name = || "[ -~äßλ]{0,6}".prop_map(Into::into);
    let number = || prop::num::f64::NORMAL;
    let comparison = prop::sample::select(&Comparison::ALL[..]);
    let leaf = prop_oneof![
        number().prop_map(Term::Number),
        name().prop_map(Term::Party),
        name().prop_map(Term::Same),
        name().prop_map(|name| Term::Variable(name, None)),
        (comparison, number()).prop_map(|(comparison, bound)| Term::Bound(comparison, bound)),
        prop::collection::vec(name(), 1..3).prop_map(Term::OneOf),
    ];
    leaf.prop_recursive(4, 30, 4, move |term| {
        let mark = prop::sample::select(&[Mark::Plain, Mark::Kept, Mark::Fault][..]);
        let role = ("[ab]", term, mark).prop_map(|(name, filler, mark)| Role {
            name: name.into(),
            filler,
            mark,
        });
        (
            name(),
            prop::collection::vec(role, 0..4),
            prop::option::of(name()),
        )
            .prop_map(|(head, roles, variable)| {
                let frame = Term::Frame(Frame { head, roles });
                variable.map_or(frame.clone(), |name| {
                    Term::Variable(name, Some(frame.into()))
                })
            })
    })
}

#[test]
fn the_tangled_domains_give_the_laws_work_to_do() {
    let count = |repair: Repair, is_it: &dyn Fn(&Event) -> bool| {
        let in_lab = |lab: Lab| {
            let mut walk = Walk::new(&lab).unwrap();
            (0..14)
                .flat_map(|case| walk.present(case))
                .filter(is_it)
                .count()
        };
        (0..100)
            .map(|seed| in_lab(tangled(seed, repair)))
            .sum::<usize>()
    };
    assert!(count(Repair::Paper, &|it| matches!(it, Event::Generalized(_))) > 50);
    assert!(count(Repair::Paper, &|it| matches!(it, Event::Revised(_))) > 20);
    assert!(count(Repair::Nearest, &|it| matches!(it, Event::Revised(_))) > 20);
    assert_eq!(
        count(Repair::Paper, &|it| matches!(
            it,
            Event::Stopped(Stop::Limit(_))
        )),
        0
    );
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_schema_covers_the_case_that_it_came_from(seed: u64, repair in repairs()) {
        let lab = tangled(seed, repair);
        let walk = learn(&lab).0;
        for schema in walk.memory().iter().flat_map(|node| &node.schemata) {
            let case = lab.cases.iter().position(|it| it.name == schema.case).unwrap();
            // The reviser goes on with a covered case if the rules also prove something false of it.
            let events = walk.clone().present(case);
            prop_assert!(has_the_outcome(&events[0]));
            prop_assert!(matches!(events[1..], [] | [Event::Misproved(_), ..]));
        }
    }

    #[test]
    fn whatever_a_schema_predicts_the_theory_explains(seed: u64, repair in repairs()) {
        let lab = tangled(seed, repair);
        let mut walk = Walk::new(&lab).unwrap();
        for case in 0..7 {
            walk.present(case);
        }
        for (case, is_provable) in provable(&lab, walk.rules()).into_iter().enumerate() {
            prop_assert!(is_provable || !is_covered(&walk, case), "case {case}");
        }
    }

    #[test]
    fn the_papers_repair_loses_no_case_that_was_explained(seed: u64) {
        let lab = tangled(seed, Repair::Paper);
        let mut walk = Walk::new(&lab).unwrap();
        for case in 0..lab.cases.len() {
            let before = walk.rules();
            if let [Event::Predicted { .. }, .., last] = &walk.present(case)[..] && walk.rules() != before {
                let before = provable(&lab, before);
                let after = provable(&lab, walk.rules());
                prop_assert!(after[case] && !matches!(last, Event::Stopped(_)));
                prop_assert!(before.iter().zip(after).all(|(&before, after)| after || !before));
            }
        }
    }

    #[test]
    fn the_reviser_never_ends_with_fewer_cases_explained_rightly(seed: u64) {
        let lab = tangled(seed, Repair::Nearest);
        let right = |lab: &Lab| {
            let negative = lab.cases.iter().map(|case| case.frame.get("OUTCOME") == Some(&Term::symbol("NO")));
            let is_right = |(verdict, is_negative): &(Verdict, bool)| {
                matches!(verdict, Verdict::Explained(_)) || *is_negative && verdict.is_right() == Some(true)
            };
            verdicts(lab).into_iter().zip(negative).filter(is_right).count()
        };
        let revised = Lab { rules: learn(&lab).0.rules(), ..lab.clone() };
        prop_assert!(revised.rules == lab.rules || right(&revised) > right(&lab));
    }

    #[test]
    fn the_experiment_ends_where_the_walk_through_does(seed: u64, repair in repairs()) {
        let mut lab = tangled(seed, repair);
        for (number, case) in lab.cases.iter_mut().enumerate() {
            case.frame.roles.retain(|role| &*role.name != "RESPONSE");
            case.held_back = number >= 8;
        }
        lab.experiment = Some(Design {
            trials: 1,
            variants: vec![if repair == Repair::Paper { Variant::Repaired } else { Variant::Nearest }],
            examples: vec![8],
            predict_from: PredictFrom::Rules,
            test_on: TestOn::HeldBack,
            ..Design::default()
        });
        let mut trial = lab.trial(0).unwrap();
        prop_assert_eq!(&explained(&trial)[8..], &explained(&lab)[8..]);
        trial.rules = learn(&trial).0.rules();
        let scores = run_trial(crate::experiment_of(&lab).trial(0, &[0]));
        // A repair may leave rules that run on without end, and then there is no score.
        prop_assume!(scores.is_ok());
        let marks = trial.score().unwrap();
        prop_assert_eq!(scores.unwrap()[0].mistakes, 6 - marks.held_back.right);
    }

    #[test]
    fn whatever_is_learnt_from_any_valid_lab_can_be_adopted(seed: u64, repair in repairs()) {
        let mut lab = jumbled(seed, repair);
        let headings = lab.trace().unwrap().lines().filter(|line| line.starts_with("===")).count();
        prop_assert_eq!(headings, lab.cases.len() + lab.questions.len() + 1);
        let right = verdicts(&lab).iter().filter(|it| it.is_right() == Some(true)).count();
        let marks = lab.score().unwrap();
        prop_assert_eq!(marks.total().right as usize, right);
        if faultline::occam::Trials::of(&lab).is_ok() {
let experiment = crate::experiment_of(&lab);
            let scores = run_trial(experiment.trial(0, &[0, 1, 2, 3]));
            prop_assert!(scores.err().is_none_or(|refusal| refusal.to_string().contains("limit")));
            prop_assert_eq!(lab.trial(0).unwrap().check(), Ok(()));
        }
        prop_assert_eq!(lab.apply(Edit::Adopt(learn(&lab).0.rules())), Ok(()));
    }

    #[test]
    fn every_lint_points_at_a_field_of_its_item(seed: u64) {
        let lab = jumbled(seed, Repair::Off);
        for lint in lab.mistakes() {
            let (mut frame, path) = match (lint.item, &lint.path[..]) {
                (_, []) => continue,
                (Item::Rule(rule), [first, rest @ ..]) => {
                    (lab.rules[rule].frames().nth(*first).unwrap().clone(), rest)
                }
                (Item::Case(case), path) => (lab.cases[case].frame.clone(), path),
                _ => panic!("{lint:?}"),
            };
            prop_assert!(path.is_empty() || frame.at_mut(path).is_some(), "{lint:?}");
        }
    }

    #[test]
    fn notation_round_trips(first in terms(), second in terms(), all_but in 0..3u32) {
        let rule = Rule { all_but, ..Rule::new("r", Frame::new("A").with("B", first), Frame::new("C").with("D", second)) };
        for text in [format!("{rule}"), format!("{rule:#}"), format!("{rule}").to_lowercase()] {
            prop_assert_eq!(&rule.with_notation(&text).unwrap(), &rule);
        }
    }

    #[test]
    fn any_text_parses_or_is_refused_at_a_place_in_it(text in "[()\\[\\]{}?@=!~:<> \nAä1.]{0,30}") {
        match format!("(A {text}").parse::<Frame>() {
            Ok(frame) => prop_assert_eq!(frame.to_string().parse(), Ok(frame)),
            Err(error) => prop_assert!(error.line <= text.matches('\n').count() + 1),
        }
    }
}
