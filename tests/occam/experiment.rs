//! Figure 3, its faults and its generated domains.

use faultline::curves::run_trial;
use faultline::occam::{Design, Faults, Generator, Lab, Mark, PredictFrom, TestOn, Variant};

use crate::{FIGURE_3, example, explained, final_error, lab, run};

fn generated(borrowed: u32) -> Lab {
    let faults = Faults {
        borrowed,
        ..Faults::default()
    };
    let variants = FIGURE_3.into();
    let generate = Some(Generator::default());
    let design = Design {
        trials: 40,
        variants,
        faults,
        generate,
        examples: vec![15],
        ..Design::default()
    };
    Lab {
        experiment: Some(design),
        ..Lab::default()
    }
}

fn design(lab: &mut Lab) -> &mut Design {
    lab.experiment.get_or_insert_default()
}

/// For each rule, the faults that end a path.
fn faults(lab: &Lab) -> Vec<Vec<String>> {
    let of_rule = |rule: &faultline::occam::Rule| {
        let mut faults = Vec::new();
        rule.visit(&mut |_, role| {
            if role.mark == Mark::Fault && role.filler.frame().is_none_or(|it| it.roles.is_empty())
            {
                faults.push(format!("{} {}", role.name, role.filler));
            }
        });
        faults
    };
    lab.rules.iter().map(of_rule).collect()
}

#[test]
fn the_sanctions_are_tested_on_unseen_cases_and_hypotheticals() {
    let lab = example("sanctions");
    let plan = crate::experiment_of(&lab).plan().clone();
    assert_eq!(
        plan.series.iter().map(|it| &it.name).collect::<Vec<_>>(),
        ["correct", "faulty", "repaired", "nearest"]
    );
    assert_eq!(
        [10, 15].map(|it| (plan.points[it].examples, plan.points[it].tested)),
        [(10, 10), (15, 5)]
    );
    let curves = run(&lab);
    assert_eq!(
        curves[0].error(0).mean,
        1.0,
        "an empty memory predicts nothing"
    );
    assert!(curves[1].error_above(&curves[0], 10).is_clear());
    assert_eq!(explained(&lab).iter().filter(|&&it| !it).count(), 3);
}

#[test]
fn a_series_scores_the_same_beside_any_other() {
    let experiment = crate::experiment_of(&generated(1));
    let scores = |series: &[usize]| run_trial(experiment.clone().trial(3, series)).unwrap();
    assert_eq!(
        scores(&[3, 0, 2]),
        [scores(&[3]), scores(&[0]), scores(&[2])].concat()
    );
}

#[test]
fn shared_links_keep_their_numbers() {
    let mut sanctions = example("sanctions");
    design(&mut sanctions).variants = FIGURE_3.into();
    let totals = |lab: &Lab| {
        let total = |curve: &faultline::curves::Curve| {
            curve
                .trials()
                .flat_map(|it| it.1)
                .map(|it| it.mistakes)
                .sum()
        };
        run(lab).iter().map(total).collect::<Vec<u32>>()
    };
    assert_eq!(
        [totals(&sanctions), totals(&generated(2))],
        [[10953, 15595, 15424, 12345], [315, 3526, 2958, 1003]]
    );
}

#[test]
fn a_curves_key_ignores_only_the_trials_and_the_other_variants() {
    let key = |lab: &Lab| crate::experiment_of(lab).plan().series[0].key;
    let mut lab = example("sanctions");
    let before = key(&lab);
    lab.set_trials(7);
    design(&mut lab).variants.pop();
    assert_eq!(key(&lab), before);
    lab.cases.pop();
    assert_ne!(key(&lab), before);
}

#[test]
fn on_generated_domains_nearest_closes_twice_the_gap_that_the_papers_repair_does() {
    let [correct, faulty, repaired, nearest] = run(&generated(2))
        .iter()
        .map(final_error)
        .collect::<Vec<_>>()[..]
    else {
        panic!()
    };
    assert!(correct < nearest && repaired < faulty && faulty - nearest > 2.0 * (faulty - repaired));
}

#[test]
fn a_generated_theory_gets_its_own_cases_right() {
    let lab = Generator {
        chains: 7,
        steps: 4,
        values: 3,
        near_misses: 0.4,
        ..Generator::default()
    }
    .lab(5)
    .unwrap();
    assert_eq!((lab.rules.len(), lab.mistakes()), (28, vec![]));
    let marks = lab.score().unwrap();
    assert_eq!((marks.shown.right, marks.held_back.right), (15, 100));
    assert!(explained(&lab).contains(&false), "some cases are negative");
}

#[test]
fn the_dial_sets_how_many_conditions_each_rule_of_the_class_borrows() {
    let lab = generated(2).trial(0).unwrap();
    for (rule, faults) in lab.rules.iter().zip(faults(&lab)) {
        assert_eq!(faults.len(), if rule.class.is_empty() { 0 } else { 2 });
    }
}

