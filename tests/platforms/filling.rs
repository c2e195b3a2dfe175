//! What goes into a cell, in each platform's dialect.

use faultline::platforms::gradebook::{Caution, Outcome, Question};
use faultline::platforms::{PlatformId, TableKind};

use super::*;

fn ann(per_cent: f64) -> [Grade; 1] {
    [grade(named("Ann Lee"), per_cent)]
}

/// Fills a file in which `¤` stands for Ann's empty cell, and sees what that became.
#[track_caller]
fn assert_written(file: &str, cell: &str) {
    let filled = fill(file.replace('¤', ""), &ann(70.5));
    assert_eq!(text(&filled), file.replace('¤', cell));
}

#[test]
fn the_decimal_mark_and_quotes_follow_the_file() {
    assert_written(
        "Student;ID;Section;A (1)\r\nPunkte;;;10,00\r\nLee, Ann;1;;¤\r\n",
        "7,05",
    );
    assert_written(
        "Student;ID;Section;A (1)\nPoints Possible;;;10.00\nLee, Ann;1;;¤",
        "7.05",
    );
    assert_written(
        "Student,ID,Section,A (1)\nPoints,,,\"1.000,00\"\nAnn Lee,1,,¤\n",
        "\"705,00\"",
    );
    assert_written("Name;Mark\nAnn Lee;¤\n", "70,50");
    assert_written("Name\tMark\rAnn Lee\t¤\rBo\t1,5\r", "70,50");
    assert_written("\"Name\",\"Mark\"\n\"Ann Lee\",¤\n", "\"70.50\"");
    assert_written(
        "Week 1\n\nName,Note,Mark\nAnn Lee,\"=1+1, \"\"a\"\"\nb\",¤\n\n",
        "70.50",
    );
    assert_written("Name,Note,Mark\nBo,x,1\nAnn Lee¤\n", ",,70.50");
}

#[test]
fn a_file_in_an_older_encoding_keeps_its_bytes_and_says_so() {
    let filled = fill(b"Name,Mark\nZo\xeb,1\nAnn Lee,\n", &ann(5.0));
    assert_eq!(filled.file, b"Name,Mark\nZo\xeb,1\nAnn Lee,5.00\n");
    assert_eq!(filled.cautions, [Caution::NotUnicode]);
}

#[test]
fn moodles_files_are_recognised_in_other_languages() {
    let worksheet = "\u{feff}ID,\"Nome completo\",Indirizzo,Stato,Gruppo,Voto,\"Voto massimo\",Modificabile,Modifica\n\
        \"Teilnehmer/in7\",\"Ann Lee\",a@x.org,Consegnato,,¤,\"20,00\",Ja,-\n\
        \"Teilnehmer/in8\",\"Bo Li\",b@x.org,Consegnato,,,\"20,00\",Nein,-\n";
    let participant = |number| Student {
        id: Some(PlatformId::Moodle(number)),
        ..Student::default()
    };
    let grades = [grade(participant(7), 70.5), grade(participant(8), 1.0)];
    let filled = fill(worksheet.replace('¤', ""), &grades);
    assert_eq!(text(&filled), worksheet.replace('¤', "\"14,10\""));
    assert_eq!(filled.matched[0].student.name, "Ann Lee");
    assert_eq!(filled.matched[1].outcome, Outcome::Locked);
    assert_eq!(filled.cautions, []);

    let export = "Voornaam;Achternaam;Instituut;Adres;\"Opdracht: A (Echt)\";\"Cursustotaal (Echt)\";Gedownload\n\
        Ann;Lee;;a@x.org;-;-;1798886491\n";
    assert_eq!(gradebook(export).kind, TableKind::MoodleGrades);
    assert_eq!(
        text(&fill(export, &ann(70.5))),
        export.replacen(";-", ";70.50", 1)
    );
}

#[test]
fn what_would_spoil_an_upload_to_moodle_is_pointed_out() {
    let export = sample_text("moodle-grades-export.csv");
    let one = [grade(named("Student One"), 50.0)];
    assert_eq!(fill(&export, &one).cautions, []);
    let ungraded = export.replace("33.52", "-").replace("39.67", "-");
    assert_eq!(
        fill(ungraded, &one).cautions,
        [Caution::BlanksErase { rows: 1 }]
    );
    let resaved = export.replace("39.67", "\"39,67\"").replace("33.52", "-");
    assert_eq!(fill(resaved, &one).cautions, [Caution::DecimalComma]);
    let trimmed = "Identifier,Grade\nParticipant 1,\n";
    assert_eq!(fill(trimmed, &one).cautions, [Caution::NoLastModified]);
}

