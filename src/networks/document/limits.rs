//! The limits on a lab's settings and on its list of variants.

use super::{Fault, Lab, Variant};
use crate::networks::{Error, Quantity, VariantError};

pub const MAX_VARIANTS: u64 = 64;
/// JavaScript counts exactly up to here.
const MAX_SEED: u64 = (1 << 53) - 1;
const MAX_FAULTS: u64 = 4_000;
const MAX_RANDOM_FAULTS: u64 = 64;
const MAX_TRIALS: u64 = 10_000;
const MAX_EXAMPLES: u64 = 1_000_000;

impl Lab {
    pub(in crate::networks) fn check_limits(&self) -> Result<(), Error> {
        let variants = self.variants.len() as u64;
        let examples = u64::from(self.examples);
        Quantity::Variants.check(variants, 1..=MAX_VARIANTS)?;
        Quantity::Seed.check(self.seed, 0..=MAX_SEED)?;
        Quantity::Trials.check(self.trials.into(), 1..=MAX_TRIALS)?;
        Quantity::Examples.check(examples, 1..=MAX_EXAMPLES)?;
        Quantity::Block.check(self.block.into(), 1..=MAX_EXAMPLES)?;
        if let Some(noun) = &self.noun {
            noun.check()?;
        }
        for (place, variant) in self.variants.iter().enumerate() {
            check_faults(&variant.faults)?;
            check_name(&variant.name, &self.variants[..place])?;
        }
        Ok(())
    }
}

fn check_faults(faults: &[Fault]) -> Result<(), Error> {
    let all = faults.len() as u64;
    Quantity::Faults.check(all, 0..=MAX_FAULTS)?;
    let random = faults
        .iter()
        .filter(|fault| matches!(fault, Fault::Random(_)));
    Quantity::RandomFaults.check(random.count() as u64, 0..=MAX_RANDOM_FAULTS)
}

fn check_name(name: &str, earlier: &[Variant]) -> Result<(), Error> {
    if name.trim().is_empty() {
        return Err(VariantError::Unnamed.into());
    }
    if earlier.iter().any(|variant| variant.name == name) {
        return Err(VariantError::NamedTwice(name.into()).into());
    }
    Ok(())
}
