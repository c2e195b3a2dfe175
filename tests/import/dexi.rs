//! DEXi models. The ignored test needs the three public ones in `../shared/data/dexi`.

use std::rc::Rc;

use faultline::networks::{Lab, outline};
use faultline::runner::{Job, threads};
use faultline::scenario::{self, Scenario};

use crate::file;

fn lab_of(scenario: &Scenario) -> Rc<Lab> {
    let scenario::Lab::Networks(lab) = &scenario.lab else {
        panic!("not a networks lab")
    };
    lab.clone()
}

fn open(text: &str) -> Result<Scenario, String> {
    Scenario::from_file(text).map_err(|error| error.to_string())
}

/// An attribute with the values no and yes, and a function if it has a `low`.
fn attribute(name: &str, low: &str, children: &[String]) -> String {
    let scale = "<SCALEVALUE><NAME>no</NAME></SCALEVALUE><SCALEVALUE><NAME>yes</NAME></SCALEVALUE>";
    let function = format!("<FUNCTION><LOW>{low}</LOW></FUNCTION>");
    let children = children.concat();
    format!("<ATTRIBUTE><NAME>{name}</NAME><SCALE>{scale}</SCALE>{function}{children}</ATTRIBUTE>")
}

fn input(name: &str) -> String {
    attribute(name, "", &[])
}

fn linked(trees: &[String]) -> Scenario {
    let trees = trees.concat();
    open(&format!(
        "<DEXi><SETTINGS><LINKING>True</LINKING></SETTINGS>{trees}</DEXi>"
    ))
    .unwrap()
}

fn shape(scenario: &Scenario) -> String {
    outline::print(&lab_of(scenario).target).replace(": no, yes", "")
}

#[test]
fn a_model_opens_with_its_tables_and_its_linked_attributes_shared() {
    let scenario = open(&file("trip.dxi")).unwrap();
    assert_eq!(scenario.title, "A day out");
    assert_eq!(scenario.about, "Is the trip worth the time & money?");
    assert_eq!(
        shape(&scenario),
        "Trip: stay, maybe, go\n  Cost: dear, cheap\n    Distance: far, near\n    Fare: high, usual, low\n  \
         Time: long, short\n    Distance: same\n    Speed: slow, fast\n"
    );
    let lab = lab_of(&scenario);
    assert_eq!(lab.target.children[0].table, Some(vec![0, 0, 1, 0, 1, 1]));
    let variants: Vec<&str> = lab.variants.iter().map(|it| &*it.name).collect();
    assert_eq!(variants, ["intact", "flat"]);
    assert_eq!((lab.examples, lab.block), (1000, 100));

    let rules = "<TABLE><RULE>0</RULE><RULE>1:1</RULE><RULE>{1}</RULE><RULE>2</RULE></TABLE>";
    let newer = file("trip.dxi").replace("<FUNCTION><LOW>0112</LOW></FUNCTION>", rules);
    assert_eq!(open(&format!("\u{feff}{newer}")), Ok(scenario));
}

#[test]
fn attributes_that_only_share_a_name_are_told_apart() {
    let unlinked = file("trip.dxi").replace("True", "False");
    let other_scale = file("trip.dxi").replacen("<NAME>far<", "<NAME>distant<", 1);
    for text in [unlinked, other_scale] {
        let scenario = open(&text).unwrap();
        let shape = shape(&scenario);
        assert!(shape.contains("Distance (Cost): ") && shape.contains("Distance (Time): far"));
        assert!(scenario.about.ends_with("by what they feed: “Distance”."));
    }
}

#[test]
fn an_input_is_linked_to_a_concept_unless_that_would_make_a_cycle() {
    let a = attribute("a", "01", &[input("b")]);
    let b = attribute("b", "0001", &[input("x"), input("a")]);
    let scenario = linked(&[attribute("r", "0110", &[a, b])]);
    assert_eq!(
        shape(&scenario),
        "r\n  a (r)\n    b\n      x\n      a (b)\n  b: same\n"
    );
}

