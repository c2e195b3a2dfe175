//! What the probes have shown of one concept, cell by cell.

use indexmap::IndexMap;

/// The value that most of a cell's probes gave, if any had a majority, and by how many it leads.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub leader: u8,
    pub lead: u16,
}

impl Tally {
    /// Counts one more probe. A tie goes to the later value.
    #[inline(always)]
    pub fn add(&mut self, value: u8) {
        if self.lead == 0 || value == self.leader {
            self.leader = value;
            self.lead = self.lead.saturating_add(1);
            return;
        }
        self.lead -= 1;
        if self.lead == 0 {
            self.leader = value;
        }
    }
}

/// How far a concept's probes have agreed with each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Agreement {
    /// Probes of a cell that had been probed before. Only these test the concept's wiring.
    pub repeats: u32,
    /// The repeats that contradicted what the cell's earlier probes had mostly given.
    pub exceptions: u32,
}

impl Agreement {
    pub fn share_of_exceptions(self) -> f64 {
        f64::from(self.exceptions) / f64::from(self.repeats.max(1))
    }
}

/// A tally for each cell that has been probed.
#[derive(Clone, Debug, Default)]
pub struct Record {
    pub(super) cells: IndexMap<Vec<u8>, Tally>,
    pub(super) agreement: Agreement,
}

impl Record {
    /// Counts a probe, and returns the cell's leading value.
    pub(super) fn add(&mut self, input: &[u8], output: u8) -> u8 {
        let tally = match self.cells.get_mut(input) {
            Some(tally) => {
                self.agreement.repeats += 1;
                self.agreement.exceptions += u32::from(output != tally.leader);
                tally
            }
            None => self.cells.entry(input.to_vec()).or_default(),
        };
        tally.add(output);
        tally.leader
    }
}
