//! A hand-in gets a row only when that row is surely its student's.

use faultline::platforms::PlatformId;
use faultline::platforms::gradebook::{HandMatch, MatchedBy, Miss};

use super::*;

const CLASS: &str = "\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7)
\"Lee, Jo\",1,S1,jlee,A,
\"Lee, Jo\",2,S2,jlee2,A,
\"Müller, Zoë Anne\",3,S3,zoe@uni.edu,A,
\"Li, Bo\",4,S4,bli,A,
";

fn with(change: impl FnOnce(&mut Student)) -> Student {
    let mut student = Student::default();
    change(&mut student);
    student
}

fn on_canvas(id: u64, name: &str) -> Student {
    Student {
        id: Some(PlatformId::Canvas(id)),
        ..named(name)
    }
}

fn signed(name: &str, student: Student) -> Grade {
    Grade {
        signed_name: name.into(),
        ..grade(student, 10.0)
    }
}

/// The student number of the row that a lone hand-in gets, and how.
fn row_of(grade: Grade) -> Result<(String, MatchedBy), Miss> {
    let filled = fill(CLASS, &[grade]);
    match &filled.matched[..] {
        [only] => Ok((only.student.number.clone(), only.by)),
        _ => {
            assert_eq!(text(&filled), CLASS);
            assert_eq!(filled.without_hand_in.len(), 4);
            Err(filled.unmatched[0].miss)
        }
    }
}

#[test]
fn the_surest_thing_in_common_decides() {
    for (student, row, by) in [
        (on_canvas(2, "Bo Li"), "S2", MatchedBy::Id),
        (with(|it| it.number = "s1".into()), "S1", MatchedBy::Number),
        (
            with(|it| it.email = "Zoe@uni.edu".into()),
            "S3",
            MatchedBy::Email,
        ),
        (
            with(|it| it.username = "JLEE2".into()),
            "S2",
            MatchedBy::Username,
        ),
        (named("zoe\u{308} anne  MÜLLER"), "S3", MatchedBy::Name),
        (named("libo"), "S4", MatchedBy::Name),
        (
            with(|it| it.email = "bli@uni.edu".into()),
            "S4",
            MatchedBy::StartOfEmail,
        ),
    ] {
        assert_eq!(row_of(signed("Jo Lee", student)), Ok((row.into(), by)));
    }
    let by_signature = row_of(signed("Bo Li", named("see the link")));
    assert_eq!(by_signature, Ok(("S4".into(), MatchedBy::SignedName)));
}

#[test]
fn nothing_is_guessed() {
    assert_eq!(row_of(signed("", named("Jo Lee"))), Err(Miss::SeveralRows));
    let from_moodle = with(|it| it.id = Some(PlatformId::Moodle(4)));
    let someone_else = Student {
        email: "bli@elsewhere.org".into(),
        ..named("Bea Lim")
    };
    for stranger in [on_canvas(9, "Bo Li"), from_moodle, someone_else] {
        assert_eq!(row_of(signed("Bo Li", stranger)), Err(Miss::NotFound));
    }
    for name in ["", "Bo", "Zoë Müller"] {
        assert_eq!(row_of(signed(name, named(name))), Err(Miss::NotFound));
    }
}

#[test]
fn two_hand_ins_never_share_a_row() {
    let filled = fill(
        CLASS,
        &[grade(named("Bo Li"), 1.0), grade(named("Li, Bo"), 2.0)],
    );
    assert_eq!(text(&filled), CLASS);
    let misses: Vec<Miss> = filled.unmatched.iter().map(|it| it.miss).collect();
    assert_eq!(misses, [Miss::SeveralHandIns; 2]);

    // Typing a classmate's name takes nothing from them.
    let impostor = signed("Bo Li", Student::default());
    let filled = fill(CLASS, &[impostor, grade(on_canvas(4, ""), 90.0)]);
    assert_eq!(text(&filled), CLASS.replace("bli,A,", "bli,A,90.00"));
    assert_eq!(filled.unmatched[0].grade, 0);
}

#[test]
fn a_link_that_the_marker_took_from_a_pdf_stands_in_for_it() {
    let pdf = Grade {
        points: None,
        ..grade(on_canvas(4, "Bo Li"), 0.0)
    };
    let filled = fill(CLASS, &[pdf, grade(named("Bo Li"), 90.0)]);
    assert_eq!(text(&filled), CLASS.replace("bli,A,", "bli,A,90.00"));
}

#[test]
fn a_classmates_number_beside_ones_own_name_fills_neither_row() {
    let mistyped = Student {
        number: "S3".into(),
        ..named("Bo Li")
    };
    assert_eq!(row_of(grade(mistyped, 1.0)), Err(Miss::SeveralRows));
}

#[test]
fn the_marker_can_settle_what_is_left_over() {
    let grades = ["Bo Li", "Li, Bo", "Jo Lee"].map(|name| Grade {
        id: name.into(),
        ..grade(named(name), name.len() as f64)
    });
    let absent = fill(CLASS, &grades).without_hand_in;
    let by_hand = [("Bo Li", 3), ("Jo Lee", 1)].map(|(id, row)| HandMatch {
        grade: id.into(),
        student: absent[row].clone(),
    });
    let choices = Choices {
        by_hand: by_hand.into(),
        ..out_of(100.0)
    };
    let filled = gradebook(CLASS).fill(&grades, &choices).unwrap();
    let expected = CLASS.replace("bli,A,", "bli,A,5.00");
    assert_eq!(text(&filled), expected.replace("jlee2,A,", "jlee2,A,6.00"));
    assert!(filled.matched.iter().all(|it| it.by == MatchedBy::Hand));
}
