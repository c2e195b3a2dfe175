//! Lets a form change the sort of a filler and change it back, with nothing lost on the way.

use super::content::Content;
use super::filler::{FieldError, Sort};
use super::form::FieldEdit;
use super::vocabulary::Vocabulary;
use crate::occam::notation::{Name, Path, Role, Term};

/// The fillers that an item's roles have had while it has been edited.
#[derive(Debug, Default)]
pub struct EarlierFillers {
    rows: Vec<Row>,
}

/// A role whose filler has changed its sort.
#[derive(Debug)]
struct Row {
    path: Path,
    /// An undo can bring another role to the same path, so the name must fit as well.
    role: Name,
    /// At most one of each sort.
    fillers: Vec<Term>,
}

impl EarlierFillers {
    /// The edit that gives the role at a path another sort of filler: the one that it had before,
    /// if it had one.
    pub fn change_sort(
        &mut self,
        content: &Content,
        path: &[usize],
        sort: Sort,
        vocabulary: &Vocabulary,
    ) -> Result<FieldEdit, FieldError> {
        let role = content.role(path).ok_or(FieldError::NoSuchField)?;
        let mut in_use = content.fillers_in_use(sort, &role.name, vocabulary);
        // What has features of its own is no other participant, so its variable is a new one.
        if sort == Sort::Variable && !role.filler.roles().is_empty() {
            let letters = ('A'..='Z')
                .rev()
                .map(|letter| Name::new(&letter.to_string()));
            in_use = letters.filter(|letter| !in_use.contains(letter)).collect();
        }
        let row = self.row(path, &role.name);
        row.note(role.filler.affirmed());
        let filler = row.filler_of_sort(sort, role.filler.affirmed(), &in_use)?;
        Ok(FieldEdit::ReplaceFiller(path.to_vec(), filler))
    }

    /// The roles that an earlier change took from the role at a path, and that a filler of this
    /// sort doesn't bring back.
    pub fn set_aside(&self, content: &Content, path: &[usize], sort: Sort) -> &[Role] {
        let Some(role) = content.role(path).filter(|_| !sort.nests()) else {
            return &[];
        };
        let row = self.rows.iter().find(|row| row.is_for(path, &role.name));
        row.and_then(Row::with_roles).map_or(&[], Term::roles)
    }

    /// Keeps track of the roles that an edit has moved or renamed.
    pub fn follow(&mut self, edit: &FieldEdit) {
        match edit {
            FieldEdit::RemoveRole(path) => self.close_gap(path),
            FieldEdit::RemoveAntecedent(index) => self.close_gap(&[*index]),
            FieldEdit::AddAntecedent(index, _) => {
                for row in self.rows.iter_mut().filter(|row| row.path[0] >= *index) {
                    row.path[0] += 1;
                }
            }
            FieldEdit::AddNegated(addition) => self.follow(addition),
            FieldEdit::RoleName(path, typed) => {
                for row in self.rows.iter_mut().filter(|row| row.path == *path) {
                    row.role = Name::new(typed);
                }
            }
            _ => {}
        }
    }

    fn row(&mut self, path: &[usize], role: &Name) -> &mut Row {
        let is_it = |row: &Row| row.is_for(path, role);
        let index = self.rows.iter().position(is_it).unwrap_or(self.rows.len());
        if index == self.rows.len() {
            self.rows.push(Row {
                path: path.to_vec(),
                role: role.clone(),
                fillers: Vec::new(),
            });
        }
        &mut self.rows[index]
    }

    /// Forgets what was at a path, and moves up what came after it in the same frame.
    fn close_gap(&mut self, removed: &[usize]) {
        let Some((&last, above)) = removed.split_last() else {
            return;
        };
        self.rows.retain(|row| !row.path.starts_with(removed));
        for row in &mut self.rows {
            if row.path.starts_with(above)
                && let Some(step) = row.path.get_mut(above.len())
                && *step > last
            {
                *step -= 1;
            }
        }
    }
}

impl Row {
    fn is_for(&self, path: &[usize], role: &Name) -> bool {
        self.path == path && self.role == *role
    }

    fn with_roles(&self) -> Option<&Term> {
        self.fillers
            .iter()
            .find(|filler| !filler.roles().is_empty())
    }

    /// Takes in the filler that the role has now.
    fn note(&mut self, current: &Term) {
        if self.fillers.contains(current) {
            return;
        }
        // It has been edited, which puts the others out of date. But one that can't have roles
        // says nothing about the roles that were set aside.
        let is_still_wanted = |earlier: &Term| earlier.sort().nests() && !current.sort().nests();
        self.fillers.retain(is_still_wanted);
        self.fillers.push(current.clone());
    }

    fn filler_of_sort(
        &mut self,
        sort: Sort,
        current: &Term,
        in_use: &[Name],
    ) -> Result<Term, FieldError> {
        if let Some(earlier) = self.fillers.iter().find(|filler| filler.sort() == sort) {
            return Ok(earlier.clone());
        }
        let model = match self.with_roles() {
            Some(with_roles) if sort.nests() => with_roles,
            _ => current,
        };
        let filler = sort.convert(model, in_use)?;
        self.fillers.push(filler.clone());
        Ok(filler)
    }
}
