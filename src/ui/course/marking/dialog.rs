//! What the marking dialog holds: where hand-ins come in, their marks, and the ways out.

use std::rc::Rc;

use yew::prelude::*;

use super::gradebook::{GradebookPanel, GradebookSlot};
use super::intake::Intake;
use super::line::{Column, Line, csv};
use super::marker::{Marker, Marks};
use super::pile::Row;
use super::table::MarksTable;
use crate::runner::marking::Scheme;
use crate::scenario::marking::TaskIdentity;
use crate::scenario::{Lab, Scenario, Task};
use crate::ui::export::save_table;
use crate::ui::frame::is_framed;
use crate::ui::store::use_store;
use crate::ui::widgets::{Shared, button, set};
use crate::words::numbers::counted;

#[derive(PartialEq, Properties)]
pub struct MarkingDialogProps {
    pub marker: Shared<Marker>,
    pub marks: Shared<Marks>,
    pub lines: Rc<[Line]>,
    /// Changes whenever the marker has anything new.
    pub edition: u32,
    /// The place of the line whose hand-in the marker has just come back from.
    pub reviewed: Option<usize>,
    pub onreview: Callback<Rc<Row>>,
}

#[component]
pub fn MarkingDialog(props: &MarkingDialogProps) -> Html {
    let MarkingDialogProps {
        marker,
        marks,
        lines,
        ..
    } = props;
    let store = use_store();
    let add = {
        let (marker, marks) = (marker.0.clone(), marks.clone());
        Callback::from(move |submissions| marker.change(|pile| pile.add(&marks.task, submissions)))
    };
    let export = {
        let (marks, lines) = (marks.clone(), lines.clone());
        Callback::from(move |_| save_table(&store, "marks", csv(&marks.ours, &lines)))
    };
    let gradebook = GradebookSlot::of(marker, marks);
    let forget_gradebook = gradebook.set.reform(|()| None);

    let scheme = marks.scheme.borrow().clone();
    let working = scheme.as_ref().and_then(|scheme| scheme.as_deref().ok());
    let out_of = working.map_or(100.0, Scheme::out_of);
    let grades = Rc::new(
        lines
            .iter()
            .map(|line| line.grade(out_of))
            .collect::<Vec<_>>(),
    );
    let given = marker.pile().rows_for(&marks.task).len();
    let is_marking = lines.len() < given;
    let explained = html! { <p class="hint">{ explanation(&marks.ours, working) }</p> };
    html! {
        <Intake is_compact={given > 0} onsubmissions={add.clone()} gradebook={gradebook.clone()}>
            if given == 0 { { explained.clone() } }
            if let Some(Err(cause)) = &scheme {
                <p class="problem" role="alert">{ cause }</p>
            } else {
                { lack_of_cases(&marks.ours) }
            }
            <div class="row">
                <span class="spacer" role="status">{ progress(lines, given) }</span>
                if given > 0 && !is_marking { { button("", "Export as CSV", export) } }
                if given > 0 {
                    <Clear marker={marker.clone()} task={marks.task.clone()} label="Clear" oncleared={forget_gradebook} />
                }
            </div>
            if given > 0 && !marker.is_saved() { { keeping(marker) } }
            if !lines.is_empty() {
                <MarksTable marker={marker.clone()} columns={Rc::from(Column::all(&marks.ours))}
                    lines={lines.clone()} reviewed={props.reviewed} onreview={props.onreview.clone()} />
            }
            if given > 0 { { explained } }
            <GradebookPanel {grades} {is_marking} gradebook={gradebook.clone()} onsubmissions={add} />
            if given > 0 && marker.is_saved() { { keeping(marker) } }
            { other_tables(marker, &marks.task, given == 0) }
        </Intake>
    }
}

fn explanation(ours: &Scenario, scheme: Option<&Scheme>) -> String {
    let title = &ours.title;
    let has_a_rubric = ours.task.as_ref().and_then(Task::rubric).is_some();
    let mut sentences = if has_a_rubric {
        format!("Hand-ins are marked on the task that is open, “{title}”, by its points.")
    } else {
        format!(
            "Only each student’s hierarchy or rules are taken. They are rerun on the scenario that \
             is open, “{title}”, with its seed and any cases that it holds back."
        )
    };
    if !has_a_rubric && matches!(&ours.lab, Lab::Networks(lab) if lab.data.is_some()) {
        sentences += " Any column that is an input here counts as known, even if it sums up others. \
                      To rule that out, group the columns and set the task as Build the hierarchy.";
    }
    if let Some(scale) = scheme.and_then(Scheme::scale) {
        sentences += &format!(
            " The score earns nothing at the starting point’s {:.2}% right, and all its points at \
             your solution’s {:.2}%.",
            scale.start, scale.solution
        );
    }
    sentences
}

