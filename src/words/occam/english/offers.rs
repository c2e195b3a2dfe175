//! The phrases that an editor offers, made from the words that a lab already uses.

use super::cast::{Identity, Manner, Position};
use super::clause::{Clause, clause_at};
use super::lexicon::English;
use super::speaker::Place;
use crate::occam::{
    Content, FieldEdit, Frame, Lab, Mark, Name, Path, Role, Rule, Term, Vocabulary,
};

/// No more phrases are offered than can be read at a glance.
const MAX_OFFERS: usize = 10;

const FEW_VALUES: usize = 4;

/// Only so many of the bare words in a wide case are offered as owners.
const MAX_UNDESCRIBED: usize = 200;

/// A phrase, and the edit that would put it in.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub phrase: String,
    pub edit: FieldEdit,
}

/// Something in an item that more can be said of.
#[derive(Clone, Debug, PartialEq)]
pub struct Owner {
    pub path: Path,
    /// "the buyer"
    pub name: String,
    pub variable: Option<Name>,
}

impl English {
    /// Every clause of an item, each of which can be read by itself.
    pub fn clauses(&self, content: &Content) -> Vec<Clause> {
        match content {
            Content::Rule(rule) => {
                let spoken = self.speak_rule(rule, Manner::Quoting, &[]);
                [spoken.conditions, spoken.conclusions].concat()
            }
            Content::Party(party) => self.party(party),
            Content::Case(case) => self.case(&case.frame),
            Content::Question(question) => self.case(&question.frame),
        }
    }

    /// The clause of an item that speaks of a path.
    pub fn clause_at(&self, content: &Content, path: &[usize]) -> Option<Clause> {
        clause_at(&self.clauses(content), path).cloned()
    }

    /// The phrases under the role or antecedent that an edit removes or refills.
    pub fn phrases_lost(&self, content: &Content, edit: &FieldEdit) -> Vec<String> {
        let above = match edit {
            FieldEdit::RemoveRole(path)
            | FieldEdit::ReplaceFiller(path, _)
            | FieldEdit::ReplaceDescription(path, _) => path.clone(),
            FieldEdit::RemoveAntecedent(index) => vec![*index],
            _ => return Vec::new(),
        };
        let mut clauses = self.clauses(content);
        clauses.retain(|clause| clause.path.len() > above.len() && clause.path.starts_with(&above));
        clauses.iter().map(Clause::to_string).collect()
    }

    pub fn owners(&self, content: &Content) -> Vec<Owner> {
        let name = match content {
            Content::Rule(rule) => return self.owners_in_rule(rule),
            Content::Party(party) => self.party_name(&party.name),
            Content::Case(_) | Content::Question(_) => format!("the {}", self.noun()),
        };
        let owner = |path: &[usize], name| Owner {
            path: path.to_vec(),
            name,
            variable: None,
        };
        let mut owners = vec![owner(&[], name)];
        if let Some(frame) = content.frame(&[]) {
            frame.visit(&mut Path::new(), &mut |path, role| {
                if !role.filler.roles().is_empty() {
                    let head = self.value(&role.filler);
                    owners.push(owner(
                        path,
                        format!("the {} ({head})", self.word(&role.name)),
                    ));
                }
            });
        }
        owners
    }

    /// The bare words of an item that aren't among its `owners`, and could be given features too.
    pub fn undescribed(&self, content: &Content, owners: &[Owner]) -> Vec<Owner> {
        let mut words = Vec::new();
        let mut note = |path: &Path, name: String| {
            if words.len() < MAX_UNDESCRIBED && owners.iter().all(|owner| owner.path != *path) {
                words.push(Owner {
                    path: path.clone(),
                    name,
                    variable: None,
                });
            }
        };
        let mut note_role = |path: &Path, role: &Role| {
            if let Term::Frame(frame) = &role.filler {
                note(
                    path,
                    format!("“{}” ({})", self.word(&frame.head), self.word(&role.name)),
                );
            }
        };
        match content {
            Content::Rule(rule) => {
                rule.visit(&mut note_role);
                for (index, frame) in rule.frames().enumerate() {
                    note(&vec![index], format!("“{}”", self.word(&frame.head)));
                }
            }
            _ => {
                if let Some(frame) = content.frame(&[]) {
                    frame.visit(&mut Path::new(), &mut note_role);
                }
            }
        }
        words
    }

    fn owners_in_rule(&self, rule: &Rule) -> Vec<Owner> {
        let mut speaker = self.speak_rule(rule, Manner::Quoting, &[]).speaker;
        let mut fillers: Vec<(Path, &Term)> = Vec::new();
        fillers.extend((0..).map(|index| vec![index]).zip(&rule.antecedents));
        rule.visit(&mut |path, role| fillers.push((path.clone(), &role.filler)));
        let is_described = |variable: &Name| {
            let describes =
                |term: &Term| matches!(term, Term::Variable(it, Some(_)) if it == variable);
            fillers.iter().any(|(_, term)| describes(term))
        };

        let mut owners: Vec<Owner> = Vec::new();
        for (path, term) in &fillers {
            let place = Place { term, path };
            let variable = match term {
                Term::Variable(name, None) if is_described(name) => continue,
                Term::Variable(name, _) => Some(name.clone()),
                Term::Frame(_) if !speaker.is_value(place) => None,
                Term::Frame(_) if speaker.identity(place) == Identity::Case => None,
                Term::Frame(frame) if path.len() == 1 && self.is_case_head(&frame.head) => None,
                _ => continue,
            };
            if variable.is_none() || owners.iter().all(|owner| owner.variable != variable) {
                let identity = speaker.identity(place);
                owners.push(Owner {
                    path: path.clone(),
                    name: speaker
                        .cast
                        .mention(&identity, None, &self.value(term), Position::Subject)
                        .text,
                    variable,
                });
            }
        }
        owners.push(Owner {
            path: vec![rule.antecedents.len()],
            name: "the conclusion".into(),
            variable: None,
        });
        owners
    }

