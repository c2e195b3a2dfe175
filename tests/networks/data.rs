use faultline::networks::{
    Edit, Error, Hierarchy, Id, Matching, Recording, Setting, Standing, Target, TargetEdit,
};
use faultline::runner::csv::examples_table;
use faultline::scenario::examples::Example;
use faultline::scenario::link;
use faultline::sheet::{NoPause, Sheet, at_once};

use super::*;

fn on(lab: &Lab, csv: &str) -> Result<(Lab, Vec<String>), String> {
    let import = wrapped(lab)
        .with_data("rows.csv", csv)
        .map_err(|error| error.to_string())?;
    let remarks = import.remarks.iter().map(ToString::to_string);
    Ok((networks(&import.lab), remarks.collect()))
}

fn flat(csv: &str) -> Result<Lab, Error> {
    let sheet = Sheet::parse(csv)?;
    let matching = at_once(Matching::flat(&sheet, &mut NoPause));
    let lab = Lab::default();
    Ok(at_once(lab.with_matching("rows.csv", &sheet, &matching, &mut NoPause))?.lab)
}

fn loan() -> (Lab, String) {
    let lab = networks(&Example::open("loan").unwrap().lab);
    let csv = examples_table(&Lab {
        examples: 2000,
        ..lab.clone()
    })
    .unwrap()
    .into_text();
    (lab, csv)
}

/// Forty rows: a number, a word with gaps, and a class.
fn patients() -> String {
    let row = |at: usize| {
        let (smokes, ill) = (["yes", "no", "no", ""][at % 4], ["well", "ill"][at / 20]);
        format!("{}.5,{smokes},{ill}\n", 50 + at)
    };
    format!(
        "weight,smokes,state\n{}",
        (0..40).map(row).collect::<String>()
    )
}

fn edited(lab: &Lab, edit: Edit) -> Result<Lab, Error> {
    let mut lab = lab.clone();
    lab.edit(edit, &mut 0)?;
    lab.check()?;
    Ok(lab)
}

#[test]
#[ignore = "needs the public data sets"]
fn the_nursery_curves_match_the_reference() {
    let csv = std::fs::read_to_string("../shared/data/nursery.csv").unwrap();
    let (lab, remarks) = on(&fixture("nursery", json!({"trials": 400})).unwrap(), &csv).unwrap();
    let results = run(&lab);
    let (intact, flat) = (errors(&results, "intact"), errors(&results, "flat"));
    println!(
        "intact {} and {}, flat {} and {}",
        intact[1], intact[9], flat[1], flat[9]
    );
    assert_eq!(
        (remarks.len(), results.plan().source.as_str()),
        (0, "rows.csv")
    );
    assert_near(intact[1], 0.055, 0.006);
    assert_near(intact[9], 0.002, 0.001);
    assert_near(flat[1], 0.34, 0.012);
    assert_near(flat[9], 0.25, 0.012);
}

#[test]
fn exported_examples_hide_the_hierarchy_and_teach_the_same() {
    let (lab, csv) = loan();
    assert!(csv.starts_with("Arrears,Assets,Debts,History,Income,Job,Rent,Savings,Tenure,Budget,"));
    let (from_rows, synthetic) = (run(&on(&lab, &csv).unwrap().0), run(&lab));
    let mean = |results: &Results| errors(results, "intact").iter().sum::<f64>() / 15.0;
    assert_near(mean(&from_rows), mean(&synthetic), 0.02);
}

#[test]
fn a_trial_takes_every_row_once_in_its_own_order() {
    let lab = flat(&patients()).unwrap();
    let rows = |lab: &Lab| {
        let sample = lab.sample().unwrap().sample;
        (0..40)
            .map(|at| [0, 1, 2].map(|id| sample.value(at, Id::new(id))))
            .collect::<Vec<_>>()
    };
    let (mut first, mut second) = (
        rows(&lab),
        rows(&Lab {
            seed: 2,
            ..lab.clone()
        }),
    );
    assert_ne!(first, second);
    first.sort();
    second.sort();
    assert_eq!(
        (first.iter().filter(|row| row[2] == 1).count(), &first),
        (20, &second)
    );
    assert_refused(
        edited(&lab, Edit::Set(Setting::Examples, 41)),
        "limit of 40",
    );
}

#[test]
fn numbers_are_binned_and_empty_cells_counted() {
    let lab = flat(&(patients() + "70,no,\n")).unwrap();
    let values = |name: &str| lab.target.find(name).unwrap().values.names();
    assert_eq!(
        values("weight"),
        ["under 60", "60 to under 70", "70 to under 79", "79 or more"]
    );
    assert_eq!(
        (values("smokes"), values("state").len()),
        (["yes", "no", "(empty)"].map(String::from).to_vec(), 2)
    );
    let remarks = sentences(&lab.data.as_ref().unwrap().remarks(&lab));
    assert!(
        remarks.contains("value of their own: 10") && remarks.contains("left out: 1"),
        "{remarks}"
    );
    assert_eq!((lab.examples, floor_of(&lab, "intact")), (40, 0.0));
}

