//! Zips as platforms lay them out, and zips that must be refused.

use std::io::Write;

use faultline::platforms::{MAX_ENTRIES, MAX_ZIP, check_size};
use faultline::sheet::Pause;
use rawzip::{CompressionMethod, ZipArchiveWriter};

use super::*;

/// Where some fields lie in an entry of a zip's directory.
const FLAGS: usize = 8;
const METHOD: usize = 10;
const CHECKSUM: usize = 16;
const UNPACKED_SIZE: usize = 24;

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = Vec::new();
    let mut archive = ZipArchiveWriter::new(&mut zip);
    for (name, bytes) in files {
        let file = archive
            .new_file(*name)
            .compression_method(CompressionMethod::DEFLATE);
        let (mut entry, config) = file.start().unwrap();
        let mut measure = config.wrap(std::io::sink());
        measure.write_all(bytes).unwrap();
        entry
            .write_all(&miniz_oxide::deflate::compress_to_vec(bytes, 1))
            .unwrap();
        entry.finish(measure.finish().unwrap().1).unwrap();
    }
    archive.finish().unwrap();
    zip
}

/// Overwrites a field in every entry of a zip's directory.
fn with_field(mut zip: Vec<u8>, field: usize, value: &[u8]) -> Vec<u8> {
    for at in 0..zip.len() {
        if zip[at..].starts_with(b"PK\x01\x02") {
            zip[at + field..][..value.len()].copy_from_slice(value);
        }
    }
    zip
}

/// So many tiny files, each of which claims to unpack to `size` bytes.
fn claiming(count: usize, size: u32) -> Vec<u8> {
    let names: Vec<String> = (0..count).map(|at| format!("{at}.html")).collect();
    let files: Vec<(&str, &[u8])> = names.iter().map(|it| (&**it, &b"x"[..])).collect();
    with_field(zipped(&files), UNPACKED_SIZE, &size.to_le_bytes())
}

fn page_by(name: &str) -> Vec<u8> {
    format!("<p>{SITE}{}</p>", link_by(name)).into()
}

#[test]
fn moodles_zips_are_read_with_folders_or_without_and_in_any_language() {
    let json = work_by("Bo").to_json().to_string();
    let found = submissions(
        "week 1.ZIP",
        zipped(&[
            (
                "Zoë Müller_7_assignsubmission_onlinetext_texteenligne.html",
                &page_by("Zoë"),
            ),
            (
                "Bo_Li_8_assignsubmission_file_my_work_2.json",
                json.as_bytes(),
            ),
            (
                "week 1/王 芳_9_assignsubmission_onlinetext_/onlinetext.html",
                &page_by("Fang"),
            ),
            (
                "Teilnehmer_in_10_assignsubmission_file/a/b.txt",
                link_by("Anon").as_bytes(),
            ),
            ("__MACOSX/week 1/._onlinetext.html", b"\0\x05"),
            ("week 1/.DS_Store", b"\0"),
            ("Thumbs.db", b"\0"),
        ]),
    );
    assert_eq!(signers(&found), ["Zoë", "Bo", "Fang", "Anon"]);
    assert_eq!(
        students(&found),
        [
            "Zoë Müller|Participant 7",
            "Bo Li|Participant 8",
            "王 芳|Participant 9",
            "Teilnehmer in|Participant 10"
        ]
    );
    assert_eq!(found[1].work().source.to_string(), "my_work_2.json");
}

#[test]
fn other_platforms_name_their_students_and_ordinary_names_name_nobody() {
    let link = link_by("Ann");
    let names = [
        "Homework 1_alee_attempt_2027-01-04-09-00-00.txt",
        "4321-8765 - Ann Lee - Jan 4, 2027 900 AM/link.txt",
        "task_1_2_final.txt",
        "scan_2027_0104_ann.txt",
    ];
    let found = submissions("all.zip", zipped(&names.map(|it| (it, link.as_bytes()))));
    assert_eq!(
        students(&found),
        ["|alee", "Ann Lee|Brightspace ID 4321", "|", "|"]
    );
}

