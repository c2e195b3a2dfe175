//! The dialog that fits a file's columns to the hierarchy, or starts a new one from them.

use std::rc::Rc;

use yew::prelude::*;

use crate::networks::{DataRemark, Matching};
use crate::scenario::{self, Action};
use crate::ui::import::{Given, Imported, sentences, use_table, use_work};
use crate::ui::networks::Model;
use crate::ui::store::use_store;
use crate::ui::widgets::{Choice, Dialog, Field, Shared, button, checkbox, set, toggle, use_pages};

const COLUMNS_PER_PAGE: usize = 24;
const NOT_USED: &str = "not used";

const REPLACES: &str =
    "This replaces the hierarchy and its variants. You can group the columns afterwards.";
const FLATTERED: &str = "As inputs, they give the flat learner answers that a hierarchy has to \
    learn, so it will look better than it is.";

#[derive(PartialEq, Properties)]
pub struct MatchingDialogProps {
    pub model: Shared<Model>,
    pub given: Shared<Given>,
    /// Says that this isn't the file that the scenario asks for.
    pub warning: Option<String>,
    pub onclose: Callback<()>,
}

#[component]
pub fn MatchingDialog(props: &MatchingDialogProps) -> Html {
    let model = &props.model;
    let table = use_table(&props.given, &model.lab.column_names());
    let flat = use_work(table.file.clone(), async |file, mut pace| {
        Some(Shared(Rc::new(
            Matching::flat(&file?.sheet, &mut pace).await,
        )))
    });
    let flat = flat.as_deref().cloned().flatten();
    html! {
        <Dialog title="Match the columns" class="broad" onclose={props.onclose.clone()}>
            if let Some(warning) = &props.warning { <p class="problem">{ warning }</p> }
            { table.view }
            if let Some(file) = table.file {
                if let Some(flat) = flat {
                    <MatchingForm model={model.clone()} {file} {flat} ondone={props.onclose.clone()} />
                } else {
                    <p role="status">{ "Looking at the columns…" }</p>
                }
            }
        </Dialog>
    }
}

#[derive(PartialEq, Properties)]
struct FormProps {
    model: Shared<Model>,
    file: Shared<Imported>,
    /// The matching with which a new hierarchy starts.
    flat: Shared<Matching>,
    ondone: Callback<()>,
}

#[component]
fn MatchingForm(
    FormProps {
        model,
        file,
        flat,
        ondone,
    }: &FormProps,
) -> Html {
    let by_name = use_memo((), |()| Matching::by_name(&model.lab, &file.sheet));
    // A file that shares hardly a name with the hierarchy is about something else.
    let fits = by_name.nodes.iter().flatten().count() >= 2;
    let matching = use_state(|| Matching::clone(if fits { &by_name } else { flat }));
    let bins_problem = use_state(String::new);
    let (page, pager) = use_pages(file.sheet.header().len(), COLUMNS_PER_PAGE);

    let is_flat = matching.class.is_some();
    let names = file.sheet.header();
    let column = |at: usize| {
        if is_flat {
            role_choice(&matching, at, &names[at])
        } else {
            node_choice(&matching, at, &names[at], model)
        }
    };
    html! {
        <>
            <div class="row">
                { toggle(!is_flat, "Use this hierarchy".into(), set(&matching, (*by_name).clone())) }
                { toggle(is_flat, "Start from a flat one".into(), set(&matching, (**flat).clone())) }
            </div>
            <div class="columns">{ for page.map(column) }</div>
            { pager }
            if is_flat {
                { sentences(&unused_columns(&matching, names)) }
                <Concepts model={model.clone()} file={file.clone()} matching={matching.clone()} />
                <p class="hint">{ REPLACES }</p>
            } else {
                { nodes_without_columns(model, &matching) }
            }
            <p class="problem" role="alert">{ bins_problem.as_str() }</p>
            <Accept model={model.clone()} file={file.clone()} matching={(*matching).clone()} ondone={ondone.clone()}>
                { bins_field(&matching, bins_problem.setter()) }
            </Accept>
        </>
    }
}

