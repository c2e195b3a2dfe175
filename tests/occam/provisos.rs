//! Rules that deny, compare and calculate.

use faultline::occam::{
    Content, Event, FieldEdit, FieldError, Lab, Prediction, Rule, Schema, Verdict, Walk,
};
use faultline::words::occam::english::English;

use crate::{example, explained, lab, learn, party, rule, verdicts};

fn right(lab: &Lab) -> Vec<bool> {
    let verdicts = verdicts(lab);
    verdicts
        .iter()
        .map(|it| it.is_right() == Some(true))
        .collect()
}

fn first_schema(lab: &Lab) -> Schema {
    let mut walk = Walk::new(lab).unwrap();
    walk.present(0);
    walk.memory().remove(0).schemata.remove(0)
}

fn written(schema: &Schema) -> String {
    let negations = schema.negations.iter().map(|it| format!(" AND {it}"));
    let constraints = schema.constraints.iter().map(|it| format!(" WHERE {it}"));
    schema.frame.to_string() + &negations.chain(constraints).collect::<String>()
}

/// What memory makes of each later case, once it has learnt from the first.
fn predictions(lab: &Lab) -> Vec<Prediction> {
    let mut walk = Walk::new(lab).unwrap();
    walk.present(0);
    let predict = |case| match walk.clone().present(case)[0] {
        Event::Predicted { prediction, .. } => prediction,
        _ => panic!(),
    };
    (1..lab.cases.len()).map(predict).collect()
}

fn refusal(rules: &[&str]) -> String {
    lab(rules, &[]).check().unwrap_err().to_string()
}

#[test]
fn the_notation_reads_back_what_it_prints() {
    for text in [
        "(E A NOT (X B NOT ?Y) C [NOT <3 NOT {X Y}]) AND NOT (STOP BY =A) L (YES)",
        "NOT (A) AND NOT ?X:(B) L (C)",
        "(E A ?A B ?B) WHERE ?C = (?A + -1.5) * (?B - (?A - 2)) / 3 WHERE ?C <= ?A ALL-BUT 1 -> (F C ?C)",
        "(A) NOT (B)",
        "(A) WHERE (B)",
    ] {
        assert_eq!(rule("r", text).to_string(), text);
        let json = serde_json::to_string(&rule("r", text)).unwrap();
        assert_eq!(
            serde_json::from_str::<Rule>(&json).unwrap(),
            rule("r", text)
        );
    }
    assert_eq!(
        rule("r", "(E A ?A) not (S) where 2*?a+1<?A and ?a>0 L (F)").to_string(),
        "(E A ?A) AND NOT (S) WHERE 2 * ?A + 1 < ?A WHERE ?A > 0 L (F)"
    );
}

#[test]
fn a_negated_role_is_met_when_no_filler_fits() {
    let lab = lab(
        &["(E PART NOT (HOLE IS (BIG))) L (YES)"],
        &[
            "(E PART [(LID) (HOLE IS (SMALL))] OUTCOME (YES))",
            "(E OUTCOME (YES))",
            "(E PART [(LID) (HOLE IS (BIG))] OUTCOME (YES))",
        ],
    );
    assert_eq!(explained(&lab), [true, true, false]);
    assert_eq!(
        written(&first_schema(&lab)),
        "(E PART NOT (HOLE IS (BIG)) OUTCOME (YES))"
    );
    assert_eq!(predictions(&lab), [Prediction::Right, Prediction::Nothing]);
}

#[test]
fn a_negation_waits_for_all_that_could_conclude_what_it_denies() {
    let rules = [
        "NOT (ONE) AND NOT (TWO) L (NEITHER)",
        "(E A (X)) AND NOT (VETO) L (ONE)",
        "(E B (X)) L (TWO)",
        "(LATE) L (VETO)",
        "(E V (X)) L (LATE)",
    ];
    let cases = [
        "(E A (X) OUTCOME (ONE))",
        "(E A (X) V (X) OUTCOME (NEITHER))",
        "(E B (X) OUTCOME (TWO))",
        "(E OUTCOME (NEITHER))",
    ];
    let mut lab = lab(&rules, &cases);
    for _ in 0..rules.len() {
        assert_eq!(right(&lab), [true; 4]);
        lab.rules.rotate_left(1);
    }
}

