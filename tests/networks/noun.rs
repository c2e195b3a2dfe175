//! What a scenario calls its examples.

use faultline::networks::Edit;
use faultline::words::networks::{Examples, with_regular_plural};

use super::edits::Editor;
use super::*;

#[test]
fn examples_are_counted_and_numbered_by_the_scenarios_noun() {
    let loan = Editor::loan().lab;
    assert_eq!(Examples::of(&loan).counted(1_300), "1,300 applicants");
    assert_eq!(Examples::of(&loan).counted(1), "1 applicant");
    assert_eq!(Examples::of(&loan).numbered(97), "Applicant 97");
    assert_eq!(Examples::of(&Lab::default()).counted(1), "1 example");
    assert_eq!(Examples::of(&Lab::default()).counted(0), "0 examples");
}

#[test]
fn a_typed_noun_gets_its_plural_and_a_blank_one_leaves_the_file() {
    for (one, many) in [("city", "cities"), ("day", "days"), ("batch", "batches")] {
        assert_eq!(with_regular_plural(one).unwrap().many, many);
    }
    let mut lab = Editor::loan().lab;
    let blank = Edit::NameExamples(with_regular_plural(" "));
    lab.edit(blank, &mut 0).unwrap();
    assert_eq!(json!(lab).get("noun"), None);
}

#[test]
fn a_noun_that_is_blank_long_or_misspelt_is_refused() {
    let with = |noun: Value| fixture("paper", json!({ "noun": noun }));
    assert_refused(with(json!({"one": " ", "many": "cars"})), "at least 1");
    let long = "a".repeat(41);
    assert_refused(with(json!({"one": "car", "many": long})), "limit of 40");
    assert_refused(with(json!({"one": "car", "plural": "cars"})), "plural");
}