#[test]
fn two_children_that_are_linked_to_each_other_are_one() {
    let scenario = linked(&[attribute("r", "1110", &[input("x"), input("x")])]);
    assert_eq!(shape(&scenario), "r\n  x\n");
    assert_eq!(lab_of(&scenario).target.table, Some(vec![1, 0]));
}

#[test]
fn the_largest_tree_is_the_model() {
    let unfinished = attribute("summary", "", &[input("x")]);
    let largest = attribute("r", "0001", &[input("x"), input("y")]);
    let scenario = linked(&[unfinished, largest, input("x")]);
    assert_eq!(shape(&scenario), "r\n  x\n  y\n");
    assert!(scenario.about.ends_with("largest tree, without “summary”."));
}

#[test]
fn what_a_target_cannot_express_is_refused_by_name() {
    let function = "<FUNCTION><LOW>0112</LOW></FUNCTION>";
    let speeds = "<SCALEVALUE><NAME>slow</NAME></SCALEVALUE>";
    for (old, new, cause) in [
        (
            "0112</LOW>",
            "0112</LOW><HIGH>0222</HIGH>",
            "“Trip” is the interval from “maybe” to “go” when Cost is dear and Time is short. Faultline needs one value in every cell, and 2 cells",
        ),
        (
            "0112</LOW>",
            "0112</LOW><HIGH>2112</HIGH>",
            "“Trip” is undefined",
        ),
        (
            function,
            "<TABLE><RULE>0</RULE><RULE>{0;2}</RULE><RULE>1</RULE><RULE>2</RULE></TABLE>",
            "“Trip” is a set or a distribution",
        ),
        (
            function,
            "<TABLE><RULE>0</RULE><RULE>1</RULE><RULE/><RULE>2</RULE></TABLE>",
            "“Trip” is undefined",
        ),
        (
            function,
            "",
            "“Trip” has attributes under it but no function",
        ),
        (
            "0112",
            "0113",
            "“Trip” has a value that is not on its scale when Cost is cheap and Time is short",
        ),
        (
            "0112",
            "011",
            "“Trip” has a function with 3 entries, but the values under it have 4",
        ),
        (speeds, "<CONTINUOUS/>", "“Speed” has a continuous scale"),
        ("SCALE>", "OTHER>", "“Distance” has no scale"),
        ("</DEXi>", "", "XML is damaged or cut short"),
        ("DEXi>", "svg>", "not a DEXi model"),
        ("ATTRIBUTE>", "OTHER>", "no attributes"),
    ] {
        let message = open(&file("trip.dxi").replace(old, new)).unwrap_err();
        assert!(message.contains(cause), "expected {cause:?} in {message:?}");
    }
}

#[test]
fn nesting_past_the_limit_is_refused() {
    for (tag, depth) in [
        ("ATTRIBUTE", 70),
        ("ATTRIBUTE", 200_000),
        ("OTHER", 200_000),
    ] {
        let opening = format!("<{tag}>").repeat(depth);
        let closing = format!("</{tag}>").repeat(depth);
        assert!(open(&format!("<DEXi>{opening}{closing}</DEXi>")).is_err());
    }
}

#[test]
#[ignore = "needs the public data sets"]
fn the_public_models_match_the_reference() {
    for (name, nodes, intact, flat) in [
        ("Employ", 12, 0.001, 0.064),
        ("Enterprise", 21, 0.002, 0.365),
        ("MASC", 65, 0.102, 0.637),
    ] {
        let text = std::fs::read_to_string(format!("../shared/data/dexi/{name}.dxi")).unwrap();
        let mut scenario = open(&text).unwrap();
        assert_eq!(lab_of(&scenario).target.subtree().count(), nodes);
        scenario.lab.set_trials(400);
        let results = threads::run(Job::of(&scenario.lab).unwrap().unwrap(), || ()).unwrap();
        for ((series, curve), expected) in results.series().zip([intact, flat]) {
            let error = curve.error(9).mean;
            println!("{name}, {}: {error:.4}", series.name);
            // The reference is a mean of 2,000 answers, so this is three of its standard errors.
            let tolerance = 3.0 * f64::sqrt(expected * (1.0 - expected) / 2000.0);
            assert!((error - expected).abs() <= tolerance, "{name}: {error}");
        }
    }
}