#[test]
fn a_schema_keeps_whom_its_negation_is_about() {
    let mut lab = lab(
        &[
            "(E ON ?Y) AND NOT (FRAGILE IT ?Y) L (YES)",
            "?T:(* OF (GLASS)) L (FRAGILE IT ?T)",
        ],
        &[
            "(E PUT @VASE ON @DESK OUTCOME (YES))",
            "(E PUT @DESK ON @VASE OUTCOME (NO))",
            "(E PUT @DESK ON @DESK OUTCOME (YES))",
        ],
    );
    lab.parties = vec![
        party("VASE", "(THING OF (GLASS))"),
        party("DESK", "(THING OF (OAK))"),
    ];
    assert_eq!(right(&lab), [true; 3]);
    assert_eq!(
        written(&first_schema(&lab)),
        "(E ON (*) OUTCOME (YES)) AND NOT (FRAGILE IT =ON)"
    );
    assert_eq!(predictions(&lab), [Prediction::Default, Prediction::Right]);
}

#[test]
fn a_failed_negation_or_constraint_is_named() {
    let lab = lab(
        &[
            "(E N ?N) AND NOT (STOP) WHERE ?N < 3 L (YES)",
            "(E S (X)) L (STOP)",
        ],
        &["(E N 4 S (X) OUTCOME (YES))"],
    );
    let Event::Unexplained(Some(nearest)) = &learn(&lab).1[1] else {
        panic!()
    };
    let unmet: Vec<_> = nearest
        .unmet()
        .map(|it| (it.text.as_str(), &it.path[..]))
        .collect();
    assert_eq!(unmet, [("?N < 3", &[3][..]), ("NOT (STOP)", &[1])]);
}

#[test]
fn a_cycle_through_a_negation_is_refused_by_name() {
    assert_eq!(
        refusal(&["(E) L (C)", "(A) L (B)", "(E) AND NOT (B) L (A)"]),
        "A rule can't depend on the negation of its own conclusion: “r3” denies what “r2” \
         concludes, and “r2” depends on what “r3” concludes."
    );
    assert!(refusal(&["NOT (A) L (A)"]).contains("“r1” can't deny the very thing"));
    let by_type = [
        "(E) AND NOT (S T (X)) L (S T (Y))",
        "(S T (Y)) L (S T (Z))",
        "(S T (Z)) L (S T (Y))",
    ];
    assert_eq!(lab(&by_type, &[]).check(), Ok(()));
}

#[test]
fn what_cannot_be_meant_is_refused() {
    assert!(refusal(&["(E A NOT ?X) WHERE ?X > 1 L (F)"]).contains("calculates with ?X"));
    assert!(refusal(&["(E) WHERE ?X = ?X + 1 L (F)"]).contains("calculates with ?X"));
    assert!(refusal(&["NOT (E A NOT (X)) L (F)"]).contains("one NOT stands inside another"));
    assert!(refusal(&["(E) L (F A NOT (X))"]).contains("only a rule's antecedent"));
    let long = format!("(E) WHERE {}1 < 2 L (F)", "1 + ".repeat(100));
    let error = rule("r", "(A) L (B)").with_notation(&long).unwrap_err();
    assert!(error.to_string().contains("limit of 64"));
}

#[test]
fn a_calculated_number_can_be_the_outcome() {
    let lab = lab(
        &["(E A ?A B ?B) WHERE ?C = ?A * 0.1 / ?B L (PRICE IS ?C)"],
        &[
            "(E A 3 B 1 OUTCOME (PRICE IS 0.3))",
            "(E A 8 B 2 OUTCOME (PRICE IS 0.4))",
            "(E A 7 B 2 OUTCOME (PRICE IS 9))",
            "(E A 1 B 0 OUTCOME (NO))",
            "(E A (MANY) B 1 OUTCOME (NO))",
        ],
    );
    assert_eq!(right(&lab), [true, true, false, true, true]);
    assert_eq!(
        written(&first_schema(&lab)),
        "(E A ?A B ?B OUTCOME (PRICE IS ?C)) WHERE ?C = ?A * 0.1 / ?B"
    );
    assert_eq!(
        predictions(&lab)[..2],
        [Prediction::Right, Prediction::Wrong]
    );
}

