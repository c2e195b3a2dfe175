//! An input or concept that feeds several concepts: in files, outlines, faults and edits.

use faultline::networks::{
    Capacity, Edit, Engine, Fault, FaultKind, Hierarchy, Node, Target, TargetEdit, Values, Variant,
    VariantEdit, outline,
};
use proptest::prelude::*;

use super::edits::Editor;
use super::random_labs::*;
use super::*;

const TRIP: &str = "\
Trip: 2
  Cost: 2
    Route: 2
      Distance: 2
      Tolls: 2
    Fare: 2
  Time: 2
    Route: same
    Speed: 2
";

fn trip() -> Lab {
    Lab {
        target: outline::parse(TRIP).unwrap(),
        ..Lab::default()
    }
}

/// Each concept of a variant with its children, as in "Cost(Route Fare)".
fn wiring(lab: &Lab, variant: &Variant) -> Result<String, String> {
    let target = Target::new(lab).map_err(|error| error.to_string())?;
    let hierarchy = Hierarchy::new(&target, variant).map_err(|error| error.to_string())?;
    let mut concepts = Vec::new();
    for concept in hierarchy.learners(&target) {
        let children = concept.children.iter().map(|&child| &*target[child].name);
        let children: Vec<&str> = children.collect();
        concepts.push(format!(
            "{}({})",
            target[concept.id].name,
            children.join(" ")
        ));
    }
    Ok(concepts.join(" "))
}

fn trip_with(mut variant: Value) -> Result<String, String> {
    variant["name"] = "it".into();
    let variant = serde_json::from_value(variant).map_err(|error| error.to_string())?;
    wiring(&trip(), &variant)
}

fn with_target(target: Value) -> Result<Lab, String> {
    open(&json!({"format": 1, "lab": "networks", "target": target}))
}

fn concept(name: &str, children: Value) -> Value {
    json!({"name": name, "values": 2, "children": children})
}

#[test]
fn it_makes_no_difference_where_a_shared_node_is_written_out() {
    let forward = "Trip: 2\n Cost: 2\n  Route: same\n  Fare: 2\n Time: 2\n  Route: 2\n   Distance: 2\n   Tolls: 2\n  Speed: 2";
    let lab = Lab {
        target: outline::parse(forward).unwrap(),
        ..trip()
    };
    assert_eq!(Target::new(&lab), Target::new(&trip()));
    assert_eq!(outline::print(&trip().target), TRIP);
    let saved = Scenario::new(wrapped(&lab)).to_json();
    assert_eq!(
        saved["target"]["children"][0]["children"][0],
        json!({"same": "Route"})
    );
    assert_eq!(open(&saved), Ok(lab));
    assert_eq!(last_error(&run(&trip()), "intact"), 0.0);
}

#[test]
fn a_bad_reference_is_refused_by_name() {
    let leaf = json!({"name": "x", "values": 2});
    let cycle = json!([
        concept("a", json!([{"same": "b"}])),
        concept("b", json!([concept("c", json!([{"same": "a"}]))]))
    ]);
    for (children, cause) in [
        (
            cycle,
            "“a” depends on “b”, which depends on “c”, which depends on “a”",
        ),
        (json!([{"same": "root"}]), "“root” depends on “root”"),
        (json!([leaf, {"same": "y"}]), "“y” is used as a shared node"),
        (
            json!([leaf, {"same": "x"}]),
            "“x” is among the children of “root” twice",
        ),
        (
            json!([leaf, concept("a", json!([{"same": "x", "values": 2}]))]),
            "`same` stands alone",
        ),
        (
            json!([leaf, concept("a", json!([leaf]))]),
            r#"put {"same": "x"}"#,
        ),
    ] {
        assert_refused(with_target(concept("root", children)), cause);
    }
    assert_refused(
        outline::parse("r\n a\n  x\n b\n  x"),
        "Line 5: “x” is on line 3 too",
    );
    assert_refused(
        outline::parse("r\n x\n b\n  x: same\n   y"),
        "Line 5: Nothing can be indented",
    );
}

