//! Buttons and their icons.

use yew::prelude::*;

#[derive(Clone, Copy)]
pub enum Icon {
    Close,
    Down,
    Fault,
    Fit,
    Help,
    Left,
    Menu,
    Minus,
    Pause,
    Play,
    Plus,
    Redo,
    Right,
    Skip,
    Undo,
    Up,
}

impl Icon {
    pub fn svg(self) -> Html {
        let path = match self {
            Self::Close => "M6 6l12 12M18 6L6 18",
            Self::Down => "M5 9l7 7 7-7",
            Self::Fault => "M2 8h8l4 9h8",
            Self::Fit => "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
            Self::Help => {
                "M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20M9 9.5a3 3 0 1 1 4.5 2.6c-1 .6-1.5 1-1.5 1.9M12 17.5v.1"
            }
            Self::Menu => "M4 6h16M4 12h16M4 18h16",
            Self::Left => "M15 5l-7 7 7 7",
            Self::Minus => "M5 12h14",
            Self::Pause => "M7 5h2.5v14H7zM14.5 5H17v14h-2.5z",
            Self::Play => "M8 5v14l11-7z",
            Self::Plus => "M5 12h14M12 5v14",
            Self::Redo => "M15 5l5 5-5 5M20 10H9a5 5 0 0 0 0 10h3",
            Self::Right => "M9 5l7 7-7 7",
            Self::Skip => "M5 5v14l10-7zM19 5v14",
            Self::Undo => "M9 5l-5 5 5 5M4 10h11a5 5 0 0 1 0 10h-3",
            Self::Up => "M5 15l7-7 7 7",
        };
        html! { <svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d={path} /></svg> }
    }
}

pub fn button(class: &'static str, label: &str, onclick: Callback<MouseEvent>) -> Html {
    html! { <button type="button" {class} {onclick}>{ label }</button> }
}

/// A button that stays pressed.
pub fn toggle(pressed: bool, content: Html, onclick: Callback<MouseEvent>) -> Html {
    html! { <button type="button" aria-pressed={pressed.to_string()} {onclick}>{ content }</button> }
}

pub fn icon_button(icon: Icon, label: &str, onclick: Callback<MouseEvent>) -> Html {
    icon_button_if(true, icon, label, onclick)
}

/// When not `enabled` it only looks and sounds so, and keeps the keyboard's focus.
pub fn icon_button_if(
    enabled: bool,
    icon: Icon,
    label: &str,
    onclick: Callback<MouseEvent>,
) -> Html {
    let label = AttrValue::from(label.to_owned());
    html! {
        <button type="button" class="quiet square" aria-label={label.clone()} title={label}
            aria-disabled={(!enabled).then_some("true")} onclick={enabled.then_some(onclick)}>
            { icon.svg() }
        </button>
    }
}
