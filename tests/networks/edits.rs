//! What edits keep, what they say about the rest, and how they bring back the true wiring.

use faultline::curves::Role;
use faultline::networks::{
    Edit, Error, Fault, FaultKind, Hierarchy, Target, TargetEdit, Variant, VariantEdit,
    VariantError, outline,
};
use faultline::scenario::examples::Example;
use faultline::words::networks::edit_remarks;

use super::*;

/// A lab and its variant on show, edited as the page edits them.
#[derive(Clone)]
pub struct Editor {
    pub lab: Lab,
    pub shown: usize,
}

impl Editor {
    pub fn loan() -> Self {
        Self {
            lab: networks(&Example::open("loan").unwrap().lab),
            shown: 0,
        }
    }

    pub fn showing(variant: Variant) -> Self {
        let mut editor = Self::loan();
        editor.lab.variants.push(variant);
        editor.shown = 1;
        editor
    }

    pub fn attempt(&mut self, edit: Edit) -> Result<String, Error> {
        let mut next = self.clone();
        let remark = edit_remarks(&next.lab.edit(edit, &mut next.shown)?);
        next.lab.check()?;
        *self = next;
        Ok(remark.unwrap_or_default())
    }

    fn target(&mut self, edit: TargetEdit) -> String {
        self.attempt(Edit::Target(edit)).unwrap()
    }

    fn variant(&mut self, edit: VariantEdit) -> String {
        self.attempt(Edit::Variant(edit)).unwrap()
    }

    fn miswire(&mut self, node: &str, to: &str) -> String {
        self.variant(VariantEdit::Fault(moved(node, to)))
    }

    fn retype(&mut self, node: &str, values: &str) -> String {
        self.target(TargetEdit::SetValues {
            node: node.into(),
            values: values.into(),
        })
    }

    fn table(&self, node: &str) -> Vec<u8> {
        self.lab.target.find(node).unwrap().table.clone().unwrap()
    }

    #[track_caller]
    fn assert_costs_nothing(&self) {
        let results = run(&self.lab);
        let intact = results.playing(Role::Correct).unwrap();
        let shown = &results.curves[self.shown];
        assert!(shown.trials().eq(intact.trials()));
    }
}

pub fn moved(node: &str, to: &str) -> Fault {
    Fault::Move {
        node: node.into(),
        to: to.into(),
    }
}

#[test]
fn a_move_and_a_move_back_leave_no_trace() {
    let mut editor = Editor::loan();
    editor.miswire("Income", "Record");
    editor.miswire("Income", "Budget");
    assert_eq!(editor.lab, Editor::loan().lab);

    editor.variant(VariantEdit::Fault(Fault::Ablate("Safety".into())));
    let ablated = editor.lab.clone();
    editor.miswire("Income", "Record");
    editor.miswire("Income", "Security");
    editor.miswire("Income", "Budget");
    assert_eq!(editor.lab, ablated);
}

#[test]
fn a_variant_with_its_own_name_stays_when_its_wiring_comes_right() {
    let faults = vec![moved("Income", "Record")];
    let mut editor = Editor::showing(Variant {
        faults,
        ..Variant::named("puzzle")
    });
    assert!(
        editor
            .miswire("Income", "Budget")
            .contains("no longer lists the fault “move Income to Record”")
    );
    assert!(!editor.lab.variants[1].has_true_shape());
    editor.assert_costs_nothing();
}

#[test]
fn a_drawing_that_equals_the_truth_costs_nothing_in_whatever_order_it_was_drawn() {
    let mut editor = Editor::loan();
    editor.variant(VariantEdit::AddDrawn);
    for parent in Editor::loan().lab.target.subtree() {
        for child in parent.children.iter().rev() {
            let remark = editor.miswire(&child.name, &parent.name);
            assert_eq!(
                remark, "",
                "a task may hide the truth, so no remark confirms a drawing"
            );
        }
    }
    editor.assert_costs_nothing();
}