#[test]
fn a_fault_takes_a_whole_node_or_one_of_its_wires() {
    let route = "Route(Distance Tolls)";
    for (faults, expected) in [
        (
            json!([{"ablate": "Route"}]),
            "Cost(Distance Tolls Fare) Time(Distance Tolls Speed) Trip(Cost Time)".into(),
        ),
        (
            json!([{"ablate": "Cost"}, {"ablate": "Time"}]),
            format!("{route} Trip(Route Fare Speed)"),
        ),
        (
            json!([{"prune": "Route"}]),
            "Cost(Fare) Time(Speed) Trip(Cost Time)".into(),
        ),
        (
            json!([{"prune": "Cost"}]),
            format!("{route} Time(Route Speed) Trip(Time)"),
        ),
        (
            json!([{"prune": "Cost"}, {"prune": "Route", "from": "Time"}]),
            "Time(Speed) Trip(Time)".into(),
        ),
        (
            json!([{"prune": "Route", "from": "Cost"}]),
            format!("Cost(Fare) {route} Time(Route Speed) Trip(Cost Time)"),
        ),
        (
            json!([{"move": "Route", "to": "Trip"}]),
            format!("Cost(Fare) Time(Speed) {route} Trip(Cost Time Route)"),
        ),
        (
            json!([{"move": "Route", "from": "Time", "to": "Trip"}]),
            format!("{route} Cost(Route Fare) Time(Speed) Trip(Cost Time Route)"),
        ),
        (
            json!([{"share": "Fare", "to": "Time"}]),
            format!("{route} Cost(Route Fare) Time(Route Speed Fare) Trip(Cost Time)"),
        ),
    ] {
        assert_eq!(
            trip_with(json!({"faults": faults})),
            Ok(expected),
            "{faults}"
        );
    }
    for (fault, cause) in [
        (
            json!({"prune": "Fare", "from": "Time"}),
            "“Fare” doesn't hang directly under “Time”",
        ),
        (
            json!({"share": "Route", "to": "Time"}),
            "“Route” feeds “Time” already",
        ),
        (
            json!({"share": "Time", "to": "Route"}),
            "in its own subtree",
        ),
        (
            json!({"ablate": "Route", "from": "Time"}),
            "may also have `from`",
        ),
    ] {
        assert_refused(trip_with(json!({"faults": [fault]})), cause);
    }
}

#[test]
fn a_drawing_may_share_nodes_but_has_no_cycle() {
    let drawing = |under_time: Value| {
        trip_with(json!({"hierarchy": {"name": "Trip", "children": [
            {"name": "Cost", "children": [{"same": "Time"}]},
            {"name": "Time", "children": [under_time]}
        ]}}))
    };
    let expected = "Time(Fare) Cost(Time) Trip(Cost Time)";
    assert_eq!(drawing(json!({"name": "Fare"})).unwrap(), expected);
    assert_refused(
        drawing(json!({"same": "Cost"})),
        "“Cost” depends on “Time”, which depends on “Cost”",
    );
}

#[test]
fn edits_reach_every_use_of_a_shared_node() {
    let mut editor = Editor {
        lab: trip(),
        shown: 0,
    };
    let mut edit = |edit| {
        editor.attempt(Edit::Target(edit)).unwrap();
        editor.lab.clone()
    };
    let text = "1 if Route is 1 and Speed is 0\notherwise 0".into();
    edit(TargetEdit::Define {
        node: "Time".into(),
        text,
    });
    edit(TargetEdit::Rename {
        node: "Route".into(),
        name: "Way".into(),
    });
    let lab = edit(TargetEdit::SetValues {
        node: "Way".into(),
        values: "3".into(),
    });
    assert_eq!(
        lab.target.find("Time").unwrap().table,
        Some(vec![0, 0, 1, 0, 1, 0])
    );

    // Way was written out under Cost, and outlives it.
    let lab = edit(TargetEdit::Delete("Cost".into()));
    let expected = "Way(Distance Tolls) Time(Way Speed) Trip(Time)";
    assert_eq!(wiring(&lab, &Variant::intact()).unwrap(), expected);
    edit(TargetEdit::Share {
        node: "Tolls".into(),
        to: "Time".into(),
    });
    edit(TargetEdit::MoveWire {
        node: "Tolls".into(),
        from: "Way".into(),
        to: "Trip".into(),
    });
    let lab = edit(TargetEdit::Cut {
        node: "Tolls".into(),
        from: "Time".into(),
    });
    let expected = "Way(Distance) Time(Way Speed) Trip(Time Tolls)";
    assert_eq!(wiring(&lab, &Variant::intact()).unwrap(), expected);
    assert_eq!(
        lab.target.find("Time").unwrap().table,
        Some(vec![0, 0, 1, 0, 1, 0])
    );
}

#[test]
fn a_cut_wire_is_put_back_by_restoring_its_node_or_by_sharing_it_again() {
    let share = Fault::Share {
        node: "Route".into(),
        to: "Cost".into(),
    };
    for undoing in [
        VariantEdit::Restore("Route".into()),
        VariantEdit::Fault(share),
    ] {
        let mut editor = Editor {
            lab: trip(),
            shown: 0,
        };
        let cut = Fault::Cut {
            node: "Route".into(),
            from: "Cost".into(),
        };
        editor
            .attempt(Edit::Variant(VariantEdit::Fault(cut)))
            .unwrap();
        assert_eq!(editor.lab.variants.len(), 2);
        editor.attempt(Edit::Variant(undoing)).unwrap();
        assert_eq!(editor.lab, trip());
    }
}

