//! Play, the buttons that step, and the choice of speed.

use yew::prelude::*;

use super::playhead::slider;
use super::{Position, Speed, Timeline, use_timeline};
use crate::ui::networks::Model;
use crate::ui::widgets::{Icon, Shared, icon_button_if, toggle};
use crate::words::networks::Examples;

#[derive(PartialEq, Properties)]
pub struct TransportProps {
    pub model: Shared<Model>,
    /// Whether there is no chart of examples for the playhead to lie on.
    pub needs_slider: bool,
}

#[component]
pub fn Transport(
    TransportProps {
        model,
        needs_slider,
    }: &TransportProps,
) -> Html {
    let timeline = use_timeline();
    // Nothing plays on once there is no button to pause it.
    let playing = timeline.playing.setter();
    use_effect_with((), move |()| move || playing.set(false));
    if !timeline.is_available {
        return Html::default();
    }
    let examples = Examples::of(&model.lab);
    let speed = |speed, label| speed_button(&timeline, speed, label);
    html! {
        <div class="timeline" role="group" aria-label="Timeline">
            if *needs_slider { <div class="lone-slider">{ slider(&timeline, examples) }</div> }
            { play_button(&timeline) }
            <div class="steps">
                { step_button(&timeline, timeline.previous_step(), Icon::Left, "One step back") }
                { step_button(&timeline, timeline.next_step(), Icon::Right, "One step on") }
                { icon_button_if(true, Icon::Skip, "Next mistake", next_mistake(&timeline, examples)) }
            </div>
            <div class="segments" role="group" aria-label="Speed">
                { speed(Speed::Steps, html! { <>{ "Step" }<span class="spare">{ " by step" }</span></> }) }
                { speed(Speed::Steady, "Steady".into()) }
                { speed(Speed::Fast, "Fast".into()) }
            </div>
        </div>
    }
}

fn play_button(timeline: &Timeline) -> Html {
    let (icon, label, act): (_, _, fn(&Timeline)) = if timeline.is_playing() {
        (Icon::Pause, "Pause", Timeline::pause)
    } else {
        (Icon::Play, "Play", Timeline::play)
    };
    let timeline = timeline.clone();
    let onclick = Callback::from(move |_| act(&timeline));
    html! { <button type="button" class="primary play" aria-label={label} title={label} {onclick}>{ icon.svg() }</button> }
}

fn step_button(timeline: &Timeline, to: Option<Position>, icon: Icon, label: &str) -> Html {
    let timeline = timeline.clone();
    let onclick = Callback::from(move |_| {
        if let Some(position) = to {
            timeline.speed.set(Speed::Steps);
            timeline.stop_at(position);
        }
    });
    icon_button_if(to.is_some(), icon, label, onclick)
}

fn speed_button(timeline: &Timeline, speed: Speed, label: Html) -> Html {
    let is_chosen = *timeline.speed == speed;
    let timeline = timeline.clone();
    let onclick = Callback::from(move |_| {
        if timeline.is_playing() {
            timeline.rest_at(timeline.position());
        }
        timeline.speed.set(speed);
    });
    toggle(is_chosen, label, onclick)
}

/// Step by step it stops where the mistake is found out. Otherwise it shows the whole example.
fn next_mistake(timeline: &Timeline, examples: Examples) -> Callback<MouseEvent> {
    // An example counts as the next mistake until it has been shown to be one.
    let is_untold = |frame: &Shared<super::Frame>| frame.phase.events().is_empty();
    let after =
        timeline.position().example - u32::from(timeline.frame.as_ref().is_none_or(is_untold));
    let no_more = format!(
        "The learner makes no more mistakes in the first {} of this run.",
        examples.counted(timeline.length)
    );
    let projector = timeline.projector.clone();
    let timeline = timeline.clone();
    let found = Callback::from(move |mistake: Option<Position>| match mistake {
        Some(verdict) if *timeline.speed == Speed::Steps => timeline.stop_at(verdict),
        Some(verdict) => timeline.stop_at(Position::after(verdict.example)),
        None => timeline.store.remark(no_more.clone()),
    });
    Callback::from(move |_| projector.find_mistake(after, found.clone()))
}
