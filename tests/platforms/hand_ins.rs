//! Links are found however they were written, and each goes with the right student.

use faultline::platforms::Note;

use super::*;

fn wrapped(text: &str, width: usize, gap: &str) -> String {
    let lines = text.as_bytes().chunks(width).map(String::from_utf8_lossy);
    lines.collect::<Vec<_>>().join(gap)
}

#[test]
fn a_link_is_found_in_a_page_however_it_is_written() {
    let fragment = link_by("Ann");
    let link = format!("{SITE}{fragment}");
    let encoded = link.replace('#', "%23").replace('/', "%2F");
    let cut = &link[..80];
    for body in [
        format!("{link}."),
        format!("({link}), as you asked for #2"),
        format!("<p>{link}</p><p>Thanks</p>"),
        format!("{link} Antidisestablishmentarianism is long"),
        format!("<A HREF='{link}'>mine</A>"),
        format!("<a href=\"{link}\">{link}</a>"),
        format!("<a href=\"{link}\">{cut}…</a>"),
        format!("<a href=\"{cut}\">{cut}</a><br>{}", &link[80..]),
        format!(
            "1 < 2 &amp; {}&nbsp;ok",
            link.replace('#', "&num;").replace('-', "&#x2d;")
        ),
        format!("<a href=\"https://safe.example/?url={encoded}&amp;data=05\">x</a>"),
        format!("https://a.example/?to={}&b=1", encoded.replace('%', "%25")),
        format!("{}<br>Best wishes", wrapped(&link, 76, "<br>\n")),
        wrapped(&link, 36, "\r\n&gt; "),
        wrapped(&link, 7, "<wbr>"),
        wrapped(&link, 9, "&shy;"),
        link.replace('-', "-\n"),
        format!("<a href=\"#top\">Top</a> https://en.wikipedia.org/wiki/Loan#v2 {link}"),
        format!(
            "<style>#v1-a {{}}</style><script>go('{}')</script>{link}",
            link_by("Bo")
        ),
        format!("{link} and see {SITE}#example=loan"),
    ] {
        let found = submissions("page.html", &body);
        assert_eq!(found.len(), 1, "{body}");
        assert_eq!(found[0].work().content.as_ref(), Ok(&fragment), "{body}");
        assert_eq!(found[0].notes(), [], "{body}");
    }
}

#[test]
fn a_wrapped_link_is_whole_at_every_width() {
    let link = format!("{SITE}{}", link_by("Ann"));
    for width in 35..130 {
        let column = format!(
            "{}\nlate, no link\nBo\t{}",
            wrapped(&link, width, "\n"),
            link_by("Bo")
        );
        assert_eq!(signers(&paste(&column)), ["Ann", "NoLink", "Bo"], "{width}");
    }
}

#[test]
fn the_one_file_page_gives_its_scenario_or_the_address_that_it_was_saved_from() {
    let page = |comment: &str, scenario: &Scenario| {
        let json = scenario.to_json().to_string().replace('<', "\\u003c");
        format!(
            "<!doctype html>\n{comment}<html><head><script id=\"scenario\" type=\"application/json\">\
             {json}</script></head><body><script id=\"module\">boot(null, \"AGFzbQ\")</script></body>"
        )
    };
    let own = page("", &work_by("Ann </script> &amp;"));
    assert_eq!(
        signers(&submissions("lab.html", own)),
        ["Ann </script> &amp;"]
    );
    let comment = format!(
        "<!-- saved from url=(0400)file:///lab.html{} -->",
        link_by("Bo")
    );
    let saved = page(&comment, &link::read(&tasks_link()).unwrap());
    assert_eq!(signers(&submissions("lab.html", saved)), ["Bo"]);
}

#[test]
fn of_several_pieces_the_last_signed_one_is_marked_with_a_note() {
    let body = format!(
        "{} {} The task was {}",
        link_by("First"),
        link_by("Second"),
        tasks_link()
    );
    let found = submissions("leeann_101_text.html", body);
    assert_eq!(signers(&found), ["Second"]);
    assert_eq!(found[0].notes(), [Note::Several { number: 2, of: 3 }]);
}

