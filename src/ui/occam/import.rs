//! Cases from a CSV file, or from pasted cells.

use std::rc::Rc;

use yew::prelude::*;

use super::state::{State, StateProps};
use crate::occam::{Lab, Name, TestOn};
use crate::scenario::{self, Action};
use crate::sheet::{Sheet, Words};
use crate::ui::import::{Given, Import, Imported, sentences, use_table, use_work};
use crate::ui::pace::Pace;
use crate::ui::widgets::{Choice, Dialog, Shared, button, checkbox, set};
use crate::words::occam::count;

/// The default outcome is picked from among this many of the first outcomes.
const OFFERED_OUTCOMES: usize = 12;
/// Those are looked for in this many rows.
const SEARCHED_ROWS: usize = 1_000;
/// One case in this many is held back, if any are.
const HELD_BACK_EVERY: usize = 5;

const ABOUT: &str =
    "Each row becomes a case and each column a role. A cell may hold several values, split by |.";

/// A button that opens the dialog.
#[component]
pub fn ImportCases(StateProps { state }: &StateProps) -> Html {
    let is_open = use_state(|| false);
    html! {
        <div>
            { button("small", "Import…", set(&is_open, true)) }
            if *is_open {
                <ImportDialog state={state.clone()} onclose={set(&is_open, false)} />
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct DialogProps {
    pub state: State,
    pub onclose: Callback<()>,
}

#[component]
pub fn ImportDialog(DialogProps { state, onclose }: &DialogProps) -> Html {
    let given = use_state(|| None::<Shared<Given>>);
    let setter = given.setter();
    let ongiven = Callback::from(move |given| setter.set(given));
    let wanted = format!(
        "This scenario runs on the cases in {}, and doesn’t carry them. Give it that file.",
        state.lab.source
    );
    html! {
        <Dialog class="broad" title="Import cases" onclose={onclose.clone()}>
            <div class="stack">
                if state.lab.awaits_cases() { <p>{ wanted }</p> }
                <p class="hint">{ ABOUT }</p>
                <Import {ongiven} />
                if let Some(given) = &*given {
                    <GivenTable state={state.clone()} given={given.clone()} ondone={onclose.clone()} />
                }
            </div>
        </Dialog>
    }
}

#[derive(PartialEq, Properties)]
struct GivenTableProps {
    state: State,
    given: Shared<Given>,
    ondone: Callback<()>,
}

#[component]
fn GivenTable(
    GivenTableProps {
        state,
        given,
        ondone,
    }: &GivenTableProps,
) -> Html {
    let table = use_table(given, &state.lab.column_names());
    html! {
        <>
            { table.view }
            if let Some(file) = table.file {
                <Cases state={state.clone()} {file} ondone={ondone.clone()} />
            }
        </>
    }
}

/// What the user says of a file.
#[derive(Clone, PartialEq)]
struct Answers {
    outcome_column: usize,
    default: Option<Name>,
    holds_back: bool,
}

impl Answers {
    /// The lab's own answers. If the file lacks its outcome, that is the last column with a name.
    fn of(lab: &Lab, sheet: &Sheet) -> Self {
        let mut columns = 0..sheet.header().len();
        let last = columns.end - 1;
        let last_named = columns.rfind(|&column| sheet.is_named(column));
        let test_on = lab.experiment.as_ref().map(|design| design.test_on);
        Self {
            outcome_column: lab.outcome_column(sheet).or(last_named).unwrap_or(last),
            default: lab.domain.default.clone(),
            holds_back: test_on == Some(TestOn::HeldBack),
        }
    }

    async fn apply(&self, lab: &Lab, file: &Imported, mut pace: Pace) -> Result<Made, String> {
        // The dialog is drawn before the work starts.
        pace.breathe().await;
        let sheet = &file.sheet;
        let mut blank = lab.clone();
        blank.cases = Vec::new();
        blank.domain.default.clone_from(&self.default);
        if lab.outcome_column(sheet) != Some(self.outcome_column) {
            blank.domain.predict = vec![Name::new(&sheet.header()[self.outcome_column])];
        }
        let import = blank.import(&file.name, sheet, &mut pace).await;
        let import = import.map_err(|error| error.to_string())?;
        let remarks = import.remarks.iter().map(ToString::to_string).collect();
        let mut lab = import.lab;
        for (number, case) in (1..).zip(&mut lab.cases) {
            case.held_back = self.holds_back && number % HELD_BACK_EVERY == 0;
        }
        let lab = Rc::new(lab);
        Ok(Made { lab, remarks })
    }
}

/// The lab with a file's cases.
struct Made {
    lab: Rc<Lab>,
    remarks: Vec<String>,
}

#[derive(PartialEq, Properties)]
struct CasesProps {
    state: State,
    file: Shared<Imported>,
    ondone: Callback<()>,
}

/// The questions about a table, and the cases that the answers make of it.
#[component]
fn Cases(
    CasesProps {
        state,
        file,
        ondone,
    }: &CasesProps,
) -> Html {
    let answers = use_state(|| Answers::of(&state.lab, &file.sheet));
    let input = (Shared(state.lab.clone()), file.clone(), (*answers).clone());
    let made = use_work(input, async |(lab, file, answers), pace| {
        answers.apply(&lab, &file, pace).await
    });
    let outcome = match made.as_deref() {
        None => html! { <p role="status">{ "Making the cases…" }</p> },
        Some(Err(cause)) => html! { <p class="problem" role="alert">{ cause }</p> },
        Some(Ok(made)) => offer(state, made, ondone),
    };
    html! {
        <>
            { questions(&state.lab, &file.sheet, &answers) }
            { outcome }
        </>
    }
}

fn offer(state: &State, made: &Made, ondone: &Callback<()>) -> Html {
    let before = &state.lab;
    let is_awaited = before.awaits_cases()
        && made.lab.source == before.source
        && made.lab.domain == before.domain;
    let lab = scenario::Lab::Occam(made.lab.clone());
    let action = if is_awaited {
        Action::Lab(lab)
    } else {
        Action::Import { lab, remark: None }
    };
    let store = state.store.clone();
    let ondone = ondone.clone();
    let accept = Callback::from(move |_| {
        store.act(action.clone());
        ondone.emit(());
    });
    let label = format!("Use these {}", count(made.lab.cases.len(), "case"));
    html! {
        <>
            { sentences(&made.remarks) }
            <div class="row">
                { button("primary", &label, accept) }
                if !before.cases.is_empty() {
                    <p class="hint">{ "They replace the lab’s own. Undo brings those back." }</p>
                }
            </div>
        </>
    }
}

fn questions(lab: &Lab, sheet: &Sheet, answers: &UseStateHandle<Answers>) -> Html {
    let defaults = possible_defaults(lab, sheet, answers);
    let chosen = defaults.iter().position(|it| *it == answers.default);
    let name = |default: &Option<Name>| default.as_deref().unwrap_or("None").to_owned();
    let options: Vec<String> = defaults.iter().map(name).collect();

    let pick_column = answering(answers, |it, column| it.outcome_column = column);
    let pick_default = answering(answers, move |it, at: usize| {
        it.default = defaults[at].clone()
    });
    let hold_back = answering(answers, |it, holds_back| it.holds_back = holds_back);
    html! {
        <div class="stack">
            <div class="fields">
                <Choice label="The outcome’s column" options={sheet.header().to_vec()}
                    chosen={answers.outcome_column} onchange={pick_column} />
                <Choice label="The default outcome, for negative cases" {options}
                    chosen={chosen.unwrap_or(0)} onchange={pick_default} />
            </div>
            { checkbox("Hold back every fifth case for testing", answers.holds_back, hold_back) }
        </div>
    }
}

/// A callback that changes one answer.
fn answering<T>(
    answers: &UseStateHandle<Answers>,
    change: impl Fn(&mut Answers, T) + 'static,
) -> Callback<T> {
    let answers = answers.clone();
    Callback::from(move |value| {
        let mut changed = (*answers).clone();
        change(&mut changed, value);
        answers.set(changed);
    })
}

/// No default, the lab's own, and the first different outcomes in the file.
fn possible_defaults(lab: &Lab, sheet: &Sheet, answers: &Answers) -> Vec<Option<Name>> {
    let rows = 0..sheet.rows().min(SEARCHED_ROWS);
    let cells = rows.map(|row| sheet.cell(row, answers.outcome_column));
    let in_file = cells.filter(|cell| !cell.is_empty()).map(Name::new);
    let mut outcomes = Words::new(false);
    let own = lab.domain.default.iter().cloned();
    for outcome in own.chain(in_file).chain(answers.default.clone()) {
        let has_room = outcomes.all().len() < OFFERED_OUTCOMES;
        let is_chosen = answers.default.as_ref() == Some(&outcome);
        if (has_room || is_chosen) && outcomes.find(&outcome, None).is_none() {
            outcomes.push(&outcome);
        }
    }
    let named = outcomes.all().iter().map(|name| Some(Name::new(name)));
    [None].into_iter().chain(named).collect()
}
