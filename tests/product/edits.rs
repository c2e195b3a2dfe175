use faultline::networks::{
    self, Edit, Error, Fault, Id, Node, Setting, Target, TargetEdit, VariantEdit, outline,
};
use faultline::scenario::{Action, History, Lab, Notice, Origin};
use proptest::prelude::*;

use crate::{example, open, seeded};

fn loan() -> History {
    History::new(Origin::User, example("loan"))
}

fn lab(history: &History) -> &networks::Lab {
    match &history.scenario.lab {
        Lab::Networks(lab) => lab,
        Lab::Occam(_) => unreachable!(),
    }
}

fn names(history: &History) -> Vec<&str> {
    lab(history)
        .variants
        .iter()
        .map(|variant| variant.name.as_str())
        .collect()
}

fn target(edit: TargetEdit) -> Action {
    Action::Networks(Edit::Target(edit))
}

fn variant(edit: VariantEdit) -> Action {
    Action::Networks(Edit::Variant(edit))
}

fn ablate(node: &str) -> Action {
    variant(VariantEdit::Fault(Fault::Ablate(node.into())))
}

#[test]
fn a_fault_makes_a_variant_named_after_it_and_restoring_takes_it_away() {
    let mut history = loan();
    history.act(ablate("Budget"));
    history.act(variant(VariantEdit::Fault(Fault::Prune("Safety".into()))));
    history.act(target(TargetEdit::Rename {
        node: "Budget".into(),
        name: "Purse".into(),
    }));
    assert_eq!(names(&history), ["intact", "without Purse, Safety pruned"]);
    history.act(variant(VariantEdit::Restore("Savings".into())));
    assert_eq!(names(&history), ["intact", "without Purse"]);
    history.act(variant(VariantEdit::Restore("Purse".into())));
    assert_eq!(
        (names(&history), history.scenario.view.networks.variant),
        (vec!["intact"], 0)
    );
}

#[test]
fn a_name_that_the_user_gave_stays() {
    let mut history = loan();
    for action in [
        ablate("Budget"),
        variant(VariantEdit::Rename("mine".into())),
        ablate("Record"),
        variant(VariantEdit::Add),
        ablate("Means"),
    ] {
        history.act(action);
    }
    assert_eq!(names(&history), ["intact", "mine", "without Means"]);
}

#[test]
fn deleting_a_node_drops_its_faults_and_says_so() {
    let mut history = loan();
    history.act(ablate("Budget"));
    history.act(target(TargetEdit::Delete("Means".into())));
    assert!(
        matches!(&history.notice, Some(Notice::Remark(remark)) if remark.contains("ablate Budget"))
    );
    assert_eq!(names(&history), ["intact"]);
}

#[test]
fn a_written_table_follows_its_children_and_values() {
    let mut history = loan();
    let table = |history: &History| {
        lab(history)
            .target
            .find("Stability")
            .unwrap()
            .table
            .clone()
            .unwrap()
    };
    let before = table(&history);
    history.act(target(TargetEdit::AddChild("Stability".into())));
    assert_eq!(
        table(&history),
        before
            .iter()
            .flat_map(|&value| [value; 3])
            .collect::<Vec<_>>()
    );
    history.act(target(TargetEdit::Delete("node 1".into())));
    history.act(target(TargetEdit::Outline(outline::print(
        &lab(&history).target,
    ))));
    assert_eq!(*history.scenario, example("loan"));
    history.act(target(TargetEdit::SetValues {
        node: "Stability".into(),
        values: "solid, fair, shaky".into(),
    }));
    assert_eq!(
        table(&history),
        before.iter().map(|value| 2 - value).collect::<Vec<_>>()
    );
}

