//! What is said about results, and the tables that they are exported as.

use faultline::curves::{Estimate, TTest};
use faultline::networks::{FaultKind, Floor, Scored, Share, Study, Varied};
use faultline::runner::csv::{Axis, Summary, Table};
use faultline::runner::{Cache, Job, Request, Results, Run, Worker};
use faultline::scenario::examples::Example;
use faultline::scenario::{Lab, Scenario};
use serde_json::{Value, json};

fn lab(json: &Value) -> Lab {
    Scenario::from_json(&json.to_string()).unwrap().lab
}

fn job(json: &Value) -> Job {
    Job::of(&lab(json)).unwrap().unwrap()
}

fn sweep_of(variant: usize, most_faults: u32, scored: Scored) -> Study {
    Study::Sweep {
        variant,
        varied: Varied::Faults { most: most_faults },
        scored,
    }
}

fn study(json: &Value, study: Study) -> Job {
    let Lab::Networks(lab) = lab(json) else {
        panic!("only the networks lab has studies");
    };
    Job::study(&lab, study).unwrap()
}

/// Runs a job as the page does, with its references.
fn run(job: Job) -> Results {
    let mut source = Some(job.source.to_string());
    let mut run = Run::new(job, &Cache::default(), true);
    let mut worker = Worker::default();
    while let Some(mut batch) = run.take(1) {
        let request = Request {
            source: source.take(),
            batch: batch.clone(),
        };
        let scores = worker.work(request, &mut || false).unwrap();
        run.record(&mut batch, &scores);
    }
    run.results()
}

fn networks(variants: Value) -> Value {
    let pair = |name: &str| {
        let inputs = [1, 2].map(|at| json!({"name": format!("{name}{at}"), "values": 3}));
        json!({"name": name, "values": 3, "children": inputs})
    };
    json!({
        "format": 1, "lab": "networks", "trials": 12, "examples": 40, "block": 20,
        "target": {"name": "class", "values": 3, "children": [pair("a"), pair("b")]},
        "variants": variants,
    })
}

fn sanctions(faults: Value) -> Value {
    let mut json = Example::named("sanctions").unwrap().scenario().to_json();
    json["experiment"]["faults"] = faults;
    json
}

fn as_on_the_page() -> Summary {
    Summary {
        references: true,
        notes: true,
        ..Summary::default()
    }
}

/// A table as a CSV reader sees it.
struct Read {
    header: Vec<String>,
    rows: Vec<csv::StringRecord>,
}

impl Read {
    fn new(table: Table) -> Self {
        let text = table.into_text();
        let mut reader = csv::Reader::from_reader(text.as_bytes());
        Self {
            header: reader.headers().unwrap().iter().map(Into::into).collect(),
            rows: reader.records().map(Result::unwrap).collect(),
        }
    }

    fn column(&self, name: &str) -> Vec<&str> {
        let at = self.header.iter().position(|it| it == name).unwrap();
        self.rows.iter().map(|row| &row[at]).collect()
    }

    fn numbers(&self, name: &str) -> Vec<f64> {
        let cells = self.column(name).into_iter();
        cells.map(|cell| cell.parse().unwrap()).collect()
    }

    fn variants(&self) -> Vec<&str> {
        let mut variants = self.column("variant");
        variants.dedup();
        variants
    }
}

#[test]
fn a_large_gain_on_sanctions_has_a_small_p() {
    let mut json = sanctions(json!({"borrowed": 3}));
    json["experiment"]["variants"] = json!(["faulty", "nearest"]);
    let results = run(job(&json));
    let [faulty, nearest] = [0, 1].map(|series| &results.curves[series]);
    let test_at = |point| TTest::unpaired(faulty.error(point), nearest.error(point));
    let tests: Vec<TTest> = (0..faulty.points().len()).filter_map(test_at).collect();
    assert!(tests.iter().all(|test| (0.0..=1.0).contains(&test.p)));
    let last = tests.last().unwrap();
    assert!(last.t > 10.0 && last.p > 0.0 && last.p < 1e-18, "{last:?}");
}

#[test]
fn the_pages_summary_is_the_programs_and_then_the_references() {
    let results = run(job(&networks(json!([{"name": "mine"}]))));
    let on_the_page = results.summary_table(as_on_the_page()).into_text();
    assert!(on_the_page.starts_with(&results.summary_csv()));

    let listed = Read::new(results.summary_table(Summary::default()));
    assert_eq!(listed.variants(), ["mine"]);
    assert_eq!(results.rows().len(), 2);
    let all = Read::new(results.summary_table(as_on_the_page()));
    assert_eq!(all.variants(), ["mine", "flat", "guessing"]);
}

#[test]
fn the_guess_keeps_its_own_name_if_a_variant_has_its_label() {
    let results = run(job(&networks(json!([{"name": "guessing"}]))));
    let all = Read::new(results.summary_table(as_on_the_page()));
    assert_eq!(all.variants(), ["guessing", "flat", "guess"]);
}

#[test]
fn every_trial_adds_up_to_the_summary() {
    let variants = json!([{"name": "pruned", "faults": [{"prune": "a"}]}]);
    let results = run(job(&networks(variants)));
    let summary = Read::new(results.summary_table(as_on_the_page()));
    let trials = Read::new(results.trials_table(&as_on_the_page()));
    assert_eq!(trials.variants(), ["pruned", "intact", "flat", "guessing"]);
    assert_eq!(trials.column("trial")[..4], ["1", "1", "2", "2"]);

    let mistakes = trials.numbers("mistakes");
    let errors = summary.numbers("error");
    for (mistakes, errors) in mistakes.chunks(12 * 2).zip(errors.chunks(2)) {
        for (point, error) in errors.iter().enumerate() {
            let total: f64 = mistakes.iter().skip(point).step_by(2).sum();
            assert!((total / (12.0 * 20.0) - error).abs() < 1e-8);
        }
    }
}

