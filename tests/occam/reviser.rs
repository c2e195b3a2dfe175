//! The reviser, on small lessons.

use faultline::occam::{
    Candidate, Contrast, Event, Kind, Lab, Parting, Prediction, Repair, Stop, Turn, Walk,
};

use crate::{example, learn, party, stop};

pub fn lab(rules: &[&str], cases: &[&str]) -> Lab {
    Lab {
        repair: Repair::Nearest,
        ..crate::lab(rules, cases)
    }
}

pub fn revised(lab: &Lab) -> Vec<String> {
    let rules = learn(lab).0.rules();
    rules.iter().map(ToString::to_string).collect()
}

fn candidates(events: &[Event]) -> &[Candidate] {
    let found = events.iter().find_map(|event| match event {
        Event::Candidates { shown, .. } => Some(shown),
        _ => None,
    });
    found.unwrap()
}

fn contrast(events: &[Event]) -> &Contrast {
    let found = events.iter().find_map(|event| match event {
        Event::Contrasted(contrast) => Some(contrast),
        _ => None,
    });
    found.unwrap()
}

fn changes(candidate: &Candidate) -> Vec<String> {
    let changes = candidate.revisions.iter().flat_map(|it| &it.changes);
    changes.map(ToString::to_string).collect()
}

fn kind(name: &str, members: [&str; 2]) -> Kind {
    Kind {
        name: name.into(),
        members: members.map(Into::into).into(),
    }
}

const THREE: &str = "(E A (X) B (X) C (X)) L (YES)";
const LACKS_A: &str = "(E A (Y) B (X) C (X) OUTCOME (YES))";
const LACKS_B: &str = "(E A (X) B (Y) C (X) OUTCOME (YES))";
const LACKS_C: &str = "(E A (X) B (X) C (Y) OUTCOME (YES))";

#[test]
fn it_needs_no_schema() {
    let mut lab = Lab {
        repair: Repair::Nearest,
        ..example("grain-embargo")
    };
    lab.cases.remove(0);
    let (walk, events) = learn(&lab);
    assert_eq!(
        walk.revisions()[0].changes[0].to_string(),
        "drop TO ECONOMY (FREE)"
    );
    assert!(matches!(events.last(), Some(Event::Generalized(_))));
}

#[test]
fn it_mends_several_rules_at_once() {
    let lab = lab(
        &["(E A <3) L (MID)", "(MID) (E B >5 C (X)) L (YES)"],
        &["(E A 4 B 2 C (X) OUTCOME (YES))"],
    );
    assert_eq!(
        revised(&lab),
        ["(E A <=4) L (MID)", "(MID) AND (E C (X)) L (YES)"]
    );
}

#[test]
fn of_revisions_that_fit_alike_it_takes_the_one_that_undoes_the_fault() {
    let (walk, events) = learn(&lab(&[THREE], &[LACKS_A]));
    assert_eq!(walk.rules()[0].to_string(), "(E B (X) C (X)) L (YES)");
    let offered: Vec<_> = candidates(&events).iter().map(changes).collect();
    assert_eq!(
        offered,
        [["drop A (X)"], ["let any 1 of the conditions fail"]]
    );
}

#[test]
fn it_widens_a_condition_that_the_cases_show_it_needs() {
    let widened = |rule: &str, cases: [&str; 2]| {
        let cases = [
            format!("(E B (X) {} OUTCOME (NO))", cases[0]),
            format!("(E B (X) {} OUTCOME (YES))", cases[1]),
        ];
        let mut lab = lab(&[rule], &[&cases[0], &cases[1]]);
        lab.kinds = vec![
            kind("RELATIVE", ["PARENT", "AUNT"]),
            kind("ANYONE", ["RELATIVE", "STRANGER"]),
        ];
        revised(&lab).remove(0)
    };
    assert_eq!(
        widened(
            "(E WHO (PARENT) B (X)) L (YES)",
            ["WHO (STRANGER)", "WHO (AUNT)"]
        ),
        "(E WHO (RELATIVE) B (X)) L (YES)"
    );
    assert_eq!(
        widened("(E N <3 B (X)) L (YES)", ["N 9", "N 4"]),
        "(E N <=4 B (X)) L (YES)"
    );
    assert_eq!(
        widened("(E A (X) B (X)) L (YES)", ["A (Z)", "A (Y)"]),
        "(E A {X Y} B (X)) L (YES)"
    );
}

