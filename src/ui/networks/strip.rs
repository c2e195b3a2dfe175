//! The strip under the tree, which tells what is happening to the example at the playhead.

use yew::prelude::*;

use super::Model;
use super::timeline::Frame;
use crate::networks::Stage;
use crate::networks::plain::mending::{Compared, Mend, Proof};
use crate::words::networks::{Examples, Narrator, Passage, proof_captions};

const STAGES: [Stage; 3] = [Stage::Answering, Stage::Asking, Stage::Learning];
/// Of the nodes that differ between a proof's two examples, only so many are shown.
const MOST_DIFFERING: usize = 2;

/// While examples go by in a blur, it gives the totals so far.
pub fn strip(model: &Model, frame: Option<&Frame>, is_a_blur: bool) -> Html {
    let Some(frame) = frame else {
        return html! { <div class="strip" /> };
    };
    let narrator = Narrator {
        lab: &model.lab,
        target: &model.target,
        variant: model.variant(),
        phase: &frame.phase,
    };
    let tiles = || frame.tiles.iter().flatten().map(|tile| &**tile);
    let stage = |stage: Stage| {
        if is_a_blur {
            return passage(narrator.total(stage, tiles()), None);
        }
        let class = match stage.cmp(&frame.phase.stage()) {
            std::cmp::Ordering::Equal => Some("now"),
            std::cmp::Ordering::Greater if !frame.phase.is_last() => Some("to-come"),
            _ => None,
        };
        passage(narrator.passage(stage), class)
    };
    let mends: Vec<&Mend> = frame.phase.mends().map(|mend| &**mend).collect();
    html! {
        <div class={classes!("strip", (!mends.is_empty()).then_some("mend"))} role="group" aria-label="What is happening"
            aria-live={if is_a_blur { "off" } else { "polite" }}>
            if let [first, others @ ..] = &mends[..] {
                { mend(model, first, others) }
            } else {
                { for STAGES.map(stage) }
            }
        </div>
    }
}

fn passage(Passage { lead, rest }: Passage, class: Option<&'static str>) -> Html {
    html! { <p class={classes!("passage", class)}><span><b>{ lead }</b>{ rest }</span></p> }
}

/// A mend with the two examples that forced it, and any `others` that were made at the same time.
fn mend(model: &Model, mend: &Mend, others: &[&Mend]) -> Html {
    let mending = model.mending();
    let reasoning = mending.reasoning(mend);
    let also = match others {
        [] => String::new(),
        [other] => format!(" It also {}.", mending.action(other)),
        _ => format!(" It makes {} other mends too.", others.len()),
    };
    html! {
        <>
            { mend.changes[0].proof.as_ref().map(|proof| two_examples(model, proof)) }
            <p class="passage now">
                <span><b>{ reasoning.observation }</b>{ reasoning.argument }<strong>{ reasoning.conclusion }</strong>{ also }</span>
            </p>
        </>
    }
}

fn two_examples(model: &Model, proof: &Proof) -> Html {
    let differing = &proof.differing[..proof.differing.len().min(MOST_DIFFERING)];
    let groups = [proof.same.clone(), vec![proof.concept], differing.to_vec()];
    let classes = ["same", "concept", "differing"];
    let columns = || {
        groups
            .iter()
            .zip(classes)
            .flat_map(|(group, class)| group.iter().map(move |column| (column, class)))
    };
    let heading =
        |(column, _): (&Compared, &str)| html! { <th scope="col">{ model.name(column.node) }</th> };
    let row = |side: usize| {
        let cell = |(column, class): (&Compared, &'static str)| {
            html! { <td {class}>{ model.target[column.node].values.name(column.values[side]) }</td> }
        };
        html! {
            <tr><th scope="row">{ Examples::of(&model.lab).numbered(proof.examples[side]) }</th>{ for columns().map(cell) }</tr>
        }
    };
    let captions = groups.iter().zip(classes).zip(proof_captions(proof.kind));
    let caption = |((group, class), caption): ((&Vec<Compared>, &'static str), &str)| {
        html! { if !group.is_empty() { <td {class} colspan={group.len().to_string()}>{ caption }</td> } }
    };
    html! {
        <div class="two-examples" role="group" aria-label="The two examples" tabindex="0">
            <table>
                <thead><tr><td />{ for columns().map(heading) }</tr></thead>
                <tbody>{ row(0) }{ row(1) }</tbody>
                <tfoot><tr><td />{ for captions.map(caption) }</tr></tfoot>
            </table>
        </div>
    }
}