#[test]
fn no_rule_borrows_what_contradicts_a_rule_that_it_leads_to() {
    let mut lab = example("sanctions");
    design(&mut lab).faults = Faults {
        borrow_all: true,
        ..Faults::default()
    };
    let weak = "ECONOMIC-HEALTH (WEAK)".to_owned();
    let borrowed = faults(&lab.trial(0).unwrap());
    assert!(
        !borrowed[0].contains(&weak) && borrowed[4].contains(&weak) && borrowed[0].len() == 2,
        "{borrowed:?}"
    );
    design(&mut lab).faults.contradictions = true;
    assert!(faults(&lab.trial(0).unwrap())[0].contains(&weak));
}

#[test]
fn the_correct_variant_goes_without_the_faults_added_by_hand() {
    let mut lab = example("cup");
    *design(&mut lab) = Design {
        predict_from: PredictFrom::Rules,
        test_on: TestOn::LeaveOneOut,
        trials: 1,
        ..Design::default()
    };
    let curves = run(&lab);
    assert_eq!(final_error(&curves[0]), 0.0);
    let score = curves[1].trial(0).unwrap()[0];
    assert_eq!(
        (score.mistakes, score.unanswered),
        (1, 1),
        "only the tin mug"
    );
    assert_eq!(
        final_error(&curves[2]),
        final_error(&curves[1]),
        "left out, it can't mend the rule"
    );
}

#[test]
fn conflicting_answers_are_wrong_and_not_unanswered() {
    let cases = [
        "(E A (X) OUTCOME (YES))",
        "(E B (X) OUTCOME (MAYBE))",
        "(E A (X) B (X) OUTCOME (YES))",
    ];
    let mut lab = lab(&["(E A (X)) L (YES)", "(E B (X)) L (MAYBE)"], &cases);
    lab.cases[2].held_back = true;
    *design(&mut lab) = Design {
        test_on: TestOn::HeldBack,
        examples: vec![0, 2],
        trials: 1,
        ..Design::default()
    };
    let scores: Vec<_> = run(&lab)[0]
        .trial(0)
        .unwrap()
        .iter()
        .map(|it| (it.mistakes, it.unanswered))
        .collect();
    assert_eq!(scores, [(1, 1), (1, 0)]);
    design(&mut lab).examples = vec![3];
    assert!(
        faultline::occam::Trials::of(&lab)
            .err()
            .unwrap()
            .to_string()
            .contains("asks for 3 training cases")
    );
}

#[test]
fn noise_mislabels_only_what_is_learnt_from() {
    let mut lab = generated(0);
    design(&mut lab).noise = 1.0;
    let marks = lab.trial(0).unwrap().score().unwrap();
    assert_eq!((marks.shown.right, marks.held_back.right), (0, 100));
}

#[test]
fn a_first_experiment_plants_no_faults_and_calls_no_theory_correct() {
    let own = Design::for_rules(&example("grain-embargo").rules);
    assert_eq!(own.faults, Faults::default());
    assert_eq!(own.variants, [Variant::Written, Variant::Repaired]);

    let marked_by_hand = Design::for_rules(&example("cup").rules);
    assert_eq!(marked_by_hand.faults, Faults::default());
    assert_eq!(
        marked_by_hand.variants,
        [Variant::Correct, Variant::Faulty, Variant::Repaired]
    );
}

#[test]
fn the_written_variant_has_the_faults_marked_by_hand_and_none_that_are_drawn() {
    let mut lab = example("cup");
    design(&mut lab).variants = vec![Variant::Faulty];
    let as_written = final_error(&run(&lab)[0]);
    design(&mut lab).variants = vec![Variant::Written, Variant::Faulty];
    design(&mut lab).faults.random = 3;
    let curves = run(&lab);
    assert_eq!(final_error(&curves[0]), as_written);
    assert!(final_error(&curves[1]) > as_written);
}

#[test]
fn results_on_generated_domains_do_not_name_the_labs_file() {
    let mut lab = example("sanctions");
    lab.source = "incidents.csv".into();
    let source = |lab: &Lab| crate::experiment_of(lab).plan().source.clone();
    assert_eq!(source(&lab), "incidents.csv");
    lab.experiment = Some(Design::for_generated_domains());
    assert_eq!(source(&lab), "generated domains");
}

#[test]
fn the_work_on_generated_chains_grows_in_step_with_their_length() {
    // A trial pauses after a fixed number of conditions tried, so its pauses count its work.
    let pauses = |steps: u32| {
        let mut lab = generated(1);
        design(&mut lab).generate = Some(Generator {
            steps,
            ..Generator::default()
        });
        let mut trial = crate::experiment_of(&lab).trial(0, &[0, 1, 2, 3]);
        let mut pauses = 0;
        while trial.advance().unwrap().is_none() {
            pauses += 1;
        }
        pauses
    };
    let for_300 = pauses(300);
    let for_600 = pauses(600);
    assert!(for_600 <= 2 * (for_300 + 1), "{for_300} and {for_600}");
}

#[test]
fn the_length_of_generated_chains_changes_nothing_that_the_correct_theory_learns() {
    let scores = |steps: u32| {
        let mut lab = generated(1);
        design(&mut lab).generate = Some(Generator {
            steps,
            ..Generator::default()
        });
        design(&mut lab).examples = vec![1, 3, 15];
        run_trial(crate::experiment_of(&lab).trial(0, &[0])).unwrap()
    };
    assert_eq!(scores(300), scores(3));
}
