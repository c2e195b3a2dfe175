//! What users type: outlines, rules, pasted cells, OCCAM's notation, phrases and fields.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use faultline::networks::rules::{self, Definition};
use faultline::networks::{self, Target, outline};
use faultline::occam::{self, Comparison, Constraint, Frame, Rule, Sort, Term};
use faultline::scenario::{Lab, Scenario};
use faultline::sheet::Header;

use super::documents::{check_saving, run_briefly, speak};
use super::{Check, Parser, accepted, bytes_of, example, files};

pub const OUTLINE: Parser = Parser {
    name: "outline",
    seeds: || {
        let mut seeds = files("tests/import/files/outline-bullets.txt", "");
        seeds.extend(files("tests/import/files/outline-curly.txt", ""));
        seeds.push(FLU.into());
        seeds.push(outline::print(&networks_lab("loan").target).into());
        seeds
    },
    sources: &["src/networks/outline"],
    check: Check::Text(|text| {
        let target = accepted(outline::parse(text))?;
        let printed = outline::print(&target);
        assert_eq!(outline::parse(&printed).as_ref(), Ok(&target));
        let lab = networks::Lab {
            target,
            ..networks::Lab::default()
        };
        let scenario = Scenario::new(Lab::Networks(lab.into()));
        accepted(scenario.check())?;
        check_saving(&scenario);
        Some(())
    }),
};

const FLU: &str = "Flu: no, yes\n Fever: none, mild, high\n Cough: dry, wet";

/// A concept's rules, or its cells as they are pasted from a spreadsheet.
pub const RULES: Parser = Parser {
    name: "rules",
    seeds: || {
        bytes_of([
            "yes if not (Fever is none, mild or \"Cough\" isn't wet)\nif Fever >= mild then no\notherwise no",
            "Fever\tCough\n\tdry\twet\nnone\tno\tno\nmild\tno\tyes\nhigh\tyes\tyes\n",
            "Cough,Flu,Fever\ndry,no,none\ndry,no,mild\ndry,no,high\nwet,no,none\nwet,no,mild\nwet,yes,high\n",
        ])
    },
    sources: &["src/networks/rules"],
    check: Check::Text(|text| {
        let mut flu = networks::Lab {
            target: outline::parse(FLU).unwrap(),
            ..networks::Lab::default()
        };
        let target = Target::new(&flu).unwrap();
        let definition = accepted(Definition::read(&target, target.root(), text))?;
        accepted(definition.table());
        let cells = definition.cells.iter();
        flu.target.table = Some(cells.map(|cell| cell.unwrap_or(0)).collect());
        let written = Target::new(&flu).unwrap();
        let derived = rules::derive(&written, written.root()).unwrap();
        assert!(rules::hold(&written, written.root(), &derived));
        Some(())
    }),
};

/// A rule, a frame, a filler or a constraint. A rule is also put to work on some cases.
pub const NOTATION: Parser = Parser {
    name: "notation",
    seeds: || {
        let mut seeds = Vec::new();
        for lab in ["grain-embargo", "safe-to-stack", "pails"].map(occam_lab) {
            seeds.extend(lab.rules.iter().map(|rule| format!("{rule:#}")));
            seeds.push(lab.cases[0].frame.to_string());
        }
        bytes_of(seeds)
    },
    sources: &["src/occam/notation", "docs/occam-format.md"],
    check: Check::Text(|text| {
        let readings = [
            check_printing::<Term>(text),
            check_printing::<Frame>(text),
            check_printing::<Constraint>(text),
            check_rule(text),
        ];
        readings.into_iter().flatten().next()
    }),
};

/// A key on the first line, and its template below.
pub const PHRASE: Parser = Parser {
    name: "phrase",
    seeds: || {
        let phrases = occam_lab("grain-embargo").phrases.into_iter();
        bytes_of(phrases.map(|(key, template)| format!("{key}\n{template}")))
    },
    sources: &["src/occam/document/phrase.rs", "docs/occam-format.md"],
    check: Check::Text(|text| {
        let (key, template) = text.split_once('\n')?;
        accepted(occam::Phrase::read(key, template))?;
        let mut lab = GRAIN.with(occam::Lab::clone);
        lab.phrases.insert(key.into(), template.into());
        accepted(lab.check())?;
        speak(&lab);
        Some(())
    }),
};

/// The page's fields that take one line.
pub const FIELD: Parser = Parser {
    name: "field",
    seeds: || bytes_of(["16-8-4-2-1", "low, \"so, so\", high", "3", "-1.5", "none"]),
    sources: &["src/networks/outline", "src/occam/notation"],
    check: Check::Text(|text| {
        accepted(text.parse::<Header>());
        accepted(occam::read_numbers(text));
        faultline::platforms::read_number(text);
        let names = occam::read_names(text);
        assert_eq!(occam::read_names(&occam::write_names(&names)), names);
        check_fillers(text);
        let two_values = outline::parse_values("2").unwrap();
        accepted(outline::balanced(text, &two_values));
        let values = accepted(outline::parse_values(text))?;
        let printed = outline::print_values(&values);
        assert_eq!(outline::parse_values(&printed), Ok(values));
        Some(())
    }),
};

thread_local! {
    static GRAIN: occam::Lab = occam_lab("grain-embargo");
    static STACKING: occam::Lab = occam_lab("safe-to-stack");
}

fn networks_lab(name: &str) -> networks::Lab {
    match example(name).lab {
        Lab::Networks(lab) => networks::Lab::clone(&lab),
        Lab::Occam(_) => panic!("{name} is for OCCAM"),
    }
}

fn occam_lab(name: &str) -> occam::Lab {
    match example(name).lab {
        Lab::Occam(lab) => occam::Lab::clone(&lab),
        Lab::Networks(_) => panic!("{name} is for the networks lab"),
    }
}

fn check_printing<T>(text: &str) -> Option<()>
where
    T: FromStr<Err = occam::SyntaxError> + Display + Debug + PartialEq,
{
    let read: T = accepted(text.parse())?;
    assert_eq!(read.to_string().parse().as_ref(), Ok(&read));
    assert_eq!(format!("{read:#}").parse().as_ref(), Ok(&read));
    Some(())
}

fn check_rule(text: &str) -> Option<()> {
    let frame: Frame = "(A)".parse().unwrap();
    let blank = Rule::new("typed", frame.clone(), frame);
    let rule = accepted(blank.with_notation(text))?;
    for printed in [rule.to_string(), format!("{rule:#}")] {
        assert_eq!(blank.with_notation(&printed).as_ref(), Ok(&rule));
    }
    for home in [&GRAIN, &STACKING] {
        let mut lab = home.with(occam::Lab::clone);
        lab.rules.insert(0, rule.clone());
        if accepted(lab.check()).is_some() {
            run_briefly(&Scenario::new(Lab::Occam(lab.into())));
        }
    }
    Some(())
}

/// Whatever a form's field makes can be saved, which is done in the notation.
fn check_fillers(text: &str) {
    let bound = Sort::Bound(Comparison::Under);
    for sort in [
        Sort::Value,
        Sort::Party,
        Sort::Same,
        Sort::Variable,
        Sort::OneOf,
        bound,
    ] {
        // A lab's own check refuses a choice among no values.
        if let Some(filler) = accepted(sort.filler(text))
            && filler != Term::OneOf(Vec::new())
        {
            assert_eq!(filler.to_string().parse(), Ok(filler));
        }
    }
}