#[test]
fn a_student_with_nothing_to_mark_is_listed_and_stops_nobody_else() {
    let found = submissions(
        "all.zip",
        zipped(&[
            ("A_1_assignsubmission_file/essay.pdf", b"%PDF-1.7"),
            (
                "A_1_assignsubmission_onlinetext/onlinetext.html",
                b"<p>See the file.</p>",
            ),
            (
                "B_2_assignsubmission_onlinetext/onlinetext.html",
                b"<p>Sorry, #1 was hard.</p>",
            ),
            (
                "C_3_assignsubmission_file/work.zip",
                &zipped(&[("a.html", &page_by("C"))]),
            ),
            (
                "D_4_assignsubmission_onlinetext/onlinetext.html",
                &page_by("D"),
            ),
            ("D_4_assignsubmission_file/figure.png", b"\x89PNG\0"),
            ("E_5_assignsubmission_file/log.txt", &vec![b' '; 20_000_001]),
        ]),
    );
    assert_eq!(
        signers(&found),
        ["NotText", "NoLink", "Zipped", "D", "TooLarge"]
    );
    assert_eq!(found[0].work().source.to_string(), "essay.pdf");
}

#[test]
fn a_huge_zip_is_refused_by_its_directory_alone() {
    // Unpacking any of these would show it to be damaged, so the limit was checked first.
    for (zip, cause) in [
        (
            claiming(1, 4_000_000_000),
            "“0.html” is past the limit of 20 MB",
        ),
        (claiming(26, 20_000_000), "past the limit of 500 MB"),
        (
            claiming(2, 20_000_000),
            "past the limit of 100 times its own size",
        ),
        (
            claiming(MAX_ENTRIES + 1, 0),
            "past the limit of 10,000 files",
        ),
    ] {
        let message = refusal("all.zip", zip);
        assert!(message.contains(cause), "{message}");
    }
    let too_large = check_size("all.zip", MAX_ZIP + 1).unwrap_err();
    assert_eq!(
        too_large.to_string(),
        "The file is past the limit of 200 MB."
    );
}

#[test]
fn a_damaged_encrypted_or_nested_zip_is_refused() {
    let whole = sample("moodle-submissions-folders.zip");
    let changed = |field, value: &[u8]| with_field(whole.clone(), field, value);
    for (zip, cause) in [
        (changed(FLAGS, &[1]), "encrypted"),
        (changed(METHOD, &[12]), "other than Deflate"),
        (changed(CHECKSUM, &[0, 0]), "damaged"),
        // It holds more than it says, as a bomb in disguise does.
        (changed(UNPACKED_SIZE, &[9, 0, 0, 0]), "damaged"),
        (b"<html>Please log in.</html>".into(), "damaged"),
        (
            zipped(&[("inner.zip", &whole)]),
            "“inner.zip”, and the limit is one level",
        ),
        (zipped(&[("__MACOSX/._a", b"")]), "no files"),
    ] {
        let message = refusal("all.zip", zip);
        assert!(message.contains(cause), "{cause}: {message}");
    }
    for length in 0..whole.len() {
        assert!(refusal("all.zip", &whole[..length]).contains("cut short"));
    }
}

#[test]
fn a_zip_with_any_one_byte_spoilt_is_refused_or_gives_only_true_work() {
    let whole = zipped(&[("A_1_assignsubmission_onlinetext/a.html", &page_by("Ann"))]);
    for at in 0..whole.len() {
        let mut zip = whole.clone();
        zip[at] ^= 0xa5;
        if let Ok(delivery) = drop_files(&[("all.zip", &zip)]) {
            let found = signers(&delivery.submissions);
            let honest = ["Ann", "NotText", "TooLarge"];
            assert!(honest.contains(&&*found.concat()), "{at}: {found:?}");
        }
    }
}

struct Counting(usize);

impl Pause for Counting {
    async fn pause(&mut self) {
        self.0 += 1;
    }
}

#[test]
fn three_hundred_hand_ins_are_read_with_a_pause_for_each() {
    let page = page_by("Ann");
    let path = |at| format!("Student {at}_{at}_assignsubmission_onlinetext/onlinetext.html");
    let paths: Vec<String> = (1..=300).map(path).collect();
    let files: Vec<(&str, &[u8])> = paths.iter().map(|it| (&**it, &page[..])).collect();
    let mut reader = Reader::default();
    let mut pauses = Counting(0);
    at_once(reader.read_file("all.zip", zipped(&files), &mut pauses)).unwrap();
    assert!(pauses.0 >= 300);
    let found = at_once(reader.finish(&mut pauses)).submissions;
    assert_eq!(signers(&found), ["Ann"; 300]);
    assert_eq!(students(&found)[299], "Student 300|Participant 300");
}
