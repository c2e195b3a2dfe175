//! Each platform's own downloads are marked, and filled in, with the right numbers.

use faultline::platforms::gradebook::{MatchedBy, Miss, Outcome, Question};
use faultline::platforms::{Note, TableKind};
use faultline::runner::{Job, threads};
use faultline::scenario::marking::Scores;

use super::*;

const CANVAS_FILES: [&str; 3] = [
    "onestudent_101_link.html",
    "twostudent_LATE_102_text.html",
    "threestudent_103_9001_homework-1-student-three.json",
];

fn marked(submissions: &[Submission]) -> Vec<Grade> {
    let teachers = Scenario::from_json(&sample_text("teacher-copy.json")).unwrap();
    let mark = |submission: &Submission| {
        let work = Scenario::read_hand_in(submission.work().content.as_ref().unwrap()).unwrap();
        let hand_in = teachers.take_in(&work).unwrap();
        let job = Job::of(&hand_in.rerun.lab).unwrap().unwrap();
        let results = threads::run(job, || ()).unwrap();
        let score = Scores::from(&*results.curves[0]).first.unwrap();
        Grade {
            signed_name: work.work.name,
            ..grade(submission.student.clone(), score)
        }
    };
    submissions.iter().map(mark).collect()
}

fn scores(grades: &[Grade]) -> Vec<String> {
    grades
        .iter()
        .map(|it| format!("{:.2}", it.points.unwrap()))
        .collect()
}

fn from_sample(name: &str) -> Vec<Submission> {
    submissions(name, sample(name))
}

fn canvas_files() -> Vec<(&'static str, Vec<u8>)> {
    let file = |name| (name, sample(&format!("canvas-submissions/{name}")));
    CANVAS_FILES.map(file).into()
}

/// Empties the two students' grades in a sample, and sees that filling gives the sample back.
#[track_caller]
fn assert_restored(name: &str, grades: &[Grade], by: MatchedBy) {
    let whole = sample_text(name);
    let emptied = whole.replacen("33.52", "", 1).replacen("39.67", "", 1);
    let filled = fill(emptied, grades);
    assert_eq!(text(&filled), whole);
    assert_eq!(
        filled.matched.iter().map(|it| it.by).collect::<Vec<_>>(),
        [by, by]
    );
    assert_eq!(text(&fill(&whole, grades)), whole);
}

#[test]
fn moodles_zip_has_one_hand_in_for_each_student_and_fills_moodles_files() {
    let found = from_sample("moodle-submissions-folders.zip");
    assert_eq!(
        students(&found),
        ["Student One|Participant 12", "Student Two|Participant 11"]
    );
    // Student Two's link and file are the same work.
    assert!(found.iter().all(|it| it.notes().is_empty()));
    let grades = marked(&found);
    assert_eq!(scores(&grades), ["33.52", "39.67"]);

    let worksheet = sample_text("moodle-worksheet.csv");
    let expected =
        worksheet
            .replacen(",,100.00", ",33.52,100.00", 1)
            .replacen(",,100.00", ",39.67,100.00", 1);
    let filled = gradebook(&worksheet).fill(&grades, &Choices::default());
    assert_eq!(text(&filled.unwrap()), expected);
    assert_restored(
        "moodle-worksheet-minimal-upload.csv",
        &grades,
        MatchedBy::Id,
    );
    assert_restored("moodle-grades-export.csv", &grades, MatchedBy::Name);
}

#[test]
fn moodles_worksheet_is_both_the_hand_ins_and_the_gradebook() {
    let name = "moodle-worksheet.csv";
    let delivery = drop_files(&[(name, &sample(name))]).unwrap();
    assert_eq!(delivery.gradebook.unwrap().kind, TableKind::MoodleWorksheet);
    assert_eq!(
        students(&delivery.submissions),
        ["Student One|Participant 12", "Student Two|Participant 11"]
    );
    let grades = marked(&delivery.submissions);
    assert_eq!(scores(&grades), ["33.52", "39.67"]);
    assert_restored("moodle-grades-export.csv", &grades, MatchedBy::Email);
    assert_restored("moodle-grades-import.csv", &grades, MatchedBy::Email);
    assert_restored("blackboard-grades.csv", &grades, MatchedBy::Name);
    assert_restored("brightspace-grades.csv", &grades, MatchedBy::StartOfEmail);
}

#[test]
fn the_zip_again_and_then_the_worksheet_add_no_rows() {
    let first = from_sample("moodle-submissions-folders.zip");
    for later in ["moodle-submissions-folders.zip", "moodle-worksheet.csv"] {
        for (at, later) in from_sample(later).iter().enumerate() {
            assert_eq!(first.iter().position(|it| later.belongs_with(it)), Some(at));
            let mut updated = first[at].clone();
            updated.join(later.clone());
            assert_eq!(updated.work().content, first[at].work().content);
            assert_eq!(updated.notes(), []);
            assert_eq!(updated.student.email, later.student.email);
        }
    }
}