#[test]
fn a_summary_has_the_probes_and_the_floor_that_are_drawn() {
    let variants = json!([{"name": "all", "method": {"diagnosis": "every"}}]);
    let error = Estimate::of([1, 3], 8);
    let summary = Summary {
        axis: Axis::Probes,
        floor: Some(Floor { series: 0, error }),
        ..Summary::default()
    };
    let table = Read::new(run(job(&networks(variants))).summary_table(summary));
    assert_eq!(table.variants(), ["all", "floor of all"]);
    // Three concepts are probed on each example.
    assert_eq!(table.column("probes_used"), ["60", "120", ""]);
    assert_eq!(table.column("error")[2], "0.25");
}

#[test]
fn a_sweep_counts_faults_and_says_what_it_scored() {
    let json = networks(json!([{"name": "mine"}]));
    let results = run(study(&json, sweep_of(0, 2, Scored::AllExamples)));
    let table = Read::new(results.summary_table(Summary {
        axis: Axis::Faults,
        ..as_on_the_page()
    }));
    assert_eq!(table.variants(), ["ablate", "prune", "move"]);
    assert_eq!(table.column("faults")[..3], ["0", "1", "2"]);
    assert!(table.column("note")[0].ends_with("“mine”, and is scored on all the examples."));
}

#[test]
fn a_sweep_of_a_share_counts_it_in_per_cent() {
    let json = networks(json!([{"name": "mine"}]));
    for (share, column) in [
        (Share::Noise, "noise_percent"),
        (Share::Probed, "probed_percent"),
    ] {
        let varied = Varied::Share(share);
        let sweep = Study::Sweep {
            variant: 0,
            varied,
            scored: Scored::LastBlock,
        };
        let table = Read::new(run(study(&json, sweep)).summary_table(Summary {
            axis: Axis::of_sweep(varied),
            ..as_on_the_page()
        }));
        assert_eq!(table.column(column)[..4], ["0", "2", "5", "10"]);
        assert!(table.column("note")[0].contains(&format!("“mine” with each share of {share}")));
    }
}

#[test]
fn a_random_fault_is_said_to_be_the_same_in_every_trial() {
    const SAME: &str = "the same in every trial";
    let mut json = networks(json!([
        {"name": "plain"},
        {"name": "puzzle", "faults": [{"random": "drop"}]},
    ]));
    let table = Read::new(run(job(&json)).summary_table(as_on_the_page()));
    for (variant, note) in table.column("variant").iter().zip(table.column("note")) {
        assert_eq!(note.contains(SAME), *variant == "puzzle", "{variant}");
    }
    let warns = |job: Job| {
        let caution = job.notes.random_faults();
        caution.is_some_and(|words| words.contains("“puzzle”") && words.contains(SAME))
    };
    assert!(warns(job(&json)));
    assert!(warns(study(&json, Study::Floor)));
    assert!(warns(study(
        &json,
        Study::Sensitivity {
            variant: 1,
            kind: FaultKind::Prune
        }
    )));
    assert!(warns(study(&json, sweep_of(1, 2, Scored::LastBlock))));
    assert!(!warns(study(&json, sweep_of(0, 2, Scored::LastBlock))));
    json["trials"] = 1.into();
    assert!(!warns(job(&json)), "one trial has no interval");
}

#[test]
fn an_occam_experiment_states_its_faults() {
    let settings = |json: &Value| job(json).notes.fault_settings.as_ref().unwrap().to_string();
    assert!(settings(&sanctions(json!({}))).starts_with("No faults are planted"));
    assert!(settings(&sanctions(json!({"borrow_all": true}))).contains("all the conditions"));
    let mut json = sanctions(json!({"borrowed": 3, "contradictions": true, "random": 1}));
    json["experiment"]["noise"] = 0.07.into();
    assert_eq!(
        settings(&json),
        "Faults, drawn anew in each trial: each rule borrows 3 conditions from the others of its \
         class, even ones that contradict it; 1 rule gets a random condition. \
         Each training case has a 7% chance of a wrong outcome."
    );
}

#[test]
fn right_wrong_and_missing_answers_add_up_to_one() {
    let mut json = sanctions(json!({"borrowed": 1}));
    json["experiment"]["trials"] = 3.into();
    let table = Read::new(run(job(&json)).summary_table(Summary {
        accuracy: true,
        ..Summary::default()
    }));
    let shares = ["accuracy", "wrong_answer", "unanswered"].map(|name| table.numbers(name));
    for row in 0..table.rows.len() {
        let total: f64 = shares.iter().map(|share| share[row]).sum();
        assert!((total - 1.0).abs() < 1e-7);
    }
}

#[test]
fn too_many_rows_for_a_host_are_refused() {
    let rows_for_host = |count: usize| {
        let variants: Vec<_> = (0..count)
            .map(|at| json!({"name": at.to_string()}))
            .collect();
        let mut json = networks(variants.into());
        json["examples"] = 100_000.into();
        json["block"] = 1.into();
        json["trials"] = 1.into();
        let results = Run::new(job(&json), &Cache::default(), false).results();
        results.rows_to_post().map(|rows| rows.len())
    };
    assert_eq!(rows_for_host(5), Ok(500_000));
    assert!(
        rows_for_host(6)
            .unwrap_err()
            .to_string()
            .contains("limit of 500,000")
    );
}