#[test]
fn the_marker_chooses_among_the_columns_that_take_points() {
    let headings = |file: &str| -> Vec<String> {
        gradebook(file)
            .columns
            .into_iter()
            .map(|it| it.heading)
            .collect()
    };
    let blackboard = "Username,Total [Total Pts: up to 30 Score] |1,A [Total Pts: 20 Score] |2,B [Total Pts: 0 Text] |3\nx,,,";
    assert_eq!(headings(blackboard), ["A [Total Pts: 20 Score] |2"]);
    let brightspace = "Username,A Points Grade,B Scheme Symbol,Labs Subtotal Numerator,End-of-Line Indicator\n#x,,,,#";
    assert_eq!(headings(brightspace), ["A Points Grade"]);

    let canvas =
        "Student,ID,Section,A (1),B (2),C (3)\nPoints Possible,,,10,0,\"1,000\"\nAnn Lee,1,,,,\n";
    let book = gradebook(canvas);
    let filling = |column, maximum| {
        let choices = Choices {
            column,
            maximum,
            ..Choices::default()
        };
        let filled = book.fill(&ann(50.0), &choices)?;
        Ok(text(&filled).lines().last().unwrap().to_owned())
    };
    assert_eq!(filling(None, Some(8.0)), Err(Question::Column));
    assert_eq!(filling(Some(0), Some(8.0)), Ok("Ann Lee,1,,5.00,,".into()));
    assert_eq!(filling(Some(1), None), Err(Question::Maximum));
    assert_eq!(filling(Some(2), None), Err(Question::Maximum));
    assert_eq!(filling(Some(1), Some(8.0)), Ok("Ann Lee,1,,,4.00,".into()));
}

#[test]
fn a_grade_never_passes_the_maximum_or_falls_below_zero() {
    let book = gradebook("Name,Mark\nAnn Lee,\n");
    for (per_cent, maximum, cell) in [
        (100.0, 7.555, "7.55"),
        (100.0, 4.35, "4.35"),
        (120.0, 10.0, "10.00"),
        (-3.0, 10.0, "0.00"),
    ] {
        let filled = book.fill(&ann(per_cent), &out_of(maximum)).unwrap();
        assert_eq!(filled.matched[0].new, cell);
    }
}

#[test]
fn what_is_in_a_cell_is_replaced_only_by_a_finished_grade() {
    let becomes = |old: &str, grade: &Grade, choices: &Choices| {
        let book = gradebook(format!("Student,ID,Section,A (1)\nAnn Lee,1,,{old}"));
        let filled = book.fill(std::slice::from_ref(grade), choices).unwrap();
        let cell = text(&filled).rsplit(',').next().unwrap().to_owned();
        format!("{cell} {:?}", filled.matched[0].outcome)
    };
    let [finished] = ann(50.0);
    let usual = out_of(100.0);
    for (old, expected) in [
        ("-", "50.00 Filled"),
        ("Needs Grading", "50.00 Filled"),
        ("80", "50.00 Replaced"),
        ("50", "50 AlreadyThere"),
        ("EX", "EX NotANumber"),
        ("N/A", "N/A NotANumber"),
        ("B+", "B+ NotANumber"),
    ] {
        assert_eq!(becomes(old, &finished, &usual), expected);
    }
    let keeping = Choices {
        keeps_existing: true,
        ..usual.clone()
    };
    assert_eq!(becomes("80", &finished, &keeping), "80 Kept");
    let unscored = Grade {
        points: None,
        ..finished.clone()
    };
    assert_eq!(becomes("80", &unscored, &usual), "80 NoScore");
    let unfinished = Grade {
        has_unmarked_answers: true,
        ..finished
    };
    assert_eq!(becomes("80", &unfinished, &usual), "80 Unfinished");
    let including = Choices {
        includes_unfinished: true,
        ..usual
    };
    assert_eq!(becomes("80", &unfinished, &including), "50.00 Replaced");
}

#[test]
fn a_file_that_was_worked_on_in_a_spreadsheet_is_still_filled() {
    let worksheet = "Full name,Maximum grade,Identifier,Grade\n,points,,\nAnn Lee,10,Participant 3,¤\nTotal,,,0\n";
    assert_written(worksheet, "7.05");
    assert_eq!(gradebook(worksheet).students(), 1);
    assert_written("Student,ID,Section,A (1)\nAnn Lee,101.0,,¤\n", "70.50");
    assert_written(
        "USERNAME,NAME,A POINTS GRADE <MAXPOINTS:10>,END-OF-LINE INDICATOR\n#a,Ann Lee,¤,#",
        "7.05",
    );
    assert_written("Name,Mark\nAnn Lee,¤\nBo,#REF!\nCy,3\n", "70.50");
}
