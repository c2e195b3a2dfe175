//! One rule in a list: its number, its name and its sentence, with what the walk-through says of it.

use yew::prelude::*;

use super::chips::{Chips, PhraseMark};
use super::editing::Panel;
use crate::occam::{Content, Path, Rule};
use crate::ui::occam::state::State;
use crate::words::occam::english::capitalized;
use crate::words::occam::weighing;

/// What the walk-through says of the rule that has a name.
#[derive(Clone, PartialEq)]
pub struct RuleMark {
    pub rule: String,
    pub kind: Marking,
}

#[derive(Clone, PartialEq)]
pub enum Marking {
    /// It is part of the proof on show.
    Used,
    /// The conditions at these paths are at fault.
    Blamed(Vec<Path>),
    /// It holds in a proof that shouldn't.
    TooGeneral,
    /// It has just been changed. The note says with what result.
    Revised { before: Rule, note: String },
    /// A foundational example has just made it.
    New,
}

impl Marking {
    pub fn class(&self) -> &'static str {
        match self {
            Self::Used => "used",
            Self::Blamed(_) | Self::TooGeneral => "blamed",
            Self::Revised { .. } => "revised",
            Self::New => "made",
        }
    }
}

/// A rule that is only to be read.
pub fn rule_view(state: &State, rule: &Rule, mark: Option<&RuleMark>) -> Html {
    let marking = mark.map(|mark| &mark.kind);
    html! {
        <article class={classes!("rule-card", marking.map(Marking::class))}>
            { heading(state.rule_number(&rule.name), rule, marking, Html::default()) }
            { body(state, rule, marking, None) }
        </article>
    }
}

pub fn heading(number: usize, rule: &Rule, marking: Option<&Marking>, button: Html) -> Html {
    let status = match marking {
        Some(Marking::Blamed(_)) => "fails here",
        Some(Marking::TooGeneral) => "asks too little",
        Some(Marking::Revised { .. }) => "mended",
        Some(Marking::New) => "new",
        Some(Marking::Used) | None => "",
    };
    html! {
        <div class="rule-heading">
            <span class="rule-number">{ number }</span>
            <h3>{ capitalized(&rule.name) }</h3>
            if !status.is_empty() { <span class="status">{ status }</span> }
            { button }
        </div>
    }
}

/// A rule's sentence or notation. With `on_open`, its phrases can be clicked.
pub fn body(
    state: &State,
    rule: &Rule,
    marking: Option<&Marking>,
    on_open: Option<Callback<Panel>>,
) -> Html {
    let Some(Marking::Revised { before, note }) = marking else {
        let blamed = match marking {
            Some(Marking::Blamed(paths)) => &paths[..],
            _ => &[],
        };
        let chips = Chips {
            on_open,
            ..Chips::blaming(&state.english().rule(rule), blamed)
        };
        return written(state, rule, &chips);
    };
    let changed = |mark, rule, other| Chips {
        marked: Some((mark, state.english().phrases_only_in(rule, other))),
        ..Chips::default()
    };
    let with_losses = written(state, before, &changed(PhraseMark::Removed, before, rule));
    // If phrases only went, striking them out shows the rule both before and after.
    let has_only_lost = state.english().phrases_only_in(rule, before).is_empty()
        && rule.all_but == before.all_but
        && !*state.shows_notation;
    html! {
        <>
            if has_only_lost {
                { with_losses }
            } else {
                <h4>{ "Before" }</h4>
                <div class="before">{ with_losses }</div>
                <h4 class="after">{ "After" }</h4>
                { written(state, rule, &changed(PhraseMark::Added, rule, before)) }
            }
            if rule.all_but != before.all_but { <p class="note">{ weighing::tolerance(before.all_but, rule.all_but) }</p> }
            if !note.is_empty() { <p class="note">{ note }</p> }
        </>
    }
}

pub fn written(state: &State, rule: &Rule, chips: &Chips) -> Html {
    if *state.shows_notation {
        html! { <pre>{ Content::Rule(rule.clone()).notation() }</pre> }
    } else {
        chips.sentence(&state.english().rule(rule))
    }
}