#[test]
fn the_repair_of_a_random_fault_costs_nothing() {
    for seed in 0..6 {
        let faults = vec![Fault::Random(FaultKind::Move)];
        let mut editor = Editor::showing(Variant {
            faults,
            ..Variant::named("suspect")
        });
        editor.lab.seed = seed;
        let target = Target::new(&editor.lab).unwrap();
        let hierarchy = Hierarchy::new(&target, &editor.lab.variants[1]).unwrap();
        let astray = target
            .ids()
            .find(|&id| !hierarchy.is_in_true_place(&target, id))
            .unwrap();
        let home = target[astray].parents[0];
        let mut moved_back = editor.lab.variants[1].clone();
        let fault = moved(&target[astray].name, &target[home].name);
        moved_back.faults.push(fault);
        let repaired = Hierarchy::new(&target, &moved_back).unwrap();
        editor.variant(VariantEdit::Repair(repaired.drawn(&target, target.root())));
        assert_eq!(editor.lab.variants[editor.shown].name, "repaired");
        editor.assert_costs_nothing();
    }
}

#[test]
fn a_variant_costs_nothing_once_the_target_is_moved_to_agree_with_it() {
    let faults = vec![moved("Income", "Record"), moved("Debts", "Record")];
    let mut editor = Editor::showing(Variant {
        faults,
        ..Variant::named("mine")
    });
    for node in ["Debts", "Income"] {
        editor.target(TargetEdit::Move {
            node: node.into(),
            to: "Record".into(),
        });
    }
    editor.assert_costs_nothing();
}

#[test]
fn a_file_with_a_move_and_a_move_back_is_known_to_have_the_true_wiring() {
    let faults = vec![moved("Income", "Record"), moved("Income", "Budget")];
    let mut lab = Editor::showing(Variant {
        faults,
        ..Variant::named("back")
    })
    .lab;
    assert!(lab.is_intact_but_for_order(1));
    lab.variants[1].faults.pop();
    assert!(!lab.is_intact_but_for_order(1));
}

#[test]
fn renaming_and_reordering_values_at_once_keeps_the_meaning_of_both_tables() {
    let loan = Editor::loan();
    let mut editor = loan.clone();
    let remark = editor.retype("Stability", "fair, firm, shaky");
    assert_eq!(
        remark,
        "“firm” is taken to be the new name for the value “solid” of “Stability”."
    );
    let new_place = |&old: &u8| [2, 0, 1][usize::from(old)];
    assert_eq!(
        editor.table("Stability"),
        Vec::from_iter(loan.table("Stability").iter().map(new_place))
    );
    editor.retype("Stability", "shaky, fair, solid");
    assert_eq!(editor.lab, loan.lab);
    assert_eq!(editor.retype("Stability", "a, b, c"), "");
    assert_eq!(editor.table("Means"), loan.table("Means"));
}

#[test]
fn removing_a_value_says_which_entries_go() {
    assert_eq!(
        Editor::loan().retype("Stability", "shaky, solid"),
        "The table of “Means” loses 3 entries, since “Stability” no longer has “fair”. \
         “Stability” no longer has the value “fair”, so “shaky” replaces it in 3 entries of its table. \
         Undo brings everything back."
    );
}

#[test]
fn moving_an_input_out_says_which_entries_go() {
    let edit = TargetEdit::Move {
        node: "Income".into(),
        to: "Record".into(),
    };
    assert_eq!(
        Editor::loan().target(edit),
        "Without “Income”, the table of “Budget” loses 18 entries, and keeps those in which \
         “Income” was “low”. Undo brings everything back."
    );
}

#[test]
fn a_node_renamed_in_the_outline_keeps_its_table_and_its_faults() {
    let mut editor = Editor::loan();
    editor.variant(VariantEdit::Fault(Fault::Ablate("Budget".into())));
    let mut expected = editor.clone();
    expected.target(TargetEdit::Rename {
        node: "Budget".into(),
        name: "Purse".into(),
    });
    let text = outline::print(&editor.lab.target).replace("Budget", "Purse");
    assert!(
        editor
            .target(TargetEdit::Outline(text))
            .contains("new name of “Budget”")
    );
    assert_eq!(editor.lab, expected.lab);
}

#[test]
fn a_refusal_is_data_that_has_a_sentence() {
    let edit = Edit::Variant(VariantEdit::Fault(moved("Means", "Budget")));
    let refusal = Editor::loan().attempt(edit).unwrap_err();
    let expected = VariantError::UnderItself {
        node: "Means".into(),
        to: "Budget".into(),
    };
    assert_eq!(refusal, Error::Variant(expected));
    assert_eq!(
        refusal.to_string(),
        "“Means” can't move under “Budget”, which is in its own subtree."
    );
}