#[test]
fn a_checklist_lets_any_one_condition_fail() {
    let lab = lab(
        &[THREE],
        &[LACKS_A, LACKS_B, "(E A (Y) B (Y) C (X) OUTCOME (NO))"],
    );
    assert_eq!(revised(&lab), ["(E A (X) B (X) C (X)) ALL-BUT 1 L (YES)"]);
}

#[test]
fn a_condition_of_a_checklist_can_become_one_that_must_hold() {
    let cases = [
        LACKS_A,
        LACKS_B,
        "(E A (Y) B (Y) C (X) OUTCOME (NO))",
        &LACKS_C.replace("YES", "NO"),
    ];
    assert_eq!(
        revised(&lab(&[THREE], &cases)),
        ["(E A (X) B (X) !C (X)) ALL-BUT 1 L (YES)"]
    );
}

#[test]
fn it_narrows_a_bound_a_set_and_a_kind() {
    let narrowed = |asks: &str, fillers: [&str; 3]| {
        let case = |filler, outcome| format!("(E A {filler} OUTCOME ({outcome}))");
        let cases = [
            case(fillers[0], "YES"),
            case(fillers[1], "YES"),
            case(fillers[2], "NO"),
        ];
        let mut lab = lab(
            &[&format!("(E A {asks}) L (YES)")],
            &[&cases[0], &cases[1], &cases[2]],
        );
        lab.kinds = vec![
            kind("RELATIVE", ["PARENT", "AUNT"]),
            kind("ANYONE", ["RELATIVE", "STRANGER"]),
        ];
        learn(&lab).0.revisions()[0].changes[0].to_string()
    };
    assert_eq!(narrowed("<9", ["1", "4", "6"]), "narrow A <9 to <6");
    assert_eq!(
        narrowed("{X Y Z}", ["(X)", "(Y)", "(Z)"]),
        "narrow A {X Y Z} to {X Y}"
    );
    assert_eq!(
        narrowed("(ANYONE)", ["(PARENT)", "(AUNT)", "(STRANGER)"]),
        "narrow A (ANYONE) to (RELATIVE)"
    );
}

#[test]
fn a_rule_gains_a_missing_part_or_denies_an_unwanted_one() {
    let gained = |right: &str, wrong: &str| {
        let right = format!("(E W (LIGHT) PART [{right}] OUTCOME (YES))");
        let wrong = format!("(E W (LIGHT) PART [{wrong}] OUTCOME (NO))");
        revised(&lab(&["(E W (LIGHT)) L (YES)"], &[&right, &wrong])).remove(0)
    };
    assert_eq!(
        gained("(BASE) (HANDLE)", "(BASE)"),
        "(E W (LIGHT) PART (HANDLE)) L (YES)"
    );
    assert_eq!(
        gained("(BASE)", "(BASE) (HOLE)"),
        "(E W (LIGHT) PART NOT (HOLE)) L (YES)"
    );
    assert_eq!(
        gained(
            "(BASE IS (FLAT)) (LID IS (ROUND))",
            "(BASE IS (ROUND)) (LID IS (ROUND))"
        ),
        "(E W (LIGHT) PART (BASE IS (FLAT))) L (YES)"
    );
}

#[test]
fn a_rule_gains_a_relation_between_its_parties() {
    let mut lab = lab(
        &["(ASK BY ?P OF ?Q) L (HELP BY ?Q)"],
        &[
            "(ASK BY @ANN OF @BOB OUTCOME (HELP BY @BOB))",
            "(ASK BY @BOB OF @CY OUTCOME (HELP BY @CY))",
            "(ASK BY @ANN OF @CY OUTCOME (NO))",
        ],
    );
    lab.parties = vec![
        party("ANN", "(ONE LIKES @CY)"),
        party("BOB", "(ONE LIKES @ANN)"),
        party("CY", "(ONE LIKES @BOB)"),
    ];
    let (walk, events) = learn(&lab);
    assert_eq!(
        walk.rules()[0].to_string(),
        "(ASK BY ?P OF ?Q:(* LIKES ?P)) L (HELP BY ?Q)"
    );
    let used = contrast(&events).traits.last().unwrap();
    assert_eq!((used.is_used, &used.parting), (true, &Parting::Always));
    assert_eq!(used.same_as, Some("BY".into()));
}

