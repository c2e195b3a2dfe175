//! A concept's table from rules or pasted cells, and rules from a table.

use faultline::networks::rules::{self, Definition};
use faultline::networks::{Edit, Node, Target, TargetEdit, Values, outline};
use proptest::prelude::*;

use super::random_labs::{pick, seeded, stream};
use super::*;

const FLU: &str = "Flu: no, maybe, yes\n Fever: none, mild, high\n Cough: dry, wet";

fn world(outline: &str) -> Lab {
    Lab {
        target: outline::parse(outline).unwrap(),
        ..Lab::default()
    }
}

fn defined(outline: &str, text: &str) -> Result<Lab, String> {
    let mut lab = world(outline);
    let define = TargetEdit::Define {
        node: lab.target.name.clone(),
        text: text.into(),
    };
    let edited = lab.edit(Edit::Target(define), &mut 0);
    edited.map(|_| lab).map_err(|error| error.to_string())
}

/// The root's table, as one digit for each cell.
#[track_caller]
fn table(outline: &str, text: &str) -> String {
    let lab = defined(outline, text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    lab.target
        .table
        .unwrap()
        .iter()
        .map(u8::to_string)
        .collect()
}

fn derived(lab: &Lab) -> Option<String> {
    let target = Target::new(lab).unwrap();
    rules::derive(&target, target.root())
}

#[test]
fn conditions_mean_what_they_say() {
    for (condition, expected) in [
        ("Fever is high or Cough is wet", "020222"),
        ("FEVER IS High and cough is WET", "000002"),
        ("Fever is not none", "002222"),
        ("Fever isn’t none", "002222"),
        ("Fever != none", "002222"),
        ("not Fever is none", "002222"),
        ("Fever is at least mild", "002222"),
        ("Fever >= mild", "002222"),
        ("Fever is above mild", "000022"),
        ("Fever is at most mild", "222200"),
        ("Fever is less than mild", "220000"),
        ("Fever is not at least mild", "220000"),
        ("Fever is between mild and high and Cough is dry", "002020"),
        ("Fever is none or high", "220022"),
        ("Fever is one of (none, high)", "220022"),
        ("Fever is none, mild, or high", "222222"),
        ("Fever is neither none nor high", "002200"),
        ("Fever is not none or high", "002200"),
        ("Fever is none or high and Cough is wet", "020002"),
        ("Fever is none or Fever is high and Cough is wet", "220002"),
        (
            "(Fever is none or Fever is high) and Cough is wet",
            "020002",
        ),
        ("not (Fever is high or Cough is wet)", "202000"),
        ("Fever is high but Cough is not wet", "000020"),
        ("Fever is high\n  or Cough is wet", "020222"),
        ("\"Fever\" = “high”", "000022"),
    ] {
        let rules = format!("yes if {condition}\notherwise no");
        assert_eq!(table(FLU, &rules), expected, "{condition}");
    }
}

#[test]
fn the_first_rule_that_fits_decides_however_the_rules_are_laid_out() {
    for rules in [
        "yes if Fever is high\nmaybe if Cough is wet\notherwise no",
        "\u{feff}Yes if Fever is high.\r\n\r\nMaybe when Cough is wet.\r\nNo otherwise.\r\n",
        "yes if Fever is high, maybe if Cough is wet, otherwise no",
        "yes if Fever is high; else maybe if Cough is wet else no",
        "If Fever is high, then Flu is yes\nelse if Cough is wet then maybe\nOtherwise, Flu is no",
    ] {
        assert_eq!(table(FLU, rules), "010122", "{rules}");
    }
    let target = Target::new(&world(FLU)).unwrap();
    let rules = "yes if Fever is high\nno if Fever is high and Cough is dry\notherwise no";
    let definition = Definition::read(&target, target.root(), rules).unwrap();
    assert_eq!(definition.idle_lines, [2]);
}

#[test]
fn names_may_hold_spaces_marks_and_the_words_of_the_grammar() {
    let outline =
        "Grant: no, yes\n Research and development: not sure, sure\n Age: under 30, 30-64";
    let rules = "yes if research AND development is not sure and Age is under 30 otherwise no";
    assert_eq!(table(outline, rules), "1000");
    let outline = "Wet: no, yes\n Rain: no, yes\n Roof: no, yes";
    assert_eq!(
        table(outline, "yes if Rain and not Roof\notherwise no"),
        "0010"
    );
    assert_eq!(table(outline, "yes if Rain is yes, no otherwise"), "0011");
}

#[test]
fn a_mistake_in_the_rules_is_named_with_its_line() {
    for (rules, message) in [
        (
            "no if Fever is none\n\nyes if Fevr is high",
            "Line 3: Nothing called “Fevr” feeds “Flu”. Did you mean “Fever”?",
        ),
        (
            "yes if Sore throat is bad",
            "Line 1: Nothing called “Sore throat” feeds “Flu”. It depends on “Fever” and “Cough”.",
        ),
        (
            "yes if Fever is mild or hihg",
            "Line 1: “hihg” is not a value of “Fever”. Did you mean “high”?",
        ),
        (
            "yes if Fever is high\n or Cuogh is wet",
            "Line 2: Nothing called “Cuogh” feeds “Flu”. Did you mean “Cough”?",
        ),
        (
            "perhaps if Fever is high",
            "Line 1: “perhaps” is not a value of “Flu”. It has “no”, “maybe” and “yes”.",
        ),
        (
            "yes if (Fever is high",
            "Line 1: Expected a closing bracket, but the line ends.",
        ),
        (
            "yes if Fever is high Cough is wet",
            "Line 1: Expected “and”, “or” or the end of the rule, but found “Cough”.",
        ),
        (
            "yes if Fever is high or Cough is wet",
            "No rule says what happens when Fever is none and Cough is dry, or when Fever is mild \
             and Cough is dry. Add a rule, or end with “otherwise” and a value.",
        ),
    ] {
        assert_eq!(defined(FLU, rules).unwrap_err(), message);
    }
    assert_refused(
        defined(FLU, "yes if Fever is high and Cough is wet"),
        "or in 2 other cases",
    );
    let deep = format!("yes if {}", "(".repeat(100_000));
    assert_refused(defined(FLU, &deep), "limit of 64");
    let wide = format!(
        "r{}",
        (0..9).map(|it| format!("\n {it}x")).collect::<String>()
    );
    assert_refused(defined(&wide, "always 0"), "65,536 cells");
}

#[test]
fn a_table_can_be_pasted_in_long_form_or_as_a_grid() {
    for text in [
        "Fever\tCough\tFlu\nnone\tdry\tno\nnone\twet\tmaybe\nmild\tdry\tno\nmild\twet\tmaybe\nhigh\tdry\tyes\nhigh\twet\tyes",
        "My table\r\n\r\nFLU;note;cough;fever\r\nYes;;wet;high\r\nyes;x;dry;High\r\nno;;dry;none\r\nno;;dry;mild\r\nmaybe;;wet;none\r\nmaybe;;wet;mild\r\n",
        "Cough,Fever,Result\ndry,none,no\nwet,none,maybe\ndry,mild,no\nwet,mild,maybe\ndry,high,yes\nwet,high,yes",
        "Fever\tCough\ndry\twet\nnone\tno\tmaybe\nmild\tno\tmaybe\nhigh\tyes\tyes",
        "Fever\tCough\t\n\tdry\twet\nnone\tno\tmaybe\nmild\tno\tmaybe\nhigh\tyes\tyes",
        "\tCough\t\nFever\twet\tdry\nhigh\tyes\tyes\nnone\tmaybe\tno\nmild\tmaybe\tno",
        "Cough \\ Fever,none,mild,high\ndry,no,no,yes\nwet,maybe,maybe,yes",
        "Cough,none,mild,high\ndry,no,no,yes\nwet,maybe,maybe,yes",
    ] {
        assert_eq!(table(FLU, text), "010122", "{text}");
    }
    let alike = "r: 2\n a: 2\n b: 2\n c: 2";
    let merged = "a\tb\tc\n\t\t0\t1\n0\t0\t0\t1\n\t1\t0\t0\n1\t0\t1\t1\n\t1\t0\t1";
    assert_eq!(table(alike, merged), "01001101");
    assert_eq!(table("r: 2\n a: 3", "a\n0\t1\t2\n1\t0\t0"), "100");
}

#[test]
fn a_mistake_in_a_pasted_table_is_named_with_its_line() {
    for (text, message) in [
        (
            "Fever,Cough,Flu\nnone,dry,no\nnone,wett,no",
            "Line 3: “wett” is not a value of “Cough”. Did you mean “wet”?",
        ),
        (
            "Fever,Cough,Flu\nnone,dry,no\nnone,dry,yes",
            "Line 3: Line 2 gives another value for when Fever is none and Cough is dry.",
        ),
        (
            "Fever,Cogh,Flu\nnone,dry,no",
            "no heading for “Cough”. Is “Cogh” meant to be that?",
        ),
        (
            "none\tdry\tno\nnone\twet\tno",
            "Copy the row of headings too.",
        ),
        ("Fever,Cough\nnone,dry", "needs a column headed “Flu”"),
        (
            "Fever,Cough,Flu\nnone,,no",
            "Line 2: This row gives no value for “Cough”.",
        ),
        (
            "Fever,dry,wet\nnone,no,no,yes",
            "Line 2: “yes” is past the last column",
        ),
        (
            "Fever,dry,wet\nnone,no,no\nmild,,no\nhigh,no,no",
            "No cell says what happens when Fever is mild and Cough is dry.",
        ),
    ] {
        assert_refused(defined(FLU, text), message);
    }
    let misspelt = "Fever,dry,wett\nnone,no,no";
    assert_refused(
        defined(FLU, misspelt),
        "Line 1: “wett” is not a value of “Cough”",
    );
    // Its first row ends with all the values of Rain, as a grid's headings would.
    let long = "Roof,Rian,Wet\n0,0,1\n0,1,0\n1,0,0\n1,1,0";
    assert_refused(
        defined("Wet: 2\n Roof: 2\n Rain: 2", long),
        "no heading for “Rain”",
    );
}

#[test]
fn derived_rules_are_short() {
    for rules in [
        "yes if Fever is high or Cough is wet\notherwise no",
        "yes if Fever is not none and Cough is wet\notherwise no",
        "yes if Fever is high\nmaybe if Cough is wet\notherwise no",
        "always maybe",
    ] {
        assert_eq!(derived(&defined(FLU, rules).unwrap()).unwrap(), rules);
    }
}

#[test]
fn an_authors_rules_are_kept_with_the_table_and_hold_until_it_changes() {
    let own = "YES if Fever is at least mild\nno otherwise";
    let mut lab = defined(FLU, own).unwrap();
    let holds_after = |lab: &mut Lab, edit| {
        lab.edit(Edit::Target(edit), &mut 0).unwrap();
        let saved = Scenario::new(wrapped(lab)).to_json();
        assert_eq!(open(&saved).unwrap().target.rules, own);
        let target = Target::new(lab).unwrap();
        rules::hold(&target, target.root(), own)
    };
    assert!(holds_after(&mut lab, TargetEdit::AddChild("Flu".into())));
    let node = "Flu".into();
    assert!(!holds_after(
        &mut lab,
        TargetEdit::SetCell {
            node,
            cell: 0,
            value: 1
        }
    ));
}

/// Names that the grammar could mistake for its own words, or for each other.
const AWKWARD: [&str; 20] = [
    "a",
    "A",
    "a or b",
    "b",
    "not",
    "not a",
    "is",
    "otherwise",
    "if",
    "and",
    "(",
    "1",
    "1.5",
    "5\"",
    "at least",
    "a, b",
    "é",
    "always",
    "x\ny",
    "a is b",
];

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn derived_rules_make_the_table_that_they_came_from(seed: u64, children in 1..5usize, is_named: bool) {
        let random = &mut stream(seed);
        let mut names = AWKWARD;
        random.shuffle(&mut names);
        let mut node = |name: &str| {
            let mut values = AWKWARD.map(String::from);
            random.shuffle(&mut values);
            let count = 1 + random.below(5) as usize;
            let named = Values::Named(values[..count].to_vec());
            Node::new(name, if is_named { named } else { Values::Counted(count) })
        };
        let mut root = node(names[0]);
        root.children = names[1..=children].iter().map(|name| node(name)).collect();
        let cells = root.children.iter().map(|child| child.values.count()).product();
        let outputs: Vec<u8> = root.values.all().chain([0; 3]).collect();
        root.table = Some((0..cells).map(|_| pick(random, &outputs)).collect());
        let lab = Lab { target: root, ..Lab::default() };

        let target = Target::new(&lab).unwrap();
        let read = Definition::read(&target, target.root(), &derived(&lab).unwrap()).unwrap();
        prop_assert!(read.idle_lines.is_empty());
        prop_assert_eq!(read.table().ok(), lab.target.table);
    }
}

#[test]
fn a_grid_with_an_empty_corner_is_read_if_its_values_tell_which_child_is_which() {
    for grid in [
        "\tdry\twet\nnone\tno\tno\nmild\tno\tmaybe\nhigh\tmaybe\tyes",
        "dry\twet\nnone\tno\tno\nmild\tno\tmaybe\nhigh\tmaybe\tyes",
        ",none,mild,high\ndry,no,no,maybe\nwet,no,maybe,yes",
    ] {
        assert_eq!(table(FLU, grid), "000112");
    }
    let alike = "Wet: no, yes\n Rain: off, on\n Hose: off, on";
    let refusal = defined(alike, "\toff\ton\noff\tno\tyes\non\tno\tyes").unwrap_err();
    assert!(refusal.contains("have the same values"), "{refusal}");
    assert_eq!(
        table(alike, "Rain\toff\ton\noff\tno\tyes\non\tno\tyes"),
        "0101"
    );
}
