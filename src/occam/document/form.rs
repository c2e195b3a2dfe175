//! What each field of a form does to the item in it.

use super::content::Content;
use super::filler::{FieldError, Sort, read_name};
use super::lab::{Ask, Case, Party, Question};
use super::vocabulary::Vocabulary;
use crate::occam::notation::{ANY, Frame, Mark, Path, Role, Rule, Term};

/// A change to one field. Each `String` is text as it was typed.
#[derive(Clone, Debug, PartialEq)]
pub enum FieldEdit {
    Name(String),
    About(String),

    Head(Path, String),
    /// Adds a role to the frame at a path. A bare variable there gets a frame to hold it.
    AddRole(Path, Role),
    RemoveRole(Path),
    RoleName(Path, String),
    Mark(Path, Mark),
    /// Gives a role another filler of the same sort.
    Filler(Path, String),
    /// Gives a role a filler of another sort.
    ReplaceFiller(Path, Term),
    /// Says what the variable at a path must be. No text lets it be anything.
    Description(Path, String),
    /// Gives that variable a description of another sort, or none.
    ReplaceDescription(Path, Option<Term>),

    /// Puts an antecedent at a position.
    AddAntecedent(usize, Frame),
    RemoveAntecedent(usize),
    /// Names an antecedent as a variable. No text takes its name away.
    AntecedentVariable(usize, String),
    /// Says whether the antecedent or role at a path must not be so.
    Negate(Path, bool),
    /// Adds an antecedent or a role, as the edit within does, and says that it must not be so.
    AddNegated(Box<FieldEdit>),
    /// Replaces the constraint at a position, or adds one after the last.
    Constraint(usize, String),
    RemoveConstraint(usize),
    Link(String),
    AllBut(String),
    Class(String),

    /// No text makes a foundational example an ordinary case.
    Teaches(String),
    HeldBack(bool),
    Ask(Ask),
}

impl FieldEdit {
    /// The path of the antecedent or filler that it changes, if it changes one.
    fn changed_term(&self) -> Option<Path> {
        match self {
            Self::AddRole(path, _)
            | Self::Filler(path, _)
            | Self::ReplaceFiller(path, _)
            | Self::Description(path, _)
            | Self::ReplaceDescription(path, _) => Some(path.clone()),
            Self::AntecedentVariable(index, _) => Some(vec![*index]),
            _ => None,
        }
    }
}

impl Content {
    /// Makes an edit, and gives the roles that it removed besides the one that it was about.
    pub fn edit(&mut self, edit: FieldEdit) -> Result<Vec<Role>, FieldError> {
        // A negation stays as it is while what it denies is changed.
        let Some(path) = edit.changed_term().filter(|path| self.is_negated(path)) else {
            return self.edit_as_it_stands(edit);
        };
        self.rule()?.negate(&path, false)?;
        let removed = self.edit_as_it_stands(edit);
        self.rule()?.negate(&path, true)?;
        removed
    }

    pub fn is_negated(&self, path: &[usize]) -> bool {
        matches!(self, Self::Rule(rule) if rule.term_at(path).is_some_and(Term::is_negated))
    }

