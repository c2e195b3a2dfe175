//! Clauses as phrases on the page.

use yew::prelude::*;

use super::editing::{Panel, path_text};
use crate::occam::Path;
use crate::words::occam::english::{Clause, Part, Sentence};

/// What the walk-through says of a phrase.
#[derive(Clone, Copy, PartialEq)]
pub enum PhraseMark {
    Blamed,
    Removed,
    Added,
}

impl PhraseMark {
    fn name(self) -> &'static str {
        match self {
            Self::Blamed => "blamed",
            Self::Removed => "removed",
            Self::Added => "added",
        }
    }
}

/// How the phrases of one sentence are drawn.
#[derive(Default)]
pub struct Chips<'a> {
    /// The phrases that are chiefly about these paths get the mark.
    pub marked: Option<(PhraseMark, Vec<Path>)>,
    /// Makes the phrases buttons.
    pub on_open: Option<Callback<Panel>>,
    pub open: Option<&'a Panel>,
}

impl Chips<'_> {
    pub fn blaming(sentence: &Sentence, paths: &[Path]) -> Self {
        let clauses = paths.iter().filter_map(|path| sentence.clause_at(path));
        Self {
            marked: Some((
                PhraseMark::Blamed,
                clauses.map(|it| it.path.clone()).collect(),
            )),
            ..Self::default()
        }
    }

    pub fn sentence(&self, sentence: &Sentence) -> Html {
        let then = sentence.parts.iter().position(|part| *part == Part::Then);
        let (conditions, conclusions) = sentence.parts.split_at(then.unwrap_or(0));
        // The comma before "then" would stand between the last phrase and the button after it.
        let conditions = match conditions.split_last() {
            Some((_, before_comma)) if self.on_open.is_some() => before_comma,
            _ => conditions,
        };
        let is_short = sentence.clauses().count() <= 2;
        html! {
            <p class={classes!("phrases", is_short.then_some("short"))}>
                <span class="half">{ self.parts(conditions) }{ self.add_button() }</span>
                <span class="half">{ self.parts(conclusions) }</span>
            </p>
        }
    }

    fn parts(&self, parts: &[Part]) -> Html {
        let mut drawn = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            // A comma or a full stop stays on the line of the phrase before it.
            let sign = match parts.get(index + 1) {
                Some(Part::Words(words)) if words.starts_with([',', '.']) => &words[..1],
                _ => "",
            };
            let follows_a_phrase = index > 0 && parts[index - 1].clause().is_some();
            drawn.push(match part {
                Part::If => html! { <b>{ "If" }</b> },
                Part::Then => html! { <b>{ "then" }</b> },
                Part::Words(words) if follows_a_phrase => {
                    words.trim_start_matches([',', '.']).into()
                }
                Part::Words(words) => words.into(),
                Part::Main(clause) => self.phrase(clause, "main", sign),
                Part::Phrase(clause) => self.phrase(clause, "chip", sign),
            });
        }
        drawn.into_iter().collect()
    }

    /// One clause, followed by any `sign`.
    pub fn phrase(&self, clause: &Clause, class: &'static str, sign: &str) -> Html {
        let paths: Vec<String> = clause
            .speaks_of
            .iter()
            .map(|path| path_text(path))
            .collect();
        let paths = paths.join(" ");
        let marked = self
            .marked
            .as_ref()
            .filter(|(_, paths)| paths.contains(&clause.path));
        let mark = marked.map(|(mark, _)| mark.name());
        let words = html! {
            <>
                if let Some(mark) = mark { <span class="unseen">{ format!("{mark}: ") }</span> }
                { clause.to_string() }
            </>
        };
        let class = classes!("phrase", class);
        let Some(on_open) = &self.on_open else {
            return html! { <span class="unbroken"><span {class} data-paths={paths} data-mark={mark}>{ words }</span>{ sign }</span> };
        };
        let is_open = matches!(self.open, Some(Panel::Phrase(path)) if clause.path == *path);
        let path = clause.path.clone();
        let open = on_open.reform(move |()| Panel::Phrase(path.clone()));
        let onclick = open.reform(|_| ());
        // A real button can't wrap with the text around it, as a long phrase must.
        let onkeydown = Callback::from(move |event: KeyboardEvent| {
            if matches!(&*event.key(), "Enter" | " ") {
                event.prevent_default();
                open.emit(());
            }
        });
        html! {
            <span class="unbroken">
                <span role="button" tabindex="0" {class} data-paths={paths} data-mark={mark}
                    aria-expanded={is_open.to_string()} {onclick} {onkeydown}>{ words }</span>
                { sign }
            </span>
        }
    }

    pub fn add_button(&self) -> Html {
        let Some(on_open) = &self.on_open else {
            return Html::default();
        };
        let is_open = self.open == Some(&Panel::Adder);
        html! {
            <>
                { " " }
                <button type="button" class="add-phrase" aria-label="Add a phrase" title="Add a phrase"
                    aria-expanded={is_open.to_string()} onclick={on_open.reform(|_| Panel::Adder)} />
                { " " }
            </>
        }
    }
}
