//! Why a case doesn't meet a condition: what is needed, and what the case has instead.

use super::cast::{Identity, Manner, Position};
use super::choice::{can_be_filled, filler_at};
use super::clause::{Clause, Piece};
use super::grammar::{before_article, listed, possessive};
use super::lexicon::English;
use super::rules::Spoken;
use super::speaker::{Filled, Place, Speaker, Topic};
use crate::occam::{ANY, Difference, Frame, Role, Rule, Schema, Slot, Term, Token};

/// A role that a case fails.
struct Failed<'t> {
    owner: Identity,
    role: &'t Role,
    path: &'t [usize],
}

/// A rule that has been spoken once, for however many of its conditions fail.
pub(super) struct Failures<'a> {
    rule: &'a Rule,
    filled: &'a [Filled],
    asked: Spoken<'a>,
    checker: Speaker<'a>,
}

impl<'a> Failures<'a> {
    pub fn of(english: &'a English, rule: &'a Rule, filled: &'a [Filled]) -> Self {
        Self {
            rule,
            filled,
            asked: english.speak_rule(rule, Manner::Quoting, &[]),
            checker: english.speak_rule(rule, Manner::Checking, filled).speaker,
        }
    }

    pub fn at(&mut self, path: &[usize], found: &[Term]) -> Clause {
        let instead = self.instead(path, found);
        contrast("the rule", &self.asked, path, instead)
    }

    fn instead(&mut self, path: &[usize], found: &[Term]) -> Option<Clause> {
        let (&part, steps) = path.split_first()?;
        if let Some(contrary) = self.checker.english.contrary(self.rule, path, self.filled) {
            return Some(contrary);
        }
        if let Some(only) = detail_found(&self.asked, path, found) {
            let mut actual = self.rule.clone();
            replace_filler(actual.frames_mut().nth(part), steps, only);
            let spoken = self
                .checker
                .english
                .speak_rule(&actual, Manner::Checking, self.filled);
            return spoken
                .clause_at(path)
                .cloned()
                .filter(|_| !steps.is_empty());
        }
        let consequent = Term::Frame(self.rule.consequent.clone());
        let whole = Place {
            term: self.rule.antecedents.get(part).unwrap_or(&consequent),
            path: &[part],
        };
        self.checker.instead(whole, path, found)
    }
}

impl English {
    /// "the rule needs the buyer to have a free economy, but the USSR’s is controlled"
    pub fn failure(
        &self,
        rule: &Rule,
        path: &[usize],
        found: &[Term],
        filled: &[Filled],
    ) -> Clause {
        Failures::of(self, rule, filled).at(path, found)
    }

    /// The same for a feature of a schema.
    pub fn difference(&self, schema: &Schema, difference: &Difference) -> Clause {
        let Difference {
            feature,
            found,
            filled,
        } = difference;
        let path = &feature.path;
        let asked = self.speak_schema(&schema.frame, Manner::Quoting, &[]);
        let instead = if let Some(only) = detail_found(&asked, path, found) {
            let mut actual = schema.frame.clone();
            replace_filler(Some(&mut actual), path, only);
            self.speak_schema(&actual, Manner::Checking, filled)
                .clause_at(path)
                .cloned()
        } else {
            let term = &Term::Frame(schema.frame.clone());
            let mut speaker = self
                .speak_schema(&schema.frame, Manner::Checking, filled)
                .speaker;
            speaker.instead(Place { term, path: &[] }, path, found)
        };
        contrast("the pattern", &asked, path, instead)
    }
}

/// The one value that a case has, if the failed condition is only a detail of a longer phrase.
/// That phrase is then said again with this value.
fn detail_found<'t>(asked: &Spoken, path: &[usize], found: &'t [Term]) -> Option<&'t Term> {
    let is_a_detail = asked.clause_at(path)?.path != path;
    match found {
        [only] if is_a_detail => Some(only),
        _ => None,
    }
}

fn replace_filler(frame: Option<&mut Frame>, path: &[usize], filler: &Term) {
    if let Some(role) = frame.and_then(|frame| frame.at_mut(path)) {
        role.filler = filler.clone();
    }
}

