//! Each student has one row, which no other shares, and the likeliest of their work counts.

use std::rc::Rc;

use faultline::platforms::Note;

use super::*;

/// A table whose rows each end with a link by the student that they start with.
fn form(header: &str, rows: &[&str]) -> String {
    let with_link = |row: &&str| format!("{row},{}\n", link_by(row.split(',').next().unwrap()));
    format!(
        "{header}\n{}",
        String::from_iter(rows.iter().map(with_link))
    )
}

fn from_canvas(body: &str) -> Submission {
    submissions("leeann_101_text.html", body).remove(0)
}

fn joined(earlier: &Submission, later: &Submission) -> Submission {
    assert!(later.belongs_with(earlier));
    let mut joined = earlier.clone();
    joined.join(later.clone());
    joined
}

/// The task with a changed lab, and no name or answer.
fn unsigned_link() -> String {
    let mut work = link::read(&tasks_link()).unwrap();
    work.start = Some(Rc::new(Scenario::new(work.lab.clone())));
    work.lab.set_trials(3);
    link::write(&work).unwrap()
}

#[test]
fn blackboards_usernames_and_titles_may_hold_underscores() {
    for title in ["HW", "HW_1", "My_first_task"] {
        let name = |user| format!("{title}_{user}_attempt_2027-01-04-09-00-00.txt");
        let names = ["ann_lee", "bob_lee"].map(name);
        let link = link_by("");
        let files = names.each_ref().map(|it| (it.as_str(), link.as_bytes()));
        let found = drop_files(&files).unwrap().submissions;
        let grades = [0, 1].map(|at| grade(found[at].student.clone(), at as f64 + 1.0));
        let filled = fill("Username,Mark\nlee,\nbob_lee,\nann_lee,\n", &grades);
        assert_eq!(
            text(&filled),
            "Username,Mark\nlee,\nbob_lee,2.00\nann_lee,1.00\n"
        );
    }
}

#[test]
fn an_address_that_may_be_somebody_elses_is_not_the_students() {
    for (header, rows) in [
        (
            "Name,Tutor's email,Link",
            ["Ann Lee,t@x.org", "Bob Lee,t@x.org"],
        ),
        (
            "Name,Email of your partner,Link",
            ["Ann Lee,b@x.org", "Bob Lee,a@x.org"],
        ),
        ("Name,Betreuer,Link", ["Ann Lee,t@x.org", "Bob Lee,T@x.org"]),
        (
            "Name,Eins,Zwei,Link",
            ["Ann Lee,t@x.org,a@x.org", "Bob Lee,u@x.org,b@x.org"],
        ),
        ("", ["Ann Lee,t@x.org", "Bob Lee,t@x.org"]),
        ("", ["Ann Lee,a@x.org,t@x.org", "Bob Lee,b@x.org,u@x.org"]),
    ] {
        let found = submissions("form.csv", form(header, &rows));
        assert_eq!(
            students(&found),
            ["Ann Lee|", "Bob Lee|"],
            "{header} {rows:?}"
        );
    }
    let nameless = format!("t@x.org\t{}\nt@x.org\t{}", link_by("Ann"), link_by("Bo"));
    assert_eq!(signers(&paste(&nameless)), ["Ann", "Bo"]);
    let both = form("Name,Betreuer,Email,Link", &["Ann,t@x.org,a@x.org"]);
    assert_eq!(students(&submissions("form.csv", both)), ["Ann|a@x.org"]);
}

#[test]
fn students_stay_apart_if_anything_about_them_differs() {
    for rows in [
        ["Jo Lee,N/A,", "Jo  Lee,N/A,"],
        ["Jo Lee,-,", "Jo  Lee,-,"],
        ["Ann,I forget,", "Bo,I forget,"],
        ["Jo Lee,7,a@x.org", "Jo Lee,7,b@x.org"],
        ["Jo Lee,7,a@x.org", "Jo Lee,8,a@x.org"],
    ] {
        let found = submissions("form.csv", form("Name,Student ID,Email,Link", &rows));
        assert_eq!(found.len(), 2, "{rows:?}");
        assert!(!found[1].belongs_with(&found[0]), "{rows:?}");
    }
    let found = submissions("form.csv", form("Name,Student ID,Link", &["Ann,N/A"]));
    let filled = fill(
        "Name,Student ID,Mark\nAnn,7,\n",
        &[grade(found[0].student.clone(), 5.0)],
    );
    assert_eq!(text(&filled), "Name,Student ID,Mark\nAnn,7,5.00\n");
    let namesake = submissions("leeann_102_text.html", link_by("Ann")).remove(0);
    assert!(!namesake.belongs_with(&from_canvas(&link_by("Ann"))));
}

