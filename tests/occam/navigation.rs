//! The moves that a user makes in the walk-through.

use faultline::occam::{Act, Lab, Moment, Move, Position, Replay, View};

use crate::example;

pub fn moment(lab: &Lab, view: &View) -> Moment {
    let mut replay = Replay::new(lab).unwrap();
    loop {
        if let Some(moment) = replay.advance(view.turns(lab), view.position()) {
            return moment;
        }
    }
}

/// Makes a move, and gives the moment that it leads to.
pub fn make(chosen: Move, lab: &Lab, view: &mut View) -> Moment {
    view.make(chosen, &moment(lab, view), lab);
    moment(lab, view)
}

#[test]
fn going_back_retraces_every_step_forward() {
    let lab = example("grain-embargo");
    let mut view = View::default();
    let mut now = moment(&lab, &view);
    let mut visited = Vec::new();
    while let Some(next) = now.next(&lab) {
        now = make(next, &lab, &mut view);
        visited.push(now.position());
    }
    assert_eq!(view.cases.len(), lab.cases.len());
    assert!(visited.len() > view.cases.len());

    // The first story is on show before any move is made.
    visited.insert(0, Position::new(1, Act::Story));
    while let Some(previous) = now.previous() {
        assert_eq!(Some(now.position()), visited.pop());
        now = make(Move::To(previous), &lab, &mut view);
    }
    assert_eq!(visited, [now.position()]);
}

#[test]
fn presenting_all_leaves_out_what_is_held_back() {
    let mut lab = example("grain-embargo");
    lab.cases[0].held_back = true;
    let mut view = View::default();
    assert_eq!(make(Move::PresentAll, &lab, &mut view).waiting(&lab), [0]);
    assert_eq!(make(Move::TakeBack, &lab, &mut view).waiting(&lab), [0, 1]);
    make(Move::PresentAll, &lab, &mut view);
    make(Move::StartOver, &lab, &mut view);
    assert_eq!(view, View::default());
}

#[test]
fn a_lesson_is_led_to_its_own_cases_whatever_was_presented_before() {
    let lab = example("kidnapping");
    let mut view = View::default();
    for wanted in [&[4][..], &[0, 1], &[0, 1, 4], &[2]] {
        let mut now = moment(&lab, &view);
        while let Some(next) = now.next_towards(wanted) {
            now = make(next, &lab, &mut view);
        }
        let presented: Vec<usize> = now.turns.iter().map(|turn| turn.case).collect();
        assert_eq!(presented, wanted);
        assert!(now.is_last_act() && now.step == wanted.len());
    }
}
