//! The command-line program.

use std::error::Error;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::{Args, Parser};
use faultline::runner::csv::Summary;
use faultline::runner::marking::{AtOnce, obstacles};
use faultline::runner::{Job, threads};
use faultline::scenario::{Lab, Scenario, link};
use faultline::sheet::{Header, at_once};
use faultline::text::{self, MAX_FILE};
use indicatif::ProgressBar;

/// Whatever goes wrong is only ever printed.
type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Runs Faultline scenarios, and makes links to them.
#[derive(Parser)]
#[command(name = "faultline", version)]
enum Command {
    /// Runs a scenario. An experiment prints CSV; an OCCAM scenario without one prints its trace
    Run(RunOptions),
    /// Prints a scenario's link fragment, to follow the page's address
    Link {
        /// A scenario file or a DEXi model
        file: String,
        /// Links to the copy that Share gives: for a task, the students' copy
        #[arg(long)]
        shared: bool,
    },
}

#[derive(Args)]
struct RunOptions {
    /// A scenario file, a DEXi model, or a link in quotes
    #[arg(value_name = "FILE-OR-LINK")]
    scenario: String,
    /// Runs this many trials in place of the scenario's
    #[arg(long, value_name = "N")]
    trials: Option<u32>,
    /// Takes the examples or cases from this file
    #[arg(long, value_name = "CSV")]
    data: Option<String>,
    /// Says which line of that file is its header, or that it has `none`
    #[arg(long, value_name = "LINE", requires = "data")]
    header: Option<Header>,
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Run(options) => run(&options),
        Command::Link { file, shared } => print_link(&file, shared),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            remark(&cause);
            ExitCode::FAILURE
        }
    }
}

fn print_link(file: &str, shared: bool) -> Result<()> {
    let mut scenario = open(file)?;
    if shared {
        if let Some(obstacle) = at_once(obstacles(&scenario, &mut AtOnce)).first() {
            return Err(format!("Students couldn’t do this task. {obstacle}").into());
        }
        scenario = scenario.for_sharing();
    } else if scenario
        .task
        .as_ref()
        .is_some_and(|task| task.is_authors_copy)
    {
        remark(&"This links to your own copy of the task. For the students’ copy, add --shared.");
    }
    let link = link::write(&scenario)?;
    print([link + "\n"])
}

fn run(options: &RunOptions) -> Result<()> {
    let Scenario { mut lab, view, .. } = open(&options.scenario)?;
    if let Some(trials) = options.trials {
        lab.set_trials(trials);
    }
    if let Some(path) = &options.data {
        lab = with_data(lab, path, options.header)?;
    }
    match (Job::of(&lab)?, &lab) {
        (Some(job), _) => run_experiment(job),
        (None, Lab::Occam(lab)) if options.trials.is_none() => print([lab.trace_in(&view.occam)?]),
        (None, _) => Err("The scenario has no experiment, so it has no trials.".into()),
    }
}

/// The lab with its examples or cases taken from a file.
fn with_data(lab: Lab, path: &str, header: Option<Header>) -> Result<Lab> {
    let name = Path::new(path).file_name().unwrap_or_default();
    let import = lab.with_data_and_header(&name.to_string_lossy(), &read(path)?, header)?;
    for said in &import.remarks {
        remark(said);
    }
    Ok(import.lab)
}

fn run_experiment(job: Job) -> Result<()> {
    if let Some(words) = job.notes.random_faults() {
        remark(&words);
    }
    let progress = ProgressBar::new(job.plan().trials.into());
    let results = threads::run(job, || progress.inc(1));
    progress.finish_and_clear();
    let mut table = results?.summary_table(Summary::default());
    print(std::iter::from_fn(|| table.next_piece()))
}

/// Writes each piece as it is made. A reader that stops early, such as `head`, is no error.
fn print(pieces: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Result<()> {
    let mut output = io::stdout().lock();
    let write = |piece| output.write_all(AsRef::as_ref(&piece));
    match pieces.into_iter().try_for_each(write) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

fn remark(words: &dyn Display) {
    eprintln!("faultline: {words}");
}

fn open(file_or_link: &str) -> Result<Scenario> {
    let has_fragment = file_or_link.contains('#') || file_or_link.contains("%23");
    if has_fragment && !Path::new(file_or_link).exists() {
        return Ok(link::read(file_or_link)?);
    }
    let text = read(file_or_link)?;
    Scenario::from_file(&text).map_err(|cause| format!("{file_or_link}: {cause}").into())
}

/// Reads a little past the limit at most, which is enough for the file to be refused.
fn read(path: &str) -> Result<String> {
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(MAX_FILE as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|error| format!("Can't read {path}: {error}."))?;
    text::decode(bytes).map_err(|cause| format!("{path}: {cause}").into())
}
