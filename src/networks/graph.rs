//! Walks along the wires of a hierarchy, upward or downward. A node may be reached by very many
//! paths, so each walk visits it only once.

use indexmap::IndexSet;

use super::Id;

/// The nodes one step on from each node: its children, or else its parents.
pub type Links<'a> = &'a dyn Fn(Id) -> &'a [Id];

/// The nodes one step on from `start`, in order. A node that `is_skipped` gives way to those one
/// step on from it. None is listed twice.
pub fn nearest(links: Links, start: Id, is_skipped: &dyn Fn(Id) -> bool) -> Vec<Id> {
    let next = links(start);
    if !next.iter().any(|&id| is_skipped(id)) {
        return next.to_vec();
    }
    let reached = reach(links, start, is_skipped).into_iter();
    reached.filter(|&id| !is_skipped(id)).collect()
}

/// Every node beyond `start`, in the order of an outline, going on only from those that `is_passed`.
pub fn reach(links: Links, start: Id, is_passed: &dyn Fn(Id) -> bool) -> IndexSet<Id> {
    let mut reached = IndexSet::new();
    let mut waiting: Vec<Id> = links(start).iter().rev().copied().collect();
    while let Some(id) = waiting.pop() {
        if reached.insert(id) && is_passed(id) {
            waiting.extend(links(id).iter().rev());
        }
    }
    reached
}

/// The most steps that can be taken from `start`.
pub fn longest_path(links: &[Vec<Id>], start: Id) -> usize {
    longest_path_given(links, start, &mut vec![None; links.len()])
}

fn longest_path_given(links: &[Vec<Id>], id: Id, known: &mut [Option<usize>]) -> usize {
    if let Some(steps) = known[id] {
        return steps;
    }
    let mut steps = 0;
    for &next in &links[id] {
        steps = steps.max(1 + longest_path_given(links, next, known));
    }
    known[id] = Some(steps);
    steps
}

/// Whether two lists, neither of which repeats a node, hold the same nodes.
pub fn same_nodes(these: &[Id], those: &[Id]) -> bool {
    these.len() == those.len() && these.iter().all(|id| those.contains(id))
}