/// A callback that makes one change to the matching.
fn changing<T>(
    matching: &UseStateHandle<Matching>,
    change: impl Fn(&mut Matching, T) + 'static,
) -> Callback<T> {
    let matching = matching.clone();
    Callback::from(move |value| {
        let mut changed = (*matching).clone();
        change(&mut changed, value);
        matching.set(changed);
    })
}

/// What a column is in a new hierarchy.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    NotUsed,
    Input,
    Class,
}

impl Role {
    const ALL: [Self; 3] = [Self::NotUsed, Self::Input, Self::Class];

    fn of(matching: &Matching, at: usize) -> Self {
        match matching.nodes[at] {
            None => Self::NotUsed,
            Some(_) if matching.class == Some(at) => Self::Class,
            Some(_) => Self::Input,
        }
    }

    fn label(self) -> String {
        match self {
            Self::NotUsed => NOT_USED.into(),
            Self::Input => "an input".into(),
            Self::Class => "the class".into(),
        }
    }
}

fn role_choice(matching: &UseStateHandle<Matching>, at: usize, name: &str) -> Html {
    let options = Role::ALL.map(Role::label).to_vec();
    let chosen = Role::of(matching, at) as usize;
    let node = name.to_owned();
    let onchange = changing(matching, move |matching, choice: usize| {
        let role = Role::ALL[choice];
        matching.assign(at, (role != Role::NotUsed).then(|| node.clone()));
        if role == Role::Class {
            matching.class = Some(at);
        }
    });
    html! { <Choice label={name.to_owned()} {options} {chosen} {onchange} /> }
}

fn node_choice(matching: &UseStateHandle<Matching>, at: usize, name: &str, model: &Model) -> Html {
    let named = model.target.ids().rev().map(|id| Some(model.name(id)));
    let nodes: Vec<Option<String>> = [None].into_iter().chain(named).collect();
    let label = |node: &Option<String>| node.as_deref().unwrap_or(NOT_USED).to_owned();
    let options: Vec<String> = nodes.iter().map(label).collect();
    let chosen = nodes.iter().position(|node| *node == matching.nodes[at]);
    let onchange = changing(matching, move |matching, choice: usize| {
        matching.assign(at, nodes[choice].clone());
    });
    html! { <Choice label={name.to_owned()} {options} chosen={chosen.unwrap_or(0)} {onchange} /> }
}

/// Why a new hierarchy starts without some columns.
fn unused_columns(matching: &Matching, names: &[String]) -> Vec<String> {
    let unused = (0..names.len()).filter(|&at| matching.nodes[at].is_none());
    let explain = |at: usize| {
        let reason = matching.reasons[at].as_ref()?;
        Some(format!("“{}” is not used. {reason}", names[at]))
    };
    unused.filter_map(explain).collect()
}

/// The names of the inputs that have no column, or of the concepts.
fn unmatched(model: &Model, matching: &Matching, inputs: bool) -> Vec<String> {
    let target = &model.target;
    let ids = target
        .ids()
        .filter(|&id| id != target.root() && target[id].is_input() == inputs);
    let names = ids.map(|id| model.name(id));
    names
        .filter(|name| !matching.has_column_for(name))
        .collect()
}

fn nodes_without_columns(model: &Model, matching: &Matching) -> Html {
    let concepts = unmatched(model, matching, false).join(", ");
    let inputs = unmatched(model, matching, true).join(", ");
    html! {
        <>
            if !concepts.is_empty() {
                <p class="hint">{ format!("A concept with no column can’t be probed, so it will be learnt from the class: {concepts}.") }</p>
            }
            if !inputs.is_empty() {
                <p class="hint">{ format!("An input with no column can’t be seen, and will be pruned: {inputs}.") }</p>
            }
        </>
    }
}

