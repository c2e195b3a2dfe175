//! The paper's notation, and the file around it.

use faultline::occam::{Frame, Lab};
use serde_json::json;

use crate::{EXAMPLES, example, rule};

#[test]
fn reads_a_rule_as_the_paper_prints_it() {
    let printed = "(ACT TYPE (SELL)\n\nACTOR (POLITY EXPORTS ?Y\n\nECONOMY (FREE))\n\nTO ?X: (POLITY IMPORTS ?Y\n\
        ECONOMY (FREE))\r\nOBJECT ?Y:(COMMODITY)\tMODE (NEG))\nresult\n(state type(demand-increase) Actor ?x OBJECT ?Y)";
    let bundled = example("grain-embargo").rules[0]
        .to_string()
        .replace('!', "");
    assert_eq!(rule("", printed).to_string(), bundled);
    assert_eq!(crate::frame("(A B = C)"), crate::frame("(a b =c)"));
}

#[test]
fn lays_a_rule_out_as_the_paper_does() {
    let text = "(A B (C D ?X\n        E [1 2])\n   !F {G H})\nAND\n?Y:(I ~J <=2)\nALL-BUT 1\nENABLES\n(K L ?X)";
    assert_eq!(format!("{:#}", rule("", text)), text);
}

#[test]
fn errors_have_a_line_and_a_column() {
    for (text, expected) in [
        (
            "",
            "line 1, column 1: expected a frame, which starts with \"(\", but the text ends",
        ),
        ("(A B (C)\n  D E)", "line 2, column 5: expected a filler"),
        ("(A B (C)", "line 1, column 9: a \")\" is missing"),
        (
            "(Ä B <x)",
            "line 1, column 7: expected a number, but found \"x\"",
        ),
        (
            "(A))",
            "line 1, column 4: expected nothing more, but found \")\"",
        ),
        ("(A B {})", "line 1, column 7: expected a value"),
    ] {
        let error = text.parse::<Frame>().unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn examples_are_written_as_they_are_saved_and_have_no_mistakes() {
    for name in EXAMPLES {
        let text = std::fs::read_to_string(format!("static/examples/{name}.json")).unwrap();
        let lab = example(name);
        let mut file: serde_json::Value = serde_json::from_str(&text).unwrap();
        file.as_object_mut()
            .unwrap()
            .retain(|key, _| !["format", "lab", "title", "about"].contains(&&**key));
        assert_eq!(
            serde_json::to_value(&lab).unwrap().to_string(),
            file.to_string()
        );
        assert_eq!((lab.check(), lab.mistakes()), (Ok(()), vec![]));
    }
    assert_eq!(serde_json::to_value(Lab::default()).unwrap(), json!({}));
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let case = |frame: &str| json!({ "name": "c", "frame": frame });
    let kind = |name: &str, member: &str| json!({ "name": name, "members": [member] });
    for (file, cause) in [
        (json!({ "rulse": [] }), "rulse"),
        (
            json!({ "experiment": { "faults": { "borowed": 1 } } }),
            "borowed",
        ),
        (
            json!({ "experiment": { "trials": 10_001 } }),
            "limit of 10,000",
        ),
        (json!({ "experiment": { "examples": [3, 2] } }), "must rise"),
        (
            json!({ "experiment": { "generate": { "conditions": 99 } } }),
            "generator",
        ),
        (
            json!({ "cases": [case("(A B")] }),
            "starts \"(A B\", line 1, column 5",
        ),
        (
            json!({ "cases": [case("(A)"), case("(B)")] }),
            "Two cases are named “c”",
        ),
        (
            json!({ "cases": [case("(A B @C)")] }),
            "Case “c”: B @C names a party",
        ),
        (
            json!({ "cases": [case("(A B ?C)")] }),
            "only a rule can have",
        ),
        (
            json!({ "rules": [{ "name": "r", "if": ["(A)"], "link": "L", "then": "(B C <1)" }] }),
            "is a test",
        ),
        (
            json!({ "rules": [{ "name": "r", "if": ["?X"], "link": "L", "then": "(B)" }] }),
            "must be a frame",
        ),
        (
            json!({ "kinds": [kind("A", "B"), kind("B", "A")] }),
            "circle",
        ),
        (json!({ "domain": { "predict": [] } }), "the outcome"),
    ] {
        let checked = serde_json::from_value::<Lab>(file)
            .map_err(|error| error.to_string())
            .and_then(|lab| lab.check().map_err(|error| error.to_string()));
        assert!(checked.as_ref().unwrap_err().contains(cause), "{checked:?}");
    }
}

#[test]
fn a_missing_bracket_is_reported_on_its_own_line() {
    for lab in crate::EXAMPLES.map(crate::example) {
        for rule in &lab.rules {
            let text = format!("{rule:#}");
            for (place, _) in text.match_indices([')', ']', '}']) {
                let broken = format!("{}{}", &text[..place], &text[place + 1..]);
                let line = text[..place].matches('\n').count() + 1;
                let error = rule.with_notation(&broken).unwrap_err();
                assert_eq!(error.line, line, "{error} in\n{broken}");
                assert!(
                    error.to_string().contains("is missing"),
                    "{error} in\n{broken}"
                );
            }
        }
    }
}

#[test]
fn a_missing_bracket_names_the_one_that_it_would_close() {
    let text = "(THING WEIGHT (LIGHT\n       PART (HANDLE))";
    assert_eq!(
        text.parse::<faultline::occam::Frame>()
            .unwrap_err()
            .to_string(),
        "line 1, column 21: a \")\" is missing, to close the \"(\" at line 1, column 15"
    );
}
