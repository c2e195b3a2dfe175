//! Rules, cases, proofs and failures as sentences.

use faultline::occam::{Edit, Event, Lab, LabError, PhraseError, Walk};
use faultline::scenario::link;
use faultline::words::occam::english::English;

use crate::*;

/// All that the page could say of a lab, a sentence to a line.
fn everything(lab: &Lab) -> Vec<String> {
    let english = English::of(lab);
    let mut lines: Vec<String> = lab
        .rules
        .iter()
        .map(|rule| english.rule(rule).to_string())
        .collect();
    for party in &lab.parties {
        lines.extend(english.party(party).iter().map(|clause| clause.sentence()));
    }
    lines.extend(
        lab.questions
            .iter()
            .map(|question| english.question(question)),
    );
    let mut walk = Walk::new(lab).unwrap();
    for (index, case) in lab.cases.iter().enumerate() {
        lines.push(english.story(case));
        lines.extend(
            english
                .case(&case.frame)
                .iter()
                .map(|clause| clause.sentence()),
        );
        let mut schema = None;
        for event in walk.present(index) {
            match event {
                Event::Explained(proof) | Event::Unexplained(Some(proof)) => {
                    for fact in english.proof(&proof, &case.frame) {
                        let leaves = fact.leaves.iter().flatten();
                        lines.extend(leaves.map(|leaf| leaf.clause.sentence()));
                        lines.push(fact.clause.sentence());
                    }
                }
                Event::Generalized(made) => lines.push(english.schema(&made.frame).to_string()),
                Event::Retrieved(schemata) => schema = schemata.into_iter().next(),
                Event::Differences { differences, .. } => {
                    let schema = schema.as_ref().unwrap();
                    lines.extend(
                        differences
                            .iter()
                            .map(|it| english.difference(schema, it).sentence()),
                    );
                }
                Event::RuleMade(rule) => lines.push(english.rule(&rule).to_string()),
                Event::Revised(revision) => lines.push(english.rule(&revision.after).to_string()),
                _ => {}
            }
        }
    }
    lines
}

fn assert_says(lab: &Lab, expected: &[&str]) {
    let lines = everything(lab);
    for sentence in expected {
        assert!(
            lines.iter().any(|line| line == sentence),
            "“{sentence}” is not among {lines:#?}"
        );
    }
}

fn with_phrases(mut lab: Lab, phrases: &[(&str, &str)]) -> Lab {
    lab.phrases = phrases
        .iter()
        .map(|&(key, text)| (key.into(), text.into()))
        .collect();
    lab
}

#[test]
fn the_grain_embargo_reads_as_english() {
    assert_says(
        &example("grain-embargo"),
        &[
            "If a seller refuses to sell goods to a buyer, and the seller exports them, the seller has a free economy, the buyer imports them and the buyer has a free economy, then the buyer’s demand for them rises.",
            "The US refuses to sell grain to the USSR.",
            "The US exports grain.",
            "The rule needs the buyer to have a free economy, but the USSR’s is controlled.",
            "The pattern needs the buyer to have a free economy, but the USSR’s is controlled.",
            "The USSR’s demand for grain rises.",
            "Argentina sells grain to the USSR above the market price.",
            "Argentina trades with the USSR.",
            "Computers are common.",
            "The US fails to get its way.",
        ],
    );
}

#[test]
fn things_and_relations_read_as_english() {
    assert_says(
        &example("cup"),
        &[
            "If a thing is light, has a handle and is made of china, then it is easy to lift.",
            "If a thing stands up, is easy to lift and holds liquid, then it is a cup.",
            "The rule needs the thing to be made of china, but it is made of tin.",
        ],
    );
    assert_says(
        &example("kidnapping"),
        &[
            "The student is an adult.",
            "The rule needs the witness to be a parent of the victim, but the grandmother is a grandparent of the heir.",
        ],
    );
}

#[test]
fn no_bundled_domain_shows_notation_or_falls_back_on_plain_wording() {
    for name in EXAMPLES
        .into_iter()
        .chain(["lesson-order", "lesson-transfer"])
    {
        for line in everything(&example(name)) {
            let is_notation = line.contains(['(', '{', '@', '=', '~']);
            let is_plain = ["there is", "’s type", "” holds", ", with "]
                .iter()
                .any(|it| line.contains(it));
            let is_authors = example(name).cases.iter().any(|case| case.about == line);
            assert!(is_authors || !(is_notation || is_plain), "{name}: {line}");
        }
    }
}

#[test]
fn a_domain_without_phrases_reads_decently() {
    let rules = [
        "(STUDENT ABSENCE <6 ENLISTED {ARMY AIR_FORCE} BANKRUPT (NO)) L (ENROLLED)",
        "(ENROLLED) (STUDENT PART (BOTTOM SHAPE (FLAT))) L (ACT TYPE (SELL) ACTOR @US OBJECT (GRAIN))",
        "(ACT TYPE (SELL)) L (EXEMPT)",
    ];
    let case = "(STUDENT ABSENCE 9 ENLISTED (ARMY) BANKRUPT (NO) PART (BOTTOM SHAPE (FLAT)) OUTCOME (EXEMPT))";
    let mut lab = lab(&rules, &[case]);
    lab.parties.push(party("US", "(POLITY)"));
    assert_says(
        &lab,
        &[
            "If a student’s absence is under 6, the student’s enlisted is army or air force and it lacks the feature “bankrupt”, then “enrolled” holds.",
            "The bottom’s shape is flat.",
            "There is a sell act, with actor US and object grain.",
            "The rule needs the student’s absence to be under 6, but its absence is 9.",
            "Its outcome is “exempt”.",
        ],
    );
}

