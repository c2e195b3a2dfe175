//! Gives one of the parsers to libFuzzer. `./dev fuzz` builds this, and runs it for each parser.
//!
//! It keeps its inputs in `target/fuzz/PARSER/corpus/`. It goes on after a check has failed, and
//! leaves the shortest input for each failure in `target/fuzz/PARSER/finds/`.

#![no_main]

#[allow(unused, reason = "the seeded tests use more of it")]
#[path = "../tests/product/parsers/mod.rs"]
mod parsers;

use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};
use std::{env, fs, panic, process};

use faultline::curves::Key;
use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use parsers::mutation::Mutator;
use parsers::{PARSERS, Parser};

/// No input that libFuzzer makes is big enough to need this long for its refusal.
const SLOWEST_REFUSAL: Duration = Duration::from_secs(2);

static PARSER: LazyLock<&Parser> = LazyLock::new(chosen_parser);
static MUTATOR: LazyLock<Mutator> = LazyLock::new(|| Mutator::new(&PARSER));
static INPUT: Mutex<Vec<u8>> = Mutex::new(Vec::new());

fuzz_target!(init: prepare(), |input: &[u8]| {
    *INPUT.lock().unwrap() = input.into();
    // The hook has recorded any panic.
    panic::catch_unwind(|| check(input)).ok();
});

fuzz_mutator!(|data: &mut [u8], size: usize, room: usize, seed: u32| {
    let mut random = Key::trial(seed.into(), 0).stream();
    match MUTATOR.mutated_json(&mut random, &data[..size]) {
        Some(json) if json.len() <= room => {
            data[..json.len()].copy_from_slice(&json);
            json.len()
        }
        _ => fuzzer_mutate(data, size, room),
    }
});

/// The parser that `PARSER` names. Without one, the program only lists their names.
fn chosen_parser() -> &'static Parser {
    if let Some(parser) = env::var("PARSER").ok().and_then(|it| Parser::named(&it)) {
        return parser;
    }
    for parser in PARSERS {
        println!("{}", parser.name);
    }
    process::exit(0)
}

fn folder(name: &str) -> PathBuf {
    let folder = Path::new("target/fuzz").join(PARSER.name).join(name);
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// Writes the seeds and the dictionary, before libFuzzer looks for them.
fn prepare() {
    for (place, seed) in MUTATOR.seeds.iter().enumerate() {
        fs::write(folder("corpus").join(format!("seed-{place}")), seed).unwrap();
    }
    let entry = |word: &String| {
        let escaped: String = word.bytes().map(|byte| format!("\\x{byte:02x}")).collect();
        format!("\"{escaped}\"\n")
    };
    let dictionary: String = MUTATOR.words.iter().map(entry).collect();
    fs::write(folder("").join("words"), dictionary).unwrap();
    fs::remove_dir_all(folder("finds")).unwrap();
    folder("finds");
    // A check may prepare things on its first use, which is not to be timed.
    PARSER.accepts(&MUTATOR.seeds[0]);
    panic::set_hook(Box::new(record));
}

fn check(input: &[u8]) {
    let start = Instant::now();
    let is_accepted = PARSER.accepts(input);
    assert!(
        is_accepted || start.elapsed() < SLOWEST_REFUSAL,
        "its refusal was slow"
    );
}

/// Keeps the input and the message, unless a shorter input has failed in the same place.
fn record(failure: &panic::PanicHookInfo) {
    let input = INPUT.lock().unwrap();
    let place = failure.location().unwrap().to_string();
    let name = place.replace(|c: char| !c.is_alphanumeric(), "-");
    let file = folder("finds").join(name.trim_start_matches('-'));
    if fs::read(&file).is_ok_and(|earlier| earlier.len() <= input.len()) {
        return;
    }
    fs::write(&file, &*input).unwrap();
    fs::write(file.with_extension("why"), failure.to_string()).unwrap();
}
