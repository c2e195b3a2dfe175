//! Nothing goes out that its owner wouldn't expect.

use faultline::networks::{self, Fault, VariantEdit};
use faultline::runner::Job;
use faultline::scenario::{Action, History, Lab, Origin, Part, Scenario, Task, Work, link};
use proptest::prelude::*;
use proptest::sample::subsequence;
use serde_json::{Value, json};

use crate::{assert_refused, csv, example, open, read, seeded};

const PARTS: [Part; 7] = [
    Part::Rules,
    Part::Cases,
    Part::Settings,
    Part::Steps,
    Part::Memory,
    Part::Chart,
    Part::Table,
];

fn text(scenario: &Scenario) -> String {
    scenario.to_json().to_string()
}

/// Every way in which a draft's scenario leaves the page.
fn copies(draft: &Scenario) -> [Scenario; 2] {
    let linked = link::write(&draft.for_the_address()).unwrap();
    // A task that can't be done has no address.
    assert!(draft.address().is_none_or(|address| address == linked));
    [draft.for_sharing(), link::read(&linked).unwrap()]
}

fn hiding_the_world(scenario: &Scenario, starts_from_shown: bool) -> Scenario {
    let Lab::Networks(lab) = &scenario.lab else {
        unreachable!()
    };
    let shown = &lab.variants[scenario.view.networks.variant];
    let task = Task {
        hide: vec![Part::World],
        start_from: starts_from_shown.then(|| shown.clone()),
        is_authors_copy: true,
        ..Task::default()
    };
    Scenario {
        task: Some(task),
        ..scenario.clone()
    }
}

fn faulted(faults: impl IntoIterator<Item = Fault>) -> Scenario {
    let mut history = History::new(Origin::User, example("loan"));
    for fault in faults {
        history.act(Action::Networks(networks::Edit::Variant(
            VariantEdit::Fault(fault),
        )));
    }
    (*history.scenario).clone()
}

/// Rows that hardly compress, as a file's don't.
fn rows(count: usize) -> String {
    let mut random = faultline::curves::Key::trial(1, 0).stream();
    let mut rows = "a,b,c,d,e,f,class\n".to_owned();
    for _ in 0..count {
        let cells: Vec<String> = (0..6).map(|_| format!("v{}", random.below(8))).collect();
        rows += &format!(
            "{},{}\n",
            cells.join(","),
            ["yes", "no"][random.below(2) as usize]
        );
    }
    rows
}

fn occam_on_a_file(count: usize) -> Scenario {
    let rule = json!({"name": "r", "if": ["(CASE A (V1))"], "link": "IMPLIES", "then": "(YES)"});
    let domain = json!({"predict": ["CLASS"], "default": "NO"});
    let mut scenario =
        open(&json!({"format": 1, "lab": "occam", "domain": domain, "rules": [rule]})).unwrap();
    scenario.lab = scenario
        .lab
        .with_data("rows.csv", &rows(count))
        .unwrap()
        .lab;
    scenario
}

fn networks_on_a_file(count: usize) -> Scenario {
    let inputs = ["a", "b", "c", "d", "e", "f"].map(|name| json!({"name": name, "values": 8}));
    let target = json!({"name": "class", "values": 2, "children": inputs});
    let mut scenario =
        open(&json!({"format": 1, "lab": "networks", "examples": 100, "target": target})).unwrap();
    scenario.lab = scenario
        .lab
        .with_data("rows.csv", &rows(count))
        .unwrap()
        .lab
        .carrying_rows(true);
    scenario
}

#[test]
fn held_back_cases_leave_no_name_and_no_party_behind() {
    let draft =
        Scenario::from_json(&read("tests/scenarios/task-held-back-presented.json")).unwrap();
    assert!(text(&draft).contains("SECRET"));
    for copy in copies(&draft) {
        assert!(!text(&copy).contains("SECRET"), "{}", text(&copy));
        assert_eq!(copy.to_json()["view"]["cases"], json!([{"case": "mug"}]));
    }
}

#[test]
fn a_hidden_hierarchy_starts_from_an_empty_drawing_whatever_the_author_has_on_show() {
    let ours = faulted([Fault::Ablate("Budget".into())]);
    let variants =
        json!([{"name": "intact"}, {"name": "my drawing", "hierarchy": {"name": "Loan"}}]);
    for copy in copies(&hiding_the_world(&ours, false)) {
        assert_eq!(copy.to_json()["variants"], variants);
        assert_eq!(copy.view.networks.variant, 1);
    }
}

