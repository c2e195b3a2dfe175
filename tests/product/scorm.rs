//! What a SCORM package holds, and what it gives a platform to keep.

use faultline::curves::Key;
use faultline::occam::{self, Item};
use faultline::scenario::examples::EXAMPLES;
use faultline::scenario::lesson::sketch::STOPS;
use faultline::scenario::lesson::{self, Kind, Prediction};
use faultline::scenario::saved::digest;
use faultline::scenario::scorm::{
    LocalCopy, Receipt, Standing, Suspended, Unreadable, package, responses,
};
use faultline::scenario::{Action, DraftOf, Drafts, History, Lab, Notice, Origin, Scenario, link};
use serde_json::{Value, json};

use crate::{example, open, read};

/// What a strict platform keeps, in characters.
const LIMIT: usize = 4_096;

fn task(json: &Value) -> Scenario {
    open(json).unwrap().for_sharing().for_a_package(None)
}

fn working_on(task: &Scenario) -> History {
    History::new(Origin::User, task.clone())
}

#[track_caller]
fn act(history: &mut History, action: Action) {
    history.act(action);
    assert!(
        !matches!(history.notice, Some(Notice::Refusal(_))),
        "{:?}",
        history.notice
    );
}

fn answer(history: &mut History, text: &str) {
    let mut work = history.scenario.work.clone();
    work.answer = text.into();
    act(history, Action::Work(work));
}

fn edit_json(history: &mut History, edit: impl FnOnce(&mut Value)) {
    let mut json = history.scenario.to_json();
    edit(&mut json);
    act(history, Action::Lab(open(&json).unwrap().lab));
}

fn text_of(task: &Scenario, history: &History) -> String {
    Suspended::new(task, &history.scenario, &history.drafts).numbered(1_000_000)
}

/// Returns the length of what the platform holds.
#[track_caller]
fn assert_comes_back(task: &Scenario, history: &History) -> usize {
    let text = text_of(task, history);
    let Ok(restored) = Suspended::from_numbered(&text).restore(task) else {
        panic!("the work on {:?} can't be restored", task.title);
    };
    assert_eq!(restored.scenario, *history.scenario);
    assert_eq!(restored.drafts, *history.drafts);
    text.len()
}

/// Letters that don't compress.
fn noise(seed: u64, length: u64) -> String {
    let letter = |place| char::from(b'a' + Key::trial(seed, 0).with(place).below(26) as u8);
    (0..length).map(letter).collect()
}

fn theory(rules: u64, name_length: u64) -> Value {
    let rule = |number| {
        let name = noise(number, name_length).to_uppercase();
        json!({"name": format!("rule {number}"), "if": [format!("(THING {name} (YES))")], "link": "IMPLIES", "then": "(STABLE)"})
    };
    let rules: Vec<Value> = (0..rules).map(rule).collect();
    json!({"format": 1, "lab": "occam", "title": "Many rules", "rules": rules})
}

#[test]
fn every_example_and_every_step_of_every_lesson_comes_back_from_little_room() {
    for example in EXAMPLES {
        let task = task(&example.scenario().to_json());
        let mut history = working_on(&task);
        assert!(assert_comes_back(&task, &history) < 100);
        for step in task.steps() {
            let predict = lesson::Action::Predict(any_prediction(step.kind));
            act(&mut history, Action::Lesson(predict));
            if step.is_scripted() {
                act(&mut history, Action::Perform(step.clone().into()));
            }
            act(&mut history, Action::Lesson(lesson::Action::Next));
            answer(&mut history, "Ünïcödé, \"quotes\"\nand 漢字");
            assert!(assert_comes_back(&task, &history) < 2_000, "{}", task.title);
        }
        // Finding a fault takes work that no step spells out.
        let answered = history.scenario.work.predictions.len();
        assert!(answered == task.steps().len() || example.name == "lesson-find");
    }
}

fn any_prediction(kind: Kind) -> Prediction {
    let written = match kind {
        Kind::Choice => json!(0),
        Kind::Sketch => json!({"sketch": vec![50; STOPS]}),
        Kind::Reason => json!({"reason": "Its parent has more cells to learn."}),
        Kind::BlamedCondition => json!({"condition": {"rule": "a", "says": "b", "roles": ["c"]}}),
        _ => json!({"node": "Record"}),
    };
    serde_json::from_value(written).unwrap()
}

#[test]
fn edits_to_a_large_theory_take_no_more_room_than_edits_to_a_small_one() {
    let task = task(&theory(2_000, 20));
    let mut history = working_on(&task);
    edit_json(&mut history, |json| {
        let rules = json["rules"].as_array_mut().unwrap();
        rules[1_500]["if"][0] = "(THING PART (HANDLE))".into();
        rules.swap(3, 900);
        rules.remove(40);
        rules.insert(
            7,
            json!({"name": "mine", "if": ["(THING)"], "link": "IMPLIES", "then": "(CUP)"}),
        );
    });
    let draft = DraftOf::Rule("mine".into());
    act(&mut history, Action::Draft(draft, Some("(THING (".into())));
    assert!(assert_comes_back(&task, &history) < 600);
}

