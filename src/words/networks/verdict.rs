//! What the variant on show cost and why, in a sentence, with the small print that qualifies it.

use super::Examples;
use super::cause::add_causes;
use super::claim::{Claim, Stress};
use super::contrast::contrast;
use super::mended::{Twins, price_in_probes};
use super::names::faults_in_brief;
use crate::curves::{Difference, Role};
use crate::networks::{Cause, Fault, Hierarchy, Lab, Method, Outcome, Target, Variant, Verdict};
use crate::runner::Results;
use crate::scenario::{self, Part, Scenario};
use crate::words::capitalized;
use crate::words::difference::{interval, size};
use crate::words::numbers::{amount, percent};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Account {
    pub claim: Claim,
    /// The interval, the final error, and how that compares with guessing.
    pub small_print: String,
}

/// The account of a networks scenario's variant on show, given its finished results.
pub fn account(scenario: &Scenario, results: &Results) -> Option<Account> {
    let scenario::Lab::Networks(lab) = &scenario.lab else {
        return None;
    };
    let shown = scenario.view.networks.variant;
    let telling = Telling {
        lab,
        target: Target::new(lab).ok()?,
        variant: &lab.variants[shown],
        verdict: verdict_on(results, shown)?,
        is_secret: !scenario.shows(Part::World),
        // A lesson says for itself what to try, and asks for a prediction first.
        may_remove_concepts: scenario.lesson_step().is_none()
            && (scenario.allows(Part::Ablate) || scenario.allows(Part::Prune)),
    };
    // Saying that a task's hidden hierarchy has been found would give the answer away.
    if !telling.is_secret && lab.is_intact_but_for_order(shown) {
        return Some(on_true_wiring());
    }
    let mut account = match telling.twins(results, shown) {
        Some(twins) => twins.account(&telling.target),
        None => Account {
            claim: telling.claim(),
            small_print: telling.small_print().join(" "),
        },
    };
    if let Some(gain) = telling.gain_over_flat(results, shown) {
        account.small_print = format!("{gain} {}", account.small_print);
    }
    if telling.variant.method.mend
        && let Some(price) =
            price_in_probes(&results.curves[shown], results.playing(Role::Correct)?)
    {
        account.small_print += &format!(" {price}");
    }
    if let Some(caution) = results.job.notes.random_fault_of(shown) {
        account.small_print += &format!(" {caution}");
    }
    Some(account)
}

/// How one of a lab's variants did beside the intact learner and the guess.
fn verdict_on(results: &Results, variant: usize) -> Option<Verdict> {
    let intact = results.playing(Role::Correct)?;
    let guess = results.playing(Role::Guess)?;
    Some(Verdict::new(results.curves.get(variant)?, intact, guess))
}

fn on_true_wiring() -> Account {
    let mut claim = Claim::default();
    claim.say("This learner is wired just as the true hierarchy is, so it ");
    claim.stress(Stress::Key, "costs nothing");
    claim.say(".");
    let small_print =
        "It lists some children in another order, which changes only its random first guesses.";
    Account {
        claim,
        small_print: small_print.into(),
    }
}

/// All that an account is made from.
struct Telling<'a> {
    lab: &'a Lab,
    target: Target,
    variant: &'a Variant,
    verdict: Verdict,
    /// A task hides the true hierarchy.
    is_secret: bool,
    may_remove_concepts: bool,
}

