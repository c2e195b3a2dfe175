use faultline::curves::Difference;
use faultline::networks::{Capacity, Cause, FaultKind, Hierarchy, Scored, Share, Target, Varied};
use faultline::runner::{Cache, Request, Run, Worker};
use faultline::words::numbers::{from_log, from_log_of_log};

use super::*;

fn sweep_of(variant: usize, most_faults: u32, scored: Scored) -> Study {
    Study::Sweep {
        variant,
        varied: Varied::Faults { most: most_faults },
        scored,
    }
}

fn wiring(lab: &Lab) -> (Target, Hierarchy) {
    let target = Target::new(lab).unwrap();
    let hierarchy = Hierarchy::new(&target, &lab.variants[0]).unwrap();
    (target, hierarchy)
}

#[test]
fn the_floors_on_the_papers_tree_match_the_reference() {
    let floors = study(&paper(json!({"trials": 1500})), Study::Floor);
    for (variant, series) in floors.plan().series.iter().enumerate() {
        let floor = floors.floor(variant).error;
        let expected = match series.name.as_str() {
            "prune level 1" => 0.232,
            "prune level 2" => 0.302,
            "prune two non-siblings" => 0.462,
            _ => 0.0,
        };
        println!("{}: {floor:?}", series.name);
        // Three standard errors of a difference between two such means.
        assert_near(
            floor.mean,
            expected,
            if expected > 0.0 { 0.009 } else { 0.0 },
        );
    }
}

#[test]
fn capacity_counts_cells_and_the_ways_to_fill_them() {
    let words = |lab: &Lab| {
        let (target, hierarchy) = wiring(lab);
        let capacity = Capacity::new(&target, &hierarchy);
        [
            from_log(capacity.log_cells),
            from_log_of_log(capacity.log_log_hypotheses),
        ]
    };
    assert_eq!(words(&paper_with(json!([]))), ["240", "10¹⁴⁴"]);
    assert_eq!(
        words(&paper_with(json!([{"ablate": "L1.1"}]))),
        ["272", "10¹⁶⁴"]
    );
    assert_eq!(words(&Lab::default()), ["4", "256"]);
    assert_eq!(
        words(&paper(
            json!({"variants": [{"name": "flat", "flat": true}]})
        )),
        ["4×10⁹", "10^(3×10⁹)"]
    );
}

#[test]
fn only_miswiring_starves_a_concept() {
    let starved = |faults| {
        let (target, hierarchy) = wiring(&paper_with(faults));
        match Cause::all(&target, &hierarchy, Default::default()).pop()? {
            Cause::Starved { concept, needs, .. } => {
                Some([concept, needs].map(|id| target[id].name.clone()))
            }
            _ => None,
        }
    };
    assert_eq!(
        starved(json!([{"ablate": "L2.1"}, {"prune": "L1.1"}])),
        None
    );
    assert_eq!(
        starved(json!([{"move": "L1.1", "to": "L2.3"}])).unwrap(),
        ["L2.1", "L1.1"]
    );
}

#[test]
fn the_sensitivity_map_gives_what_each_fault_gives_alone() {
    let base = paper_with(json!([{"ablate": "L1.8"}]));
    let unharmed = run(&base);
    for (kind, nodes) in [(FaultKind::Ablate, 13), (FaultKind::Prune, 29)] {
        let costs = study(&base, Study::Sensitivity { variant: 0, kind }).node_costs();
        assert_eq!(costs.len(), nodes);
        let cost = costs.iter().find(|cost| cost.node == "L2.2").unwrap();
        let alone = run(&paper_with(
            json!([{"ablate": "L1.8"}, {kind.to_string(): "L2.2"}]),
        ));
        let extra = Difference::in_mistakes(&alone.curves[0], &unharmed.curves[0]);
        assert_eq!(cost.extra_mistakes, extra.estimate);
        assert_eq!(cost.final_error, alone.curves[0].error(9));
    }
}

#[test]
fn a_sweep_starts_from_the_variant_and_gets_worse() {
    let lab = paper_with(json!([]));
    let sweep = study(&lab, sweep_of(0, 16, Scored::LastBlock));
    for kind in ["ablate", "prune", "move"] {
        let errors = errors(&sweep, kind);
        assert_eq!(errors[0], last_error(&run(&lab), "it"));
        assert!(
            errors[0] < errors[3] && errors[3] < errors[16],
            "{kind}: {errors:?}"
        );
    }
    // There are only fourteen concepts to ablate.
    assert_eq!(errors(&sweep, "ablate")[14], last_error(&sweep, "ablate"));
    assert_refused(
        lab.study(sweep_of(0, 101, Scored::AllExamples)),
        "limit of 100",
    );
}