#[test]
fn a_shared_node_has_one_column_of_data() {
    let mut csv = "Distance,Tolls,Fare,Speed,Route,Cost,Time,Trip\n".to_owned();
    for row in 0..160 {
        let [distance, tolls, fare, speed] = [0, 1, 2, 3].map(|bit| row >> bit & 1);
        let route = distance ^ tolls;
        let cost = route & fare;
        let time = route | speed;
        csv += &format!(
            "{distance},{tolls},{fare},{speed},{route},{cost},{time},{}\n",
            cost ^ time
        );
    }
    let imported = wrapped(&trip()).with_data_and_header("trips.csv", &csv, None);
    let lab = networks(&imported.unwrap().lab);
    assert_eq!(lab.data.as_ref().unwrap().columns.len(), 8);
    assert_eq!(last_error(&run(&lab), "intact"), 0.0);
}

#[test]
fn a_shared_node_is_one_node_to_the_studies() {
    let lab = trip();
    let target = Target::new(&lab).unwrap();
    let capacity = Capacity::new(&target, &Hierarchy::intact(&target));
    assert_near(capacity.log_cells, f64::log10(4.0 * 4.0), 1e-9);
    let results = study(
        &lab,
        Study::Sensitivity {
            variant: 0,
            kind: FaultKind::Ablate,
        },
    );
    let names: Vec<&str> = results.plan().series.iter().map(|it| &*it.name).collect();
    assert_eq!(names, ["", "Time", "Cost", "Route"]);
}

/// Two nodes at each level, each fed by both of the level below: 2^levels paths in all.
fn ladder(levels: usize) -> Lab {
    let node = |name: String, children| Node {
        children,
        ..Node::new(name, Values::Counted(2))
    };
    let mut below = Vec::new();
    for level in 0..levels {
        let again = below.iter().map(|it: &Node| Node::same(&it.name)).collect();
        below = vec![
            node(format!("a{level}"), below),
            node(format!("b{level}"), again),
        ];
    }
    Lab {
        target: node("root".into(), below),
        trials: 2,
        examples: 100,
        ..Lab::default()
    }
}

#[test]
fn a_ladder_of_diamonds_is_walked_node_by_node_and_not_path_by_path() {
    let mut editor = Editor {
        lab: ladder(60),
        shown: 0,
    };
    let ablations =
        (1..50).flat_map(|level| ["a", "b"].map(|side| Fault::Ablate(format!("{side}{level}"))));
    let others = [
        Fault::Prune("a0".into()),
        Fault::Share {
            node: "a55".into(),
            to: "root".into(),
        },
        Fault::Random(FaultKind::Move),
        Fault::Random(FaultKind::Ablate),
    ];
    editor.lab.variants[0].faults = ablations.chain(others).collect();
    editor
        .attempt(Edit::Target(TargetEdit::Delete("b57".into())))
        .unwrap();
    let lab = &editor.lab;
    assert_eq!(scores(lab, Engine::Plain), scores(lab, Engine::Fastest));
    assert!(floor_of(lab, &lab.variants[0].name) <= 0.5);
    assert_refused(Target::new(&ladder(65)), "depth");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_faults_leave_a_graph_that_a_drawing_repeats(seed: u64, faults in 0..8u32) {
        let random = &mut stream(seed);
        let mut lab = random_graph(random, shape(20, 3, 2), 15);
        damage(&mut lab, random, faults);
        let target = Target::new(&lab).unwrap();
        let mut variant = lab.variants[0].clone();
        let kinds = [FaultKind::Ablate, FaultKind::Prune, FaultKind::Move, FaultKind::Drop];
        variant.faults.push(Fault::Random(pick(random, &kinds)));
        let hierarchy = Hierarchy::new(&target, &variant).or(Hierarchy::new(&target, &lab.variants[0])).unwrap();

        let concepts = hierarchy.learners(&target);
        let mut known = hierarchy.inputs(&target);
        for concept in &concepts {
            for (place, child) in concept.children.iter().enumerate() {
                prop_assert!(known.contains(child) && !concept.children[..place].contains(child));
                prop_assert!(hierarchy.parents(*child).contains(&concept.id));
            }
            prop_assert!(!known.contains(&concept.id));
            known.push(concept.id);
        }
        for id in target.ids().filter(|&id| id != target.root()) {
            let feeds_something = concepts.iter().any(|concept| concept.children.contains(&id));
            prop_assert_eq!(hierarchy.is_kept(id), feeds_something);
        }

        let drawing = serde_json::to_value(hierarchy.drawn(&target, target.root())).unwrap();
        let drawn = serde_json::from_value(json!({"name": "drawn", "hierarchy": drawing})).unwrap();
        prop_assert_eq!(Hierarchy::new(&target, &drawn).unwrap().learners(&target), concepts);
    }
}
