//! No edit loses a written table's entries, part of a drawing or a fault without a remark.

use std::collections::{BTreeMap, BTreeSet};

use faultline::curves::Stream;
use faultline::networks::{
    Drawn, Edit, Fault, FaultKind, Hierarchy, Node, Setting, Target, TargetEdit, Values, Variant,
    VariantEdit, outline,
};

use super::edits::{Editor, moved};
use super::random_labs::{pick, stream};
use super::*;

/// One entry of a table, by names: each child's value, and then the node's.
type Entry = (BTreeMap<String, String>, String);

fn entries(root: &Node, name: &str) -> Vec<Entry> {
    let Some(node) = root.find(name) else {
        return Vec::new();
    };
    let entry = |(mut cell, &value): (usize, &u8)| {
        let mut input = BTreeMap::new();
        for child in node.children.iter().rev() {
            let child = root.find(&child.name).unwrap();
            let count = child.values.count();
            input.insert(child.name.clone(), child.values.name((cell % count) as u8));
            cell /= count;
        }
        (input, node.values.name(value))
    };
    node.table.iter().flatten().enumerate().map(entry).collect()
}

/// Whether a node's table in the new target still gives every answer that it gave in the old.
fn keeps_entries(name: &str, old: &Node, new: &Node) -> bool {
    let new_entries = entries(new, name);
    entries(old, name).iter().all(|(old_input, old_value)| {
        let agrees = |input: &BTreeMap<String, String>| {
            old_input
                .iter()
                .all(|(child, value)| input.get(child).is_none_or(|other| other == value))
        };
        let answers = new_entries.iter().filter(|(input, _)| agrees(input));
        BTreeSet::from_iter(answers.map(|(_, value)| value)) == BTreeSet::from([old_value])
    })
}

/// Each drawn node with the name of its parent, except that the root's children have none.
fn wires(drawing: &Drawn, parent: Option<&str>) -> Vec<(String, Option<String>)> {
    let mut found = Vec::new();
    for child in &drawing.children {
        found.push((child.name.clone(), parent.map(String::from)));
        found.extend(wires(child, Some(&child.name)));
    }
    found
}

/// Reorders a node's values, and may remove or add one. No value is renamed.
fn retyped_values(random: &mut Stream, node: &Node) -> String {
    let mut names = node.values.names();
    random.shuffle(&mut names);
    match random.below(3) {
        0 => drop(names.pop()),
        1 => names.push(format!("v{}", random.below(1000))),
        _ => {}
    }
    names.join(", ")
}

fn random_edit(random: &mut Stream, lab: &Lab) -> Edit {
    let nodes: Vec<&Node> = lab.target.subtree().collect();
    let chosen = pick(random, &nodes);
    let node = || chosen.name.clone();
    let to = pick(random, &nodes).name.clone();
    let is_parent = |other: &&&Node| other.children.iter().any(|it| it.name == chosen.name);
    let from = nodes
        .iter()
        .rfind(is_parent)
        .map_or(node(), |parent| parent.name.clone());
    let outline = outline::print(&lab.target);
    let shorter: Vec<&str> = outline.lines().filter(|_| random.chance(0.9)).collect();
    let mut target_edits = vec![
        TargetEdit::AddChild(node()),
        TargetEdit::AddDecoy,
        TargetEdit::Delete(node()),
        TargetEdit::Move {
            node: node(),
            to: to.clone(),
        },
        TargetEdit::Share {
            node: node(),
            to: to.clone(),
        },
        TargetEdit::Cut {
            node: node(),
            from: from.clone(),
        },
        TargetEdit::MoveWire {
            node: node(),
            from: from.clone(),
            to: to.clone(),
        },
        TargetEdit::AddConcept(node()),
        TargetEdit::WriteTable(node()),
        TargetEdit::RandomTable(node()),
        TargetEdit::Outline(shorter.join("\n")),
    ];
    if matches!(chosen.values, Values::Named(_)) {
        target_edits.push(TargetEdit::SetValues {
            node: node(),
            values: retyped_values(random, chosen),
        });
    }
    let faults = [
        Fault::Ablate(node()),
        Fault::Prune(node()),
        Fault::Random(FaultKind::Move),
        moved(&node(), &to),
        Fault::Share {
            node: node(),
            to: to.clone(),
        },
        Fault::Cut { node: node(), from },
    ];
    let other_variant_edits = [
        VariantEdit::Repair(Drawn {
            children: vec![Drawn::leaf(&node())],
            ..Drawn::leaf(&lab.target.name)
        }),
        VariantEdit::Restore(node()),
        VariantEdit::Retract(0),
        VariantEdit::Add,
        VariantEdit::Duplicate,
        VariantEdit::Delete,
    ];
    match random.below(50) {
        0 => Edit::Target(TargetEdit::Balanced {
            sizes: "4-2-1".into(),
            values: "x, y".into(),
        }),
        1..3 => Edit::Set(Setting::Seed, random.below(99).into()),
        3..20 => Edit::Target(pick(random, &target_edits)),
        20..40 => Edit::Variant(VariantEdit::Fault(pick(random, &faults))),
        _ => Edit::Variant(pick(random, &other_variant_edits)),
    }
}

