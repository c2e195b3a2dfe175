//! Cases from CSV files. The ignored tests need the public data sets in `../shared/data`.

use faultline::occam::{Design, Edit, Item, Lab, Repair};
use faultline::sheet::{NoPause, Sheet, at_once};

use crate::{explained, final_error, lab, learn, load, run};

fn import(text: &str) -> Result<Lab, String> {
    let sheet = Sheet::parse(text).map_err(|error| error.to_string())?;
    let imported = lab(&["(ROW SIZE_CM >2 TAG (B-C)) L (YES)"], &[]).with_cases(&sheet);
    imported.map_err(|error| error.to_string())
}

#[test]
fn rows_become_cases() {
    let lab = import("id;Size cm;tag;outcome\nfirst;2,5;a | b c;Yes\nsecond;;b c;yes\n").unwrap();
    assert_eq!(lab.cases[0].name, "first");
    assert_eq!(
        lab.cases[0].frame.to_string(),
        "(ROW SIZE_CM 2.5 TAG [(A) (B-C)] OUTCOME (YES))"
    );
    assert_eq!(explained(&lab), [true, false]);
    assert_eq!(
        import("size_cm,tag,outcome\n3,a,no\n").unwrap().cases[0].name,
        "line 2"
    );
}

#[test]
fn a_file_that_does_not_fit_the_rules_is_refused() {
    for (text, cause) in [
        ("size_cm,tag\n3,a\n", "no column OUTCOME"),
        ("size_cm,outcome\n3,yes\n", "no column TAG"),
        (
            "size_cm,tag,outcome\n3,a,yes\nbig,a,no\n",
            "Line 3, column \"size_cm\"",
        ),
        ("size_cm,tag,outcome\n3,a,maybe\n", "The first has (MAYBE)"),
    ] {
        assert!(import(text).unwrap_err().contains(cause), "{cause}");
    }
}

#[test]
fn odd_rows_are_reported_and_results_name_the_file() {
    let mut lab = lab(&["(ROW SIZE >2) L (YES)"], &[]);
    lab.experiment = Some(Design::default());
    let text = "id,size,outcome\na,3,yes\nb,,yes\nc,4,yse\ntotal,7,\n";
    let sheet = Sheet::parse(text).unwrap();
    let import = at_once(lab.import("sizes.csv", &sheet, &mut NoPause)).unwrap();
    let mut lab = import.lab;
    let remarks: Vec<String> = import.remarks.iter().map(ToString::to_string).collect();
    assert_eq!(lab.cases.len(), 3);
    assert_eq!(
        remarks,
        [
            "Left out for want of an outcome: line 5.",
            "An outcome that no rule concludes and that isn't the default: line 4.",
            "Empty cells, which meet no condition: line 3."
        ]
    );
    let source = |lab: &Lab| crate::experiment_of(lab).plan().source.clone();
    assert_eq!(source(&lab), "sizes.csv");
    lab.apply(Edit::Delete(Item::Case(2))).unwrap();
    assert_eq!(source(&lab), "sizes.csv (edited)");
}

fn scenario(name: &str) -> Lab {
    load(&format!("tests/outside/{name}.json"))
}

#[test]
fn without_its_data_an_experiment_asks_for_it() {
    for name in ["student-loan", "promoters"] {
        assert!(
            faultline::occam::Trials::of(&scenario(name))
                .err()
                .unwrap()
                .to_string()
                .contains("import them from a CSV file")
        );
    }
}

fn with_data(name: &str) -> Lab {
    let text = std::fs::read_to_string(format!("../shared/data/{name}.csv")).unwrap();
    scenario(name)
        .with_cases(&Sheet::parse(&text).unwrap())
        .unwrap()
}

#[test]
#[ignore = "needs ../shared/data"]
fn student_loans() {
    let lab = with_data("student-loan");
    assert_eq!(explained(&lab).iter().filter(|&&it| it).count(), 643);
    assert_eq!(lab.score().unwrap().shown.right, 1_000);
    let errors: Vec<f64> = run(&lab).iter().map(final_error).collect();
    assert!(
        errors[0] == 0.0 && errors[1] > 0.05 && errors[3] < 0.01,
        "{errors:?}"
    );
}

#[test]
#[ignore = "needs ../shared/data"]
fn promoters() {
    let mut lab = with_data("promoters");
    let errors: Vec<f64> = run(&lab).iter().map(final_error).collect();
    assert!(
        errors[..2] == [0.5, 0.5] && errors[2] <= 6.0 / 106.0,
        "{errors:?}"
    );
    lab.repair = Repair::Nearest;
    lab.rules = learn(&lab).0.rules();
    assert!(lab.score().unwrap().shown.right > 100);
}