#[test]
fn a_change_to_every_rule_fits_by_leaning_on_the_task() {
    let task = task(&theory(100, 100));
    let mut history = working_on(&task);
    edit_json(&mut history, |json| {
        for rule in json["rules"].as_array_mut().unwrap() {
            rule["if"][0] = rule["if"][0].as_str().unwrap().replace("YES", "NO").into();
        }
    });
    assert!(assert_comes_back(&task, &history) <= LIMIT);
}

#[test]
fn random_edits_to_rules_come_back() {
    let task = task(&example("sanctions").to_json());
    let mut history = working_on(&task);
    for turn in 0..40 {
        let Lab::Occam(lab) = &history.scenario.lab else {
            unreachable!()
        };
        let draw = |purpose, below| Key::trial(1, turn).with(purpose).below(below) as usize;
        let place = draw(0, lab.rules.len() as u32);
        let renamed = occam::Rule {
            name: noise(turn.into(), 8),
            ..lab.rules[place].clone()
        };
        let edit = match draw(1, 2) {
            0 => occam::Edit::Rule(place, renamed),
            _ => occam::Edit::Move(Item::Rule(place), draw(2, lab.rules.len() as u32)),
        };
        history.act(Action::Occam(edit));
        assert!(assert_comes_back(&task, &history) <= LIMIT);
    }
    assert_ne!(history.scenario.lab, task.lab);
}

#[test]
fn a_change_at_the_bottom_of_the_deepest_tree_comes_back() {
    let mut node = json!({"name": "leaf", "values": 2});
    for depth in 0..63 {
        node = json!({"name": format!("n{depth}"), "values": 2, "children": [node]});
    }
    let scenario = |node| json!({"format": 1, "lab": "networks", "target": node});
    let task = task(&scenario(node));
    let renamed = task.to_json().to_string().replace("leaf", "tip");
    let mut history = working_on(&task);
    act(
        &mut history,
        Action::Lab(Scenario::from_json(&renamed).unwrap().lab),
    );
    assert!(assert_comes_back(&task, &history) <= LIMIT);
}

#[test]
fn a_students_own_rows_come_back_and_stay_private() {
    let target = json!({"name": "ok", "values": 2, "children": [{"name": "x", "values": 2}]});
    let task = task(&json!({"format": 1, "lab": "networks", "target": target}));
    let mut history = working_on(&task);
    let rows = "x,ok\na,yes\nb,no\na,yes\nb,no\n";
    let lab = task.lab.with_data("mine.csv", rows).unwrap().lab;
    act(&mut history, Action::Import { lab, remark: None });
    assert!(history.scenario.lab.has_rows_to_carry());
    assert_comes_back(&task, &history);
}

#[test]
fn work_that_is_too_big_is_written_whole() {
    let task = task(&example("loan").to_json());
    let mut history = working_on(&task);
    answer(&mut history, &noise(1, 20_000));
    assert!(assert_comes_back(&task, &history) > LIMIT);
}

#[test]
fn work_outlives_the_instructors_edits_to_other_parts_and_answers_outlive_any() {
    let mut json = example("cup").to_json();
    let first = task(&json);
    let mut history = working_on(&first);
    edit_json(&mut history, |json| {
        json["rules"][1]["name"] = "mine".into()
    });
    answer(&mut history, "Because.");
    let saved = Suspended::from_numbered(&text_of(&first, &history));

    json["title"] = "A better title".into();
    json["cases"].as_array_mut().unwrap().pop();
    let restored = saved.restore(&task(&json)).ok().unwrap().scenario;
    assert_eq!(restored.title, "A better title");
    assert_eq!(restored.to_json()["rules"][1]["name"], "mine");
    assert_eq!(restored.to_json()["cases"], task(&json).to_json()["cases"]);

    json["rules"].as_array_mut().unwrap().swap(0, 1);
    let Err(Unreadable::TaskChanged(answers)) = saved.restore(&task(&json)) else {
        panic!("the student's change was made to another rule");
    };
    assert_eq!(answers.scenario.work.answer, "Because.");
    assert_eq!(answers.scenario.lab, task(&json).lab);
}