impl Telling<'_> {
    fn claim(&self) -> Claim {
        let mut claim = Claim::default();
        match self.verdict.outcome {
            Outcome::Intact { mistakes } if self.variant.has_true_shape() => {
                self.introduce(&mut claim, mistakes);
            }
            Outcome::Intact { .. } | Outcome::SameScores => {
                claim.say(&format!(
                    "{} does just as the intact one does, so it ",
                    self.subject()
                ));
                claim.stress(Stress::Key, "costs nothing");
                claim.say(".");
            }
            Outcome::Different { extra, .. } => {
                self.add_cost(&mut claim, extra);
                let causes = self.causes(&self.verdict, self.variant);
                add_causes(&mut claim, &causes, &self.target);
                claim.say(".");
            }
        }
        claim
    }

    /// Says what the intact learner does, and invites a first fault.
    fn introduce(&self, claim: &mut Claim, mistakes: f64) {
        if self.variant.method.learner.learns_hidden_concepts() {
            claim.say("The learner fits its nodes to the evidence, and makes ");
        } else {
            claim.say("The learner corrects a table when it is wrong, and makes ");
        }
        claim.stress(Stress::Key, &format!("{} mistakes", amount(mistakes)));
        claim.say(&format!(" in {}.", self.examples()));
        let concepts =
            Hierarchy::intact_for(&self.target, self.variant.method).learners(&self.target);
        let below_root = |id| id != self.target.root();
        let suggestion = self
            .target
            .ids()
            .find(|&id| below_root(id) && concepts.iter().any(|concept| concept.id == id));
        if let Some(concept) = suggestion.filter(|_| self.may_remove_concepts && !self.is_secret) {
            claim.say(" Click ");
            claim.stress(Stress::Key, &self.target[concept].name);
            claim.say(" to see how it does without that concept.");
        }
    }

    fn add_cost(&self, claim: &mut Claim, extra: Difference) {
        claim.say(&format!("{} makes ", self.subject()));
        if extra.estimate.could_be_chance() {
            claim.stress(Stress::Key, "neither clearly more nor fewer mistakes");
        } else if extra.favours_first() {
            claim.stress(Stress::Key, &format!("{} fewer mistakes", size(extra)));
        } else {
            claim.stress(Stress::Cost, &format!("{} more mistakes", size(extra)));
        }
        claim.say(&format!(" in {}", self.examples()));
        if let Some(usual) = self.contrast(self.lab.usual_method(), self.variant.method) {
            claim.say(&format!(" than the intact one, which has {usual}"));
        }
    }

    /// What one method has that another lacks. The guess has no method to speak of.
    fn contrast(&self, method: Method, other: Method) -> Option<String> {
        contrast(method, other, Examples::of(self.lab)).filter(|_| !self.variant.guess)
    }

    /// A cause would tell of the true hierarchy, so none is given while that is hidden.
    fn causes(&self, verdict: &Verdict, variant: &Variant) -> Vec<Cause> {
        if self.is_secret {
            return Vec::new();
        }
        verdict.causes(self.lab, &self.target, variant)
    }

    /// None unless the variant mends a faulty wiring, and the lab also has it unmended.
    fn twins(&self, results: &Results, shown: usize) -> Option<Twins> {
        if !self.variant.method.mend || self.variant.has_true_shape() {
            return None;
        }
        let twin = self.lab.unmended_twin(self.variant)?;
        let unmended = verdict_on(results, twin)?;
        let last = results.plan().points.len() - 1;
        Some(Twins {
            mending: self.verdict,
            unmended,
            causes: self.causes(&unmended, &self.lab.variants[twin]),
            change: Difference::in_error(&results.curves[shown], &results.curves[twin], last),
        })
    }

    /// On a file, the question is what the user's own hierarchy adds. It is set against the flat
    /// learner that does best, so that it gets no credit for a better kind of learner.
    fn gain_over_flat(&self, results: &Results, shown: usize) -> Option<String> {
        let is_intact = matches!(self.verdict.outcome, Outcome::Intact { .. });
        if self.lab.data.is_none() || !self.lab.has_concepts() || !is_intact {
            return None;
        }
        let is_flat = |&place: &usize| match self.lab.variants.get(place) {
            Some(variant) => variant.flat && !variant.method.mend,
            None => results.plan().series[place].role == Role::Flat,
        };
        let gap =
            |rival: usize| Difference::in_mistakes(&results.curves[shown], &results.curves[rival]);
        let rival = (0..results.curves.len())
            .filter(|&place| results.curves[place].finished() > 0)
            .filter(is_flat)
            .max_by(|&a, &b| gap(a).estimate.mean.total_cmp(&gap(b).estimate.mean))?;
        let gap = gap(rival);
        let amount = if gap.estimate.could_be_chance() {
            "neither clearly more nor fewer mistakes".to_owned()
        } else if gap.favours_first() {
            format!("{} fewer mistakes", size(gap))
        } else {
            format!("{} more mistakes", size(gap))
        };
        let rivals_method = self.lab.variants.get(rival).map(|it| it.method);
        let caution = if rivals_method.unwrap_or_default().learner == self.variant.method.learner {
            ""
        } else {
            " Their learners differ too, so that isn’t due to the hierarchy alone."
        };
        let rival = results.job.plain_label(rival);
        let interval = interval_as_told(gap);
        Some(format!(
            "That is {amount} than “{rival}” makes ({interval}).{caution}"
        ))
    }

    /// Who the sentence is about: "Without Budget, the learner".
    fn subject(&self) -> String {
        let variant = self.variant;
        if variant.guess {
            return "Always guessing the commonest answer".into();
        }
        match self.contrast(variant.method, self.lab.usual_method()) {
            None => format!("{}, the learner", self.circumstances()),
            Some(own) if variant.has_true_shape() => format!("With {own}, the learner"),
            Some(own) => format!("{}, and with {own}, the learner", self.circumstances()),
        }
    }

    /// What is wrong with the variant's hierarchy, as far as that may be told.
    fn circumstances(&self) -> String {
        let variant = self.variant;
        let is_untold = self.is_secret || variant.has_random_fault() || variant.hierarchy.is_some();
        let is_ablation = |fault: &Fault| matches!(fault, Fault::Ablate(_));
        match &variant.faults[..] {
            _ if variant.has_true_shape() => "With the true hierarchy".into(),
            [] if variant.flat => "With no hierarchy".into(),
            _ if is_untold || variant.flat => "Wired like this".into(),
            faults @ ([_] | [_, _]) if faults.iter().all(is_ablation) => {
                capitalized(&faults_in_brief(faults))
            }
            faults @ [_] => format!("With {}", faults_in_brief(faults)),
            faults => format!("With these {} faults", faults.len()),
        }
    }

    fn examples(&self) -> String {
        Examples::of(self.lab).counted(self.verdict.last_block.examples)
    }

    fn small_print(&self) -> Vec<String> {
        let error = percent(self.verdict.error);
        let ending = format!("By the end it is wrong {error} of the time");
        let Outcome::Different {
            extra,
            intact_error,
            above_guess,
        } = self.verdict.outcome
        else {
            let guess = percent(self.verdict.guess_error);
            return vec![format!("{ending}, against {guess} for guessing.")];
        };
        let intact = percent(intact_error);
        let mut sentences = vec![
            format!("{}.", capitalized(&interval_as_told(extra))),
            format!("{ending}, against {intact} when intact."),
        ];
        sentences.extend(above_guess.and_then(beside_guessing).map(String::from));
        sentences
    }
}

/// Once the claim has said "more" or "fewer", the interval needs no sign.
pub(super) fn interval_as_told(extra: Difference) -> String {
    if extra.estimate.could_be_chance() {
        interval(extra)
    } else {
        interval(extra.abs())
    }
}

/// A sentence for a variant that doesn't end clearly better than the guess.
fn beside_guessing(above_guess: Difference) -> Option<&'static str> {
    if above_guess.estimate.could_be_chance() {
        Some("That is not clearly better than guessing.")
    } else if above_guess.estimate.is_clear() && !above_guess.favours_first() {
        Some("That is worse than guessing.")
    } else {
        None
    }
}
