//! Seeded mutation of everything that is parsed. `FUZZ_CASES=100000` runs it for longer, and
//! `./dev fuzz` runs the same checks with coverage to guide it.

use std::panic::catch_unwind;
use std::path::Path;
use std::thread;

use faultline::curves::{Key, Stream};
use faultline::runner::Job;
use faultline::scenario::{Scenario, link};

use crate::example;
use crate::parsers::mutation::{Mutator, pick};
use crate::parsers::{PARSERS, Parser, scores_within};

/// No trial of a mutated example needs this many steps.
const MAX_STEPS: usize = 100_000;

fn cases() -> impl Iterator<Item = Stream> {
    let count = std::env::var("FUZZ_CASES").map_or(400, |count| count.parse().unwrap());
    (0..count).map(|case| Key::trial(1, case).stream())
}

/// Mutations of a parser's seeds.
fn inputs(parser: &Parser) -> impl Iterator<Item = Vec<u8>> {
    let mutator = Mutator::new(parser);
    cases().map(move |mut random| {
        let seed = pick(&mut random, &mutator.seeds);
        mutator.mutated(&mut random, seed)
    })
}

/// Whether the input is accepted. If a check fails, this says on what.
fn accepts(parser: &Parser, input: &[u8]) -> bool {
    catch_unwind(|| parser.accepts(input)).unwrap_or_else(|_| {
        panic!(
            "{} failed on {:?}",
            parser.name,
            String::from_utf8_lossy(input)
        )
    })
}

#[test]
fn every_parser_refuses_in_words_or_reads_something_sound() {
    thread::scope(|scope| {
        for parser in PARSERS {
            scope.spawn(|| {
                let accepted = inputs(parser).filter(|it| accepts(parser, it)).count();
                assert!(accepted > 2, "{} accepted only {accepted}", parser.name);
            });
        }
    });
}

/// Each folder in `tests/finds/` is named after a parser.
#[test]
fn inputs_that_once_failed_pass_their_checks() {
    for folder in Path::new("tests/finds").read_dir().unwrap() {
        let folder = folder.unwrap();
        let parser = Parser::named(&folder.file_name().to_string_lossy()).unwrap();
        for file in folder.path().read_dir().unwrap() {
            accepts(parser, &std::fs::read(file.unwrap().path()).unwrap());
        }
    }
}

#[test]
fn a_mutated_scenario_that_is_accepted_runs_to_its_end() {
    let mut finished = 0;
    for input in inputs(Parser::named("scenario").unwrap()) {
        if let Ok(scenario) = Scenario::from_json(&String::from_utf8_lossy(&input))
            && let Ok(Some(job)) = Job::of(&scenario.lab)
        {
            finished += usize::from(scores_within(MAX_STEPS, &job).expect("an end"));
        }
    }
    assert!(finished > 20, "only {finished} finished a trial");
}

#[test]
fn a_mutated_link_never_opens_as_another_lab() {
    let cup = example("cup");
    let fragment = link::write(&cup).unwrap();
    assert_eq!(link::read(&fragment).unwrap().lab, cup.lab);
    let mutator = Mutator::new(Parser::named("link").unwrap());
    for mut random in cases() {
        let mutated = mutator.mutated(&mut random, fragment.as_bytes());
        if let Ok(read) = link::read(&String::from_utf8_lossy(&mutated)) {
            assert_eq!(read.lab, cup.lab);
        }
    }
}