#[test]
fn the_scorm_report_gives_only_those_who_handed_in() {
    let name = "moodle-scorm-interactions.txt";
    let delivery = drop_files(&[(name, &sample(name))]).unwrap();
    assert!(delivery.gradebook.is_none());
    assert_eq!(
        students(&delivery.submissions),
        ["Student One|student1@example.com"]
    );
    assert_eq!(scores(&marked(&delivery.submissions)), ["33.52"]);
    assert_eq!(
        students(&paste(&sample_text(name))),
        students(&delivery.submissions)
    );
}

#[test]
fn canvass_files_loose_or_zipped_fill_its_gradebook() {
    let files = canvas_files();
    let files: Vec<(&str, &[u8])> = files.iter().map(|(name, it)| (*name, &it[..])).collect();
    let found = drop_files(&files).unwrap().submissions;
    assert_eq!(submissions("submissions.zip", zips::zipped(&files)), found);
    assert_eq!(
        students(&found),
        [
            "Student One|Canvas ID 101",
            "Student Two|Canvas ID 102",
            "Student Three|Canvas ID 103"
        ]
    );
    let notes: Vec<Vec<Note>> = found.iter().map(Submission::notes).collect();
    assert_eq!(notes, [&[][..], &[Note::Late], &[]]);
    let grades = marked(&found);
    assert_eq!(scores(&grades), ["33.52", "39.67", "39.67"]);

    let whole = sample_text("canvas-gradebook.csv");
    let filled = gradebook(&whole)
        .fill(&grades, &Choices::default())
        .unwrap();
    assert_eq!(
        text(&filled),
        whole.replace("student2,Section A,", "student2,Section A,39.67")
    );
    let outcomes: Vec<Outcome> = filled.matched.iter().map(|it| it.outcome).collect();
    assert_eq!(outcomes, [Outcome::AlreadyThere, Outcome::Filled]);
    assert_eq!(filled.unmatched.len(), 1);
    assert_eq!(
        (filled.unmatched[0].grade, filled.unmatched[0].miss),
        (2, Miss::NotFound)
    );
    assert_eq!(filled.without_hand_in, []);
    assert_restored("canvas-import-minimal.csv", &grades, MatchedBy::Id);
}

#[test]
fn usernames_and_numbers_beside_pasted_links_fill_brightspace_and_blackboard() {
    let links = from_sample("moodle-worksheet.csv");
    let column = |labels: [&str; 2]| {
        let line = |at: usize| {
            format!(
                "{}\t{SITE}{}\n",
                labels[at],
                links[at].work().content.as_ref().unwrap()
            )
        };
        marked(&paste(&(line(0) + &line(1))))
    };
    let by_username = column(["student1", "Student2"]);
    assert_restored("blackboard-grades.csv", &by_username, MatchedBy::Username);
    assert_restored("brightspace-grades.csv", &by_username, MatchedBy::Username);
    assert_restored(
        "brightspace-grades.csv",
        &column(["#S001", "S002"]),
        MatchedBy::Number,
    );
    assert_restored(
        "blackboard-grades.csv",
        &column(["", ""]),
        MatchedBy::SignedName,
    );
}

#[test]
fn each_gradebook_is_recognised_with_its_column_and_its_maximum() {
    use TableKind::*;
    for (name, platform, heading, maximum) in [
        ("moodle-worksheet", MoodleWorksheet, "Grade", Some(100.0)),
        (
            "moodle-worksheet-minimal-upload",
            MoodleWorksheet,
            "Grade",
            None,
        ),
        (
            "moodle-grades-export",
            MoodleGrades,
            "Assignment: Homework 1 (Real)",
            None,
        ),
        ("moodle-grades-import", Other, "mark", None),
        ("canvas-gradebook", Canvas, "Homework 1 (501)", Some(100.0)),
        ("canvas-import-minimal", Canvas, "Homework 1 (501)", None),
        (
            "brightspace-grades",
            Brightspace,
            "Homework 1 Points Grade <Numeric MaxPoints:100>",
            Some(100.0),
        ),
        (
            "blackboard-grades",
            Blackboard,
            "Homework 1 [Total Pts: 100 Score] |700001",
            Some(100.0),
        ),
    ] {
        let book = gradebook(sample(&format!("{name}.csv")));
        assert_eq!((book.kind, book.students()), (platform, 2), "{name}");
        let columns: Vec<_> = book
            .columns
            .iter()
            .map(|it| (&*it.heading, it.maximum))
            .collect();
        assert_eq!(columns, [(heading, maximum)]);
        let question = book.fill(&[], &Choices::default()).err();
        assert_eq!(question, maximum.is_none().then_some(Question::Maximum));
    }
}
