//! What a diagram shows, how it folds, and where its boxes and cells go.

use faultline::networks::diagram::{
    Diagram, Direction, Fate, Folding, Grid, Item, Layout, Orientation, Size,
};
use faultline::networks::{Hierarchy, Target};
use proptest::prelude::*;

use super::random_labs::*;
use super::*;

fn diagram(lab: &Lab) -> (Target, Diagram) {
    let target = Target::new(lab).unwrap();
    let hierarchy = Hierarchy::new(&target, &lab.variants[0]).unwrap();
    let diagram = Diagram::of_variant(&target, &lab.variants[0], &hierarchy);
    (target, diagram)
}

/// Each item that is not simply intact or soundly wired, with the node that its wire leads to.
fn marked(faults: Value) -> Vec<String> {
    let (target, diagram) = diagram(&paper_with(faults));
    let name = |place: usize| &target[diagram.items[place].id].name;
    let items = diagram.items.iter().enumerate();
    items
        .filter(|(_, item)| item.fate != Fate::Intact || item.is_miswired())
        .map(|(place, item)| {
            format!(
                "{} {:?} to {}",
                name(place),
                item.fate,
                name(item.wire.unwrap())
            )
        })
        .collect()
}

#[test]
fn faults_leave_ghosts_and_wires_pass_an_ablated_concept_by() {
    assert_eq!(
        marked(json!([{"ablate": "L1.1"}, {"prune": "L0.3"}, {"move": "L0.5", "to": "L1.8"}])),
        [
            "L1.1 Ablated to L2.1",
            "L0.1 Intact to L2.1",
            "L0.2 Intact to L2.1",
            "L0.3 Pruned to L1.2",
            "L0.5 Vacated to L1.3",
            "L0.5 Moved to L1.8",
        ]
    );
}

#[test]
fn a_node_back_in_its_true_place_and_a_random_fault_are_not_marked() {
    assert!(
        marked(json!([{"move": "L0.1", "to": "L1.8"}, {"move": "L0.1", "to": "L1.1"}])).is_empty()
    );
    assert!(marked(json!([{"random": "move"}, {"random": "ablate"}])).is_empty());
}

#[test]
fn directions_lead_up_down_and_along_a_level() {
    let (target, diagram) = diagram(&paper_with(json!([])));
    let go = |from: &str, direction| {
        let from = diagram
            .items
            .iter()
            .position(|item| target[item.id].name == from)?;
        let to = diagram.neighbour(from, direction)?;
        Some(target[diagram.items[to].id].name.as_str())
    };
    assert_eq!(go("L1.2", Direction::Parent), Some("L2.1"));
    assert_eq!(go("L1.2", Direction::FirstChild), Some("L0.3"));
    assert_eq!(go("L1.2", Direction::Next), Some("L1.3"));
    assert_eq!(go("L1.1", Direction::Previous), None);
    assert_eq!(diagram.leaves(), 16);
}

#[test]
fn folding_keeps_every_fault_in_sight_and_counts_what_it_hides() {
    let (target, whole) = diagram(&paper_with(json!([{"ablate": "L1.1"}, {"prune": "L2.4"}])));
    let mut folding = Folding::faults_only(&whole);
    let shown = |folding: &Folding| {
        let (folded, _) = folding.apply(&whole);
        let in_words = |item: &Item| format!("{}+{}", target[item.id].name, item.folded);
        Vec::from_iter(folded.items.iter().map(in_words)).join(" ")
    };
    assert_eq!(
        shown(&folding),
        "L4.1+0 L3.1+0 L2.1+0 L1.1+0 L0.1+0 L0.2+0 L1.2+2 L2.2+6 L3.2+0 L2.3+6 L2.4+6"
    );
    folding.reveal(&whole, whole.place_of(target.id("L1.3").unwrap()).unwrap());
    assert!(shown(&folding).contains("L2.2+0 L1.3+2 L1.4+2"));
    for place in folding.still_folded(&whole) {
        folding.set_open(place, true);
    }
    assert_eq!(folding.apply(&whole).0.items, whole.items);
}

#[test]
fn a_shared_node_is_drawn_in_full_once() {
    let same = json!({"same": "both"});
    let both = json!({"name": "both", "values": 2, "children": [{"name": "input", "values": 2}]});
    let left = json!({"name": "left", "values": 2, "children": [both]});
    let root = json!({"name": "root", "values": 2, "children": [left, same]});
    let (_, diagram) =
        diagram(&open(&json!({"format": 1, "lab": "networks", "target": root})).unwrap());
    let repeats = Vec::from_iter(diagram.items.iter().map(|item| item.is_repeat));
    assert_eq!(repeats, [false, false, false, false, true]);
}

#[test]
fn a_tile_is_as_square_as_its_children_allow() {
    let shape = |sizes: &[usize], tall| {
        let grid = Grid::new(sizes, tall);
        [grid.rows, grid.columns]
    };
    assert_eq!(shape(&[3, 3, 3, 3], false), [9, 9]);
    assert_eq!(shape(&[3, 3, 3], false), [3, 9]);
    assert_eq!(shape(&[3, 3, 3], true), [9, 3]);
    assert_eq!(shape(&[4; 6], false), [64, 64]);
    assert_eq!(shape(&[61], false), [8, 8]);
    assert_eq!(shape(&[], false), [1, 1]);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn boxes_stay_in_the_picture_and_apart_with_parents_first(seed: u64, is_sideways: bool, width in 200.0..1500.0, height in 200.0..900.0) {
        let random = &mut stream(seed);
        let mut lab = random_lab(random, shape(60, 5, 3));
        damage(&mut lab, random, 4);
        let (_, diagram) = diagram(&lab);
        let random_box = |_| Size { width: f64::from(28 + random.below(130)), height: 28.0 };
        let boxes: Vec<Size> = diagram.items.iter().map(random_box).collect();
        let orientation = if is_sideways { Orientation::Sideways } else { Orientation::Upright };
        let layout = Layout::new(&diagram, boxes.clone(), orientation, Size { width, height });
        for (place, (centre, size)) in layout.centres.iter().zip(&boxes).enumerate() {
            prop_assert_eq!(layout.item_at(*centre), Some(place));
            prop_assert!(size.width / 2.0 <= centre.x.min(layout.size.width - centre.x));
            prop_assert!(size.height / 2.0 <= centre.y.min(layout.size.height - centre.y));
            for (other, other_size) in layout.centres[..place].iter().zip(&boxes) {
                let is_beside = (centre.x - other.x).abs() >= size.width.midpoint(other_size.width);
                prop_assert!(is_beside || (centre.y - other.y).abs() >= size.height);
            }
            if let Some(parent) = diagram.items[place].parent {
                let parent = layout.centres[parent];
                let is_before = if is_sideways { parent.x > centre.x } else { parent.y < centre.y };
                prop_assert!(is_before);
            }
        }
    }
}
