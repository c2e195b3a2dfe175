//! A field that keeps what was typed when that is refused, and says why beside it.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::occam::Name;
use crate::ui::widgets::Choice;

/// Takes what was typed, or says why not.
pub type Commit = Callback<String, Result<(), String>>;

/// A word in use.
#[derive(Clone, PartialEq)]
pub struct Word {
    /// What the list shows.
    pub label: String,
    /// What picking it types.
    pub text: String,
}

impl From<&Name> for Word {
    fn from(name: &Name) -> Self {
        let text = name.to_lowercase();
        Self {
            label: text.clone(),
            text,
        }
    }
}

#[derive(PartialEq, Properties)]
pub struct EntryProps {
    pub label: AttrValue,
    pub value: AttrValue,
    /// Called when the user presses Enter, leaves the field or picks a word.
    pub commit: Commit,
    #[prop_or_default]
    pub words: Vec<Word>,
    #[prop_or_default]
    pub class: &'static str,
    #[prop_or_default]
    pub placeholder: Option<AttrValue>,
    #[prop_or_default]
    pub is_long: bool,
}

#[component]
pub fn Entry(props: &EntryProps) -> Html {
    let node = use_node_ref();
    let refusal = use_state_eq(|| None::<String>);
    // A text area has the same `value` property as an input, so both are cast to one.
    let show = {
        let node = node.clone();
        move |text: &str, refusal: &str| {
            if let Some(field) = node.cast::<HtmlInputElement>() {
                field.set_value(text);
                // A click on Done can come before the redraw, and must find the field invalid.
                field.set_custom_validity(refusal);
            }
        }
    };
    {
        let show = show.clone();
        let refusal = refusal.setter();
        use_effect_with(props.value.clone(), move |value| {
            show(value, "");
            refusal.set(None);
        });
    }
    let commit = {
        let commit = props.commit.clone();
        let in_force = props.value.clone();
        let refusal = refusal.setter();
        Callback::from(move |typed: String| {
            // If the text is taken, the redraw puts the new value here.
            show(&in_force, "");
            let outcome = commit.emit(typed.clone());
            if let Err(cause) = &outcome {
                show(&typed, cause);
            }
            refusal.set(outcome.err());
        })
    };
    let onchange =
        commit.reform(|event: Event| event.target_unchecked_into::<HtmlInputElement>().value());
    let is_invalid = refusal.is_some().then_some("true");
    let placeholder = props.placeholder.clone();
    html! {
        <div class={classes!("entry", props.class)}>
            <label class="field">
                <span>{ &props.label }</span>
                if props.is_long {
                    <textarea ref={node} rows="2" aria-invalid={is_invalid} {placeholder} {onchange} />
                } else {
                    <input ref={node} type="text" autocomplete="off" autocapitalize="off"
                        aria-invalid={is_invalid} {placeholder} {onchange} />
                }
            </label>
            if !props.words.is_empty() { { words_in_use(props, commit) } }
            if let Some(cause) = &*refusal { <p class="problem" role="alert">{ cause }</p> }
        </div>
    }
}

/// A drop-down list of words, under a heading that picks nothing.
fn words_in_use(props: &EntryProps, commit: Callback<String>) -> Html {
    let words = props.words.clone();
    let mut options = vec!["In use:".to_owned()];
    options.extend(words.iter().map(|word| word.label.clone()));
    let chosen = words.iter().position(|word| word.text == *props.value);
    let onchange = Callback::from(move |place: usize| {
        if let Some(index) = place.checked_sub(1) {
            commit.emit(words[index].text.clone());
        }
    });
    html! {
        <div class="in-use">
            <Choice label={format!("{}: words in use", props.label)} bare=true {options}
                chosen={chosen.map_or(0, |index| index + 1)} {onchange} />
        </div>
    }
}
