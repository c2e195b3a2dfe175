//! A variant's name stays true when its faults change.

use faultline::networks::{Edit, Fault, Method, Setting, TargetEdit, VariantEdit};
use faultline::scenario::examples::Example;
use faultline::scenario::{Action, History, Origin};

use super::edits::moved;
use super::*;

/// An example with some keys replaced, open as the page has it.
fn opened(example: &str, keys: Value) -> History {
    let mut json = Example::open(example).unwrap().to_json();
    let replaced = keys.as_object().unwrap().clone();
    json.as_object_mut().unwrap().extend(replaced);
    let scenario = Scenario::from_json(&json.to_string()).unwrap();
    History::new(Origin::User, scenario)
}

/// Edits the variant on show, and gives its name afterwards.
fn name_after(history: &mut History, edit: VariantEdit) -> String {
    history.act(Action::Networks(Edit::Variant(edit)));
    let shown = history.scenario.view.networks.variant;
    networks(&history.scenario.lab).variants[shown].name.clone()
}

fn ablate(node: &str) -> VariantEdit {
    VariantEdit::Fault(Fault::Ablate(node.into()))
}

#[test]
fn automatic_names_are_plain() {
    let mut loan = opened("loan", json!({}));
    assert_eq!(name_after(&mut loan, ablate("Budget")), "without Budget");
    assert_eq!(
        name_after(&mut loan, ablate("Record")),
        "without Budget and Record"
    );
    assert_eq!(
        name_after(&mut loan, ablate("Means")),
        "without Budget and 2 more faults"
    );
    name_after(&mut loan, VariantEdit::Add);
    let rewire = VariantEdit::Fault(moved("Job", "Record"));
    assert_eq!(name_after(&mut loan, rewire), "Job under Record");
}

#[test]
fn a_files_automatic_name_stays_in_its_rows_until_an_edit_brings_it_up_to_date() {
    let variants = json!([{"name": "ablate Budget", "faults": [{"ablate": "Budget"}]}]);
    // In a task that hides the hierarchy, only automatic names follow their faults.
    let mut loan = opened(
        "loan",
        json!({"variants": variants, "task": {"hide": ["world"]}}),
    );
    let results = run(&networks(&loan.scenario.lab));
    assert_eq!(results.rows()[0].variant, "ablate Budget");
    assert_eq!(
        name_after(&mut loan, ablate("Record")),
        "without Budget and Record"
    );
}

#[test]
fn a_descriptive_name_goes_when_its_fault_changes() {
    let mut figure = opened("figure-1", json!({"view": {"variant": 1}}));
    assert_eq!(
        name_after(&mut figure, ablate("L3.1")),
        "without L1.1 and L3.1"
    );
    assert!(format!("{:?}", figure.notice).contains("“level 1” has changed"));
    figure.act(Action::Undo);
    assert_eq!(
        name_after(&mut figure, VariantEdit::Restore("L1.1".into())),
        "intact"
    );
    let lab = networks(&figure.scenario.lab);
    assert!(lab.variants.iter().all(|it| it.name != "level 1"));
    assert_eq!(lab.variants[1].name, "level 2");
}

#[test]
fn a_descriptive_name_outlives_the_renaming_of_its_node() {
    let mut figure = opened("figure-1", json!({}));
    figure.act(Action::Networks(Edit::Target(TargetEdit::Rename {
        node: "L1.1".into(),
        name: "low".into(),
    })));
    let variant = &networks(&figure.scenario.lab).variants[1];
    assert_eq!(variant.faults, [Fault::Ablate("low".into())]);
    assert_eq!(variant.name, "level 1");
}

#[test]
fn a_change_of_settings_leaves_the_names_that_a_lesson_knows() {
    let variants = json!([{"name": "ablate Budget", "faults": [{"ablate": "Budget"}]}]);
    let mut loan = opened("loan", json!({"variants": variants}));
    loan.act(Action::Networks(Edit::Set(Setting::Trials, 7)));
    let lab = networks(&loan.scenario.lab);
    assert_eq!(
        (lab.trials, lab.variants[0].name.as_str()),
        (7, "ablate Budget")
    );
}

#[test]
fn a_typed_name_stays_even_after_saving() {
    let mut figure = opened("figure-1", json!({"view": {"variant": 1}}));
    name_after(&mut figure, VariantEdit::Rename("my best".into()));
    let saved = Scenario::from_json(&figure.scenario.to_file().unwrap()).unwrap();
    let mut reopened = History::new(Origin::File, saved);
    assert_eq!(name_after(&mut reopened, ablate("L3.1")), "my best");
}

#[test]
fn a_puzzle_and_a_variant_that_a_lesson_compares_keep_their_names() {
    let mut puzzle = opened("lesson-find", json!({"task": null}));
    let root = networks(&puzzle.scenario.lab).target;
    assert_eq!(
        name_after(&mut puzzle, ablate(&root.children[0].name)),
        "suspect"
    );

    let step = json!({
        "ask": "Which is better?", "act": "Mend it.", "moral": "", "compare": ["level 1", "intact"],
        "choices": [{"text": "Mine", "when": "better"}],
    });
    let keys = json!({"view": {"variant": 1}, "task": {"steps": [step]}});
    assert_eq!(
        name_after(&mut opened("figure-1", keys), ablate("L3.1")),
        "level 1"
    );
}

#[test]
fn a_variant_that_starts_to_mend_goes_beside_its_original_until_it_stops() {
    let mut loan = opened("loan", json!({}));
    name_after(&mut loan, VariantEdit::Fault(moved("Job", "Record")));
    let mend = |mend| {
        VariantEdit::Method(Method {
            mend,
            ..Method::default()
        })
    };
    assert_eq!(
        name_after(&mut loan, mend(true)),
        "Job under Record, mending"
    );
    assert_eq!(networks(&loan.scenario.lab).variants.len(), 3);
    assert_eq!(name_after(&mut loan, mend(false)), "Job under Record");
    assert_eq!(networks(&loan.scenario.lab).variants.len(), 2);
}
