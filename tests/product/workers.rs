use faultline::networks::{Edit, Fault, Setting, VariantEdit};
use faultline::runner::{Cache, Request, Run, Worker};
use faultline::scenario::{Action, History, Origin};

use crate::{csv, example, job};

/// Does a run with a worker that pauses at every chance. Returns how many slices ended no trial.
fn finish(run: &mut Run) -> usize {
    let mut worker = Worker::default();
    let mut source = Some(run.job().source.to_string());
    let mut pauses = 0;
    while let Some(mut batch) = run.take(3) {
        while batch.first < batch.end {
            let request = Request {
                source: source.take(),
                batch: batch.clone(),
            };
            let outputs = worker.work(request, &mut || true).unwrap();
            pauses += usize::from(outputs.is_empty());
            run.record(&mut batch, &outputs);
        }
    }
    pauses
}

#[test]
fn pausing_in_the_middle_of_trials_changes_nothing() {
    let mut history = History::new(Origin::User, example("figure-2"));
    history.act(Action::Networks(Edit::Set(Setting::Examples, 5000)));
    let mut run = Run::new(job(&history.scenario), &Cache::default(), true);
    assert!(finish(&mut run) > 20);
    assert_eq!(run.results().summary_csv(), csv(&history.scenario));
}

#[test]
fn working_ahead_changes_nothing_even_when_the_worker_is_redirected() {
    let mut history = History::new(Origin::User, example("figure-2"));
    history.act(Action::Networks(Edit::Set(Setting::Examples, 5000)));
    let mut run = Run::new(job(&history.scenario), &Cache::default(), true);
    let mut worker = Worker::default();
    let mut source = Some(run.job().source.to_string());
    let mut batches: Vec<_> = std::iter::from_fn(|| run.take(3)).collect();
    for slice in 0.. {
        batches.retain(|batch| batch.first < batch.end);
        if batches.is_empty() {
            break;
        }
        let place = slice / 40 % batches.len();
        let request = Request {
            source: source.take(),
            batch: batches[place].clone(),
        };
        let outputs = worker.work(request, &mut || true).unwrap();
        run.record(&mut batches[place], &outputs);
        worker.work_ahead(&mut || true);
    }
    assert_eq!(run.results().summary_csv(), csv(&history.scenario));
}

#[test]
fn only_new_variants_and_new_trials_are_computed() {
    let mut history = History::new(Origin::User, example("figure-2"));
    let mut cache = Cache::default();
    let mut run = Run::new(job(&history.scenario), &cache, true);
    finish(&mut run);
    cache.keep(&run.results());

    history.act(Action::Networks(Edit::Variant(VariantEdit::Fault(
        Fault::Ablate("L2.2".into()),
    ))));
    let mut run = Run::new(job(&history.scenario), &cache, true);
    let batch = run.take(1).unwrap();
    assert_eq!(
        (batch.first, batch.end, batch.series, run.take(1)),
        (0, 20, vec![5], None)
    );

    history.act(Action::Undo);
    history.act(Action::Networks(Edit::Set(Setting::Trials, 25)));
    assert_eq!(
        Run::new(job(&history.scenario), &cache, true)
            .take(1)
            .map(|batch| batch.first),
        Some(20)
    );
    let mut run = Run::new(job(&history.scenario), &cache, true);
    finish(&mut run);
    assert_eq!(run.results().summary_csv(), csv(&history.scenario));
}
