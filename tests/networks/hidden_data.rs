//! Files in which a concept has no column, or one with blanks. The ignored tests need the UCI
//! Nursery data, at the path in `NURSERY` or else in `../shared/data`.

use faultline::curves::Score;
use faultline::networks::{Edit, Engine, Fault, LearnerKind, TargetEdit, VariantEdit};
use faultline::runner::csv::examples_table;
use faultline::words::networks::{account, learners_of_curves};

use super::hidden::{example_with, extra_mistakes, variant};
use super::random_labs::scores;
use super::*;

const BRIDGE_CONCEPTS: [&str; 6] = ["Deck", "Piers", "Condition", "Traffic", "Weather", "Strain"];
const NURSERY_CONCEPTS: [&str; 4] = ["EMPLOY", "STRUCTURE", "STRUCT_FINAN", "SOC_HEALTH"];

fn bridges() -> String {
    let mut lab = example_with("labels", 1, json!([{"name": "intact"}]));
    lab.examples = 2_000;
    examples_table(&lab).unwrap().into_text()
}

/// A file in which each of some columns is filled in a share of the rows. At zero the columns go.
fn thinned(text: &str, columns: &[&str], share: f64) -> String {
    let header: Vec<&str> = text.lines().next().unwrap().split(',').collect();
    let mut random = faultline::curves::Key::default().stream();
    let mut lines = Vec::new();
    for (row, line) in text.lines().enumerate() {
        let mut cells = Vec::new();
        for (name, cell) in header.iter().zip(line.split(',')) {
            let is_thinned = columns.contains(name);
            let is_blank = is_thinned && row > 0 && !random.chance(share);
            if !is_thinned || share > 0.0 {
                cells.push(if is_blank { "" } else { cell });
            }
        }
        lines.push(cells.join(","));
    }
    lines.join("\n")
}

fn on(lab: &Lab, text: &str) -> Lab {
    lab.with_file("rows.csv", text, None).unwrap().lab
}

fn bridge_lab(variants: Value, columns: &[&str], share: f64) -> Lab {
    on(
        &example_with("labels", 8, variants),
        &thinned(&bridges(), columns, share),
    )
}

fn remarks(lab: &Lab) -> String {
    sentences(&lab.data.as_ref().unwrap().remarks(lab))
}

#[test]
fn a_concept_with_no_column_stays_for_soft_tables_and_goes_for_the_papers_learner() {
    let lab = bridge_lab(
        json!([variant("soft", 1.0), {"name": "paper"}]),
        &BRIDGE_CONCEPTS,
        0.0,
    );
    assert!(remarks(&lab).contains("“Deck” has no column, so it is never probed"));
    let results = run(&lab);
    assert!(last_error(&results, "soft 1") < 0.02);
    assert!(last_error(&results, "paper") > 0.3);
    assert_eq!(results.curves[0].probes_used().last(), Some(&400.0));
}

#[test]
fn a_blank_concept_is_not_probed_and_its_row_is_kept() {
    let lab = bridge_lab(json!([{"name": "intact"}]), &["Deck"], 0.5);
    assert_eq!(lab.target.find("Deck").unwrap().values.count(), 3);
    assert_eq!(lab.data.as_ref().unwrap().rows, 2_000);
    assert!(remarks(&lab).contains("where it counts as not probed"));
    assert_eq!(scores(&lab, Engine::Fastest), scores(&lab, Engine::Plain));
    for question in [
        Study::Floor,
        Study::Finder {
            variant: 0,
            examples: 300,
        },
    ] {
        assert!(study(&lab, question).is_complete());
    }
    let mut carried = lab.clone();
    carried.data.as_mut().unwrap().carry(true);
    let reopened = open(&Scenario::new(wrapped(&carried)).to_json()).unwrap();
    assert_eq!(
        errors(&run(&reopened), "intact"),
        errors(&run(&lab), "intact")
    );
}

#[test]
fn a_blank_stays_a_value_in_a_scenario_that_was_saved_with_one() {
    let rows = "a,concept,class\n".to_owned() + &"0,,no\n1,x,yes\n".repeat(20);
    let node =
        |name: &str, children: Value| json!({"name": name, "values": 2, "children": children});
    let flat = node(
        "class",
        json!([node("concept", json!([])), node("a", json!([]))]),
    );
    let lab = on(
        &paper(json!({"target": flat, "variants": [{"name": "intact"}]})),
        &rows,
    );
    // Such a scenario has a concept whose column lacks the mark, and whose values include the blank.
    let mut saved = lab.clone();
    let input = saved.target.children.pop().unwrap();
    saved.target.children[0].children.push(input);
    assert_eq!(saved.target.children[0].values.names(), ["x", "(empty)"]);
    let reopened = on(&saved, &rows);
    assert!(!reopened.has_hidden_concepts());
    assert_eq!(last_error(&run(&reopened), "intact"), 0.0);
}