#[test]
fn a_bound_on_a_calculated_number_reaches_the_schema() {
    let lab = lab(
        &[
            "(E A ?A) WHERE ?B = ?A + ?A L (SUM IS ?B)",
            "(SUM IS <10) L (YES)",
        ],
        &[
            "(E A 2 OUTCOME (YES))",
            "(E A 4.5 OUTCOME (YES))",
            "(E A 5 OUTCOME (NO))",
        ],
    );
    assert_eq!(
        written(&first_schema(&lab)),
        "(E A ?A OUTCOME (YES)) WHERE ?A + ?A < 10"
    );
    assert_eq!(predictions(&lab), [Prediction::Right, Prediction::Default]);
}

#[test]
fn counting_without_end_stops_at_the_limit() {
    let lab = lab(
        &["(E N ?N) WHERE ?M = ?N + 1 L (E N ?M)"],
        &["(E N 0 OUTCOME (YES))"],
    );
    assert!(matches!(verdicts(&lab)[0], Verdict::Stopped(_)));
}

#[test]
fn safe_to_stack_gives_the_textbooks_generalization() {
    let lab = example("safe-to-stack");
    assert!(right(&lab).iter().all(|&it| it));
    assert_eq!(lab.mistakes(), []);
    assert_eq!(
        written(&first_schema(&lab)),
        "(STACKING TOP (* VOLUME ?VOLUME DENSITY ?DENSITY) BOTTOM (ENDTABLE) IS (SAFE)) \
         WHERE ?VOLUME * ?DENSITY < 5"
    );
}

#[test]
fn negations_and_constraints_read_as_sentences() {
    let lab = example("safe-to-stack");
    let english = English::of(&lab);
    let sentences: Vec<String> = lab
        .rules
        .iter()
        .map(|it| english.rule(it).to_string())
        .collect();
    assert!(
        sentences[0].contains("the volume times the density comes to an amount"),
        "{sentences:#?}"
    );
    assert!(
        sentences[5].contains("the support is not fragile"),
        "{sentences:#?}"
    );
    let pattern = english.whole_schema(&first_schema(&lab)).to_string();
    assert!(
        pattern.contains("the volume times the density is under 5"),
        "{pattern}"
    );

    let plain = rule(
        "r",
        "(THING PART NOT (HANDLE) COLOUR NOT (RED)) AND NOT (STABLE) L (CUP)",
    );
    assert_eq!(
        English::of(&example("cup")).rule(&plain).to_string(),
        "If a thing has no handle, is not red and does not stand up, then it is a cup."
    );
}

#[test]
fn a_negation_stays_while_what_it_denies_is_edited() {
    let mut content = Content::Rule(rule("r", "(E A (X) N ?N) AND (STOP) L (YES)"));
    for edit in [
        FieldEdit::Negate(vec![0, 0], true),
        FieldEdit::Filler(vec![0, 0], "y".into()),
        FieldEdit::Negate(vec![1], true),
        FieldEdit::AntecedentVariable(1, "s".into()),
        FieldEdit::Constraint(0, "2*(n + 1) <= n".into()),
    ] {
        content.edit(edit).unwrap();
    }
    let expected = "(E A NOT (Y) N ?N) AND NOT ?S:(STOP) WHERE 2 * (?N + 1) <= ?N L (YES)";
    assert_eq!(content, Content::Rule(rule("r", expected)));
    assert_eq!(
        content.edit(FieldEdit::Constraint(0, "n <".into())),
        Err(FieldError::NotAFormula)
    );
}
