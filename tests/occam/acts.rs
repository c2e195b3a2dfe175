//! How a case is told: its acts, their words, and the shape of its proof.

use faultline::occam::{Act, Explanation, Fared, Lab, Moment, Move, Repair, Stop, Tab, View};
use faultline::scenario::{self, Part, Scenario, link};
use faultline::words::occam::english::English;
use faultline::words::occam::narration::Narration;

use crate::navigation::{make, moment};
use crate::{EXAMPLES, example, lab};

/// Every moment that pressing on leads through.
fn moments(lab: &Lab) -> Vec<Moment> {
    let mut view = View::default();
    let mut moments = Vec::new();
    let mut next = moment(lab, &view).next(lab);
    while let Some(chosen) = next {
        let now = make(chosen, lab, &mut view);
        next = now.next(lab);
        moments.push(now);
    }
    moments
}

fn narration(moment: &Moment, lab: &Lab) -> String {
    let case = &lab.cases[moment.case().unwrap()];
    let narration = Narration::of(moment, case, &English::of(lab));
    narration.to_string().trim().to_owned()
}

fn last_words(lab: &Lab) -> String {
    narration(moments(lab).last().unwrap(), lab)
}

#[test]
fn the_grain_embargo_takes_seven_presses() {
    use Act::*;
    let moments = moments(&example("grain-embargo"));
    let acts: Vec<Act> = moments.iter().map(|moment| moment.act).collect();
    assert_eq!(
        acts,
        [Explain, Remember, Story, Explain, Blame, Mend, Remember]
    );
}

#[test]
fn blame_says_which_condition_was_wrong_and_how_occam_knew() {
    let lab = example("grain-embargo");
    assert_eq!(
        narration(&moments(&lab)[4], &lab),
        "OCCAM recalls one case that ended the same way: Australia and France, 1983. The only \
         difference that matters is whether the buyer has a free economy, and only rule 1 asks \
         for that. So rule 1 is to blame."
    );
}

#[test]
fn a_case_is_marked_only_as_far_as_it_has_been_told() {
    use Fared::*;
    let moments = moments(&example("grain-embargo"));
    let marks: Vec<Option<Fared>> = moments.iter().map(|moment| moment.fared(2)).collect();
    assert_eq!(marks[..3], [None; 3]);
    assert_eq!(marks[3..], [Badly, Badly, Mended, Mended].map(Some));
    assert!(moments.iter().all(|moment| moment.fared(1) == Some(Well)));
    assert!(!moments[2].has_explained(1) && moments[3].has_explained(1));
}

#[test]
fn every_event_is_told_once_and_in_whole_sentences_without_notation() {
    for name in EXAMPLES {
        for repair in [Repair::Off, Repair::Paper, Repair::Nearest] {
            let lab = Lab {
                repair,
                ..example(name)
            };
            let mut told = Vec::new();
            for moment in moments(&lab) {
                let words = narration(&moment, &lab);
                assert!(words.starts_with(char::is_uppercase), "{name}: {words}");
                assert!(words.ends_with(['.', '?']), "{name}: {words}");
                assert!(!words.contains(['(', '@', '=']), "{name}: {words}");
                assert!(!words.contains("  "), "{name}: {words}");
                told.extend_from_slice(moment.events_of_this_act());
                if moment.is_last_act() {
                    let events = std::mem::take(&mut told);
                    assert_eq!(
                        events,
                        moment.events()[moment.events().len() - events.len()..]
                    );
                    assert!(moment.step == 1 || events.len() == moment.events().len());
                }
            }
        }
    }
}

#[test]
fn each_way_for_a_case_to_end_has_its_sentence() {
    let rule = "(E A (X) B (X)) L (YES)";
    let fits = "(E A (X) B (X) OUTCOME (YES))";
    let lacks_b = "(E A (X) OUTCOME (YES))";
    let endings: [(&[&str], &[&str], &str); 12] = [
        (&[rule], &[fits], "keeps the explanation as a pattern"),
        (&[rule], &[fits, fits], "has nothing to learn"),
        (
            &[rule],
            &["(E OUTCOME (NO))"],
            "expects the default outcome",
        ),
        (&[rule], &["(E A (X))"], "doesn’t say how it ended"),
        (&[rule], &[lacks_b], "It remembers no case yet"),
        (
            &[rule],
            &[fits, lacks_b],
            "Memory now predicts this case too",
        ),
        (
            &[rule],
            &[fits, "(E A (X) B (X) OUTCOME (NO))"],
            "error of commission",
        ),
        (
            &["(E A (X) !B (X)) L (YES)"],
            &[fits, lacks_b],
            "never to be dropped",
        ),
        (
            &["(E A (X)) L (P)", "(E B (X)) L (Q)", "(P) AND (Q) L (YES)"],
            &[fits, "(E OUTCOME (YES))"],
            "rules 1 and 2 ask for those. OCCAM mends only when a single rule",
        ),
        (
            &["(E A (X)) L (YES)", "(E B (X)) L (YES)"],
            &[lacks_b, "(E B (X) OUTCOME (YES))", "(E OUTCOME (YES))"],
            "recalls 2 cases that ended the same way. It can’t tell which",
        ),
        (
            &["(E A (X)) L (YES)", "(E B (X)) L (MAYBE)"],
            &[lacks_b, "(E B (X) OUTCOME (MAYBE))", fits],
            "the predictions conflict",
        ),
        (
            &["?X:(A) L (A AFTER ?X)"],
            &["(A OUTCOME (B))"],
            "gives up on this case",
        ),
    ];
    for (rules, cases, ending) in endings {
        let words = last_words(&lab(rules, cases));
        assert!(words.contains(ending), "{words}");
    }
}