#[test]
fn a_blank_changes_its_meaning_when_an_input_becomes_a_concept_and_back() {
    let rows = "a,b,middle,class\n".to_owned() + &"0,0,,no\n1,1,x,yes\n0,1,y,no\n".repeat(20);
    let inputs = ["a", "b", "middle"].map(|name| json!({"name": name, "values": 2}));
    let target = json!({"name": "class", "values": 2, "children": inputs});
    let mut lab = on(
        &paper(json!({"target": target, "variants": [{"name": "intact"}]})),
        &rows,
    );
    let mut move_a = |to: &str| {
        let edit = TargetEdit::Move {
            node: "a".into(),
            to: to.into(),
        };
        let remarks = lab.edit(Edit::Target(edit), &mut 0).unwrap();
        assert_eq!(last_error(&run(&lab), "intact"), 0.0);
        (
            lab.target.find("middle").unwrap().values.names(),
            sentences(&remarks),
        )
    };
    let (values, remarks) = move_a("middle");
    assert_eq!(values, ["x", "y"]);
    assert!(remarks.contains("now have soft tables"), "{remarks}");
    assert_eq!(move_a("class").0, ["x", "y", "(empty)"]);
}

#[test]
fn a_half_filled_column_does_no_worse_than_none() {
    let mut variants = vec![variant("soft", 1.0), variant("neural", 1.0)];
    for diagnosis in ["paper", "every", "unsure"] {
        variants.push(json!({"name": diagnosis, "method": {"diagnosis": diagnosis}}));
    }
    for columns in [&BRIDGE_CONCEPTS[..], &["Piers"], &["Strain"]] {
        let [half, none] =
            [0.5, 0.0].map(|share| run(&bridge_lab(json!(variants), columns, share)));
        for series in 0..variants.len() {
            let extra = faultline::curves::Difference::in_mistakes(
                &half.curves[series],
                &none.curves[series],
            );
            assert!(
                extra.favours_first() || !extra.estimate.is_clear(),
                "{columns:?} {series}: {extra:?}"
            );
        }
    }
}

#[test]
fn a_column_that_is_all_blank_is_as_good_as_none() {
    let paper = json!([{"name": "intact"}]);
    let [blank, none] = [1e-12, 0.0].map(|share| bridge_lab(paper.clone(), &["Deck"], share));
    assert_eq!(blank.data, none.data);
}

#[test]
fn soft_tables_are_chosen_when_a_file_needs_them_and_new_variants_get_them_too() {
    let variants = json!([{"name": "intact"}, {"name": "without Piers", "faults": [{"ablate": "Piers"}]}, {"name": "flat", "flat": true}]);
    assert_eq!(
        bridge_lab(variants.clone(), &[], 1.0).choose_learner_for_file(),
        None
    );

    let mut lab = bridge_lab(variants, &["Deck"], 0.0);
    assert_eq!(lab.choose_learner_for_file(), Some(LearnerKind::Soft));
    let mut shown = 0;
    let mut edit = |edit| lab.edit(Edit::Variant(edit), &mut shown).unwrap();
    edit(VariantEdit::Fault(Fault::Ablate("Deck".into())));
    edit(VariantEdit::Add);
    let names: Vec<&str> = lab.variants.iter().map(|it| it.name.as_str()).collect();
    assert_eq!(
        names,
        [
            "intact",
            "without Piers, soft tables",
            "flat",
            "no hierarchy, neural",
            "without Deck, soft tables",
            "new variant"
        ]
    );
    for variant in &lab.variants {
        assert_eq!(variant.method.learner == LearnerKind::Soft, !variant.flat);
    }
    assert!(lab.is_reference(&lab.variants[0]));
}

#[test]
fn a_hierarchy_on_a_file_is_set_against_the_best_flat_learner_and_a_figure_names_each_learner() {
    let variants =
        json!([{"name": "mine"}, {"name": "flat", "flat": true}, {"name": "guess", "guess": true}]);
    let mut lab = bridge_lab(variants, &["Deck"], 0.0);
    lab.choose_learner_for_file();
    let results = run(&lab);
    let mistakes = |place: usize| results.curves[place].mean(1, &Score::mistakes_in).mean;
    let (rival, name) = if mistakes(3) < mistakes(1) {
        (3, "no hierarchy, neural")
    } else {
        (1, "no hierarchy")
    };
    assert!(mistakes(0) < mistakes(rival));

    assert_eq!(
        learners_of_curves(&lab, &results.job).unwrap(),
        "The curves have different learners: soft tables in “mine”; the nearest neighbour in \
         “no hierarchy”; neural networks in “no hierarchy, neural”."
    );
    let scenario = Scenario::new(faultline::scenario::Lab::Networks(lab.into()));
    let small_print = account(&scenario, &results).unwrap().small_print;
    let comparison = format!("fewer mistakes than “{name}” makes (95% interval");
    assert!(small_print.contains(&comparison), "{small_print}");
    assert!(small_print.contains("Their learners differ too"));
}

