//! Edits to the list of variants, and to the one on show.

use super::names::{AutomaticName, is_named_after_faults};
use super::remark::Remark;
use super::wiring;
use crate::networks::{Drawn, EditError, Error, Fault, Lab, Method, Target, Variant};

#[derive(Clone, Debug, PartialEq)]
pub enum VariantEdit {
    /// Makes a fault. The intact and flat learners stay as they are, and a copy gets the fault.
    Fault(Fault),
    /// Changes how it learns. Here too the intact and flat learners stay as they are.
    Method(Method),
    /// Adds a copy that has the hierarchy that the fault finder proposes.
    Repair(Drawn),
    /// Takes back what removed or moved a node.
    Restore(String),
    /// Takes back the fault at this place in the list.
    Retract(usize),
    /// Adds a variant with no faults yet.
    Add,
    /// Adds a variant with only the root, to draw on.
    AddDrawn,
    Duplicate,
    Rename(String),
    Delete,
}

impl Lab {
    pub(super) fn edit_variants(
        &mut self,
        edit: VariantEdit,
        shown: &mut usize,
    ) -> Result<Vec<Remark>, Error> {
        let target = Target::new(self)?;
        let mut variant = self.variants[*shown].clone();
        let mut remarks = Vec::new();
        match edit {
            VariantEdit::Fault(fault) => {
                remarks = wiring::make_fault(&mut variant, &target, fault)?;
                self.replace_shown(variant, shown);
            }
            VariantEdit::Method(method) => self.set_method(method, shown),
            VariantEdit::Restore(node) => {
                remarks = wiring::restore(&mut variant, &target, &node)?;
                self.replace_shown(variant, shown);
            }
            VariantEdit::Retract(place) => {
                remarks = wiring::retract(&mut variant, &target, place);
                self.replace_shown(variant, shown);
            }
            VariantEdit::Repair(drawing) => {
                variant.name = self.unused_variant_name(&AutomaticName::Repaired.to_string());
                // The original stays as it is, so nothing is lost that needs a remark.
                wiring::repair(&mut variant, &target, drawing);
                *shown = self.add_variant(variant);
            }
            VariantEdit::Add => *shown = self.add_blank_variant(),
            VariantEdit::AddDrawn => {
                *shown = self.add_variant(Variant {
                    hierarchy: Some(Drawn::leaf(&self.target.name)),
                    method: self.usual_method(),
                    ..Variant::named(AutomaticName::Drawing)
                });
            }
            VariantEdit::Duplicate => *shown = self.add_variant(variant),
            VariantEdit::Rename(name) => self.rename_variant(*shown, name.trim()),
            VariantEdit::Delete => remarks.extend(self.delete_shown(shown)?),
        }
        Ok(remarks)
    }

    /// The place of a variant that is this one in all but name, except that it doesn't mend.
    pub fn unmended_twin(&self, variant: &Variant) -> Option<usize> {
        let unmended = Method {
            mend: false,
            ..variant.method
        };
        self.variants.iter().position(|other| {
            other.method == unmended
                && other.faults == variant.faults
                && other.hierarchy == variant.hierarchy
                && other.flat == variant.flat
                && other.guess == variant.guess
        })
    }

    /// What mending gains shows only beside the unmended learner. So a variant that starts to mend
    /// goes beside its original, and one that stops gives way to it again.
    fn set_method(&mut self, method: Method, shown: &mut usize) {
        let original = self.variants[*shown].clone();
        let edited = Variant {
            method,
            ..original.clone()
        };
        let stops_mending = original.method.mend && !method.mend;
        if method.mend && !original.method.mend {
            let name = AutomaticName::Mending(&original.name).to_string();
            *shown = self.add_variant(Variant { name, ..edited });
            if is_named_after_faults(&original) {
                self.name_after_faults(*shown, shown);
            }
        } else if stops_mending
            && !original.keep_name
            && let Some(twin) = self.unmended_twin(&edited)
        {
            self.remove_repeat(*shown, twin, shown);
        } else {
            self.replace_shown(edited, shown);
        }
    }

    /// Puts an edited variant in the place of the one on show. The intact learner, the flat one and
    /// the guess are there to be compared with, so an edited one goes beside its original.
    fn replace_shown(&mut self, mut edited: Variant, shown: &mut usize) {
        let original = &self.variants[*shown];
        if edited == *original {
            return;
        }
        if self.first_like_reference(*shown) == Some(*shown) {
            edited.keep_name = false;
            *shown = self.add_variant(edited);
            self.name_after_faults(*shown, shown);
        } else if is_named_after_faults(original) {
            self.variants[*shown] = edited;
            self.name_after_faults(*shown, shown);
        } else {
            self.variants[*shown] = edited;
        }
    }

    /// Typing the name that a variant would be given anyway makes its name automatic again.
    fn rename_variant(&mut self, place: usize, name: &str) {
        let variant = &mut self.variants[place];
        variant.name = name.to_owned();
        variant.keep_name = false;
        variant.keep_name = !is_named_after_faults(variant);
    }

    /// Adds a variant at the end of the list, and returns its place.
    fn add_variant(&mut self, mut variant: Variant) -> usize {
        variant.name = self.unused_variant_name(&variant.name);
        self.variants.push(variant);
        self.variants.len() - 1
    }

    /// Without an intact learner before it, the new variant would itself be taken for that one.
    fn add_blank_variant(&mut self) -> usize {
        let method = self.usual_method();
        let is_intact = |variant: &Variant| variant.has_true_shape() && variant.method == method;
        if !self.variants.iter().any(is_intact) {
            self.add_variant(Variant {
                method,
                ..Variant::intact()
            });
        }
        self.add_variant(Variant {
            method,
            ..Variant::named(AutomaticName::New)
        })
    }

    fn delete_shown(&mut self, shown: &mut usize) -> Result<Option<Remark>, Error> {
        if self.variants.len() == 1 {
            return Err(EditError::OnlyVariant.into());
        }
        let Variant {
            name,
            hierarchy,
            faults,
            ..
        } = self.variants.remove(*shown);
        *shown = shown.saturating_sub(1);
        let drawn = hierarchy.is_some();
        let held_work = drawn || !faults.is_empty();
        Ok(held_work.then_some(Remark::VariantDeleted {
            variant: name,
            drawn,
            faults,
        }))
    }
}