fn contrast(asker: &str, asked: &Spoken, path: &[usize], instead: Option<Clause>) -> Clause {
    let mut clause = Clause::about(path);
    let Some(mut needed) = asked.clause_at(path).cloned() else {
        clause.push(format!(
            "{asker} speaks of a role that nothing fills in this case"
        ));
        return clause;
    };
    clause.push(asker);
    match needed.verb.take() {
        Some(verb) => {
            needed.pieces[verb.piece].text = format!("to {}", verb.infinitive);
            clause.append(" needs ", needed);
        }
        None => clause.append(" asks that ", needed),
    }
    match instead {
        Some(instead) => {
            clause.push(", but ");
            clause.pieces.extend(instead.pieces);
        }
        None => clause.push(", but the facts that it has to go on don’t say so"),
    }
    clause
}

impl Speaker<'_> {
    /// What is so in place of a failed role, if the case or the lab's phrases can say.
    fn instead(&mut self, whole: Place, path: &[usize], found: &[Term]) -> Option<Clause> {
        let (&last, above) = path.split_last()?;
        let owner = match above.strip_prefix(whole.path)? {
            [] => whole.term,
            steps => filler_at(whole.term.roles(), steps)?,
        };
        let failed = Failed {
            owner: self.identity(Place {
                term: owner,
                path: above,
            }),
            role: owner.roles().get(last)?,
            path,
        };
        self.found.clear();
        // That a party has some other thing doesn't say that it lacks the one in question.
        let is_a_participant = matches!(failed.role.filler, Term::Variable(..));
        match found {
            [only] if is_a_participant => Some(
                self.negative(&failed)
                    .unwrap_or_else(|| self.one_found(&failed, only)),
            ),
            [] => self.negative(&failed),
            [only] => Some(self.one_found(&failed, only)),
            several => Some(
                self.negative(&failed)
                    .unwrap_or_else(|| self.several_found(&failed, several)),
            ),
        }
    }

    /// "it has no handle"
    fn negative(&mut self, failed: &Failed) -> Option<Clause> {
        let topic = Topic::of_role(&failed.owner, failed.role, failed.path);
        let template = self.phrase_for_role(topic)?.entry.negative.as_ref()?;
        if !self.with_subject(topic, |subject| can_be_filled(template, subject)) {
            return None;
        }
        let mut clause = Clause::default();
        self.fill(template, topic, &mut clause);
        Some(clause)
    }

    /// "the USSR’s is controlled", or in full if the phrase has no noun to leave out.
    fn one_found(&mut self, failed: &Failed, found: &Term) -> Clause {
        let role = Role {
            filler: found.clone(),
            ..failed.role.clone()
        };
        let asked = self.phrase_for_role(Topic::of_role(&failed.owner, failed.role, failed.path));
        let is_a_word = found.frame().is_some_and(|frame| frame.roles.is_empty());
        let has_a_noun = asked.is_some_and(|it| value_is_an_adjective(&it.entry.phrase.template));
        if !is_a_word || !has_a_noun || failed.owner == Identity::Case {
            return self.role(&failed.owner, &role, ELSEWHERE);
        }
        let mut clause = Clause::default();
        let owner = self
            .cast
            .mention(&failed.owner, None, "thing", Position::Possessor);
        clause.push(possessive(&owner.text, owner.is_plural));
        clause.push(" is ");
        clause.pieces.push(Piece {
            text: self.english.value(found),
            is_value: true,
        });
        clause
    }

    /// "the US exports only oil and computers"
    fn several_found(&mut self, failed: &Failed, found: &[Term]) -> Clause {
        let values: Vec<String> = found.iter().map(|term| self.english.value(term)).collect();
        let name = format!("only {}", listed(&values, "and"));
        let elsewhere = [ELSEWHERE, failed.path].concat();
        self.cast.give_name(&Identity::At(elsewhere.clone()), name);
        let role = Role {
            filler: Term::Frame(Frame::new(ANY)),
            ..failed.role.clone()
        };
        self.role(&failed.owner, &role, &elsewhere)
    }
}

/// A path that no rule has, for what the case has in place of a condition.
const ELSEWHERE: &[usize] = &[usize::MAX];

/// Whether a template is like "{owner} has a {value} economy".
fn value_is_an_adjective(template: &[Token]) -> bool {
    matches!(
        template,
        [Token::Slot(Slot::Owner, _), _, Token::Verb { singular, .. }, Token::Text(before), Token::Slot(Slot::Value, _), Token::Text(_)]
            if singular == "has" && before_article(before).unwrap_or(before) == " "
    )
}