#[test]
fn a_pasted_column_may_have_anything_beside_its_links() {
    let link = format!("{SITE}{}", link_by("Ann"));
    let lines = [
        (link.clone(), "|"),
        (format!("Student 2\t{link}"), "Student 2|"),
        (format!("Ann Lee: {link}."), "Ann Lee|"),
        (format!("Here is my work: {link} for question #2"), "|"),
        (
            format!("#3\tBo Li\t{link}\thttps://example.org/notes#part-2"),
            "Bo Li|",
        ),
        (
            format!("4/1/2027 9:00\tCy\tcy@example.com\t\"See\n{link}\n\"\"ok\"\"\""),
            "Cy|cy@example.com",
        ),
        (format!("Participant 12\t{link} #"), "|Participant 12"),
        (format!("\"Di\t{link}"), "Di|"),
    ];
    for (line, student) in lines {
        let found = paste(&line);
        assert_eq!(signers(&found), ["Ann"], "{line}");
        assert_eq!(students(&found), [student], "{line}");
    }
    let found = paste(&format!(
        "{link}\r\n\r\n\"3\",\"{link}\"\nlate, no link\n{}",
        &link[..200]
    ));
    assert_eq!(signers(&found), ["Ann", "Ann", "NoLink", "damaged"]);
    assert_eq!(students(&found), ["|", "3|", "late no link|", "|"]);
    assert_eq!(found[1].work().source.to_string(), "line 3");
}

#[test]
fn a_forms_answers_are_read_by_their_headings() {
    let table = format!(
        "Timestamp,Adresse,Your name,Link\n1,a@x.org,\"Lee, Ann\",{}\n2,b@x.org,Bo,\n3,A@x.org,Ann,{}\n",
        link_by("First"),
        link_by("Second")
    );
    let delivery = drop_files(&[("answers.csv", table.as_bytes())]).unwrap();
    assert!(delivery.gradebook.is_none());
    assert_eq!(
        students(&delivery.submissions),
        ["Lee, Ann|a@x.org", "Bo|b@x.org"]
    );
    assert_eq!(signers(&delivery.submissions), ["Second", "NoLink"]);
}

#[test]
fn a_link_that_a_strict_scorm_site_split_is_joined_and_the_last_whole_one_counts() {
    let pieces = |name: &str| wrapped(&link_by(name), 255, "\tq\t");
    let headings: String = (0..8)
        .map(|at| format!("\tQuestion {at}\tResponse {at}"))
        .collect();
    let cut_short = &link_by("Cut")[..255];
    let report = format!(
        "Name\tEmail address\tAttempt{headings}\n\
         Ann\ta@x.org\t1\tq\t{}\tq\t{}\tq\t{cut_short}\n\
         Bo\tb@x.org\t2\tq\t{}\n\
         Bo\tb@x.org\t1\tq\t{}\n\
         Cy\tc@x.org\t-\n",
        pieces("Ann's first"),
        pieces("Ann's second"),
        pieces("Bo's second"),
        pieces("Bo's first"),
    );
    assert_eq!(
        signers(&submissions("report.txt", report)),
        ["Ann's second", "Bo's second"]
    );
}

#[test]
fn a_loose_file_is_one_hand_in_whatever_it_holds() {
    let json = work_by("Zoë").to_json().to_string();
    let utf16: Vec<u8> = format!("\u{feff}{json}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let letter = format!(
        "Dear Dr Lee,\n\nhere it is:\n{SITE}{}\n\nZoë",
        link_by("Zoë")
    );
    for (name, content, expected) in [
        ("work.json", json.as_bytes(), "Zoë"),
        ("work.txt", &utf16, "Zoë"),
        ("letter.txt", letter.as_bytes(), "Zoë"),
        ("essay.json", b"{ my essay", "damaged"),
        ("old.json", b"{\"title\": \"Zo\xeb\"}", "NotUtf8"),
        ("essay.pdf", b"%PDF-1.7", "NotText"),
        ("essay.docx", b"PK\x03\x04\0", "NotText"),
        ("empty.txt", b"", "NoLink"),
    ] {
        let found = submissions(name, content);
        assert_eq!(signers(&found), [expected], "{name}");
        assert_eq!(found[0].work().source.to_string(), name);
    }
    assert_eq!(signers(&paste(&json)), ["Zoë"]);
}

#[test]
fn a_table_that_is_neither_hand_ins_nor_a_gradebook_is_refused_with_the_reason() {
    let long = "email,mark\n".to_owned() + &"a@x.org,1\n".repeat(20_000);
    for (name, content, cause) in [
        ("grades.xlsx", "PK\x03\x04\0", "workbook"),
        ("data.csv", "a,b\n1,2\n", "Nor is it a gradebook"),
        (
            "class.csv",
            "Name,Email\nAnn,a@x.org\n",
            "no column that takes points",
        ),
        (
            "scale.csv",
            "Identifier,Grade,Scale\nParticipant 1,,Good\n",
            "graded in points",
        ),
        ("cut.csv", "Name,Mark\nAnn,1\n\"Bo,2\nCy,3\n", "3"),
        ("long.csv", &long, "limit of 20,000 rows"),
        ("wide.csv", &"a,".repeat(5_000), "limit of 5,000 columns"),
    ] {
        let message = refusal(name, content);
        assert!(message.contains(cause), "{name}: {message}");
    }
}
