//! The card on the left: the learner's hierarchy as it learns, or the true one as it is edited.

use std::rc::Rc;

use yew::prelude::*;

use super::case::{outcome, use_case};
use super::extras::Overlay;
use super::strip::strip;
use super::timeline::{Speed, Timeline, can_be_watched, use_timeline};
use super::toolbar::Toolbar;
use super::tools::{Tool, Tools};
use super::tree::{Picture, Showing, Subject, Tree, mended_wiring};
use super::variants::Palette;
use crate::networks::Id;
use crate::networks::plain::DiagnosisEvent;
use crate::scenario::Part;
use crate::ui::widgets::Shared;

/// A diagnosis that probes more concepts than this leaves no trail worth unfolding.
const LONGEST_TRAIL: usize = 30;

#[derive(PartialEq, Properties)]
pub struct HierarchyProps {
    pub tools: Tools,
    pub overlay: Rc<Overlay>,
}

#[component]
pub fn HierarchyCard(HierarchyProps { tools, overlay }: &HierarchyProps) -> Html {
    let timeline = use_timeline();
    let model = &tools.model;
    let is_drawing = tools.tool == Some(Tool::Draw);
    let is_trying = tools.tool == Some(Tool::Try);
    let frame = timeline.frame.as_ref().filter(|_| !is_drawing);
    let subject = if is_drawing {
        Subject::World
    } else {
        Subject::Learner {
            mended: frame.and_then(|frame| mended_wiring(model, &frame.phase)),
            // An overlay that only changes the chart is no reason to lay the tree out again.
            overlay: Some(overlay.clone())
                .filter(|overlay| !overlay.marks.is_empty() && !is_trying),
            needs_values: is_trying,
        }
    };
    let picture = Shared(use_memo((model.clone(), subject), |(model, subject)| {
        Picture::new(model.clone(), subject.clone())
    }));
    let tried = use_case(model, frame.filter(|_| is_trying));
    let showing = match (&tried, frame.cloned()) {
        (Some(tried), _) => Showing::Case(tried.clone()),
        (None, Some(frame)) if timeline.is_a_blur() => Showing::Tables(frame),
        (None, Some(frame)) => Showing::Example(frame),
        (None, None) => Showing::Nothing,
    };
    let ongesture = use_callback(tools.clone(), |gesture, tools| tools.handle(gesture));
    let is_stepping = *timeline.speed == Speed::Steps;
    let class = classes!(
        "card",
        "hierarchy",
        is_drawing.then_some("world"),
        is_stepping.then_some("stepping")
    );
    html! {
        <section {class} aria-label="Hierarchy" aria-busy={timeline.is_catching_up().to_string()}>
            <Toolbar tools={tools.clone()} picture={picture.clone()} />
            <Tree {picture} {showing} selected={tools.ringed()} revealed={revealed(tools, &timeline)}
                dragging={tools.dragging()} opened={tools.store.piece} {ongesture} />
            if !is_drawing && tools.store.scenario.shows(Part::Vocabulary) { <Palette model={model.clone()} /> }
            if let Some(tried) = &tried {
                { outcome(tried) }
            } else if !is_drawing && can_be_watched(&tools.store, model) {
                { strip(model, frame.map(|frame| &**frame), timeline.is_a_blur()) }
            }
        </section>
    }
}

/// The selected node, and step by step the trail of blame, with this phase's concept last.
fn revealed(tools: &Tools, timeline: &Timeline) -> Vec<Id> {
    let mut nodes = Vec::from_iter(tools.node());
    let is_followed = *timeline.speed == Speed::Steps && tools.tool != Some(Tool::Draw);
    if let Some(frame) = timeline.frame.as_ref().filter(|_| is_followed) {
        let probed = |event: &DiagnosisEvent| match *event {
            DiagnosisEvent::Probed { node, .. } => Some(node),
            _ => None,
        };
        let trail: Vec<Id> = frame.phase.events().iter().filter_map(probed).collect();
        if trail.len() <= LONGEST_TRAIL {
            nodes.extend(trail);
        }
        nodes.extend(frame.phase.active_node());
    }
    nodes
}
