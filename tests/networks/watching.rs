//! The first trial as the page shows it: any example, its phases, its tiles, and cases tried on it.

use std::collections::{BTreeMap, BTreeSet};

use faultline::curves::{Key, Score};
use faultline::networks::plain::{DiagnosisEvent, Trainee};
use faultline::networks::{
    CellState, DiagnosisKind, Hierarchy, Id, LearnerKind, Method, NodeState, Phase, Place,
    Recording, Stage, Target, Tile, WorkedExample,
};
use faultline::sheet::{NoPause, at_once};
use faultline::words::networks::Narrator;
use proptest::prelude::*;

use super::random_labs::*;
use super::*;

pub fn find(recording: &mut Recording, place: Place) -> Option<Rc<WorkedExample>> {
    at_once(recording.find(place, &mut NoPause)).map(Rc::new)
}

pub fn worked(lab: &Lab, place: Place) -> Option<Rc<WorkedExample>> {
    find(&mut Recording::new(lab, 0).unwrap(), place)
}

fn after(lab: &Lab, place: Place) -> Phase {
    Phase::new(worked(lab, place).unwrap(), Phase::END)
}

fn tiles(phase: &Phase) -> Vec<Option<Tile>> {
    at_once(phase.tiles(&mut NoPause))
}

fn loan(variant: Value) -> (Lab, Target) {
    let text = std::fs::read_to_string("static/examples/loan.json").unwrap();
    let mut json: Value = serde_json::from_str(&text).unwrap();
    json["variants"] = json!([variant]);
    let lab = open(&json).unwrap();
    let target = Target::new(&lab).unwrap();
    (lab, target)
}

fn tile_of(name: &str, faults: Value, example: u32) -> Tile {
    let (lab, target) = loan(json!({"name": "it", "faults": faults}));
    let tiles = tiles(&after(&lab, Place::Example(example)));
    tiles[target.id(name).unwrap()].clone().unwrap()
}

fn told(lab: &Lab, phase: &Phase) -> [String; 3] {
    let narrator = Narrator {
        lab,
        target: &Target::new(lab).unwrap(),
        variant: &lab.variants[0],
        phase,
    };
    [Stage::Answering, Stage::Asking, Stage::Learning].map(|stage| {
        let passage = narrator.passage(stage);
        format!("{}{}", passage.lead, passage.rest)
    })
}

/// A learner that is trained straight through, with the true values that probes met in each cell.
struct Witness {
    trainee: Trainee,
    found: BTreeMap<(Id, Vec<u8>), BTreeSet<u8>>,
}

impl Witness {
    fn train(&mut self, worked: &WorkedExample) {
        let truth = |id: Id| worked.example.truth[id].unwrap();
        for event in self.trainee.train(&worked.example, &mut Score::default()) {
            let (node, input) = match event {
                DiagnosisEvent::Probed { node, .. } => {
                    (node, self.trainee.network[node].last_input.clone())
                }
                DiagnosisEvent::Updated { node, input, .. } => (node, input),
                _ => continue,
            };
            let children = self.trainee.network[node].children.iter();
            if children
                .map(|&child| truth(child))
                .eq(input.iter().copied())
            {
                self.found
                    .entry((node, input))
                    .or_default()
                    .insert(truth(node));
            }
        }
    }

