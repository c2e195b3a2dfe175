//! The forms for a lab's phrases and spoken names themselves.

use wasm_bindgen::JsCast;
use yew::prelude::*;

use super::editing::{reword, set_text};
use super::entry::{Commit, Entry};
use super::focus::{focus_soon, use_focus};
use crate::occam::{Texts, Wording, name_key, read_names, write_names};
use crate::ui::occam::state::{State, StateProps};
use crate::ui::widgets::{Icon, checkbox, icon_button, use_pages_showing};

const ROWS_PER_PAGE: usize = 8;

type Change = dyn Fn(&mut Texts, &mut Wording, &str);

/// A field's way to change the phrases or names.
fn commit(state: &State, change: Box<Change>) -> Commit {
    let state = state.clone();
    Callback::from(move |typed: String| {
        reword(&state, |phrases, wording| change(phrases, wording, &typed))
    })
}

/// The same for a button, which shows a refusal as a notice.
fn change_now(state: &State, change: impl FnOnce(&mut Texts, &mut Wording)) {
    if let Err(cause) = reword(state, change) {
        state.store.refuse(cause);
    }
}

#[component]
pub fn Phrases(StateProps { state }: &StateProps) -> Html {
    let phrases = &state.english().phrases;
    let added = use_state(String::new);
    let place = phrases.keys().position(|key| *key == *added);
    let (page, pager) = use_pages_showing(phrases.len(), ROWS_PER_PAGE, place);
    use_focus();

    let shown = phrases.iter().skip(page.start).take(page.len());
    let add = {
        let state = state.clone();
        let added = added.setter();
        Callback::from(move |(key, template): (String, String)| {
            let key = key.trim().to_uppercase();
            reword(&state, |phrases, _| {
                _ = phrases.insert(key.clone(), template)
            })?;
            added.set(key);
            Ok(())
        })
    };
    html! {
        <>
            <p class="hint">
                { "A phrase says how something reads. Its key is a head with any fixed features, as \
                   in “ACT TYPE SELL” for “{ACTOR:seller} sells {OBJECT}”, or a role, as in \
                   “WEIGHT” for “{owner} {is|are} {value}”." }
            </p>
            <div class="cards">{ shown.map(|(key, template)| phrase_row(state, key, template)).collect::<Html>() }</div>
            { pager }
            <NewText key_label="Key of a new phrase" text_label="How it reads" button="Add the phrase" {add} />
        </>
    }
}

fn phrase_row(state: &State, key: &str, template: &str) -> Html {
    let negative = state.english().wording.negatives.get(key).cloned();
    let is_for_a_role = template.contains("{owner");
    let own = key.to_owned();
    let say = commit(
        state,
        Box::new(move |phrases, _, typed| _ = phrases.insert(own.clone(), typed.trim().into())),
    );
    let own = key.to_owned();
    let deny = commit(
        state,
        Box::new(move |_, wording, typed| set_text(&mut wording.negatives, &own, typed)),
    );
    let own = key.to_owned();
    let remove = state.on(move |state, _| {
        change_now(state, |phrases, wording| {
            phrases.remove(&own);
            wording.negatives.remove(&own);
        });
        focus_soon("[aria-label='Phrases'] .new-text input".into());
    });
    html! {
        <div {key} class="text-row" role="group" aria-label={key.to_owned()}>
            <div class="entries">
                <Entry label={key.to_owned()} is_long=true value={template.to_owned()} commit={say} />
                { icon_button(Icon::Close, "Remove this phrase", remove) }
            </div>
            if is_for_a_role || negative.is_some() {
                <Entry label="If it isn’t so" class="beside" value={negative.unwrap_or_default()} commit={deny} />
            }
        </div>
    }
}