#[test]
fn neural_nodes_are_chosen_where_soft_tables_would_be_too_large() {
    let faults =
        ["L3.1", "L3.2", "L2.1", "L2.2", "L2.3", "L2.4"].map(|name| json!({"ablate": name}));
    let lab = paper_with(json!(faults));
    let rows = examples_table(&lab).unwrap().into_text();
    let mut lab = on(&lab, &thinned(&rows, &["L1.1"], 0.0));
    assert_eq!(lab.choose_learner_for_file(), Some(LearnerKind::Neural));
    lab.check().unwrap();
}

#[test]
fn grouping_columns_adds_no_input_and_keeps_the_flat_networks_kind_of_learner() {
    let mut lab = bridge_lab(json!([{"name": "intact"}]), &BRIDGE_CONCEPTS, 0.0);
    let inputs = lab.target.subtree().filter(|node| node.children.is_empty());
    lab.target.children = inputs.cloned().collect();
    lab.target.table = None;
    lab.target.rules.clear();
    let mut group = |name: &str, children: [&str; 3]| {
        let edit = TargetEdit::Group {
            parent: "Action".into(),
            children: children.map(String::from).into(),
            name: name.into(),
        };
        lab.edit(Edit::Target(edit), &mut 0).unwrap();
        lab.check().unwrap();
        lab.usual_method().learner
    };
    assert_eq!(
        group("Piers", ["Rust", "Scour", "Tilt"]),
        LearnerKind::Neural
    );
    assert_eq!(group("", ["Cracks", "Leaks", "Cars"]), LearnerKind::Neural);
    assert_eq!(
        group("", ["Lorries", "Floods", "Frosts"]),
        LearnerKind::Neural
    );

    let concepts: Vec<&str> = lab.target.children.iter().map(|it| &*it.name).collect();
    assert_eq!(concepts, ["Piers", "concept 1", "concept 2"]);
    assert_eq!(lab.target.subtree().count(), 1 + 3 + 9);
    let names: Vec<&str> = lab.variants.iter().map(|it| &*it.name).collect();
    assert_eq!(names, ["intact", "no hierarchy, neural"]);
}

fn nursery(variants: Value, share: f64) -> Results {
    let path = std::env::var("NURSERY").unwrap_or("../shared/data/nursery.csv".into());
    let text = thinned(
        &std::fs::read_to_string(path).unwrap(),
        &NURSERY_CONCEPTS,
        share,
    );
    let keys = json!({"seed": 2_718, "trials": 100, "variants": variants});
    let results = run(&on(&fixture("nursery", keys).unwrap(), &text));
    for (series, _) in results.series().filter(|(series, _)| !series.implied) {
        println!("{}: {:.4?}", series.name, errors(&results, &series.name));
    }
    results
}

#[test]
#[ignore = "needs the Nursery data"]
fn nursery_is_learnt_without_its_concept_columns() {
    let flat = json!({"name": "one network", "flat": true, "method": {"learner": "neural"}});
    let results = nursery(
        json!([variant("soft", 1.0), variant("neural", 1.0), flat]),
        0.0,
    );
    let soft = errors(&results, "soft 1");
    assert!(soft[4] < 0.02 && soft[9] < 0.01);
    assert!(last_error(&results, "neural 1") < 0.02);
    // Scikit-learn's MLP is wrong 3.2% of the time after 1,000 rows.
    assert_near(last_error(&results, "one network"), 0.032, 0.03);
}

#[test]
#[ignore = "needs the Nursery data"]
fn more_of_nurserys_labels_never_do_worse_than_fewer() {
    let shares = [0.0, 0.02, 0.05, 0.1, 0.25, 0.5, 1.0];
    let results = nursery(json!(shares.map(|share| variant("soft", share))), 1.0);
    for (more, share) in shares.iter().enumerate().skip(1) {
        let extra = extra_mistakes(&results, more, more - 1);
        assert!(
            extra.favours_first() || !extra.estimate.is_clear(),
            "{share}: {extra:?}"
        );
    }
}

#[test]
fn the_engines_agree_on_a_flat_learner_whose_file_has_blanks() {
    for method in [
        json!({}),
        json!({"k": 3, "noise": 0.1}),
        json!({"learner": "counting"}),
    ] {
        let variants = json!([{"name": "flat", "flat": true, "method": method}]);
        let lab = bridge_lab(variants, &BRIDGE_CONCEPTS, 0.3);
        assert_eq!(scores(&lab, Engine::Fastest), scores(&lab, Engine::Plain));
    }
}
