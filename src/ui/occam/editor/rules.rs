//! The rules as a numbered list of sentences, each of which can be edited where it stands.

use std::rc::Rc;

use yew::prelude::*;

use super::below::use_rules_below;
use super::card::{self, Marking, RuleMark};
use super::chips::Chips;
use super::domain::DomainEditor;
use super::editing::{Editing, EditingState, Panel, id_of, use_followed};
use super::entry::Entry;
use super::focus::{focus_soon, use_focus};
use super::{item, notation};
use crate::occam::{Content, Item, List, Rule};
use crate::scenario::Part;
use crate::ui::course::lesson::picking;
use crate::ui::occam::focus::bring_into_view;
use crate::ui::occam::state::State;
use crate::ui::widgets::{Shared, button, set, use_pages_showing};
use crate::words::occam::forms as words;

const RULES_PER_PAGE: usize = 20;

#[derive(PartialEq, Properties)]
pub struct RulesProps {
    pub state: State,
    /// Says whose rules these are, once the user's and OCCAM's differ.
    #[prop_or_default]
    pub title: Option<&'static str>,
    /// The rules as they stand at a moment of the walk-through, in place of those that are written.
    #[prop_or_default]
    pub rules: Option<Shared<Vec<Rule>>>,
    #[prop_or_default]
    pub marks: Vec<RuleMark>,
    #[prop_or_default]
    pub footer: Html,
    /// Whether "Words and parties" is open in place of the rules.
    pub shows_domain: bool,
    pub on_domain: Callback<bool>,
}

/// The written rule that is being edited, and which of its panels is open.
#[derive(Clone, PartialEq)]
struct Open {
    item: Item,
    panel: Panel,
}

#[component]
pub fn Rules(props: &RulesProps) -> Html {
    let state = &props.state;
    let open = use_open_rule(state);
    let sought = use_state(String::new);
    use_focus();

    let rules = props.rules.as_deref().unwrap_or(&state.lab.rules);
    let is_long = rules.len() > RULES_PER_PAGE;
    let marked = first_at_issue(&props.marks);
    let edited = open
        .value
        .as_ref()
        .map(|open| &state.lab.rules[open.item.index()].name);
    let at_issue = edited.or(marked);
    let found = find(rules, if is_long { &sought } else { "" }, at_issue);
    let place = found
        .iter()
        .position(|&index| Some(&rules[index].name) == at_issue);
    let (page, pager) = use_pages_showing(found.len(), RULES_PER_PAGE, place);
    let list = use_node_ref();
    use_scroll_to_the_mark(&list, &props.marks);
    let room = use_node_ref();
    let rules_below = use_rules_below(&list, &room);

    let seek = sought.setter();
    let seek = Callback::from(move |name| {
        seek.set(name);
        Ok(())
    });
    let cards = found[page]
        .iter()
        .map(|&index| rule_card(props, &open, index, &rules[index]));
    let is_dimmed = !props.marks.is_empty();
    html! {
        <div ref={room} class="rules-editor editing">
            { heading(props) }
            if props.shows_domain {
                <div key="domain" class="rule-list" tabindex="0" role="group" aria-label="Words and parties">
                    <DomainEditor state={state.clone()} />
                </div>
            } else {
                <div key={state.store.piece} ref={list} class={classes!("rule-list", is_dimmed.then_some("dimmed"))}
                    tabindex="0" role="group" aria-label="Rules">
                    if is_long {
                        <Entry label="Find by name" class="beside" value={(*sought).clone()} commit={seek} />
                    } else if rules.is_empty() {
                        <p class="hint">{ words::introduction(List::Rules) }</p>
                    }
                    <div class="cards">{ cards.collect::<Html>() }</div>
                    { pager }
                </div>
            }
            { rules_below }
            { foot(props, &open) }
        </div>
    }
}

/// Which rule is open, and the way to open another.
struct OpenRule {
    value: Option<Open>,
    set: Callback<Option<Open>>,
}