#[test]
fn several_rules_that_accept_the_same_wrong_case_are_mended_together() {
    let lab = lab(
        &["(E) L (YES)", "(E) L (YES)"],
        &[
            "(E A (X) B (Y) OUTCOME (YES))",
            "(E A (Y) B (X) OUTCOME (YES))",
            "(E A (Y) B (Y) OUTCOME (NO))",
            "(E A (Y) B (Y) OUTCOME (NO))",
        ],
    );
    assert_eq!(revised(&lab), ["(E A (X)) L (YES)", "(E B (X)) L (YES)"]);
}

#[test]
fn it_mends_a_rule_behind_a_negation() {
    let rules = ["(E A (X)) AND NOT (STOP) L (YES)", "(E S (X)) L (STOP)"];
    let cases = [
        "(E A (X) S (X) T (X) OUTCOME (NO))",
        "(E A (X) S (X) T (Y) OUTCOME (YES))",
    ];
    assert_eq!(revised(&lab(&rules, &cases))[1], "(E S (X) T (X)) L (STOP)");
    assert_eq!(revised(&lab(&rules, &cases[1..]))[0], "(E A (X)) L (YES)");
}

#[test]
fn the_pails_gain_a_fixed_handle_in_the_lifting_rule() {
    let (walk, events) = learn(&example("pails"));
    let [revision] = &walk.revisions()[..] else {
        panic!("{events:?}")
    };
    assert_eq!(revision.after.name, "liftable");
    assert_eq!(
        revision.changes[0].to_string(),
        "add PART ATTACHMENT (FIXED)"
    );
    assert!(matches!(events[1], Event::Misproved(_)));

    let contrast = contrast(&events);
    assert_eq!(contrast.rightly.shown, ["Teacup", "Coffee cup", "Tin mug"]);
    assert_eq!(contrast.wrongly.shown, ["Toy pail", "Tin pail"]);
    let both = |value: &str| Parting::No(value.parse().ok());
    let partings: Vec<_> = contrast
        .traits
        .iter()
        .map(|it| (&*it.role, it.parting.clone()))
        .collect();
    assert_eq!(
        partings,
        [
            ("MATERIAL", both("(TIN)")),
            ("COLOUR", both("(GREY)")),
            ("ATTACHMENT", Parting::Always)
        ]
    );
    let evidence = &candidates(&events)[0].evidence;
    assert_eq!(evidence.supporting, ["Toy pail", "Tin pail"]);
    assert_eq!((evidence.opposing.len(), evidence.still_right), (0, 4));
}

#[test]
fn a_wrong_condition_that_hides_a_missing_one_is_exchanged_for_it() {
    let lab = Lab {
        repair: Repair::Nearest,
        ..example("lesson-two-faults")
    };
    assert_eq!(
        revised(&lab)[1],
        "(THING WEIGHT (LIGHT) PART (HANDLE ATTACHMENT (FIXED))) IMPLIES (LIFTABLE)"
    );
}

#[test]
fn no_feature_is_compared_twice_and_no_candidate_is_offered_twice() {
    let mut lab = Lab {
        repair: Repair::Nearest,
        ..example("safe-to-stack")
    };
    lab.rules[1].consequent.roles[1].filler = "500".parse().unwrap();
    lab.cases.truncate(3);
    let events = learn(&lab).1;
    let traits = &contrast(&events).traits;
    let named: Vec<_> = traits
        .iter()
        .map(|it| (it.variable.clone(), &*it.role))
        .collect();
    let densities = named.iter().filter(|(_, role)| *role == "DENSITY");
    assert_eq!(
        densities.collect::<Vec<_>>(),
        [&(Some("LOAD".into()), "DENSITY")],
        "{named:?}"
    );

    let events = learn(&example("pails")).1;
    let gives_it_to_lifting = |it: &&Candidate| {
        it.revisions[0].after.name == "liftable" && changes(it) == ["add PART ATTACHMENT (FIXED)"]
    };
    assert_eq!(
        candidates(&events)
            .iter()
            .filter(gives_it_to_lifting)
            .count(),
        1
    );
}

#[test]
fn each_candidate_names_the_cases_against_it() {
    let events = learn(&lab(&[THREE], &[&LACKS_B.replace("YES", "NO"), LACKS_A])).1;
    let tolerating = candidates(&events).last().unwrap();
    assert_eq!(changes(tolerating), ["let any 1 of the conditions fail"]);
    assert_eq!(tolerating.evidence.supporting, ["c2"]);
    assert_eq!(tolerating.evidence.opposing, ["c1"]);
}