/// One edit that was accepted, with the lab before and after it.
struct Change<'a> {
    edit: &'a Edit,
    before: &'a Editor,
    after: &'a Lab,
}

impl Change<'_> {
    /// The nodes whose written tables lost an answer.
    fn lost_tables(&self) -> Vec<String> {
        let nodes = self.before.lab.target.subtree();
        let changed = nodes
            .filter(|old| !keeps_entries(&old.name, &self.before.lab.target, &self.after.target));
        changed.map(|node| node.name.clone()).collect()
    }

    /// The faults that went, other than those that the edit was a request to take back.
    fn lost_faults(&self) -> Vec<String> {
        let mut lost = Vec::new();
        for old in &self.before.lab.variants {
            let kept = self.successor(old).map_or(&[][..], |new| &new.faults);
            for (place, fault) in old.faults.iter().enumerate() {
                let is_taken_back = match self.edit_to(old) {
                    Some(VariantEdit::Fault(new)) => {
                        new.node().is_some() && new.node() == fault.node()
                    }
                    Some(VariantEdit::Restore(node)) => {
                        fault.node() == Some(node)
                            || matches!(fault, Fault::Prune(_) | Fault::Cut { .. })
                    }
                    Some(VariantEdit::Retract(retracted)) => place == *retracted,
                    _ => false,
                };
                if !kept.contains(fault) && !is_taken_back {
                    lost.push(fault.to_string());
                }
            }
        }
        lost
    }

    /// The variants whose drawings lost a wire, other than by a fault made on that very wire.
    fn lost_drawings(&self) -> Vec<String> {
        let wires_of = |variant: &Variant| Some(wires(variant.hierarchy.as_ref()?, None));
        let mut lost = Vec::new();
        for old in &self.before.lab.variants {
            let kept = self.successor(old).and_then(wires_of).unwrap_or_default();
            let is_lost = |wire: &(String, Option<String>)| match self.edit_to(old) {
                Some(VariantEdit::Fault(fault)) => {
                    fault.node() != Some(&wire.0) && kept.iter().all(|(node, _)| *node != wire.0)
                }
                _ => !kept.contains(wire),
            };
            if wires_of(old).iter().flatten().any(is_lost) {
                lost.push(old.name.clone());
            }
        }
        lost
    }

    fn successor(&self, old: &Variant) -> Option<&Variant> {
        self.after.variants.iter().find(|new| new.name == old.name)
    }

    /// The edit, if it was made to this variant.
    fn edit_to(&self, variant: &Variant) -> Option<&VariantEdit> {
        let shown = &self.before.lab.variants[self.before.shown];
        match self.edit {
            Edit::Variant(edit) if shown.name == variant.name => Some(edit),
            _ => None,
        }
    }
}

/// The loan, with a second variant that is a drawing of its true hierarchy.
fn loan_with_a_drawing() -> Editor {
    let target = Target::new(&Editor::loan().lab).unwrap();
    let hierarchy = Some(Hierarchy::intact(&target).drawn(&target, target.root()));
    Editor::showing(Variant {
        hierarchy,
        ..Variant::named("drawn")
    })
}

#[test]
fn no_edit_loses_entries_a_drawing_or_a_fault_without_a_remark() {
    let mut losses_of_each_kind = [0; 3];
    for seed in 0..250 {
        let random = &mut stream(seed);
        let mut editor = loan_with_a_drawing();
        for _ in 0..25 {
            editor.shown = random.below(editor.lab.variants.len() as u32) as usize;
            // Names of their own let the variants be told apart after the edit.
            for (place, variant) in editor.lab.variants.iter_mut().enumerate() {
                variant.name = format!("variant {place}");
            }
            let before = editor.clone();
            let edit = random_edit(random, &editor.lab);
            let Ok(remark) = editor.attempt(edit.clone()) else {
                continue;
            };
            let change = Change {
                edit: &edit,
                before: &before,
                after: &editor.lab,
            };
            let losses = [
                change.lost_tables(),
                change.lost_faults(),
                change.lost_drawings(),
            ];
            // A long list names its first few, and counts the rest.
            let is_shortened = remark.contains("more change") || remark.contains(" other");
            for name in losses.iter().flatten() {
                let is_named = remark.contains(&format!("“{name}”"));
                assert!(
                    is_named || is_shortened,
                    "{edit:?} changed {name}, and said {remark:?}"
                );
            }
            for (count, lost) in losses_of_each_kind.iter_mut().zip(losses) {
                *count += lost.len();
            }
        }
    }
    assert!(
        losses_of_each_kind.iter().all(|&count| count > 100),
        "{losses_of_each_kind:?}"
    );
}
