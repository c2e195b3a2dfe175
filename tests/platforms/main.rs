//! Tests of reading what course platforms hand out, and of filling in their gradebooks.

mod filling;
mod hand_ins;
mod matching;
mod properties;
mod rows;
mod samples;
mod zips;

use faultline::platforms::gradebook::{Choices, Filled};
use faultline::platforms::{Delivery, Error, Grade, Gradebook, Reader, Student, Submission};
use faultline::scenario::{Scenario, Work, link};
use faultline::sheet::{NoPause, at_once};

const SITE: &str = "https://lab.example.edu/faultline/";

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("tests/platforms/samples/{name}")).unwrap()
}

fn sample_text(name: &str) -> String {
    String::from_utf8(sample(name)).unwrap()
}

/// Reads files as if they were dropped together.
fn drop_files(files: &[(&str, &[u8])]) -> Result<Delivery, Error> {
    at_once(async {
        let mut reader = Reader::default();
        for (name, bytes) in files {
            reader.read_file(name, bytes.to_vec(), &mut NoPause).await?;
        }
        Ok(reader.finish(&mut NoPause).await)
    })
}

fn submissions(name: &str, content: impl AsRef<[u8]>) -> Vec<Submission> {
    drop_files(&[(name, content.as_ref())]).unwrap().submissions
}

fn refusal(name: &str, content: impl AsRef<[u8]>) -> String {
    let delivery = drop_files(&[(name, content.as_ref())]);
    delivery.err().expect("a refusal").to_string()
}

fn paste(text: &str) -> Vec<Submission> {
    at_once(async {
        let mut reader = Reader::default();
        reader.read_pasted(text, &mut NoPause).await.unwrap();
        reader.finish(&mut NoPause).await.submissions
    })
}

fn gradebook(content: impl AsRef<[u8]>) -> Gradebook {
    let delivery = drop_files(&[("grades.csv", content.as_ref())]).unwrap();
    delivery.gradebook.expect("a gradebook")
}

/// The work in the sample file, under another name.
fn work_by(name: &str) -> Scenario {
    let file = "canvas-submissions/threestudent_103_9001_homework-1-student-three.json";
    let mut scenario = Scenario::from_json(&sample_text(file)).unwrap();
    scenario.work.name = name.into();
    scenario
}

/// A link's fragment.
fn link_by(name: &str) -> String {
    link::write(&work_by(name)).unwrap()
}

fn tasks_link() -> String {
    let mut task = work_by("");
    task.work = Work::default();
    task.start = None;
    link::write(&task).unwrap()
}

/// The name inside each submission's work, or why there is none.
fn signers(submissions: &[Submission]) -> Vec<String> {
    let signer = |submission: &Submission| match &submission.work().content {
        Ok(text) => match Scenario::read_hand_in(text) {
            Ok(scenario) => scenario.work.name,
            Err(_) => "damaged".into(),
        },
        Err(problem) => format!("{problem:?}"),
    };
    submissions.iter().map(signer).collect()
}

/// Each submission's student, as "name|id".
fn students(submissions: &[Submission]) -> Vec<String> {
    let students = submissions.iter().map(|it| &it.student);
    students
        .map(|it| format!("{}|{}", it.name, it.known_as()))
        .collect()
}

fn named(name: &str) -> Student {
    Student {
        name: name.into(),
        ..Student::default()
    }
}

fn grade(student: Student, per_cent: f64) -> Grade {
    Grade {
        id: String::new(),
        student,
        signed_name: String::new(),
        points: Some(per_cent),
        out_of: 100.0,
        has_unmarked_answers: false,
    }
}

fn out_of(maximum: f64) -> Choices {
    Choices {
        maximum: Some(maximum),
        ..Choices::default()
    }
}

/// Fills a file's only column, which is out of 100 unless the file says otherwise.
fn fill(content: impl AsRef<[u8]>, grades: &[Grade]) -> Filled {
    gradebook(content).fill(grades, &out_of(100.0)).unwrap()
}

fn text(filled: &Filled) -> &str {
    str::from_utf8(&filled.file).unwrap()
}