#[hook]
fn use_open_rule(state: &State) -> OpenRule {
    let open = use_state(|| None::<Open>);
    let with_item = {
        let open = (*open).clone();
        move |item: Option<Item>| {
            Some(Open {
                item: item?,
                ..open.clone()?
            })
        }
    };
    let setter = open.setter();
    let set = Callback::from(move |open| setter.set(open));
    let item = use_followed(
        state,
        open.as_ref().map(|open| open.item),
        set.reform(with_item.clone()),
    );
    OpenRule {
        value: with_item(item.filter(|item| item.index() < state.lab.rules.len())),
        set,
    }
}

/// The name of the first rule that is blamed, mended or new.
fn first_at_issue(marks: &[RuleMark]) -> Option<&String> {
    let mark = marks.iter().find(|mark| mark.kind != Marking::Used)?;
    Some(&mark.rule)
}

/// The positions of the rules whose names have the `sought` letters, and of the one at issue.
fn find(rules: &[Rule], sought: &str, at_issue: Option<&String>) -> Vec<usize> {
    let sought = sought.trim().to_lowercase();
    let is_found = |index: &usize| {
        let name = &rules[*index].name;
        sought.is_empty() || Some(name) == at_issue || name.to_lowercase().contains(&sought)
    };
    (0..rules.len()).filter(is_found).collect()
}

/// Only the list scrolls. On a phone, where it doesn't, the page stays with the story.
#[hook]
fn use_scroll_to_the_mark(list: &NodeRef, marks: &[RuleMark]) {
    let list = list.clone();
    use_effect_with(marks.to_vec(), move |_| {
        let list = list.cast::<web_sys::Element>();
        let scrolling = list.filter(|list| list.scroll_height() > list.client_height());
        let marked =
            scrolling.and_then(|list| list.query_selector(".blamed, .revised, .made").ok()?);
        if let Some(card) = marked {
            bring_into_view(&card);
        }
    });
}

fn heading(props: &RulesProps) -> Html {
    let state = &props.state;
    let shows_notation = *state.shows_notation;
    let is_clickable = state.may_edit(List::Rules)
        && !picking::asks_for_a_condition(&state.store)
        && !shows_notation
        && !props.shows_domain
        && props.title.is_none();
    html! {
        <div class="rules-heading">
            <h2>{ if props.shows_domain { "Words and parties" } else { props.title.unwrap_or("Rules") } }</h2>
            <p class="hint">if is_clickable { { "Click a phrase to change it." } }</p>
            <label class="check notation-switch">
                { "Paper’s notation" }
                <input type="checkbox" checked={shows_notation}
                    onchange={set(&state.shows_notation, !shows_notation)} />
            </label>
        </div>
    }
}

fn foot(props: &RulesProps, open: &OpenRule) -> Html {
    let shows_domain = props.shows_domain;
    let set_open = open.set.clone();
    let add = props.state.on(move |state, _| {
        if let Some(item) = item::add(state, state.lab.new_rule("new rule")) {
            let panel = Panel::Details;
            set_open.emit(Some(Open { item, panel }));
        }
    });
    let switch = props.on_domain.reform(move |_| !shows_domain);
    let label = if shows_domain {
        "Back to the rules"
    } else {
        "Words and parties"
    };
    html! {
        <div class="row rules-foot">
            if props.state.may_edit(List::Rules) && !shows_domain { { button("action new-rule", "+ New rule", add) } }
            if props.state.shows(Part::Cases) { { button("action", label, switch) } }
            <span class="spacer" />
            if !shows_domain { { props.footer.clone() } }
        </div>
    }
}

