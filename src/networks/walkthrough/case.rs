//! A case that someone makes up, to see what the learner would answer.

use super::truth::Truth;
use super::{MAX_DRAWN_CELLS, Phase};
use crate::networks::Id;
use crate::networks::examples::cell_number;

/// A value for each input, and for each concept that has been corrected.
#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    pub given: Vec<Option<u8>>,
}

/// What a learner makes of a case. Each list is indexed by node.
#[derive(Clone, Debug, PartialEq)]
pub struct Reasoning {
    pub values: Vec<u8>,
    /// The values that it would have given with no concept corrected.
    pub uncorrected: Vec<u8>,
    /// None for a concept if the examples come from a file, which has no rule for a new case.
    pub truth: Vec<Option<u8>>,
    /// The number of the cell that a concept looks in, where its cells are drawn.
    pub cells: Vec<Option<u32>>,
}

impl Phase {
    /// This example's inputs, to start from.
    pub fn case(&self) -> Case {
        Case {
            given: self.inputs_among(&self.worked.example.probed),
        }
    }

    /// Answers a case with what has been learnt by this phase.
    pub fn try_case(&self, case: &Case) -> Reasoning {
        let domain = &self.worked.domain;
        let network = self.network();
        let inputs = self.inputs_among(&case.given);
        let values = network.values_in_case(&case.given);
        let cell = |id: Id| {
            let children = &network[id].children;
            let input: Vec<u8> = children.iter().map(|&child| values[child]).collect();
            let is_drawn = domain.target.cells(children) <= MAX_DRAWN_CELLS;
            is_drawn.then(|| cell_number(&domain.target.sizes(children), &input) as u32)
        };
        Reasoning {
            cells: network.ids().map(cell).collect(),
            uncorrected: network.values_in_case(&inputs),
            truth: Truth::new(domain).following_from(inputs),
            values,
        }
    }

    fn inputs_among(&self, values: &[Option<u8>]) -> Vec<Option<u8>> {
        let target = &self.worked.domain.target;
        let value = |id: Id| values[id].filter(|_| target[id].is_input());
        target.ids().map(value).collect()
    }
}