#[test]
fn text_that_is_cut_short_foreign_or_from_a_later_version_is_refused() {
    let task = task(&example("loan").to_json());
    let mut history = working_on(&task);
    answer(&mut history, &noise(1, 200));
    let text = text_of(&task, &history);
    let whole = text.rfind('.').unwrap();
    let mut texts: Vec<String> = (0..whole).map(|end| text[..end].into()).collect();
    texts.push(text.replace("faultline1", "faultline2"));
    texts.push("{\"page\": 3}".into());
    for text in texts {
        let outcome = Suspended::from_numbered(&text).restore(&task);
        assert!(matches!(outcome, Err(Unreadable::Wholly)), "{text}");
    }
}

#[test]
fn what_the_first_format_gave_a_platform_still_opens() {
    let task = Scenario::from_json(&read("tests/frozen/scorm-task.json")).unwrap();
    let saved = Suspended::from_numbered(read("tests/frozen/scorm-work.txt").trim());
    let restored = saved.restore(&task).ok().unwrap().scenario;
    let json = restored.to_json();
    assert_eq!(json["rules"][1]["name"], "mine");
    assert_eq!(json["rules"][0], task.to_json()["rules"][0]);
    assert_eq!(restored.work.answer, "Because.");
    assert_eq!(restored.start.unwrap().lab, task.lab);
    let receipt = Receipt::read("faultline1.1800000000000.true.0123456789abcdef-0").unwrap();
    assert_eq!(receipt.time, 1_800_000_000_000);
}

#[test]
fn a_browsers_copy_is_resumed_only_if_it_went_on_from_what_the_platform_holds() {
    let task = task(&example("loan").to_json());
    let work = |text: &str| {
        let mut work = task.clone();
        work.work.answer = text.into();
        Suspended::new(&task, &work, &Drafts::default())
    };
    let earlier = work("earlier").numbered(1);
    let elsewhere = work("elsewhere").numbered(1);
    let own = work("own").numbered(2);
    let standing = |is_confirmed, held: &str, today: &str| {
        let copy = LocalCopy {
            time: 0,
            task: "task".into(),
            work: work("own"),
            follows: vec![digest(""), digest(&earlier), digest(&own)],
            is_confirmed,
        };
        copy.standing(held, held.starts_with("faultline1"), today)
    };
    assert_eq!(standing(false, "", "task"), Standing::Ahead);
    assert_eq!(standing(false, &earlier, "task"), Standing::Ahead);
    assert_eq!(standing(true, &earlier, "task"), Standing::Ahead);
    assert_eq!(standing(false, &own, "task"), Standing::Behind);
    assert_eq!(standing(true, &elsewhere, "task"), Standing::Behind);
    assert_eq!(standing(false, &elsewhere, "task"), Standing::Apart);
    assert_eq!(standing(false, &earlier, "another task"), Standing::Apart);
    assert_eq!(standing(true, "", "task"), Standing::Apart);
    assert_eq!(standing(true, "damaged", "task"), Standing::Apart);
}

#[test]
fn a_link_in_pieces_is_whole_once_they_are_joined() {
    let mut work = example("loan");
    work.work.answer = noise(1, 2_000);
    let fragment = work.hand_in_link().unwrap();
    let pieces: Vec<&str> = responses(&fragment).collect();
    assert!(pieces.len() > 5 && pieces.iter().all(|piece| piece.len() <= 255));
    assert_eq!(link::read(&pieces.concat()), Ok(work));
}

fn unzipped(zip: &[u8]) -> Vec<(String, String)> {
    let zip = rawzip::ZipArchive::from_slice(zip).unwrap();
    let file = |entry: rawzip::ZipFileHeaderRecord| {
        let data = zip.get_entry(entry.wayfinder()).unwrap().data();
        let bytes = miniz_oxide::inflate::decompress_to_vec(data).unwrap();
        assert_eq!(rawzip::crc32(&bytes), entry.crc32());
        let name = String::from_utf8(entry.file_path().as_ref().to_vec());
        (name.unwrap(), String::from_utf8(bytes).unwrap())
    };
    zip.entries().map(Result::unwrap).map(file).collect()
}

#[test]
fn any_title_stays_text_in_the_manifest() {
    let markup = r#"</title><item href="x">]]> & 'é' <!--"#;
    let long = "é".repeat(300);
    for (title, expected) in [
        (markup, markup),
        ("a\u{0}b\u{ffff}c\nd", "a b c d"),
        (" ", "Faultline"),
        (&long, &long[..400]),
    ] {
        let mut task = example("loan");
        task.title = title.into();
        let files = unzipped(&package(&task, "the page"));
        assert_eq!(files[0].0, "imsmanifest.xml");
        assert_eq!(files[1], ("faultline.html".into(), "the page".into()));
        let manifest = roxmltree::Document::parse(&files[0].1).unwrap();
        let titles = manifest
            .descendants()
            .filter(|node| node.has_tag_name("title"));
        let titles: Vec<&str> = titles.filter_map(|node| node.text()).collect();
        assert_eq!(titles, [expected, expected]);
    }
}