#[test]
fn the_most_specific_key_wins_and_the_rest_gets_phrases_of_its_own() {
    let lab = lab(
        &["(ACT TYPE (SELL) MODE (NEG) ACTOR ?A:(FIRM) SPEED (SLOW)) L (LOSS OF ?A)"],
        &[],
    );
    let phrases = [
        ("ACT", "something happens"),
        ("ACT TYPE SELL", "{ACTOR:seller} sells"),
        ("act type sell mode neg", "{ACTOR:seller} refuses to sell"),
        ("LOSS", "{OF} loses"),
    ];
    assert_says(
        &with_phrases(lab, &phrases),
        &[
            "If a seller refuses to sell, and the seller is a firm and the act’s speed is slow, then the seller loses.",
        ],
    );
}

#[test]
fn a_variable_that_is_a_word_names_its_participant() {
    let lab = lab(
        &["(MEETS A ?HOST:(PERSON) B ?X:(PERSON) C ?Y:(PERSON)) L (GLAD WHO ?HOST)"],
        &[],
    );
    let mut lab = with_phrases(
        lab,
        &[
            ("MEETS", "{A} meets {B} and {C}"),
            ("GLAD", "{WHO} is glad"),
        ],
    );
    lab.wording.implied.push("PERSON".into());
    assert_says(
        &lab,
        &["If a host meets a person and a second person, then the host is glad."],
    );
}

#[test]
fn a_failure_uses_the_negative_wording_or_says_what_there_is() {
    let lab = example("cup");
    let english = English::of(&lab);
    let failure = |rule: usize, path: &[usize], found: &[&str]| {
        let found: Vec<_> = found.iter().map(|text| text.parse().unwrap()).collect();
        english
            .failure(&lab.rules[rule], path, &found, &[])
            .to_string()
    };
    assert_eq!(
        failure(1, &[0, 1], &["(BOTTOM)", "(HOLLOW)"]),
        "the rule needs the thing to have a handle, but it has no handle"
    );
    assert_eq!(
        failure(0, &[0, 0, 0], &["(ROUND)"]),
        "the rule needs the thing to have a flat bottom, but it has a round bottom"
    );
    assert_eq!(
        failure(1, &[0, 2], &["(TIN)", "(WOOD)"]),
        "the rule needs the thing to be made of china, but it is made of only tin and wood"
    );
    assert_eq!(
        failure(1, &[0, 0], &[]),
        "the rule needs the thing to be light, but the facts that it has to go on don’t say so"
    );
}

#[test]
fn a_released_copy_of_a_bundled_domain_reads_as_the_new_one() {
    for name in EXAMPLES {
        let mut old = load(&format!("src/scenario/link/dictionaries/{name}.txt"));
        assert!(old.phrases.is_empty());
        old.rules[0].name = "renamed".into();
        let new = example(name);
        let sentences = |lab: &Lab| -> Vec<String> {
            let english = English::of(lab);
            lab.rules
                .iter()
                .map(|rule| english.rule(rule).to_string())
                .collect()
        };
        assert_eq!(sentences(&old), sentences(&new), "{name}");
    }
    let unrelated = lab(&["(THING WEIGHT (LIGHT)) L (CUP)"], &[]);
    assert!(English::of(&unrelated).phrases.is_empty());
}

#[test]
fn phrases_change_no_trace() {
    for name in ["cup", "grain-embargo", "kidnapping"] {
        let worded = example(name);
        let bare = Lab {
            phrases: Default::default(),
            wording: Default::default(),
            ..worded.clone()
        };
        assert_eq!(learn(&worded).1, learn(&bare).1);
    }
}

#[test]
fn a_bad_phrase_is_refused_by_its_key() {
    let refusals = [
        ("ACT", "{ACTOR sells", PhraseError::UnmatchedBrace),
        ("ACT", "ACTOR} sells", PhraseError::UnmatchedBrace),
        ("ACT", "{} sells", PhraseError::NoSlot(String::new())),
        (
            "ACT",
            "{the actor}",
            PhraseError::NoSlot("the actor".into()),
        ),
        ("ACT", "{ACTOR} {has|}", PhraseError::NoSlot("has|".into())),
        ("ACT", " ", PhraseError::Empty),
        ("ACT TYPE", "it happens", PhraseError::NoHeadKey),
        ("ACT PRICE (MONEY", "it happens", PhraseError::NoHeadKey),
        ("", "it happens", PhraseError::NoHeadKey),
        (
            "WEIGHT IS LIGHT",
            "{owner} is light",
            PhraseError::NoRoleKey,
        ),
        ("WEIGHT", "{owner} is light", PhraseError::ValueUnspoken),
        ("ACT", &"long ".repeat(200), PhraseError::TooLong),
    ];
    for (key, template, error) in refusals {
        let refusal = with_phrases(Lab::default(), &[(key, template)])
            .check()
            .unwrap_err();
        assert!(
            refusal
                .to_string()
                .starts_with(&format!("The wording for “{key}” "))
        );
        assert_eq!(
            refusal,
            LabError::InPhrase {
                key: key.into(),
                error
            }
        );
    }
}

