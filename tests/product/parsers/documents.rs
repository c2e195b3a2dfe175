//! Whole scenarios: in files, in links, as saved work and as DEXi models.

use faultline::occam;
use faultline::runner::{Job, Work};
use faultline::scenario::examples::EXAMPLES;
use faultline::scenario::lesson::Rehearsal;
use faultline::scenario::saved::{Content, Record, WrittenScenario};
use faultline::scenario::{Action, Drafts, History, Lab, Origin, Scenario, WrittenView, link};
use faultline::words::lesson;
use faultline::words::occam::english::English;

use super::{Check, Parser, accepted, assert_spoken, bytes_of, example, files, hand_ins};

/// The manuals that name every key of a file.
pub const FORMAT: &[&str] = &[
    "docs/scenarios.md",
    "docs/networks-format.md",
    "docs/occam-format.md",
];
/// A brief run takes so many steps of a few milliseconds.
const BRIEF_STEPS: usize = 2;
/// An OCCAM lab is walked through so many of its cases.
const BRIEF_CASES: usize = 6;

pub const SCENARIO: Parser = Parser {
    name: "scenario",
    seeds: || {
        let mut seeds = bytes_of(plain_examples().map(|it| it.to_json()));
        seeds.extend(files("tests/frozen", ".json"));
        seeds
    },
    sources: FORMAT,
    check: Check::Json(|text| {
        let scenario = accepted(Scenario::from_json(text))?;
        check_saving(&scenario);
        run_briefly(&scenario);
        Some(())
    }),
};

pub const SCENARIO_TEXT: Parser = Parser {
    name: "scenario-text",
    seeds: || bytes_of(["loan", "cup"].map(|name| example(name).to_json())),
    sources: FORMAT,
    check: Check::Text(|text| {
        check_saving(&accepted(Scenario::from_file(text))?);
        Some(())
    }),
};

pub const LESSON: Parser = Parser {
    name: "lesson",
    seeds: || {
        let tasks = hand_ins::tasks();
        let work = tasks.iter().map(hand_ins::work_on);
        bytes_of(tasks.iter().cloned().chain(work).map(|it| it.to_json()))
    },
    sources: FORMAT,
    check: Check::Json(|text| {
        let scenario = accepted(Scenario::from_json(text))?;
        check_saving(&scenario);
        if scenario.obstacles().is_empty() {
            check_saving(&scenario.for_sharing());
        }
        let mut author = History::new(Origin::User, scenario.clone());
        author.act(Action::Preview);
        check_saving(&author.scenario);
        assert_spoken(scenario.obstacles());
        speak_lesson(&scenario);
        Some(())
    }),
};

/// What lies beneath a link's compression is the text of a scenario.
pub const LINK: Parser = Parser {
    name: "link",
    seeds: || {
        let mut seeds = files("tests/frozen", ".link");
        seeds.extend(files("tests/import/released", ".link"));
        seeds.push("https://example.edu/lab/%23example=cup.".into());
        seeds
    },
    sources: &[
        "src/scenario/link/mod.rs",
        "src/scenario/link/dictionary.rs",
    ],
    check: Check::Text(|text| {
        let scenario = accepted(Scenario::read_hand_in(text))?;
        let written = accepted(link::write(&scenario))?;
        assert_eq!(link::read(&written), Ok(scenario));
        Some(())
    }),
};

pub const SAVED_WORK: Parser = Parser {
    name: "saved-work",
    seeds: || bytes_of(plain_examples().map(|it| saved(&it))),
    sources: FORMAT,
    check: Check::Json(|text| {
        let record: Record = serde_json::from_str(text).ok()?;
        let scenario = accepted(record.content.scenario())?;
        assert_eq!(content_of(&scenario).scenario().as_ref(), Ok(&scenario));
        run_briefly(&scenario);
        Some(())
    }),
};