    /// The right and wrong cells of a concept.
    fn cells(&self, concept: Id) -> BTreeMap<Vec<u8>, CellState> {
        let learner = self.trainee.network[concept].learner.as_ref().unwrap();
        let found = self.found.iter().filter(|((node, _), _)| *node == concept);
        found
            .map(|((_, input), values)| {
                let is_right = values.iter().eq([&learner.infer(input)]);
                (
                    input.clone(),
                    if is_right {
                        CellState::Right
                    } else {
                        CellState::Wrong
                    },
                )
            })
            .collect()
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn tiles_show_the_learners_real_tables_wherever_the_playhead_jumps(seed: u64, faults in 0..4u32) {
        let random = &mut stream(seed);
        let shape = pick(random, &[shape(20, 3, 4), shape(16, 12, 4)]);
        let mut lab = random_graph(random, shape, 2);
        lab.examples = 1 + random.below(200);
        let diagnosis = pick(random, &[DiagnosisKind::Paper, DiagnosisKind::Every, DiagnosisKind::Unsure]);
        // Under a fault, probing when unsure also stores cells that the true values never picked.
        damage(&mut lab, random, if diagnosis == DiagnosisKind::Unsure { 0 } else { faults });
        let method = Method { noise: 0.0, diagnosis, ..pick(random, &every_method()) };
        lab.variants[0].method = method;
        let target = Target::new(&lab).unwrap();
        let hierarchy = Hierarchy::new(&target, &lab.variants[0]).unwrap();
        let trainee = Trainee::new(&target, &hierarchy, method, Key::trial(lab.seed, 0));
        let mut witness = Witness { trainee, found: BTreeMap::new() };

        let mut in_order = Recording::new(&lab, 0).unwrap();
        let mut jumping = Recording::new(&lab, 0).unwrap();
        for number in 1..=lab.examples {
            witness.train(&find(&mut in_order, Place::Example(number)).unwrap());
            if !random.chance(0.1) {
                continue;
            }
            find(&mut jumping, Place::Example(1 + random.below(lab.examples)));
            let phase = Phase::new(find(&mut jumping, Place::Example(number)).unwrap(), Phase::END);
            let tiles = tiles(&phase);
            for concept in witness.trainee.network.concepts() {
                let tile = tiles[concept].as_ref().unwrap();
                let expected = witness.cells(concept);
                let count = |state| expected.values().filter(|&&other| other == state).count() as u32;
                prop_assert_eq!([tile.right, tile.wrong], [count(CellState::Right), count(CellState::Wrong)]);
                let children = &witness.trainee.network[concept].children;
                if target.cells(children) > 4096.0 {
                    prop_assert!(tile.cells.is_empty());
                    continue;
                }
                let learner = witness.trainee.network[concept].learner.as_ref().unwrap();
                for (cell, input) in (0..).zip(target.combinations(children)).take(300) {
                    let drawn = tile.cells.iter().find(|(other, _)| *other == cell).map(|&(_, state)| state);
                    prop_assert_eq!(drawn, expected.get(&input).copied());
                    prop_assert_eq!(phase.belief(concept, &input).answer, learner.infer(&input));
                }
            }
        }
    }

    #[test]
    fn every_phase_of_every_method_can_be_drawn_and_told(seed: u64, faults in 0..3u32) {
        let random = &mut stream(seed);
        let mut lab = random_graph(random, shape(14, 3, 3), 1);
        lab.examples = 60;
        damage(&mut lab, random, faults);
        lab.variants[0].method = Method {
            learner: pick(random, &[LearnerKind::Nearest, LearnerKind::Counting, LearnerKind::Soft, LearnerKind::Neural]),
            diagnosis: pick(random, &[DiagnosisKind::Paper, DiagnosisKind::Every, DiagnosisKind::Unsure]),
            noise: pick(random, &[0.0, 0.1]),
            probed: pick(random, &[1.0, 0.5, 0.0]),
            mend: random.chance(0.5),
            ..Method::default()
        };
        let recording = Recording::new(&lab, 0);
        prop_assume!(recording.is_ok());
        let mut recording = recording.unwrap();
        for number in 1..=lab.examples {
            let worked = find(&mut recording, Place::Example(number)).unwrap();
            for phase in (0..=Phase::new(worked.clone(), 0).last()).map(|number| Phase::new(worked.clone(), number)) {
                let tiles = tiles(&phase);
                let target = Target::new(&lab).unwrap();
                for concept in phase.network().concepts() {
                    let cells = target.cells(&phase.network()[concept].children);
                    let tile = tiles[concept].as_ref().unwrap();
                    let mut numbers = tile.cells.iter().map(|&(cell, _)| cell).chain(tile.current);
                    prop_assert!(numbers.all(|cell| f64::from(cell) < cells));
                }
                prop_assert!(told(&lab, &phase).iter().all(|passage| passage.ends_with('.')));
                let reasoning = phase.try_case(&phase.case());
                prop_assert_eq!(reasoning.truth[target.root()], Some(worked.example.class()));
                if phase.number == 0 {
                    prop_assert_eq!(reasoning.values[target.root()], worked.answer());
                }
            }
        }
    }
}

#[test]
fn an_ablation_leaves_more_cells_to_learn_and_a_lost_input_leaves_cells_that_cannot_be_learnt() {
    let intact = tile_of("Means", json!([]), 300);
    assert_eq!([intact.right, intact.wrong], [9, 0]);
    let ablated = tile_of("Means", json!([{"ablate": "Budget"}]), 300);
    assert!((30..81).contains(&ablated.right), "{ablated:?}");
    assert!(ablated.wrong * 10 < ablated.right, "{ablated:?}");
    let starved = tile_of("Budget", json!([{"prune": "Rent"}]), 300);
    assert!(starved.wrong > starved.right, "{starved:?}");
}

#[test]
fn values_rise_and_then_a_probe_crosses_the_cell_that_the_update_fills() {
    let lab = paper_with(json!([]));
    let target = Target::new(&lab).unwrap();
    let mistake = worked(&lab, Place::MistakeAfter(0)).unwrap();
    let phase = |number| Phase::new(mistake.clone(), number);
    let states = ["L1.1", "L2.1", "L3.1"].map(|name| phase(2).state(target.id(name).unwrap()));
    assert_eq!(
        states,
        [NodeState::Answered, NodeState::Rising, NodeState::Waiting]
    );
    assert_eq!(phase(4).score().mistakes, 0);
    assert_eq!(phase(5).state(target.root()), NodeState::Wrong);
    assert_eq!(phase(5).score().mistakes, 1);

    let end = phase(Phase::END);
    assert_eq!(end.events(), mistake.events);
    let blamed = end.blamed().next().unwrap();
    let cell = end.current_cell(blamed).unwrap();
    let mut states: Vec<CellState> = (0..=end.last())
        .map(|number| phase(number).belief(blamed, &cell).state)
        .collect();
    states.dedup();
    assert_eq!(
        states,
        [CellState::Unchecked, CellState::Wrong, CellState::Right]
    );
}

#[test]
fn a_trial_opens_on_a_mistake_and_says_who_is_to_blame() {
    let (lab, target) = loan(json!({"name": "it"}));
    let phase = after(&lab, Place::Opening);
    assert!(!phase.worked.is_right() && (50..=100).contains(&phase.worked.number));
    let blamed = &target[phase.blamed().next().unwrap()].name;
    let [answers, asks, learns] = told(&lab, &phase);
    assert!(answers.ends_with("That is a mistake."), "{answers}");
    assert!(asks.starts_with("It asks for true values."), "{asks}");
    assert!(
        learns.contains(blamed) && learns.contains("to blame"),
        "{learns}"
    );
}

#[test]
fn a_learner_that_mends_itself_opens_on_its_first_mend_and_is_drawn_as_it_is_then_wired() {
    let faults = json!([{"move": "Savings", "to": "Record"}, {"move": "Rent", "to": "Stability"}]);
    let (lab, _) = loan(json!({"name": "it", "faults": faults, "method": {"mend": true}}));
    let mut recording = Recording::new(&lab, 0).unwrap();
    let opening = find(&mut recording, Place::Opening).unwrap();
    assert_eq!(recording.mends()[0].example, opening.number);
    let end = Phase::new(opening.clone(), Phase::END);
    let change = &end.mends().next().unwrap().changes[0];
    let [concept, gained] = [change.concept, change.gained[0]];
    assert!(end.children(concept).contains(&gained));
    let just_before = Phase::new(opening, end.last() - 1);
    assert!(!just_before.network()[concept].children.contains(&gained));
    let relearnt = tiles(&end)[concept].clone().unwrap();
    assert!(relearnt.right > 0 && relearnt.wrong == 0);
}

#[test]
fn correcting_a_concept_changes_only_what_is_above_it() {
    let (lab, target) = loan(json!({"name": "it", "method": {"diagnosis": "every"}}));
    let id = |name| target.id(name).unwrap();
    let phase = after(&lab, Place::Example(300));
    let mut case = phase.case();
    let plain = phase.try_case(&case);
    assert_eq!(plain.truth, phase.worked.example.truth);
    for means in 0..3 {
        case.given[id("Means")] = Some(means);
        let corrected = phase.try_case(&case);
        let safety = plain.values[id("Safety")];
        let by_the_table =
            target[id("Loan")].table.as_ref().unwrap()[usize::from(3 * means + safety)];
        assert_eq!(corrected.values[id("Loan")], by_the_table);
        assert_eq!(corrected.values[id("Budget")], plain.values[id("Budget")]);
        assert_eq!(
            (&corrected.uncorrected, &corrected.truth),
            (&plain.values, &plain.truth)
        );
    }
}