#[test]
fn gaps_in_numbers_are_empty_and_a_stray_value_is_pointed_out() {
    let lab = flat(&(patients() + &"NA,no,well\n".repeat(20) + "NaN,no,wel\n")).unwrap();
    let remarks = sentences(&lab.data.as_ref().unwrap().remarks(&lab));
    assert!(
        remarks.contains("“weight” count as a value of their own: 21"),
        "{remarks}"
    );
    assert!(
        remarks.contains("Only one row has “wel” in “state”"),
        "{remarks}"
    );
}

#[test]
fn zero_is_one_value_whatever_its_sign() {
    for (first, second) in [("0.0", "-0.0"), ("-0.0", "0.0")] {
        let lab = flat(&format!("x,y\n{first},a\n1.0,b\n{second},a\n")).unwrap();
        assert_eq!(lab.data.unwrap().columns[0].values.len(), 2);
    }
}

#[test]
fn a_file_saved_another_way_is_the_same_file() {
    let (clean, lab) = (patients(), flat(&patients()).unwrap());
    let european = clean.replace(',', ";").replace('.', ",");
    let titled = format!(
        "\u{feff}Ward 3\r\n\r\n{}\r\n,,\r\n",
        clean.replace('\n', "\r\n")
    );
    for csv in [european, titled, clean.to_uppercase()] {
        assert_eq!(
            flat(&csv).unwrap().data.unwrap().hash,
            lab.data.as_ref().unwrap().hash
        );
        assert_eq!(on(&lab, &csv).unwrap().0, lab);
    }
}

#[test]
fn a_link_asks_for_the_file_unless_it_carries_the_rows() {
    let lab = flat(&patients()).unwrap();
    let linked = |lab: scenario::Lab| {
        networks(
            &link::read(&link::write(&Scenario::new(lab)).unwrap())
                .unwrap()
                .lab,
        )
    };
    let bare = linked(wrapped(&lab));
    assert_refused(bare.experiment(), "rows.csv");
    assert_refused(Recording::new(&bare, 0), "rows.csv");
    assert_eq!(on(&bare, &patients()).unwrap().0, lab);
    let (_, remarks) = on(&bare, &patients().replacen("well", "ill", 1)).unwrap();
    assert!(remarks[0].contains("are not those of"));

    let carried = wrapped(&lab).carrying_rows(true);
    assert_eq!(
        run(&linked(carried.clone())).summary_csv(),
        run(&lab).summary_csv()
    );
    let mut json = Scenario::new(carried).to_json();
    json["data"]["columns"][0]["cells"] = "0123".into();
    assert_refused(open(&json), "changed or cut short");
}

#[test]
fn a_concept_with_no_column_is_ablated() {
    let (lab, csv) = loan();
    let (lab, remarks) = on(&lab, &csv.replacen("Budget", "Notes", 1)).unwrap();
    let target = Target::new(&lab).unwrap();
    let hierarchy = Hierarchy::new(&target, &lab.variants[0]).unwrap();
    assert_eq!(
        hierarchy.standing(target.id("Budget").unwrap()),
        Standing::Ablated
    );
    assert!(
        remarks[0].contains("“Notes” matches no node")
            && remarks[1].contains("“Budget” has no column")
    );
}

#[test]
fn columns_follow_their_nodes_through_edits() {
    let lab = flat(&patients()).unwrap();
    let edit = |edit| edited(&lab, Edit::Target(edit));
    let values = |values: &str| {
        edit(TargetEdit::SetValues {
            node: "smokes".into(),
            values: values.into(),
        })
    };
    let renamed = edit(TargetEdit::Rename {
        node: "smokes".into(),
        name: "habit".into(),
    })
    .unwrap();
    assert_eq!(run(&renamed).summary_csv(), run(&lab).summary_csv());
    let smokers = |lab: &Lab, value| {
        (0..40)
            .filter(|&at| lab.sample().unwrap().sample.value(at, Id::new(1)) == value)
            .count()
    };
    assert_eq!(
        [0, 1].map(|value| smokers(&values("no, yes, (empty)").unwrap(), value)),
        [20, 10]
    );
    assert_refused(values("yes, (empty)"), "needs the value “no”");
    assert!(edit(TargetEdit::Outline("state\n smokes\n  weight".into())).is_ok());
    assert_refused(
        edit(TargetEdit::Outline("other\n smokes".into())),
        "needs a column",
    );
}

#[test]
fn a_file_that_does_not_fit_is_refused_with_its_cause() {
    let (lab, csv) = loan();
    assert_refused(
        on(&lab, &csv.replacen("Income", "Salary", 1)),
        "no column for the input “Income”",
    );
    assert_refused(
        on(&lab, &csv.replacen(",Loan", ",Verdict", 1)),
        "The root, “Loan”, needs a column",
    );
    assert_refused(
        on(&lab, &csv.replacen("casual", "cassual", 1)),
        "“cassual” is not a value of “Job”",
    );
}