pub const DEXI: Parser = Parser {
    name: "dexi",
    seeds: || files("tests/import/files", ".dxi"),
    sources: &["src/networks/dexi"],
    check: Check::Text(|text| {
        let scenario = accepted(Scenario::from_file(text))?;
        check_saving(&scenario);
        run_briefly(&scenario);
        Some(())
    }),
};

fn plain_examples() -> impl Iterator<Item = Scenario> {
    let scenarios = EXAMPLES.iter().map(|example| example.scenario());
    scenarios.filter(|scenario| scenario.task.is_none())
}

fn content_of(scenario: &Scenario) -> Content {
    Content {
        scenario: WrittenScenario::new(scenario),
        view: Some(WrittenView::new(&scenario.view, &scenario.lab)),
        drafts: Drafts::default(),
    }
}

/// A record of saved work, by way of the first release's form.
fn saved(scenario: &Scenario) -> String {
    let released = format!("1\n{}\n{}", scenario.title, scenario.to_json());
    let mut record = Record::from_format_1("key", &released).unwrap();
    record.content = content_of(scenario);
    serde_json::to_string(&record).unwrap()
}

#[track_caller]
pub fn check_saving(scenario: &Scenario) {
    let reopened = Scenario::from_json(&scenario.to_json().to_string());
    assert_eq!(reopened.as_ref(), Ok(scenario));
}

/// Starts the lab's first trial, and says what the page would say of it.
pub fn run_briefly(scenario: &Scenario) {
    if let Lab::Occam(lab) = &scenario.lab {
        speak(lab);
        let mut brief = occam::Lab::clone(lab);
        if scenario.view.occam.cases.is_empty() {
            brief.cases.truncate(BRIEF_CASES);
        }
        accepted(brief.trace_in(&scenario.view.occam));
    }
    let Some(Some(job)) = accepted(Job::of(&scenario.lab)) else {
        return;
    };
    scores_within(BRIEF_STEPS, &job);
}

/// Whether a job's first trial gave scores, and not a refusal. None if it needs more steps.
pub fn scores_within(steps: usize, job: &Job) -> Option<bool> {
    let series: Vec<usize> = (0..job.plan().series.len()).collect();
    let Work::Curves(experiment) = &job.work else {
        panic!("a lab's own experiment draws curves")
    };
    let mut trial = experiment.clone().trial(0, &series);
    let ending = (0..steps).find_map(|_| trial.advance().transpose())?;
    let Some(scores) = accepted(ending) else {
        return Some(false);
    };
    assert_eq!(scores.len(), series.len() * job.plan().points.len());
    Some(true)
}

pub fn speak(lab: &occam::Lab) {
    let english = English::of(lab);
    assert_spoken(lab.rules.iter().map(|rule| english.rule(rule)));
    assert_spoken(lab.mistakes().iter().map(|lint| &lint.mistake));
    assert_spoken(lab.questions.iter().map(|it| english.question(it)));
    for party in &lab.parties {
        assert_spoken(english.party(party).iter().map(|it| it.sentence()));
    }
    for case in lab.cases.iter().take(BRIEF_CASES) {
        english.story(case);
        assert_spoken(english.case(&case.frame).iter().map(|it| it.sentence()));
    }
}

fn speak_lesson(scenario: &Scenario) {
    let rehearsal = Rehearsal::new(scenario);
    assert_spoken(rehearsal.problems());
    for review in rehearsal.review(scenario) {
        assert!(review.credit.is_none_or(|it| (0.0..=1.0).contains(&it)));
    }
    for (place, step) in scenario.steps().iter().enumerate() {
        lesson::drafted(step, &scenario.after_steps(place));
        step.nodes_to_pick(scenario);
        step.is_done_in(scenario);
        let prediction = scenario.work.predictions.get(place);
        if let Some(prediction) = prediction {
            lesson::prediction(step, prediction);
        }
        if let Some(finding) = rehearsal.finding(place) {
            lesson::result(finding, prediction, &scenario.lab);
        }
    }
    scenario.open_question();
    scenario.strays_from_the_lesson();
    scenario.has_an_unrecorded_change();
}