#[test]
fn students_measure_against_the_authors_kind_of_learner_in_a_hidden_world() {
    let mut json = faulted([]).to_json();
    json["variants"] = json!([{"name": "intact", "method": {"learner": "soft"}}]);
    let authors = Scenario::from_json(&json.to_string()).unwrap();
    for copy in copies(&hiding_the_world(&authors, false)) {
        assert_eq!(
            copy.to_json()["variants"][0],
            authors.to_json()["variants"][0]
        );
    }
}

#[test]
fn the_rules_of_a_hidden_world_stay_with_their_author() {
    let mut history = History::new(Origin::User, example("loan"));
    let define = networks::TargetEdit::Define {
        node: "Loan".into(),
        text: "approve if Means is strong\notherwise refuse".into(),
    };
    history.act(Action::Networks(networks::Edit::Target(define)));
    assert!(text(&history.scenario.for_sharing()).contains("if Means is strong"));
    for copy in copies(&hiding_the_world(&history.scenario, false)) {
        assert!(!text(&copy).contains("if Means is strong"));
    }
}

#[test]
fn a_hierarchy_with_a_shared_node_is_given_out_with_all_its_wires() {
    let ours = faulted([Fault::Share {
        node: "Budget".into(),
        to: "Record".into(),
    }]);
    let copy = hiding_the_world(&ours, true).for_sharing();
    assert!(text(&copy).contains(r#"{"same":"Budget"}"#));
    let name = ours.to_json()["variants"][1]["name"].clone();
    let expected = csv(&ours).replace(name.as_str().unwrap(), "my drawing");
    assert_eq!(csv(&copy), expected);
}

#[test]
fn a_hierarchy_given_out_to_be_mended_keeps_its_curve_and_names_no_fault() {
    let ours = faulted([Fault::Move {
        node: "Job".into(),
        to: "Record".into(),
    }]);
    let copy = hiding_the_world(&ours, true).for_sharing();
    assert!(!text(&copy).contains("move"));
    assert_eq!(
        csv(&copy),
        csv(&ours).replace("Job under Record", "my drawing")
    );
}

#[test]
fn a_lesson_on_a_random_fault_keeps_that_fault() {
    let mut lesson = example("lesson-find");
    let set = lesson.to_json()["variants"][1]["faults"].clone();
    lesson.task.as_mut().unwrap().is_authors_copy = true;
    assert_eq!(lesson.for_sharing().to_json()["variants"][1]["faults"], set);
}

#[test]
fn a_students_words_go_only_into_their_hand_in() {
    let work = Work {
        name: "SECRET".into(),
        answer: "SECRET".into(),
        predictions: vec![faultline::scenario::lesson::Prediction::Choice(1)],
        ..Work::default()
    };
    let student = Scenario {
        work: work.clone(),
        ..example("lesson-half")
    };
    for copy in copies(&student) {
        assert_eq!(copy, example("lesson-half"));
    }
    assert_eq!(
        link::read(&student.hand_in_link().unwrap()).unwrap().work,
        work
    );
}

#[test]
fn imported_cases_stay_out_of_the_address_unless_a_task_brought_them() {
    let mut own = occam_on_a_file(20);
    let linked = link::read(&own.address().unwrap()).unwrap();
    assert!(own.has_private_parts() && linked.lab.lacks_its_file());
    assert_eq!(linked.to_json()["rules"], own.to_json()["rules"]);

    own.task = Some(Task {
        is_authors_copy: true,
        lock: vec![Part::Cases],
        ..Task::default()
    });
    let bare = link::read(&own.address().unwrap()).unwrap();
    assert!(bare.lab.lacks_its_file());
    let given = own.for_sharing();
    assert_eq!(link::read(&given.address().unwrap()), Ok(given.clone()));

    // A student who is asked for the file may give it, though the cases are locked.
    let mut student = History::new(Origin::User, bare);
    student.act(Action::Import {
        lab: given.lab.clone(),
        remark: None,
    });
    assert_eq!(
        (&student.notice, &student.scenario.lab),
        (&None, &given.lab)
    );
    student.act(Action::Occam(faultline::occam::Edit::Duplicate(
        faultline::occam::Item::Rule(0),
    )));
    for link in [
        student.scenario.address().unwrap(),
        student.scenario.hand_in_link().unwrap(),
    ] {
        assert!(!text(&link::read(&link).unwrap()).contains("line 2"));
    }
}

#[test]
fn a_hand_in_fits_a_spreadsheet_cell_and_is_marked_as_the_whole_would_be() {
    let edits = [
        Action::Networks(networks::Edit::Variant(VariantEdit::Fault(Fault::Prune(
            "a".into(),
        )))),
        Action::Occam(faultline::occam::Edit::Duplicate(
            faultline::occam::Item::Rule(0),
        )),
    ];
    for (mut ours, edit) in [networks_on_a_file(20_000), occam_on_a_file(5_000)]
        .into_iter()
        .zip(edits)
    {
        ours.task = Some(Task {
            is_authors_copy: true,
            lock: vec![Part::World, Part::Cases],
            ..Task::default()
        });
        let given = ours.for_sharing();
        assert!(link::write(&given).unwrap().len() > 32_767);
        let mut student = History::new(Origin::User, given.clone());
        student.act(edit);
        assert!(student.scenario.start.is_some());

        let link = student.scenario.hand_in_link().unwrap();
        assert!(link.len() < 2_000, "{}", link.len());
        let marked = ours.take_in(&link::read(&link).unwrap()).unwrap();
        assert_eq!(marked.flags, []);
        assert_eq!(marked, ours.take_in(&student.scenario).unwrap());

        // A file holds the data once, and can still be reset.
        let file = student.scenario.to_file().unwrap();
        assert!(file.len() < given.to_file().unwrap().len() * 11 / 10);
        assert_eq!(Scenario::from_json(&file).as_ref(), Ok(&*student.scenario));
    }
}

#[test]
fn the_rows_of_a_deleted_column_stay_with_the_author() {
    let mut author = History::new(Origin::User, networks_on_a_file(200));
    author.act(Action::Networks(networks::Edit::Target(
        networks::TargetEdit::Delete("f".into()),
    )));
    author.act(Action::Task(Some(Task {
        is_authors_copy: true,
        ..Task::default()
    })));
    let columns = |scenario: &Scenario| {
        scenario.to_json()["data"]["columns"]
            .as_array()
            .unwrap()
            .len()
    };
    let copy = open(&author.scenario.for_sharing().to_json()).unwrap();
    assert_eq!((columns(&author.scenario), columns(&copy)), (7, 6));
    assert_eq!(csv(&copy), csv(&author.scenario));
}

#[test]
fn cases_that_no_file_could_hold_are_refused_at_their_import() {
    let long = "x".repeat(10_000);
    let rows = format!("a,{long},class\n{}", "v1,v2,yes\nv2,v1,no\n".repeat(5_000));
    assert_refused(
        occam_on_a_file(4)
            .lab
            .with_data("wide.csv", &rows)
            .map(drop),
        "saved file",
    );
}

#[test]
fn a_hand_in_that_the_marker_passes_on_still_hides_what_the_task_hid() {
    let ours = hiding_the_world(&example("loan"), false);
    let rerun = ours.take_in(&ours.for_sharing()).unwrap().rerun;
    for copy in copies(&rerun) {
        assert!(!copy.shows(Part::World));
    }
}

#[test]
fn the_words_of_a_private_file_stay_out_of_the_address() {
    let mut own = networks_on_a_file(200);
    assert!(own.address().is_some());
    own.lab = own.lab.carrying_rows(false);
    assert_eq!(own.address(), None);
}

#[test]
fn no_link_is_written_that_a_browser_would_refuse() {
    let big = networks_on_a_file(400_000);
    assert_refused(link::write(&big), "too long for a browser");
    assert_eq!(big.address(), None);
}

/// A draft in which all that students must not get is called SECRET.
fn occam_draft() -> impl Strategy<Value = Value> {
    let cases = prop::collection::vec((any::<bool>(), 0..4usize, any::<bool>()), 0..8);
    let parts = || subsequence(PARTS.to_vec(), 0..4);
    let test_on = prop::sample::select(vec!["unseen", "held_back", "leave_one_out"]);
    (cases, parts(), parts(), test_on).prop_map(|(drawn, hide, lock, test_on)| {
        let case = |name: &str, party: &str, held_back: bool| {
            let frame = format!("(THING PART (HANDLE) OWNER @{party} IS (CUP))");
            json!({"name": name, "about": name, "held_back": held_back, "frame": frame})
        };
        let mut cases = vec![case("one", "P0", false), case("two", "P0", false)];
        cases.push(case("SECRET", "SECRET-0", true));
        let (mut presented, mut steps) = (Vec::new(), Vec::new());
        for (number, (held_back, party, is_presented)) in drawn.into_iter().enumerate() {
            let (stem, owner) = if held_back { ("SECRET", "SECRET-") } else { ("case", "P") };
            let name = format!("{stem} {number}");
            cases.push(case(&name, &format!("{owner}{party}"), held_back));
            if is_presented {
                presented.push(json!({"case": name}));
                let choices = json!([{"text": "Yes", "when": "explained"}]);
                steps.push(json!({"ask": name, "choices": choices, "present": [name]}));
            }
        }
        let mut parties = vec![json!({"name": "FRIEND", "frame": "(PERSON)"})];
        for number in 0..4 {
            let secret = format!("(SPY KNOWS @SECRET-{} LIKES @P{number})", (number + 1) % 4);
            parties.push(json!({"name": format!("SECRET-{number}"), "frame": secret}));
            parties.push(json!({"name": format!("P{number}"), "frame": "(PERSON KNOWS @FRIEND)"}));
        }
        let taught = cases.iter().filter(|case| case["held_back"] == false).count();
        json!({
            "format": 1, "lab": "occam", "domain": {"predict": ["IS"], "default": "OTHER"},
            "rules": [{"name": "cup", "if": ["(THING PART (HANDLE) ~COLOUR (RED))"], "link": "IS", "then": "(CUP)"}],
            "cases": cases, "parties": parties, "view": {"cases": presented},
            "experiment": {"trials": 2, "test_on": test_on, "examples": [1, taught]},
            "work": {"name": "SECRET", "answer": "SECRET"},
            "task": {"draft": true, "hide": hide, "lock": lock, "steps": steps},
        })
    })
}

fn loan_fault() -> impl Strategy<Value = Fault> {
    let concepts = || prop::sample::select(vec!["Budget", "Means", "Record", "Safety"]);
    prop_oneof![
        concepts().prop_map(|node| Fault::Ablate(node.into())),
        concepts().prop_map(|node| Fault::Prune(node.into())),
        (concepts(), concepts()).prop_map(|(node, to)| Fault::Move {
            node: node.into(),
            to: to.into()
        }),
    ]
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn an_occam_copy_holds_what_its_task_needs_and_nothing_else(json in occam_draft()) {
        let draft = open(&json).unwrap();
        let hides_the_chart = draft.task.as_ref().unwrap().hide.contains(&Part::Chart);
        for copy in copies(&draft) {
            let written = text(&copy);
            for secret in ["SECRET", "~", "held_back", "draft", "correct"] {
                prop_assert!(!written.contains(secret), "{secret} in {written}");
            }
            let Lab::Occam(lab) = &copy.lab else { unreachable!() };
            for party in &lab.parties {
                let is_named = written.contains(&format!("@{}", party.name));
                prop_assert!(is_named, "{} in {written}", party.name);
            }
            let given = json["cases"].as_array().unwrap().iter().filter(|it| it["held_back"] == false);
            prop_assert_eq!(lab.cases.len(), given.count());
            prop_assert_eq!(copy.check(), Ok(()));
            prop_assert_eq!(Job::of(&copy.lab).unwrap().is_none(), hides_the_chart);
            prop_assert!(draft.take_in(&copy).unwrap().flags.is_empty());
        }
    }

    #[test]
    fn a_networks_copy_is_the_same_whatever_variants_its_author_tried(
        faults in prop::collection::vec(loan_fault(), 0..5),
    ) {
        let untried = hiding_the_world(&example("loan"), false).for_sharing();
        for copy in copies(&hiding_the_world(&faulted(faults), false)) {
            prop_assert_eq!(&copy, &untried);
        }
    }
}