fn bins_field(matching: &UseStateHandle<Matching>, problem: UseStateSetter<String>) -> Html {
    let value = matching.bins.map_or(String::new(), |bins| bins.to_string());
    let hint = match matching.class {
        Some(_) => "",
        None => "Blank: the node’s own count",
    };
    let set_bins = changing(matching, |matching, bins| matching.bins = bins);
    let onchange = Callback::from(move |text: String| {
        let bins = text.trim().parse().ok();
        if bins.is_none() && !text.trim().is_empty() {
            return problem.set(format!(
                "The number of bins must be a whole number, not “{text}”."
            ));
        }
        problem.set(String::new());
        set_bins.emit(bins);
    });
    html! { <Field class="number" is_numeric=true label="Bins for numbers" {value} {hint} {onchange} /> }
}

#[derive(PartialEq, Properties)]
struct ConceptsProps {
    model: Shared<Model>,
    file: Shared<Imported>,
    matching: UseStateHandle<Matching>,
}

/// The columns of a new hierarchy that others determine, and whether to make concepts of them.
#[component]
fn Concepts(
    ConceptsProps {
        model,
        file,
        matching,
    }: &ConceptsProps,
) -> Html {
    let lab = model.lab.clone();
    let file = file.clone();
    let grouped = Matching {
        groups_concepts: true,
        ..(**matching).clone()
    };
    let findings = use_work(grouped, async move |matching, mut pace| {
        // A column that can't be read is reported when the data is used.
        let findings = matching.concepts(&lab, &file.sheet, &mut pace).await;
        findings
            .iter()
            .flatten()
            .map(ToString::to_string)
            .collect::<Vec<_>>()
    });
    let Some(findings) = findings else {
        return html! { <p class="hint" role="status">{ "Looking for columns that follow from others…" }</p> };
    };
    let onchange = changing(matching, |matching, groups| {
        matching.groups_concepts = groups
    });
    html! {
        if !findings.is_empty() {
            { sentences(&findings) }
            { checkbox("Make these concepts, above the columns that they follow from", matching.groups_concepts, onchange) }
            if !matching.groups_concepts { <p class="hint">{ FLATTERED }</p> }
        }
    }
}

#[derive(PartialEq, Properties)]
struct AcceptProps {
    model: Shared<Model>,
    file: Shared<Imported>,
    matching: Matching,
    ondone: Callback<()>,
    /// What stands beside the button.
    children: Html,
}

/// The button that makes the import, as one action, and the reason if that is refused.
#[component]
fn Accept(props: &AcceptProps) -> Html {
    let AcceptProps {
        model, matching, ..
    } = props;
    let store = use_store();
    let accepted = use_state(|| None::<Matching>);
    // A change to the matching calls off an import that is under way, and clears its refusal.
    let current = (*accepted).clone().filter(|accepted| accepted == matching);
    let is_accepted = current.is_some();
    let lab = model.lab.clone();
    let file = props.file.clone();
    let ondone = props.ondone.clone();
    let outcome = use_work(current, async move |matching, mut pace| {
        let Some(matching) = matching else {
            return Ok(());
        };
        let mut import = lab
            .with_matching(&file.name, &file.sheet, &matching, &mut pace)
            .await
            .map_err(|error| error.to_string())?;
        pace.breathe().await;
        let chosen = import.lab.choose_learner_for_file();
        import.remarks.extend(chosen.map(DataRemark::LearnerChosen));
        let lab = scenario::Lab::Networks(Rc::new(import.lab));
        let remarks: Vec<String> = import.remarks.iter().map(ToString::to_string).collect();
        let remark = (!remarks.is_empty()).then(|| remarks.join(" "));
        store.attempt(Action::Import { lab, remark })?;
        ondone.emit(());
        Ok::<(), String>(())
    });

    html! {
        <>
            if let Some(Err(cause)) = outcome.as_deref() { <p class="problem" role="alert">{ cause }</p> }
            <div class="row transport">
                { props.children.clone() }
                <span class="spacer" />
                if is_accepted && outcome.is_none() { <span class="hint" role="status">{ "Reading the rows…" }</span> }
                { button("primary", "Use this data", set(&accepted, Some(matching.clone()))) }
            </div>
        </>
    }
}