#[test]
fn a_later_case_can_change_its_mind() {
    let cases = [LACKS_A, "(E A (Z) B (X) C (X) OUTCOME (NO))"];
    let (walk, events) = learn(&lab(&[THREE], &cases));
    assert!(matches!(
        events[0],
        Event::Predicted {
            prediction: Prediction::Wrong,
            ..
        }
    ));
    assert_eq!(
        walk.rules()[0].to_string(),
        "(E A {X Y} B (X) C (X)) L (YES)"
    );
}

#[test]
fn it_never_empties_a_rule() {
    let lab = lab(&["(E A (X)) L (YES)"], &["(E A (Y) OUTCOME (YES))"]);
    assert_eq!(stop(&lab), Some(Stop::NoCandidate));
}

#[test]
fn the_user_can_pick_another_candidate_and_it_outlives_later_revisions() {
    let rules = [
        "(E A <3) L (YES)",
        "(E B <3) L (YES)",
        "(E C (X) D (X)) L (YES)",
    ];
    let cases = ["(E A 4 B 4 OUTCOME (YES))", "(E C (X) OUTCOME (YES))"];
    let mut walk = Walk::new(&lab(&rules, &cases)).unwrap();
    let turn = |rank| Turn {
        case: 0,
        candidate: Some(rank),
    };
    assert!(candidates(&walk.clone().present(0))[0].chosen);
    assert!(candidates(&walk.clone().present(turn(40)))[0].chosen);
    assert!(candidates(&walk.present(turn(1)))[1].chosen);
    walk.present(1);
    let rules = walk.rules();
    let asked: Vec<_> = rules
        .iter()
        .map(|rule| rule.antecedents[0].to_string())
        .collect();
    assert_eq!(asked, ["(E A <3)", "(E B <=4)", "(E C (X))"]);
}

#[test]
fn a_change_can_wait_for_several_cases() {
    let mut lab = Lab {
        support: Some(2),
        ..lab(&[THREE], &[LACKS_A, LACKS_A])
    };
    assert_eq!(learn(&lab).0.revisions()[0].cases, ["c1", "c2"]);
    lab.cases.pop();
    assert_eq!(
        stop(&lab),
        Some(Stop::TooFewCases {
            found: 1,
            needed: 2
        })
    );
}

#[test]
fn a_foundational_example_keeps_the_revisions() {
    let mut lab = lab(&[THREE], &[LACKS_A, "(EXAMPLE IF (F A (X)) L (YES))"]);
    lab.cases[1].teaches = Some("new".into());
    assert_eq!(
        revised(&lab),
        ["(E B (X) C (X)) L (YES)", "(F A (X)) L (YES)"]
    );
}

#[test]
fn the_report_tells_faults_from_true_conditions() {
    let rules = ["(E A (X) B (X) ~C (X) ~D (X)) L (YES)"];
    let cases = [
        "(E A (X) B (X) C (X) D (X) OUTCOME (YES))",
        "(E A (X) D (X) OUTCOME (YES))",
    ];
    let audits: Vec<_> = learn(&crate::lab(&rules, &cases))
        .0
        .audit()
        .iter()
        .map(ToString::to_string)
        .collect();
    assert_eq!(
        audits,
        [
            "True condition lost: B (X) in “r1”.",
            "Fault found: C (X) in “r1”.",
            "Fault missed: D (X) in “r1”."
        ]
    );
}

#[test]
fn a_rule_that_loses_its_first_condition_is_still_found_by_conclusions() {
    let decoys: Vec<String> = (0..20).map(|n| format!("(S !T {n}) L (MAYBE)")).collect();
    let mut rules = vec!["(S T (X) U (X)) L (YES)", "(E !B (X)) L (S U (X))"];
    rules.extend(decoys.iter().map(String::as_str));
    let cases = [
        "(E A (S T (X) U (X)) OUTCOME (YES))",
        "(E A (S U (X)) OUTCOME (YES))",
        "(E B (X) OUTCOME (YES))",
    ];
    let (walk, events) = learn(&crate::lab(&rules, &cases));
    assert_eq!(walk.rules()[0].to_string(), "(S U (X)) L (YES)");
    assert!(matches!(events.last(), Some(Event::Generalized(_))));
}
