use std::process::Command;

use crate::{assert_refused, read};

/// The program's output, or its refusal.
pub fn faultline(arguments: &[&str]) -> Result<String, String> {
    let output = Command::new(env!("CARGO_BIN_EXE_faultline"))
        .args(arguments)
        .output()
        .unwrap();
    match output.status.code() {
        Some(0) => Ok(String::from_utf8(output.stdout).unwrap()),
        Some(1 | 2) if output.stdout.is_empty() => Err(String::from_utf8(output.stderr).unwrap()),
        _ => panic!("{output:?}"),
    }
}

#[test]
fn the_papers_experiment_matches_the_reference_curves() {
    let ours = faultline(&["run", "tests/scenarios/paper.json", "--trials", "2000"]).unwrap();
    let expected = read("tests/scenarios/paper.expected.csv");
    assert_eq!(ours.lines().count(), expected.lines().count());
    for (ours, expected) in ours.lines().zip(expected.lines()).skip(1) {
        let [a, b] = [ours, expected].map(|line| line.split(',').collect::<Vec<_>>());
        let number = |cell: &str| cell.parse::<f64>().unwrap();
        assert_eq!(a[..2], b[..2]);
        assert!(
            (number(a[2]) - number(b[2])).abs() <= 4.0 * number(a[3]).hypot(number(b[3])),
            "{ours} against {expected}"
        );
    }
}

#[test]
fn a_link_runs_as_its_file_does() {
    let link = faultline(&["link", "tests/scenarios/nursery.json"]).unwrap();
    assert!(link.starts_with('#'));
    let from_file = faultline(&["run", "tests/scenarios/nursery.json"]).unwrap();
    assert_eq!(
        faultline(&["run", &format!("https://example.org/{link}")]),
        Ok(from_file)
    );
}

#[test]
fn a_dexi_model_runs_intact_and_flat_and_so_does_its_link() {
    let model = "tests/import/files/trip.dxi";
    let csv = faultline(&["run", model]).unwrap();
    assert_eq!(csv.lines().count(), 1 + 2 * 10);
    assert!(csv.contains("\nintact,1000,0,") && csv.contains("\nflat,100,"));
    let link = faultline(&["link", model]).unwrap();
    assert_eq!(faultline(&["run", &link]), Ok(csv));
}

#[test]
fn the_program_can_be_told_which_line_is_the_header() {
    let run = |header| {
        let data = [
            "--data",
            "tests/import/files/net-grades.csv",
            "--header",
            header,
        ];
        faultline(&[&["run", "tests/import/files/net-small.json"][..], &data].concat())
    };
    assert!(run("1").unwrap().contains("net-grades.csv"));
    assert_refused(run("none"), "no column");
    assert_refused(run("first"), "--header");
}

#[test]
fn a_shared_link_is_the_students_copy() {
    let file = "tests/scenarios/task-held-back-presented.json";
    let link = faultline(&["link", file, "--shared"]).unwrap();
    let ours = faultline::scenario::Scenario::from_json(&read(file)).unwrap();
    assert_eq!(
        faultline::scenario::link::read(&link),
        Ok(ours.for_sharing())
    );
}

#[test]
fn refusals_name_their_cause() {
    assert_refused(faultline(&["run", "missing.json"]), "missing.json");
    assert_refused(faultline(&["run", "Cargo.toml"]), "not valid JSON");
    assert_refused(faultline(&["run", "#v1-loan-abc"]), "damaged");
    assert_refused(
        faultline(&["run", "#example=loan", "--trials", "0"]),
        "at least 1",
    );
}

#[test]
fn a_links_trace_follows_the_order_in_which_its_cases_were_presented() {
    let mut json = crate::example("grain-embargo").to_json();
    json["view"] = serde_json::json!({"cases": [{"case": "US and USSR, 1980"}]});
    let link = faultline::scenario::link::write(&crate::open(&json).unwrap()).unwrap();
    assert!(
        faultline(&["run", &link])
            .unwrap()
            .contains("Nothing was retrieved")
    );
}

/// Each is refused within 400 MB of memory and 10 seconds of processor time.
#[cfg(target_os = "linux")]
#[test]
fn what_is_past_a_limit_is_refused_under_a_cap() {
    use base64::Engine;
    use serde_json::json;

    let inputs: Vec<_> = (0..1999)
        .map(|at| json!({"name": at.to_string(), "values": 64}))
        .collect();
    let too_big_to_hold = json!({"format": 1, "lab": "networks", "examples": 1_000_000, "block": 100_000,
        "target": {"name": "root", "values": 64, "children": inputs}});
    let occam = |key: &str, item: serde_json::Value, count| json!({"format": 1, "lab": "occam", key: vec![item; count]});
    let rule = json!({"name": "r", "if": ["(A)"], "link": "RESULT", "then": "(B)"});
    let nested = "(A B ".repeat(100_000) + &")".repeat(100_000);
    let zlib = miniz_oxide::deflate::compress_to_vec_zlib(&vec![b' '; 60_000_000], 9);
    let bomb = base64::prelude::BASE64_URL_SAFE_NO_PAD
        .encode(&zlib[2..])
        .replace('Z', "Z0")
        .replace('-', "Z1")
        .replace('_', "Z2");
    let file = format!("{}/past-a-limit.json", env!("CARGO_TARGET_TMPDIR"));
    for (argument, content, cause) in [
        (&*file, too_big_to_hold, "512 MB"),
        (&file, occam("rules", rule, 5001), "5,000"),
        (
            &file,
            occam("cases", json!({"name": "c", "frame": "(A)"}), 100_001),
            "100,000",
        ),
        (
            &file,
            occam("cases", json!({"name": "c", "frame": nested}), 1),
            "64",
        ),
        ("/dev/zero", json!(null), "100 MB"),
        (&format!("#v1-{bomb}"), json!(null), "5 MB"),
    ] {
        std::fs::write(&file, content.to_string()).unwrap();
        let capped = [
            "-c",
            "ulimit -v 400000; ulimit -t 10; exec \"$0\" run \"$1\"",
            env!("CARGO_BIN_EXE_faultline"),
            argument,
        ];
        let output = Command::new("sh").args(capped).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{cause}");
        assert!(
            String::from_utf8(output.stderr).unwrap().contains(cause),
            "{cause}"
        );
    }
}

/// These 1.6 million rows are some 140 MB of text, which must never be held at once.
#[cfg(target_os = "linux")]
#[test]
fn a_long_table_is_printed_in_little_memory() {
    use serde_json::json;

    let name = |at| format!("a variant with a name of ordinary length, number {at}");
    let variants: Vec<_> = (0..16).map(|at| json!({"name": name(at)})).collect();
    let scenario = json!({
        "format": 1, "lab": "networks", "trials": 1, "examples": 100_000, "block": 1,
        "target": {"name": "class", "values": 4, "children": [{"name": "a", "values": 4}]},
        "variants": variants,
    });
    let file = format!("{}/long-table.json", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&file, scenario.to_string()).unwrap();
    let output = Command::new("sh")
        .args(["-c", "ulimit -d 60000; \"$0\" run \"$1\" | wc -l"])
        .args([env!("CARGO_BIN_EXE_faultline"), &file])
        .env("RAYON_NUM_THREADS", "2")
        .output()
        .unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), "1600001");
}
