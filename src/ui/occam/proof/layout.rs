//! The two ways to lay a proof out. In both the facts are on the right, next to the rules.

use yew::prelude::*;

use super::{Drawing, Telling};
use crate::ui::occam::wires::{Course, Wire};

/// The selector of a part of the step that concludes a fact.
fn part(fact: usize, selector: &str) -> String {
    format!("[data-step='{fact}'] > {selector}")
}

impl Drawing<'_> {
    /// One step under another, from what the case gives down to its outcome. Any proof can be
    /// drawn so: what a step needs from further up is listed among its leaves.
    pub fn chain(&mut self) -> Html {
        let mut steps = Vec::new();
        let mut previous = None;
        for fact in self.explanation.conclusions() {
            steps.push(self.link(fact, previous));
            previous = Some(fact);
        }
        steps.into_iter().collect()
    }

    fn link(&mut self, fact: usize, previous: Option<usize>) -> Html {
        let mut inputs = self.explanation.premises(fact);
        let above = previous.filter(|previous| inputs.contains(previous));
        inputs.retain(|&input| Some(input) != above);
        let mut givens = self.explanation.givens(fact);
        let start = (above.is_none() && !givens.is_empty()).then(|| givens.remove(0));
        inputs.extend(givens);
        let start = match start {
            Some(given) => Some(self.fact_box(given)),
            None if above.is_none() => self.take_the_case_from_the_leaves(fact),
            None => None,
        };

        let pill = part(fact, ".link > .pill");
        if above.is_some() || start.is_some() {
            let from = above.map_or(part(fact, ".given"), |above| {
                part(above, ".fact:last-child")
            });
            self.join(from, &pill, Course::Down, "flow");
        }
        let is_broken = self.trouble(fact).is_some() && self.telling != Telling::Mended;
        let conclusion = part(fact, ".fact:last-child");
        if is_broken {
            self.join(pill, &conclusion, Course::Down, "gap");
        } else {
            self.join(pill, &conclusion, Course::ArrowDown, "flow");
        }
        if !self.is_narrow {
            self.join_leaves(fact, ".link > .pill");
        }
        let starts_afresh = previous.is_some() && above.is_none();
        html! {
            <div class={classes!("step", starts_afresh.then_some("afresh"))} data-step={fact.to_string()}>
                { start }
                <div class="link">
                    { self.pill(fact) }
                    if is_broken { <span class="break">{ "The chain breaks here." }</span> }
                </div>
                { self.leaves(fact, &inputs) }
                { self.fact_box(fact) }
            </div>
        }
    }

    /// A chain that starts from the case itself has that in its first box.
    fn take_the_case_from_the_leaves(&mut self, fact: usize) -> Option<Html> {
        let leaves = &mut self.spoken[fact].leaves[0];
        let place = leaves
            .iter()
            .position(|leaf| leaf.is_met && leaf.path.len() == 1)?;
        let sentence = leaves.remove(place).clause.sentence();
        Some(html! { <p class="fact given">{ sentence }</p> })
    }

    /// A conclusion, its rule, and to the right of those all that it rests on.
    pub fn tree(&mut self, fact: usize) -> Html {
        let pill = part(fact, ".pill");
        let is_broken = self.trouble(fact).is_some() && self.telling != Telling::Mended;
        if is_broken {
            self.join(part(fact, ".fact"), &pill, Course::Across, "gap");
        } else {
            self.join(part(fact, ".fact"), &pill, Course::ArrowBack, "flow");
        }
        self.join(
            pill,
            &part(fact, ".grounds > .step > .fact"),
            Course::Fan,
            "flow",
        );
        self.join_leaves(fact, ".pill");
        let premises = self.explanation.premises(fact).into_iter();
        let branches: Html = premises.map(|premise| self.tree(premise)).collect();
        html! {
            <div class="step" data-step={fact.to_string()}>
                { self.fact_box(fact) }
                { self.pill(fact) }
                <div class="grounds">
                    { branches }
                    { self.leaves(fact, &self.explanation.givens(fact)) }
                </div>
            </div>
        }
    }

    fn join_leaves(&mut self, fact: usize, pill: &str) {
        let leaves = format!("[data-leaves='{fact}']");
        let fitting = format!("{leaves} > li:not(.failure)");
        self.join(part(fact, pill), &fitting, Course::Fan, "leaf");
        if let Some(class) = self.trouble(fact) {
            let failing = format!("{leaves} > .failure");
            self.join(part(fact, pill), &failing, Course::Fan, class);
        }
    }

    fn join(&mut self, from: String, to: &str, course: Course, class: &'static str) {
        self.wires.push(Wire {
            from,
            to: to.to_owned(),
            course,
            class,
        });
    }
}
