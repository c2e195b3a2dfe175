//! Every change that the page can make to a networks lab.
//!
//! An edit keeps all that it can. Where a written table, a drawing or a fault has to give way, the
//! edit returns a remark that says exactly what went.

mod drawing;
mod names;
mod parts;
mod remark;
mod rename;
mod shape;
mod tables;
mod target;
mod values;
mod variants;
mod wiring;

pub use names::{AutomaticName, NodeName};
pub use remark::Remark;
pub use target::TargetEdit;
pub use variants::VariantEdit;

use super::{Error, Lab, Noun, Target};

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Changes the true hierarchy.
    Target(TargetEdit),
    /// Changes the variant on show, or the list of variants.
    Variant(VariantEdit),
    Set(Setting, u64),
    NameExamples(Option<Noun>),
    /// Whether files and links carry the rows of the data.
    CarryRows(bool),
    /// Goes back to synthetic examples.
    DropData,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    Seed,
    Trials,
    Examples,
    Block,
}

impl Lab {
    /// Makes an edit, given the variant on show, which the edit may change. Returns a remark on
    /// whatever else had to give way. Edit a copy and check it: an error can leave it half done.
    pub fn edit(&mut self, edit: Edit, shown: &mut usize) -> Result<Vec<Remark>, Error> {
        let had_hidden_concepts = self.has_hidden_concepts();
        let concepts_with_blanks = self.concepts_with_blanks();
        let is_of_target = matches!(edit, Edit::Target(_));
        let were_tables_suited = is_of_target && self.has_soft_tables_that_suit();
        let mut remarks = match edit {
            Edit::Variant(edit) => self.edit_variants(edit, shown)?,
            Edit::Target(edit) => self.keeping_names_true(shown, |lab| lab.edit_target(edit))?,
            Edit::Set(setting, value) => {
                self.keeping_names_true(shown, |lab| lab.set(setting, value))?
            }
            Edit::NameExamples(noun) => {
                self.noun = noun;
                Vec::new()
            }
            Edit::CarryRows(carried) => {
                if let Some(data) = &mut self.data {
                    data.carry(carried);
                }
                Vec::new()
            }
            Edit::DropData => {
                self.drop_data();
                Vec::new()
            }
        };
        self.reread_blanks(&concepts_with_blanks);
        if were_tables_suited && !self.has_soft_tables_that_suit() {
            self.give_up_soft_tables();
            remarks.push(Remark::TablesTooLarge);
        } else if !had_hidden_concepts {
            remarks.extend(self.choose_learner_for_file().map(Remark::LearnerChosen));
        }
        Ok(remarks)
    }

    fn set(&mut self, setting: Setting, value: u64) -> Result<Vec<Remark>, Error> {
        let count = value.try_into().unwrap_or(u32::MAX);
        match setting {
            Setting::Seed => self.seed = value,
            Setting::Trials => self.trials = count,
            Setting::Examples => self.examples = count,
            Setting::Block => self.block = count,
        }
        // A new seed draws new random faults, which the faults after them may not fit.
        let target = Target::new(self)?;
        let variants = self.variants.iter_mut();
        Ok(variants
            .filter_map(|variant| wiring::drop_broken_faults(variant, &target))
            .collect())
    }
}
