//! Seeded mutation of everything that is parsed. `FUZZ_CASES=100000` runs it for longer.

use faultline::curves::{Key, Stream};
use faultline::networks::rules::{self, Definition};
use faultline::networks::{self, Matching, Target, outline};
use faultline::occam::Frame;
use faultline::runner::{Job, Work};
use faultline::scenario::examples::EXAMPLES;
use faultline::scenario::{Lab, Scenario, link};
use faultline::sheet::{NoPause, Sheet, at_once};
use serde_json::{Value, json};

use crate::{example, open};

/// No trial of a mutated example needs this many steps.
const MAX_STEPS: usize = 100_000;

fn cases() -> impl Iterator<Item = Stream> {
    let count = std::env::var("FUZZ_CASES").map_or(1500, |count| count.parse().unwrap());
    (0..count).map(|case| Key::trial(1, case).stream())
}

fn pick<'a, T>(random: &mut Stream, items: &'a [T]) -> &'a T {
    &items[random.below(items.len() as u32) as usize]
}

/// The text with a few stretches cut, repeated or replaced.
fn mangled(random: &mut Stream, text: &str) -> String {
    let pieces = [
        "(", ")", "[", "]", "{", "?", "?X", "=", "@", ":", ",", ";", "\"", "\\", "\n", "\t", " ",
        "-", "!", "~", "<", "é", "🙂", "1e999", "0", "%", "#", "Z",
    ];
    let mut text: Vec<char> = text.chars().collect();
    for _ in 0..=random.below(3) {
        let start = random.below(text.len() as u32 + 1) as usize;
        let end = text.len().min(start + random.below(6) as usize);
        let with: Vec<char> = match random.below(3) {
            0 => Vec::new(),
            1 => text[start..end].repeat(1 + random.below(40) as usize),
            _ => pick(random, &pieces).chars().collect(),
        };
        text.splice(start..end, with);
    }
    text.into_iter().collect()
}

/// Adds the pointer to this value, and those to all the values inside it.
fn pointers(json: &Value, at: String, found: &mut Vec<String>) {
    match json {
        Value::Object(keys) => {
            for (key, value) in keys {
                pointers(value, format!("{at}/{key}"), found);
            }
        }
        Value::Array(items) => {
            for (key, value) in items.iter().enumerate() {
                pointers(value, format!("{at}/{key}"), found);
            }
        }
        _ => {}
    }
    found.push(at);
}

/// The scenario with one or two of its values changed.
fn mutated(random: &mut Stream, json: &Value) -> Value {
    let odd = json!([
        0,
        1,
        2,
        65,
        4_000_000_000u32,
        -1,
        0.5,
        "",
        [],
        {},
        null,
        true
    ]);
    let mut json = json.clone();
    let mut places = Vec::new();
    pointers(&json, String::new(), &mut places);
    for _ in 0..=random.below(2) {
        let place = pick(random, &places);
        let other = json.pointer(pick(random, &places).as_str()).cloned();
        let Some(value) = json.pointer_mut(place) else {
            continue;
        };
        match (random.below(4), &mut *value) {
            (0, _) => *value = other.unwrap_or_default(),
            (1 | 2, Value::String(text)) => *text = mangled(random, text),
            (1 | 2, Value::Array(items)) => drop(items.pop()),
            _ => *value = pick(random, odd.as_array().unwrap()).clone(),
        }
    }
    json
}

/// Runs a job's first trial to its end. Says whether it gave scores, and not a refusal.
fn first_trial_gives_scores(job: &Job) -> bool {
    let series: Vec<usize> = (0..job.plan().series.len()).collect();
    let Work::Curves(experiment) = &job.work else {
        panic!("a lab's own experiment draws curves")
    };
    let mut trial = experiment.clone().trial(0, &series);
    for _ in 0..MAX_STEPS {
        match trial.advance() {
            Ok(None) => {}
            Ok(Some(scores)) => {
                assert_eq!(scores.len(), series.len() * job.plan().points.len());
                return true;
            }
            Err(_) => return false,
        }
    }
    panic!("a trial has not ended after {MAX_STEPS} steps");
}

#[test]
fn a_mutated_scenario_is_refused_or_saves_and_runs() {
    let seeds: Vec<Value> = EXAMPLES
        .iter()
        .map(|example| example.scenario().to_json())
        .collect();
    let mut accepted = 0;
    let mut finished = 0;
    for mut random in cases() {
        let seed = pick(&mut random, &seeds);
        let json = mutated(&mut random, seed);
        let Ok(scenario) = open(&json) else { continue };
        accepted += 1;
        let reopened = open(&scenario.to_json()).unwrap();
        assert_eq!(reopened, scenario, "{json}");
        if let Ok(Some(job)) = Job::of(&scenario.lab) {
            finished += usize::from(first_trial_gives_scores(&job));
        }
        if let (Lab::Occam(lab), Lab::Occam(reopened)) = (&scenario.lab, &reopened.lab) {
            assert_eq!(lab.trace(), reopened.trace());
        }
    }
    assert!(accepted > 100, "only {accepted} got past the checks");
    assert!(finished > 50, "only {finished} finished a trial");
}