#[test]
fn outlines_read_as_people_type_them() {
    let clean = outline::parse("a: 2\n  b: x, y\n    c\n  d: 3");
    assert_eq!(
        outline::print(clean.as_ref().unwrap()),
        "a: 2\n  b: x, y\n    c: 4\n  d: 3\n"
    );
    assert_eq!(
        outline::parse("\u{feff}- a:2\r\n\r\n\t- b : x,y,\r\n\t\t* c\r\n\t- d: 3  \r\n"),
        clean
    );
    assert_no_tree(
        outline::parse("a\n  b\nc"),
        "Line 3: “c” would be a second root",
    );
    assert_no_tree(
        outline::parse("a\n    b\n  c"),
        "Line 3: “c” lines up with no line",
    );
    assert_no_tree(outline::parse("a: 99"), "limit of 64");
    assert_no_tree(outline::parse(" \n"), "empty");
}

#[test]
fn level_sizes_make_the_papers_tree() {
    let paper = History::new(Origin::User, example("figure-1"));
    let four = networks::Values::Counted(4);
    for sizes in ["16-8-4-2-1", "1, 2, 4, 8, 16", "16 8 4 2"] {
        assert_eq!(
            outline::balanced(sizes, &four).as_ref(),
            Ok(&lab(&paper).target)
        );
    }
    assert_no_tree(outline::balanced("8-9-2-1", &four), "too small");
    assert_no_tree(outline::balanced("4000000000-1", &four), "limit of 2,000");
}

#[track_caller]
fn assert_no_tree(tree: Result<Node, Error>, cause: &str) {
    let message = tree.unwrap_err().to_string();
    assert!(message.contains(cause), "expected {cause:?} in {message:?}");
}

/// Some edit, on nodes picked by number.
fn edit(history: &History, (kind, a, b): (usize, usize, usize)) -> Action {
    let known = Target::new(lab(history)).unwrap();
    let [node, to] = [a, b].map(|pick| known[Id::new(pick % known.ids().len())].name.clone());
    match kind {
        0 | 1 => ablate(&node),
        2 => variant(VariantEdit::Fault(Fault::Prune(node))),
        3..=5 => variant(VariantEdit::Fault(Fault::Move { node, to })),
        6 => variant(VariantEdit::Restore(node)),
        7 => variant(
            [
                VariantEdit::Add,
                VariantEdit::AddDrawn,
                VariantEdit::Duplicate,
                VariantEdit::Delete,
                VariantEdit::Retract(b % 2),
            ][a % 5]
                .clone(),
        ),
        8 => target(TargetEdit::AddChild(node)),
        9 => target(TargetEdit::Delete(node)),
        10 => target(TargetEdit::Move { node, to }),
        11 => target(TargetEdit::Rename {
            node,
            name: format!("node {}", b % 5),
        }),
        12 => target(TargetEdit::SetValues {
            node,
            values: (b % 5).to_string(),
        }),
        13 => target(
            [
                TargetEdit::WriteTable(node.clone()),
                TargetEdit::RandomTable(node),
                TargetEdit::AddDecoy,
            ][b % 3]
                .clone(),
        ),
        14 => target(TargetEdit::SetCell {
            node,
            cell: b % 12,
            value: (b % 4) as u8,
        }),
        _ => Action::Networks(Edit::Set(
            [Setting::Trials, Setting::Block][a % 2],
            b as u64 % 4,
        )),
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_edits_keep_the_scenario_whole_and_undo_returns_to_the_start(picks in prop::collection::vec((0..16usize, 0..999usize, 0..999usize), 60)) {
        let mut history = loan();
        for pick in picks {
            let before = history.scenario.clone();
            history.act(edit(&history, pick));
            if matches!(history.notice, Some(Notice::Refusal(_))) {
                prop_assert_eq!(&history.scenario, &before);
            }
            prop_assert_eq!(&open(&history.scenario.to_json()).unwrap(), &*history.scenario);
        }
        let last = history.scenario.clone();
        prop_assert_ne!(&*last, &example("loan"), "every edit was refused");
        for _ in 0..60 {
            history.act(Action::Undo);
        }
        prop_assert_eq!(&*history.scenario, &example("loan"));
        for _ in 0..60 {
            history.act(Action::Redo);
        }
        prop_assert_eq!(&history.scenario, &last);
    }
}