fn rule_card(props: &RulesProps, open: &OpenRule, index: usize, shown: &Rule) -> Html {
    let state = &props.state;
    let mark = props.marks.iter().find(|mark| mark.rule == shown.name);
    let marking = mark.map(|mark| &mark.kind);
    let editing = editing(state, open, shown);
    let is_open = editing
        .as_ref()
        .is_some_and(|editing| editing.panel.is_some());
    let (button, body) = match &editing {
        Some(editing) => (
            edit_button(editing, shown),
            editable_body(editing, shown, marking),
        ),
        None => (
            html! { <span class="hint">{ "learnt from examples" }</span> },
            card::body(state, shown, marking, None),
        ),
    };
    html! {
        <article key={index} id={editing.as_ref().map(|editing| id_of(editing.item))} data-rule={index.to_string()}
            class={classes!("rule-card", marking.map(Marking::class), is_open.then_some("open"))}>
            { card::heading(index + 1, shown, marking, button) }
            { picking::pickable_rule(&state.store, state.english(), shown).filter(|_| !is_open).unwrap_or(body) }
        </article>
    }
}

/// The written rule that a rule on show comes from, unless examples made it.
fn editing(state: &State, open: &OpenRule, shown: &Rule) -> Option<Editing> {
    let index = state
        .lab
        .rules
        .iter()
        .position(|rule| rule.name == shown.name)?;
    let item = Item::Rule(index);
    let own = open.value.as_ref().filter(|open| open.item == item);
    let set_item = open.set.reform(|item: Option<Item>| {
        if item.is_none() {
            focus_soon(".rules-editor .new-rule".into());
        }
        item.map(|item| Open {
            item,
            panel: Panel::Details,
        })
    });
    Some(Shared(Rc::new(EditingState {
        state: state.clone(),
        item,
        content: state.lab.content(item)?,
        panel: own.map(|open| open.panel.clone()),
        set_panel: open
            .set
            .reform(move |panel: Option<Panel>| panel.map(|panel| Open { item, panel })),
        set_item,
    })))
}

fn edit_button(editing: &Editing, rule: &Rule) -> Html {
    let verb = if editing.state.may_edit(List::Rules) {
        "Edit"
    } else {
        "View"
    };
    let is_open = editing.panel == Some(Panel::Details);
    html! {
        <button type="button" class="action edit-whole" aria-label={format!("{verb} {}", rule.name)}
            aria-expanded={is_open.to_string()} onclick={item::toggle(editing).reform(|_| Panel::Details)}>
            { verb }
        </button>
    }
}

/// While a rule is being edited it is shown as it was written, whatever OCCAM has made of it.
fn editable_body(editing: &Editing, shown: &Rule, marking: Option<&Marking>) -> Html {
    let state = &editing.state;
    let Content::Rule(written) = &editing.content else {
        return Html::default();
    };
    let english = state.english();
    let is_mended = english.rule(written) != english.rule(shown);
    let on_open = state.may_edit(List::Rules).then(|| item::toggle(editing));
    let sentence = if editing.panel.is_some() {
        let open = editing.panel.as_ref();
        let chips = Chips {
            on_open,
            open,
            marked: None,
        };
        html! { if !notation::is_wanted(editing) { { card::written(state, written, &chips) } } }
    } else {
        let on_open = on_open.map(|on_open| on_open.reform(in_written_rule(state, shown, written)));
        card::body(state, shown, marking, on_open)
    };
    html! {
        <>
            if is_mended && editing.panel.is_some() {
                <p class="hint">{ "OCCAM has since mended this rule. Here it is as it was written." }</p>
            }
            { sentence }
            { item::panel(editing) }
        </>
    }
}

/// Takes a phrase of a mended rule to the same phrase of the written one.
fn in_written_rule(state: &State, shown: &Rule, written: &Rule) -> impl Fn(Panel) -> Panel + use<> {
    let state = state.clone();
    let shown = shown.clone();
    let written = Content::Rule(written.clone());
    move |panel| {
        let Panel::Phrase(path) = &panel else {
            return panel;
        };
        let clicked = state.english().condition(&shown, path).to_string();
        let alike = state
            .english()
            .clauses(&written)
            .into_iter()
            .filter(|it| it.to_string() == clicked);
        let nearest = alike.min_by_key(|clause| clause.path != *path);
        nearest.map_or(Panel::Details, |clause| Panel::Phrase(clause.path))
    }
}
