//! Moving back and forth in the walk-through, and what each case comes to.

use faultline::curves::Key;
use faultline::occam::{
    Act, Design, Ending, Generator, Lab, Moment, Position, Repair, Replay, Stop, Turn, Walk,
};

use crate::{example, lab, learn};

/// The moment at a position, and how many slices of work it took.
fn reach(replay: &mut Replay, turns: &[Turn], position: Position) -> (Moment, usize) {
    let mut slices = 1;
    loop {
        if let Some(moment) = replay.advance(turns.to_vec(), position) {
            return (moment, slices);
        }
        slices += 1;
    }
}

fn in_order(cases: usize) -> Vec<Turn> {
    (0..cases).map(Turn::from).collect()
}

fn faulty_domain(cases: u32) -> Lab {
    let mut design = Design::for_generated_domains();
    design.generate = Some(Generator {
        cases,
        held_back: 0,
        ..Generator::default()
    });
    let lab = Lab {
        experiment: Some(design),
        repair: Repair::Nearest,
        ..Lab::default()
    };
    lab.trial(0).unwrap()
}

#[test]
fn any_way_to_a_moment_gives_what_a_fresh_walk_does() {
    let lab = faulty_domain(80);
    let mut replay = Replay::new(&lab).unwrap();
    let mut turns = in_order(80);
    let mut stream = Key::default().stream();
    for _ in 0..60 {
        if stream.chance(0.3) {
            turns.swap(stream.below(80) as usize, stream.below(80) as usize);
        }
        let step = 1 + stream.below(80) as usize;
        let (moment, _) = reach(
            &mut replay,
            &turns,
            Position {
                step,
                ..Position::END
            },
        );

        let mut walk = Walk::new(&lab).unwrap();
        let mut events = Vec::new();
        for &turn in &turns[..step] {
            events = walk.present(turn);
        }
        assert_eq!(moment.events(), events);
        assert_eq!(moment.rules(), walk.rules());
        assert_eq!(moment.memory(), walk.memory());
    }
}

#[test]
fn a_rule_changes_in_the_act_that_mends_it() {
    let lab = example("grain-embargo");
    let mut replay = Replay::new(&lab).unwrap();
    let is_revised = |act| {
        let (moment, _) = reach(&mut replay, &in_order(2), Position::new(2, act));
        moment.rules() != lab.rules
    };
    assert_eq!(Act::ALL.map(is_revised), [false, false, false, true, true]);
}

#[test]
fn a_long_walk_pauses_and_a_short_step_back_does_not() {
    let mut replay = Replay::new(&faulty_domain(1_000)).unwrap();
    let turns = in_order(1_000);
    let (end, slices) = reach(&mut replay, &turns, Position::END);
    assert_eq!(end.step, 1_000);
    assert!(slices > 5, "{slices}");
    let (_, slices) = reach(&mut replay, &turns, Position::new(990, Act::Story));
    assert_eq!(slices, 1);
}

#[test]
fn with_no_case_presented_there_is_no_event() {
    let mut replay = Replay::new(&example("cup")).unwrap();
    let (moment, _) = reach(&mut replay, &[], Position::END);
    assert_eq!(moment.step, 0);
    assert_eq!(moment.events(), []);
}

#[test]
fn a_case_that_changes_something_never_ends_as_already_known() {
    let mut walk = Walk::new(&example("kidnapping")).unwrap();
    assert!(matches!(Ending::of(&walk.present(0)), Ending::RuleMade(_)));
    assert!(matches!(Ending::of(&walk.present(1)), Ending::Revised(_)));
    assert!(matches!(Ending::of(&walk.present(2)), Ending::Explained(_)));
    assert_eq!(Ending::of(&walk.present(2)), Ending::AlreadyKnown);

    let undecided = lab(&[], &["(E)"]);
    assert_eq!(
        Ending::of(&learn(&undecided).1),
        Ending::Stopped(&Stop::NoOutcome)
    );
}