fn lack_of_cases(ours: &Scenario) -> Option<Html> {
    let is_on_cases = ours.assigned()?.rubric().is_none() && matches!(ours.lab, Lab::Occam(_));
    let warning = "What is open is the students’ copy, which has no held-back cases. To mark on \
                   those, first open your own copy from the File menu.";
    is_on_cases.then(|| html! { <p class="problem">{ warning }</p> })
}

fn progress(lines: &[Line], given: usize) -> String {
    if given == 0 {
        return "There are no hand-ins yet.".into();
    }
    let unscored = lines.iter().filter(|line| line.mark().is_none()).count();
    let mut progress = format!("{} of {given} read, {unscored} with no score", lines.len());
    let awaited = lines.iter().filter(|line| line.awaits_the_marker()).count();
    if awaited > 0 {
        progress += &format!(", {awaited} with written answers to mark");
    }
    progress
}

fn keeping(marker: &Marker) -> Html {
    if marker.is_saved() {
        return html! {
            <p class="hint">{ "This browser keeps the table, with the students’ names, until you clear it." }</p>
        };
    }
    let cause = if is_framed() {
        "Inside another page the table is never stored"
    } else {
        "This browser won’t store the table"
    };
    html! { <p class="problem">{ format!("{cause}, so export it before you leave.") }</p> }
}

/// The tables of other tasks. One may be this task's own, from before the task was changed.
fn other_tables(marker: &Shared<Marker>, ours: &TaskIdentity, has_no_rows: bool) -> Html {
    let pile = marker.pile();
    let mut firsts: Vec<&Row> = Vec::new();
    for row in pile.rows() {
        if !row.is_for(ours) && !firsts.iter().any(|first| row.is_for(&first.task)) {
            firsts.push(row);
        }
    }
    let listed = |first: &Row| {
        let other = &first.task;
        let sentence = other_table(other, pile.rows_for(other).len(), ours);
        let can_move = has_no_rows && other.lab == ours.lab;
        let (mover, from, to) = (marker.0.clone(), other.clone(), ours.clone());
        let bring = Callback::from(move |_| {
            mover
                .change(|pile| pile.change(&|row| row.is_for(&from), &|row| row.task = to.clone()));
        });
        html! {
            <div class="row" key={first.id.as_str()}>
                <span class="hint spacer">{ sentence }</span>
                if can_move { { button("quiet", "Move them to this task", bring) } }
                <Clear marker={marker.clone()} task={other.clone()} label="Erase them" />
            </div>
        }
    };
    firsts.into_iter().map(listed).collect()
}

fn other_table(other: &TaskIdentity, rows: usize, ours: &TaskIdentity) -> String {
    let hand_ins = counted(rows as u64, "hand-in", "hand-ins");
    let title = &other.title;
    if *title != ours.title {
        return format!("This browser also keeps {hand_ins} for “{title}”.");
    }
    let difference = if other.wording == ours.wording {
        "gave students something else to start from or to do"
    } else {
        "was worded differently"
    };
    format!(
        "This browser also keeps {hand_ins} for another task called “{title}”, which {difference}."
    )
}

#[derive(PartialEq, Properties)]
struct ClearProps {
    marker: Shared<Marker>,
    task: TaskIdentity,
    label: &'static str,
    #[prop_or_default]
    oncleared: Callback<()>,
}

/// Erases a task's table. It asks first if that has points which were given by hand.
#[component]
fn Clear(props: &ClearProps) -> Html {
    let is_asking = use_state(|| false);
    let (marker, task) = (props.marker.0.clone(), props.task.clone());
    let (asking, oncleared) = (is_asking.clone(), props.oncleared.clone());
    let clear = Callback::from(move |_| {
        let rows = marker.pile().rows_for(&task);
        let mut given = rows.iter().flat_map(|row| &row.written);
        let must_ask = !*asking && given.any(Option::is_some);
        asking.set(must_ask);
        if !must_ask {
            marker.change(|pile| pile.remove(&|row| row.is_for(&task)));
            oncleared.emit(());
        }
    });
    let (class, label) = if *is_asking {
        ("danger", "Erase the table, and the points that I gave")
    } else {
        ("quiet", props.label)
    };
    html! {
        <>
            { button(class, label, clear) }
            if *is_asking { { button("", "Keep it", set(&is_asking, false)) } }
        </>
    }
}