#[test]
fn a_spoken_name_follows_its_party() {
    let mut lab = example("grain-embargo");
    let index = lab
        .parties
        .iter()
        .position(|party| &*party.name == "USSR")
        .unwrap();
    let mut renamed = lab.parties[index].clone();
    renamed.name = "SOVIETS".into();
    lab.apply(Edit::Party(index, renamed)).unwrap();
    assert_says(&lab, &["The US refuses to sell grain to the USSR."]);
}

#[test]
fn the_students_copy_has_only_the_words_for_what_students_get() {
    let file = serde_json::json!({
        "format": 1, "lab": "occam", "task": { "draft": true },
        "phrases": {
            "COLOUR": "{owner} is {value}",
            "COLOUR RED": "{owner} blushes",
            "COLOUR SECRET": "{owner} hides a secret",
            "FRUIT COLOUR RED SIZE BIG": "a secret pair of features",
            "GROWER": "{owner} is grown by {value:secret farmers}",
        },
        "wording": {
            "noun": "fruit",
            "names": { "@SPY": "the secret agents", "SECRET": "secret hue", "red": "scarlet" },
            "plural": ["the secret agents", "secret farmers"],
            "implied": ["SECRET-KIND"],
            "negatives": { "COLOUR SECRET": "{owner} has no secret", "COLOUR RED": "{owner} is pale" },
        },
        "rules": [{ "name": "r", "if": ["(FRUIT ~COLOUR (RED))"], "link": "L", "then": "(YES)" }],
        "parties": [{ "name": "SPY", "frame": "(SECRET-KIND)" }],
        "cases": [
            { "name": "given", "frame": "(FRUIT COLOUR (GREEN) SIZE (BIG) OUTCOME (YES))" },
            { "name": "a", "held_back": true, "frame": "(FRUIT COLOUR (SECRET) GROWER @SPY OUTCOME (YES))" },
            { "name": "b", "held_back": true, "frame": "(FRUIT COLOUR (RED) SIZE (BIG) OUTCOME (YES))" },
        ],
    });
    let authors = Scenario::from_json(&file.to_string()).unwrap();
    let students = link::read(&link::write(&authors.for_sharing()).unwrap())
        .unwrap()
        .to_json();
    assert!(
        !students.to_string().to_lowercase().contains("secret"),
        "{students}"
    );
    assert_eq!(
        students["phrases"],
        serde_json::json!({ "COLOUR": "{owner} is {value}", "COLOUR RED": "{owner} blushes" })
    );
    assert_eq!(
        students["wording"],
        serde_json::json!({ "noun": "fruit", "names": { "red": "scarlet" }, "negatives": { "COLOUR RED": "{owner} is pale" } })
    );
}

#[test]
fn a_domain_built_from_nothing_reads_decently() {
    let rules = [
        "(CASE WINGS (YES)) L (CAN-FLY)",
        "(CASE) (CAN-FLY) L (ESCAPES)",
    ];
    let lab = lab(&rules, &["(CASE WINGS (YES) OUTCOME (ESCAPES))"]);
    assert_says(
        &lab,
        &["It has the feature “wings”.", "Its outcome is “escapes”."],
    );
    assert!(!everything(&lab).contains(&"There is it.".to_owned()));
}

#[test]
fn a_lint_calls_a_variable_what_the_sentence_does() {
    let mut lab = example("grain-embargo");
    lab.rules[0].consequent = "(STATE TYPE (DEMAND-INCREASE) ACTOR ?Z OBJECT ?Y)"
        .parse()
        .unwrap();
    let english = English::of(&lab);
    let rule = faultline::occam::Content::Rule(lab.rules[0].clone());
    let lints = lab.mistakes();
    assert_eq!(
        lints[1].mistake.in_words(&rule, &english),
        "The conclusion speaks of the second buyer, of which the conditions say nothing."
    );
}

#[test]
fn a_pattern_calls_its_participants_what_the_rules_do() {
    let english = English::of(&example("sanctions"));
    let pattern = |threat: &str| {
        let threat =
            format!("(ACT TYPE ({threat}) ACTOR =ACTOR TO =TARGET OBJECT =OBJECT MODE (NEG))");
        let parties = "ACTOR (POLITY) TARGET (POLITY) OBJECT (COMMODITY)";
        let schema = frame(&format!("(COERCE {parties} THREAT {threat})"));
        english.schema(&schema).to_string()
    };
    assert!(pattern("SELL").starts_with("If a seller uses goods to press a buyer"));
    assert!(pattern("BUY").starts_with("If a buyer uses goods to press a seller"));
}