    fn edit_as_it_stands(&mut self, edit: FieldEdit) -> Result<Vec<Role>, FieldError> {
        match edit {
            FieldEdit::RemoveRole(path) => return self.remove_role(&path),
            FieldEdit::RemoveAntecedent(index) => return self.remove_antecedent(index),
            FieldEdit::ReplaceFiller(path, filler) => {
                return Ok(replace_filler(self.role_at(&path)?, filler));
            }
            FieldEdit::ReplaceDescription(path, description) => {
                let role = self.role_at(&path)?;
                let variable =
                    Term::Variable(role.filler.field_text().into(), description.map(Box::new));
                return Ok(replace_filler(role, variable));
            }

            FieldEdit::Name(typed) => self.rename(typed.trim())?,
            FieldEdit::About(typed) => *self.about_mut() = typed,
            FieldEdit::Head(path, typed) => self.frame_at(&path)?.head = read_name(&typed)?,
            FieldEdit::AddRole(path, role) => self.add_role(&path, role)?,
            FieldEdit::RoleName(path, typed) => self.role_at(&path)?.name = read_name(&typed)?,
            FieldEdit::Mark(path, mark) => self.role_at(&path)?.mark = mark,
            FieldEdit::Filler(path, typed) => {
                let filler = &mut self.role_at(&path)?.filler;
                *filler = filler.sort().read(&typed, filler)?;
            }
            FieldEdit::Description(path, typed) => describe(self.role_at(&path)?, typed.trim())?,
            FieldEdit::AddAntecedent(index, frame) => {
                self.rule()?.antecedents.insert(index, Term::Frame(frame));
            }
            FieldEdit::AntecedentVariable(index, typed) => {
                self.name_antecedent(index, typed.trim())?;
            }
            FieldEdit::Negate(path, is_negated) => self.rule()?.negate(&path, is_negated)?,
            FieldEdit::AddNegated(addition) => self.add_negated(*addition)?,
            FieldEdit::Constraint(index, typed) => self.rule()?.constrain(index, &typed)?,
            FieldEdit::RemoveConstraint(index) => self.rule()?.remove_constraint(index)?,
            FieldEdit::Link(typed) => self.rule()?.link = read_name(&typed)?,
            FieldEdit::AllBut(typed) => {
                let count = typed.trim().parse();
                self.rule()?.all_but = count.map_err(|_| FieldError::NotAWholeNumber(typed))?;
            }
            FieldEdit::Class(typed) => self.rule()?.class = typed.trim().into(),
            FieldEdit::Teaches(typed) => {
                self.case()?.teaches = Some(typed.trim().to_owned()).filter(|it| !it.is_empty())
            }
            FieldEdit::Ask(ask) => self.question()?.ask = ask,
            FieldEdit::HeldBack(held_back) => self.case()?.held_back = held_back,
        }
        Ok(Vec::new())
    }

    /// The edit that gives the variable at a path a description of some sort, or none.
    pub fn redescribe(
        &self,
        path: &[usize],
        sort: Option<Sort>,
        vocabulary: &Vocabulary,
    ) -> Result<FieldEdit, FieldError> {
        let role = self.role(path).ok_or(FieldError::NoSuchField)?;
        let convert = |sort: Sort| {
            let in_use = self.fillers_in_use(sort, &role.name, vocabulary);
            sort.convert(role.filler.described(), &in_use)
        };
        Ok(FieldEdit::ReplaceDescription(
            path.to_vec(),
            sort.map(convert).transpose()?,
        ))
    }

    fn rename(&mut self, new: &str) -> Result<(), FieldError> {
        if new.is_empty() {
            return Err(FieldError::NoName);
        }
        match self {
            Self::Rule(Rule { name, .. }) | Self::Case(Case { name, .. }) => *name = new.into(),
            Self::Party(party) => party.name = new.into(),
            Self::Question(_) => return Err(FieldError::NoSuchField),
        }
        Ok(())
    }

    fn add_role(&mut self, path: &[usize], role: Role) -> Result<(), FieldError> {
        if let Some(above) = self.role_mut(path)
            && let Term::Variable(_, description @ None) = &mut above.filler
        {
            *description = Some(Box::new(Term::symbol(ANY)));
        }
        self.frame_at(path)?.roles.push(role);
        Ok(())
    }

    fn add_negated(&mut self, addition: FieldEdit) -> Result<(), FieldError> {
        let added = match &addition {
            FieldEdit::AddAntecedent(index, _) => vec![*index],
            FieldEdit::AddRole(owner, _) => {
                let earlier = self.frame(owner).map_or(0, |frame| frame.roles.len());
                [owner.as_slice(), &[earlier]].concat()
            }
            _ => return Err(FieldError::NoSuchField),
        };
        self.edit(addition)?;
        self.rule()?.negate(&added, true)
    }