#[test]
fn a_case_that_stops_ends_in_the_act_that_it_had_reached() {
    let mut lab = example("grain-embargo");
    let mut view = View::presenting([lab.cases[1].name.clone()]);
    let alone = moment(&lab, &view);
    assert_eq!(
        (alone.act, alone.stop()),
        (Act::Blame, Some(&Stop::NoSchema))
    );

    lab.repair = Repair::Off;
    let unrepaired = make(Move::PresentAll, &lab, &mut view);
    assert_eq!(unrepaired.fared(1), Some(Fared::Badly));
    let back = make(
        Move::To(moment(&lab, &view).previous().unwrap()),
        &lab,
        &mut view,
    );
    assert_eq!((back.step, back.act), (2, Act::Explain));
}

fn proof_at(name: &str, press: usize) -> Explanation {
    moments(&example(name))[press].proof().unwrap().clone()
}

#[test]
fn the_cup_is_a_tree_and_the_embargo_a_chain() {
    assert_eq!(proof_at("cup", 0).depth_as_a_tree(), Some(2));
    assert_eq!(proof_at("grain-embargo", 0).depth_as_a_tree(), None);
}

#[test]
fn nothing_beyond_a_broken_link_is_reached() {
    let proof = proof_at("grain-embargo", 3);
    let reached = proof.reached(|taken| taken.holds);
    assert_eq!(proof.conclusions().count(), 4);
    assert!(proof.conclusions().all(|fact| !reached[fact]));
    assert!(proof.reached(|_| true).iter().all(|&is_reached| is_reached));
}

/// A released link, by the name of the step or the tabs that it shows.
fn released(name: &str) -> Scenario {
    let links = std::fs::read_to_string("tests/frozen/occam-views.txt").unwrap();
    let mut named = links.lines().filter_map(|line| line.split_once(' '));
    link::read(named.find(|line| line.0 == name).unwrap().1).unwrap()
}

#[test]
fn a_released_link_to_a_step_opens_on_the_act_that_tells_it() {
    let successors = [
        ("predict", Act::Story),
        ("explain", Act::Explain),
        ("generalize", Act::Remember),
        ("retrieve", Act::Blame),
        ("compare", Act::Blame),
        ("blame", Act::Blame),
        ("example", Act::Mend),
        ("revise", Act::Mend),
        ("rebuild", Act::Remember),
        ("predict-again", Act::Remember),
    ];
    for (step, act) in successors {
        let scenario = released(step);
        let scenario::Lab::Occam(lab) = &scenario.lab else {
            panic!("{step} is for another lab");
        };
        assert_eq!(moment(lab, &scenario.view.occam).act, act, "{step}");
        let saved = scenario.to_json().to_string();
        assert_eq!(Scenario::from_json(&saved).unwrap(), scenario);
    }
}

#[test]
fn a_released_link_to_tabs_opens_on_their_successors() {
    let successors: [(&str, &[Tab]); 13] = [
        ("Rules", &[Tab::Rules]),
        ("Cases", &[Tab::Table]),
        ("Parties", &[Tab::Domain]),
        ("Domain", &[Tab::Domain]),
        ("Table", &[Tab::Table]),
        ("Memory", &[Tab::Memory]),
        ("Changes", &[Tab::Changes]),
        ("Cases+Walk-through+Ask", &[Tab::Ask]),
        ("Ask+Walk-through", &[Tab::Walk]),
        ("Experiment+Settings", &[Tab::Experiment, Tab::Settings]),
        ("Experiment+Numbers", &[Tab::Experiment, Tab::Numbers]),
        ("Experiment+Table", &[Tab::Experiment]),
        ("task", &[Tab::Table]),
    ];
    for (name, tabs) in successors {
        assert_eq!(released(name).view.occam.tabs, tabs, "{name}");
    }
    let task = released("task");
    assert!(!task.shows(Part::Steps) && !task.allows(Part::Cases) && task.shows(Part::Table));
}

/// What is said in the first act of a kind, in the case whose name has some words.
fn told_in(lab: &Lab, case: &str, act: Act) -> String {
    let is_wanted =
        |it: &Moment| it.act == act && lab.cases[it.case().unwrap()].name.contains(case);
    narration(&moments(lab).into_iter().find(is_wanted).unwrap(), lab)
}

#[test]
fn a_remembered_case_that_took_another_route_is_not_denied() {
    let words = told_in(&example("sanctions"), "Australia, 1954", Act::Blame);
    assert!(words.contains("the same end by the same route"), "{words}");
}

#[test]
fn a_phrase_that_loses_a_detail_is_told_as_widened() {
    let words = told_in(&example("kidnapping"), "A grandparent pays", Act::Mend);
    let widening = "is widened from asking whether the witness is a parent of the victim to \
        asking only whether the witness is related to the victim.";
    assert!(words.contains(widening), "{words}");
}

#[test]
fn the_derived_example_does_not_say_that_grain_is_grain() {
    let lab = example("grain-embargo");
    let mend = &moments(&lab)[5];
    let example = mend.derived_example().unwrap();
    let clauses = English::of(&lab).applied(example, &mend.parties_of_the_example());
    let sentences: Vec<String> = clauses.iter().map(|clause| clause.sentence()).collect();
    let words = sentences.join(" ");
    assert!(words.contains("Grain is common."), "{words}");
    assert!(
        !words.contains("the type") && !words.contains("the name"),
        "{words}"
    );
}