fn start(lab: &Lab, question: Study, cache: &Cache) -> Run {
    let job = Job::study(&Rc::new(lab.clone()), question).unwrap();
    Run::new(job, cache, true)
}

/// Finishes a run with a worker that knows only the job's source, and pauses at every chance.
fn finish(mut run: Run) -> Results {
    let mut worker = Worker::default();
    let mut source = Some(run.job().source.to_string());
    while let Some(mut batch) = run.take(3) {
        while batch.first < batch.end {
            assert!(!run.results().is_complete());
            let request = Request {
                source: source.take(),
                batch: batch.clone(),
            };
            run.record(&mut batch, &worker.work(request, &mut || true).unwrap());
        }
    }
    assert!(run.results().is_complete());
    run.results()
}

#[test]
fn a_worker_that_pauses_gives_each_study_the_same_result() {
    let lab = paper_with(json!([{"prune": "L1.1"}]));
    let both = |question| {
        [
            finish(start(&lab, question, &Cache::default())),
            study(&lab, question),
        ]
    };

    let [paused, direct] = both(Study::Floor);
    assert_eq!(paused.floor(0), direct.floor(0));
    let [paused, direct] = both(Study::Sensitivity {
        variant: 0,
        kind: FaultKind::Ablate,
    });
    assert_eq!(paused.node_costs(), direct.node_costs());
    let [paused, direct] = both(Study::Finder {
        variant: 0,
        examples: 300,
    });
    assert_eq!(paused.findings(), direct.findings());
    assert_eq!(paused.findings().unwrap().concepts.len(), 15);
    let [paused, direct] = both(sweep_of(0, 2, Scored::AllExamples));
    assert_eq!(paused.curves, direct.curves);
}

#[test]
fn a_study_computes_only_the_trials_that_the_cache_lacks() {
    let mut lab = paper_with(json!([{"prune": "L1.1"}]));
    let mut cache = Cache::default();
    cache.keep(&study(&lab, Study::Floor));
    let cached_trials = lab.trials;

    lab.trials = cached_trials + 5;
    let batch = start(&lab, Study::Floor, &cache).take(1).unwrap();
    assert_eq!(batch.first..batch.end, cached_trials..lab.trials);
    let more = finish(start(&lab, Study::Floor, &cache));
    assert_eq!(more.floor(0), study(&lab, Study::Floor).floor(0));

    lab.trials = 3;
    let fewer = start(&lab, Study::Floor, &cache).results();
    assert!(fewer.is_complete());
    assert_eq!(fewer.floor(0), study(&lab, Study::Floor).floor(0));
}

#[test]
fn a_random_fault_follows_the_seed_and_leaves_no_ghost() {
    use faultline::networks::Standing::{Kept, Unused};
    for kind in ["ablate", "prune", "move", "drop"] {
        let mut shapes = vec![wiring(&paper_with(json!([]))).1];
        for seed in 0..20 {
            let (target, hierarchy) = wiring(&Lab {
                seed,
                ..paper_with(json!([{"random": kind}]))
            });
            assert!(
                hierarchy != shapes[0]
                    && target
                        .ids()
                        .all(|id| [Kept, Unused].contains(&hierarchy.standing(id)))
            );
            if !shapes.contains(&hierarchy) {
                shapes.push(hierarchy);
            }
        }
        assert!(shapes.len() > 8, "{kind}");
    }
    let flat = json!({"variants": [{"name": "it", "flat": true, "faults": [{"random": "move"}]}]});
    assert_refused(fixture("paper", flat), "no node to move");
}

#[test]
fn each_point_of_a_sweep_of_a_share_is_the_variant_with_that_share() {
    for (share, key) in [(Share::Noise, "noise"), (Share::Probed, "probed")] {
        let variant = |percent: &u32| json!({"name": percent.to_string(), "method": {key: f64::from(*percent) / 100.0}});
        let variants: Vec<Value> = share.percents().iter().map(variant).collect();
        let lab = paper(json!({"trials": 3, "examples": 300, "variants": variants}));
        let sweep = Study::Sweep {
            variant: 2,
            varied: Varied::Share(share),
            scored: Scored::LastBlock,
        };
        let curves = run(&lab);
        let expected: Vec<f64> = lab
            .variants
            .iter()
            .map(|it| last_error(&curves, &it.name))
            .collect();
        assert_eq!(errors(&study(&lab, sweep), &share.to_string()), expected);
    }
}