    fn remove_role(&mut self, path: &[usize]) -> Result<Vec<Role>, FieldError> {
        let nested = self.role_at(path)?.filler.roles().to_vec();
        if let Some((&last, above)) = path.split_last() {
            self.frame_at(above)?.roles.remove(last);
        }
        Ok(nested)
    }

    fn remove_antecedent(&mut self, index: usize) -> Result<Vec<Role>, FieldError> {
        let conditions = self.antecedent(index)?.roles().to_vec();
        self.rule()?.antecedents.remove(index);
        Ok(conditions)
    }

    fn name_antecedent(&mut self, index: usize, name: &str) -> Result<(), FieldError> {
        let antecedent = self.antecedent(index)?;
        let pattern = antecedent.described().clone();
        *antecedent = match name {
            "" => pattern,
            name => Term::Variable(name.into(), Some(Box::new(pattern))),
        };
        Ok(())
    }

    fn about_mut(&mut self) -> &mut String {
        match self {
            Self::Rule(Rule { about, .. })
            | Self::Party(Party { about, .. })
            | Self::Case(Case { about, .. })
            | Self::Question(Question { about, .. }) => about,
        }
    }

    fn frame_at(&mut self, path: &[usize]) -> Result<&mut Frame, FieldError> {
        self.frame_mut(path).ok_or(FieldError::NoSuchField)
    }

    fn role_at(&mut self, path: &[usize]) -> Result<&mut Role, FieldError> {
        self.role_mut(path).ok_or(FieldError::NoSuchField)
    }

    fn antecedent(&mut self, index: usize) -> Result<&mut Term, FieldError> {
        let antecedents = &mut self.rule()?.antecedents;
        antecedents.get_mut(index).ok_or(FieldError::NoSuchField)
    }

    fn rule(&mut self) -> Result<&mut Rule, FieldError> {
        match self {
            Self::Rule(rule) => Ok(rule),
            _ => Err(FieldError::NoSuchField),
        }
    }

    fn question(&mut self) -> Result<&mut Question, FieldError> {
        match self {
            Self::Question(question) => Ok(question),
            _ => Err(FieldError::NoSuchField),
        }
    }

    fn case(&mut self) -> Result<&mut Case, FieldError> {
        match self {
            Self::Case(case) => Ok(case),
            _ => Err(FieldError::NoSuchField),
        }
    }
}

/// Gives what was said of the old filler and isn't said of the new.
fn replace_filler(role: &mut Role, filler: Term) -> Vec<Role> {
    let old = std::mem::replace(&mut role.filler, filler);
    let mut removed = Vec::new();
    // A variable's description is a condition of its own, unless it lets the variable be anything.
    if let Term::Variable(_, Some(description)) = &old
        && description.field_text() != ANY
        && description.field_text() != role.filler.described().field_text()
    {
        let mut filler = (**description).clone();
        if let Some(frame) = filler.frame_mut() {
            frame.roles.clear();
        }
        removed.push(Role {
            filler,
            ..role.clone()
        });
    }
    let is_gone = |nested: &&Role| !role.filler.roles().contains(nested);
    removed.extend(old.roles().iter().filter(is_gone).cloned());
    removed
}

fn describe(role: &mut Role, typed: &str) -> Result<(), FieldError> {
    let Term::Variable(_, description) = &mut role.filler else {
        return Err(FieldError::NoSuchField);
    };
    let old = description.as_deref().ok_or(FieldError::NoSuchField)?;
    let new = match typed {
        "" if old.roles().is_empty() => None,
        // The roles stay, under a head that fits anything.
        "" => Some(old.sort().read(ANY, old)?),
        typed => Some(old.sort().read(typed, old)?),
    };
    *description = new.map(Box::new);
    Ok(())
}