#[component]
pub fn Names(StateProps { state }: &StateProps) -> Html {
    let wording = &state.english().wording;
    let added = use_state(String::new);
    let place = wording.names.keys().position(|key| *key == *added);
    let (page, pager) = use_pages_showing(wording.names.len(), ROWS_PER_PAGE, place);
    use_focus();

    let shown = wording.names.iter().skip(page.start).take(page.len());
    let add = {
        let state = state.clone();
        let added = added.setter();
        Callback::from(move |(word, name): (String, String)| {
            reword(&state, |_, wording| wording.set_name(&word, &name))?;
            added.set(name_key(&word));
            Ok(())
        })
    };
    let set_noun = commit(
        state,
        Box::new(|_, wording, typed| wording.noun = typed.trim().into()),
    );
    let set_implied = commit(
        state,
        Box::new(|_, wording, typed| wording.implied = read_names(typed)),
    );
    let set_plural = commit(
        state,
        Box::new(|_, wording, typed| wording.set_plural(typed)),
    );
    html! {
        <>
            <Entry label="One case is called" class="beside" placeholder="case" value={wording.noun.clone()} commit={set_noun} />
            <div class="cards">{ shown.map(|(key, name)| name_row(state, key, name)).collect::<Html>() }</div>
            { pager }
            <NewText key_label="A word, or @party" text_label="Spoken as" button="Add the name" {add} />
            <Entry label="Names and nouns that are plural, split by commas" value={wording.plural.join(", ")} commit={set_plural} />
            <Entry label="Heads that go without saying, split by commas" value={write_names(&wording.implied).to_lowercase()}
                commit={set_implied} />
        </>
    }
}

fn name_row(state: &State, key: &str, name: &str) -> Html {
    let own = key.to_owned();
    let rename = commit(
        state,
        Box::new(move |_, wording, typed| wording.set_name(&own, typed)),
    );
    let own = key.to_owned();
    let remove = state.on(move |state, _| {
        change_now(state, |_, wording| wording.set_name(&own, ""));
        focus_soon("[aria-label='Spoken names'] .new-text input".into());
    });
    html! {
        <div {key} class="entries">
            <Entry label={key.to_owned()} class="beside" value={name.to_owned()} commit={rename} />
            { icon_button(Icon::Close, &format!("Remove the name for {key}"), remove) }
        </div>
    }
}

/// Whether a name takes a plural verb.
pub fn plural_box(state: &State, name: &str) -> Html {
    let name = name.to_owned();
    let is_plural = state.english().wording.plural.contains(&name);
    let onchange = state.on(move |state, is_plural: bool| {
        change_now(state, |_, wording| {
            wording.plural.retain(|other| *other != name);
            wording.plural.extend(is_plural.then(|| name.clone()));
        });
    });
    checkbox("Plural", is_plural, onchange)
}

#[derive(PartialEq, Properties)]
struct NewTextProps {
    key_label: &'static str,
    text_label: &'static str,
    button: &'static str,
    /// Takes a key and its text, or says why not.
    add: Callback<(String, String), Result<(), String>>,
}

/// Two fields that add a key with its text. They keep what was typed until it is taken.
#[component]
fn NewText(props: &NewTextProps) -> Html {
    let key = use_node_ref();
    let text = use_node_ref();
    let refusal = use_state(|| None);
    let form = use_node_ref();
    let add = {
        let fields = [key.clone(), text.clone()];
        let add = props.add.clone();
        let refusal = refusal.setter();
        Callback::from(move |()| {
            let [Some(key), Some(text)] = fields
                .each_ref()
                .map(NodeRef::cast::<web_sys::HtmlInputElement>)
            else {
                return;
            };
            if key.value().is_empty() || text.value().is_empty() {
                return;
            }
            let outcome = add.emit((key.value(), text.value()));
            if outcome.is_ok() {
                key.set_value("");
                text.set_value("");
            }
            refusal.set(outcome.err());
        })
    };
    let onsubmit = add.reform(|event: SubmitEvent| event.prevent_default());
    // Like any other field, these take effect when they are left.
    let onfocusout = {
        let form = form.clone();
        Callback::from(move |event: FocusEvent| {
            let next = event.related_target().map(JsCast::unchecked_into);
            if form.get().is_some_and(|form| !form.contains(next.as_ref())) {
                add.emit(());
            }
        })
    };
    let field = |label: &'static str, node: NodeRef| {
        html! {
            <label class="field">
                <span>{ label }</span>
                <input ref={node} type="text" autocomplete="off" autocapitalize="off" required=true />
            </label>
        }
    };
    html! {
        <form ref={form} class="new-text" {onsubmit} {onfocusout}>
            <div class="entries">
                { field(props.key_label, key) }
                { field(props.text_label, text) }
                <button type="submit" class="small">{ props.button }</button>
            </div>
            if let Some(cause) = &*refusal { <p class="problem" role="alert">{ cause }</p> }
        </form>
    }
}