    /// What could be said of an owner, in the roles that start with the `sought` letters.
    pub fn additions(
        &self,
        content: &Content,
        owner: &[usize],
        sought: &str,
        vocabulary: &Vocabulary,
    ) -> Vec<Offer> {
        let Some(frame) = content.frame(owner) else {
            return Vec::new();
        };
        let sought = sought.trim().to_lowercase();
        let is_hidden =
            |role: &Name| matches!(content, Content::Rule(_)) && self.predicted.contains(role);
        let mut roles: Vec<&Name> = vocabulary.roles_of(&frame.head).iter().collect();
        roles
            .retain(|role| !is_hidden(role) && self.word(role).to_lowercase().starts_with(&sought));
        let (unused, used): (Vec<&Name>, Vec<&Name>) =
            roles.iter().partition(|role| frame.get(role).is_none());

        // A role with many values is more likely a label than a feature, so it comes later.
        let (few, many): (Vec<&Name>, Vec<&Name>) = unused
            .iter()
            .partition(|role| vocabulary.values_in(&frame.head, role).len() <= FEW_VALUES);

        let path = [owner, &[frame.roles.len()]].concat();
        let mut offers = Vec::new();
        let most_for_a_role = (MAX_OFFERS / unused.len().max(1)).max(2);
        for name in [few, used, many].concat() {
            let is_new = |filler: &Term| !has(frame, name, filler);
            let fillers = fillers_in_use(content, owner, name, vocabulary).into_iter();
            for filler in fillers.filter(is_new).take(most_for_a_role) {
                let role = Role {
                    name: name.clone(),
                    filler,
                    mark: Mark::Plain,
                };
                offers.extend(self.offer(content, FieldEdit::AddRole(owner.to_vec(), role), &path));
                if offers.len() == MAX_OFFERS {
                    return offers;
                }
            }
        }
        offers
    }

    /// The same phrase with each of the other values that its role has had.
    pub fn alternatives(
        &self,
        content: &Content,
        path: &[usize],
        vocabulary: &Vocabulary,
    ) -> Vec<Offer> {
        let Some(role) = content
            .role(path)
            .filter(|role| role.filler.roles().is_empty())
        else {
            return Vec::new();
        };
        let mut fillers = fillers_in_use(content, &path[..path.len() - 1], &role.name, vocabulary);
        fillers.retain(|filler| {
            filler.sort() == role.filler.sort() && filler.field_text() != role.filler.field_text()
        });
        let offer = |filler: Term| {
            self.offer(
                content,
                FieldEdit::Filler(path.to_vec(), filler.field_text()),
                path,
            )
        };
        fillers
            .into_iter()
            .take(MAX_OFFERS)
            .filter_map(offer)
            .collect()
    }

    /// What the other rules conclude, which a rule could ask for as well.
    pub fn further_facts(&self, rule: &Rule, lab: &Lab) -> Vec<Offer> {
        let place = rule.antecedents.len();
        let mut facts: Vec<&Frame> = Vec::new();
        for fact in lab.rules.iter().map(|other| &other.consequent) {
            let is_alike =
                |frame: &Frame| frame == fact || (frame.head == fact.head && fact.roles.is_empty());
            if facts.len() < MAX_OFFERS && !facts.contains(&fact) && !rule.frames().any(is_alike) {
                facts.push(fact);
            }
        }
        let content = Content::Rule(rule.clone());
        let offer = |fact: &Frame| {
            self.offer(
                &content,
                FieldEdit::AddAntecedent(place, fact.clone()),
                &[place],
            )
        };
        facts.into_iter().filter_map(offer).collect()
    }

    fn offer(&self, content: &Content, edit: FieldEdit, path: &[usize]) -> Option<Offer> {
        let mut edited = content.clone();
        edited.edit(edit.clone()).ok()?;
        let phrase = self.clause_at(&edited, path)?.to_string();
        Some(Offer { phrase, edit })
    }
}

fn has(frame: &Frame, role: &Name, filler: &Term) -> bool {
    let is_it =
        |other: &Role| other.name == *role && other.filler.field_text() == filler.field_text();
    frame.roles.iter().any(is_it)
}

/// The values that a role has had in frames like its owner. Where it has had parties, a rule gets
/// those of its other variables that could stand for them.
fn fillers_in_use(
    content: &Content,
    owner: &[usize],
    role: &Name,
    vocabulary: &Vocabulary,
) -> Vec<Term> {
    let parties = vocabulary.parties_in(role);
    let is_a_party = |head: &Name| {
        parties
            .iter()
            .any(|it| vocabulary.head_of(it) == Some(head))
    };
    let values = content
        .frame(owner)
        .map_or(&[][..], |frame| vocabulary.values_in(&frame.head, role));
    let values = values.iter().filter(|value| !is_a_party(value));
    let mut fillers: Vec<Term> = values.cloned().map(Term::symbol).collect();
    let Content::Rule(rule) = content else {
        fillers.extend(parties.iter().cloned().map(Term::Party));
        return fillers;
    };
    rule.visit(&mut |path, role| {
        if let Term::Variable(name, _) = &role.filler
            && role.filler.frame().is_some_and(|it| is_a_party(&it.head))
            && path != owner
        {
            fillers.push(Term::Variable(name.clone(), None));
        }
    });
    fillers
}