#[test]
fn a_second_download_of_a_form_adds_only_its_new_rows() {
    let first = form("Name,Link", &["Ann", "Bo"]);
    let second = form("Name,Link", &["Cy", "Ann", "Bo"]);
    let files = [
        ("responses.csv", first.as_bytes()),
        ("responses (1).csv", second.as_bytes()),
    ];
    assert_eq!(
        signers(&drop_files(&files).unwrap().submissions),
        ["Ann", "Bo", "Cy"]
    );
    let [earlier, later] = files.map(|(name, content)| submissions(name, content));
    let row_of = |later: &Submission| earlier.iter().position(|it| later.belongs_with(it));
    assert_eq!(
        Vec::from_iter(later.iter().map(row_of)),
        [None, Some(0), Some(1)]
    );

    // With no names, only the same line is the same student. Another line may be a copier's.
    let links = format!("Link\n{0}\n{0}", link_by("Ann"));
    let [earlier, later] = ["a.csv", "a (1).csv"].map(|name| submissions(name, &links));
    assert!(later[0].belongs_with(&earlier[0]));
    assert!(!later[1].belongs_with(&earlier[0]));
}

#[test]
fn the_likelier_work_counts_in_either_order_and_in_one_drop_or_two() {
    let from_the_least = [
        "Sorry".into(),
        "#example=loan".into(),
        tasks_link(),
        link_by("Cut")[..200].to_owned(),
        unsigned_link(),
        link_by("Ann"),
    ];
    for (at, better) in from_the_least.iter().enumerate() {
        for worse in &from_the_least[..at] {
            for [first, second] in [[worse, better], [better, worse]] {
                let together = from_canvas(&format!("{first}. {second}"));
                assert_eq!(together.work().content.as_ref(), Ok(better));
                let apart = joined(&from_canvas(first), &from_canvas(second));
                assert_eq!(apart.work().content.as_ref(), Ok(better));
            }
        }
    }
}

#[test]
fn later_work_counts_until_the_marker_chooses_and_a_repeat_changes_nothing() {
    let [first, second, third] = ["First", "Second", "Third"].map(|it| from_canvas(&link_by(it)));
    let mut both = joined(&first, &second);
    assert_eq!(both.notes(), [Note::Several { number: 2, of: 2 }]);
    assert_eq!(joined(&both, &first), both);
    both.choose(0);
    assert_eq!(signers(&[joined(&both, &second)]), ["First"]);
    assert_eq!(signers(&[joined(&both, &third)]), ["Third"]);
}

#[test]
fn work_that_is_followed_by_a_pdf_counts_with_a_note() {
    let pdf = submissions("leeann_101_9002_essay.pdf", "%PDF").remove(0);
    let both = joined(&from_canvas(&link_by("Ann")), &pdf);
    assert_eq!(both.notes(), [Note::LaterUnreadable]);
    assert_eq!(signers(&[both]), ["Ann"]);
    assert_eq!(
        signers(&[joined(&pdf, &from_canvas(&tasks_link()))]),
        ["NotText"]
    );
}

#[test]
fn a_link_in_the_teachers_feedback_is_no_hand_in() {
    let ours = link_by("Teacher");
    for header in [
        "Identifier,Grade,Maximum grade,Status,Last modified (submission),Online text,Last modified (grade),Feedback comments",
        "ID,Note,Note max,Statut,Modifié (travail),Texte,Modifié (note),Commentaires",
    ] {
        let worksheet = format!(
            "{header}\nParticipant 1,,10,Yes,-,{},-,{ours}\nParticipant 2,,10,Yes,-,,-,{ours}\n",
            link_by("Ann")
        );
        assert_eq!(signers(&submissions("worksheet.csv", worksheet)), ["Ann"]);
    }
    assert_eq!(
        gradebook(format!("Name,Mark,Feedback\nAnn,,{ours}\n")).students(),
        1
    );
}

#[test]
fn a_header_may_be_shorter_than_its_rows() {
    for table in [
        "Last downloaded from this course\n1\n",
        "Identifier\nParticipant 1,Ann,Sent,,10,Yes\n",
    ] {
        assert!(refusal("grades.csv", table).contains("no links to mark"));
    }
}