/// Gives `check` many mangled copies of a text. It says whether each was read, as enough must be.
#[track_caller]
fn check_mangled(text: &str, check: impl Fn(&str) -> bool) {
    let texts = cases().map(|mut random| mangled(&mut random, text));
    let read = texts.filter(|mangled| mangled != text && check(mangled));
    let read = read.count();
    assert!(read > 20, "only {read} of the mangled texts were read");
}

#[test]
fn a_mutated_outline_is_refused_or_round_trips() {
    let Lab::Networks(loan) = example("loan").lab else {
        unreachable!()
    };
    check_mangled(&outline::print(&loan.target), |text| {
        let Ok(node) = outline::parse(text) else {
            return false;
        };
        assert_eq!(outline::parse(&outline::print(&node)), Ok(node));
        true
    });
}

#[test]
fn mutated_rules_or_cells_are_refused_or_make_a_table_that_has_rules() {
    let flu = networks::Lab {
        target: outline::parse("Flu: no, yes\n Fever: none, mild, high\n Cough: dry, wet").unwrap(),
        ..networks::Lab::default()
    };
    let target = Target::new(&flu).unwrap();
    for text in [
        "yes if not (Fever is none, mild or \"Cough\" isn't wet)\nif Fever >= mild then no\notherwise no",
        "Fever\tCough\n\tdry\twet\nnone\tno\tno\nmild\tno\tyes\nhigh\tyes\tyes\n",
        "Cough,Flu,Fever\ndry,no,none\ndry,no,mild\ndry,no,high\nwet,no,none\nwet,no,mild\nwet,yes,high\n",
    ] {
        check_mangled(text, |text| {
            let Ok(definition) = Definition::read(&target, target.root(), text) else {
                return false;
            };
            let table = definition.cells.iter().map(|it| it.unwrap_or(0)).collect();
            let mut written = flu.clone();
            written.target.table = Some(table);
            let written = Target::new(&written).unwrap();
            assert!(rules::derive(&written, written.root()).is_some());
            true
        });
    }
}

#[test]
fn a_mutated_dexi_model_is_refused_or_saves_as_a_scenario() {
    check_mangled(include_str!("../import/files/trip.dxi"), |text| {
        let Ok(scenario) = Scenario::from_file(text) else {
            return false;
        };
        assert_eq!(open(&scenario.to_json()).unwrap(), scenario);
        true
    });
}

#[test]
fn mutated_notation_is_refused_or_round_trips() {
    let Lab::Occam(grain) = example("grain-embargo").lab else {
        unreachable!()
    };
    for rule in &grain.rules {
        check_mangled(&format!("{rule:#}"), |text| {
            let Ok(read) = rule.with_notation(text) else {
                return false;
            };
            assert_eq!(rule.with_notation(&read.to_string()).ok(), Some(read));
            true
        });
    }
    check_mangled(&grain.cases[0].frame.to_string(), |text| {
        let Ok(frame) = text.parse::<Frame>() else {
            return false;
        };
        assert_eq!(frame.to_string().parse::<Frame>().ok(), Some(frame));
        true
    });
}

#[test]
fn a_mutated_link_never_opens_as_another_lab() {
    let cup = example("cup");
    let fragment = link::write(&cup).unwrap();
    assert_eq!(link::read(&fragment).unwrap().lab, cup.lab);
    for mut random in cases() {
        if let Ok(read) = link::read(&mangled(&mut random, &fragment)) {
            assert_eq!(read.lab, cup.lab);
        }
    }
}

const TABLE: &str = "Title\na;b;c\n1,5;x;\"y;z\"\n2;;w\n3%;x;w\nTotal;;\n";

#[test]
fn a_mutated_table_is_refused_or_holds_what_its_lines_say() {
    check_mangled(TABLE, |text| {
        let Ok(sheet) = Sheet::parse(text) else {
            return false;
        };
        let rows = || 0..sheet.rows();
        assert!(rows().is_sorted_by(|&a, &b| sheet.line(a) < sheet.line(b)));
        for column in 0..sheet.header().len() {
            let empty = rows().filter(|&row| sheet.cell(row, column).is_empty());
            assert_eq!(sheet.empty_cells(column), empty.count(), "{text:?}");
            for row in rows() {
                let cell = sheet.cell(row, column).replace('"', "");
                let lines = text
                    .split_inclusive('\n')
                    .skip(sheet.line(row) as usize - 1);
                let from_its_line = lines.collect::<String>().replace('"', "");
                assert!(from_its_line.contains(&cell), "{cell:?} in {text:?}");
            }
        }
        true
    });
}

#[test]
fn a_mutated_table_that_is_imported_is_recognized_again() {
    check_mangled(TABLE, |text| {
        let import = async {
            let sheet = Sheet::parse(text)?;
            let matching = Matching::flat(&sheet, &mut NoPause).await;
            let blank = networks::Lab::default();
            blank
                .with_matching("rows.csv", &sheet, &matching, &mut NoPause)
                .await
        };
        let Ok(networks::Import { lab, .. }) = at_once(import) else {
            return false;
        };
        let again = at_once(lab.with_own_rows(text, None, &mut NoPause));
        assert_eq!(again, Some(lab), "{text:?}");
        true
    });
}
