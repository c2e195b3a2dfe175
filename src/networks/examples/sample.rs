//! The first trial's examples, all kept at once, to ask how well some nodes determine another.

use std::sync::Arc;

use super::{BLANK, Domain, Examples, LANES, Lanes, Numbering, Probes, Space};
use crate::curves::Key;
use crate::networks::target::MAX_VALUES;
use crate::networks::{Error, Id, Lab, Method, Target};

/// The most values that a sample may hold.
const MAX_SIZE: usize = 20_000_000;

/// What a probe of every node gave in some examples. It holds no structure and no tables.
pub struct Sample {
    pub count: usize,
    nodes: usize,
    batches: Vec<Lanes>,
}

/// How well the best table does, which gives each cell that turns up its commonest label.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fit {
    /// How many cells turn up.
    pub cells: usize,
    /// How many examples differ from the commonest label of their cell.
    pub exceptions: usize,
}

/// A sample, with the target that names its nodes and their values.
pub struct NamedSample {
    pub target: Target,
    pub sample: Sample,
}

impl Lab {
    /// The first trial's examples, with every node's true value.
    pub fn sample(&self) -> Result<NamedSample, Error> {
        self.require_rows()?;
        let domain = Domain::new(self)?;
        Ok(NamedSample {
            sample: Sample::new(&domain, self.examples, 0.0)?,
            target: domain.target.clone(),
        })
    }
}

impl Sample {
    /// The first `count` examples, with a share of wrong probes.
    pub(in crate::networks) fn new(
        domain: &Arc<Domain>,
        count: u32,
        noise: f64,
    ) -> Result<Self, Error> {
        let most = MAX_SIZE / domain.target.ids().len();
        if count as usize > most {
            return Err(Error::SampleTooLarge { most });
        }
        Ok(Self::draw(domain, count as usize, noise))
    }

    /// All the rows, if the examples come from a file.
    pub(in crate::networks) fn of_rows(domain: &Arc<Domain>) -> Option<Self> {
        let rows = domain.rows.as_ref()?;
        Some(Self::draw(domain, rows.count as usize, 0.0))
    }

    fn draw(domain: &Arc<Domain>, count: usize, noise: f64) -> Self {
        let target = &domain.target;
        let trial = Key::trial(target.seed, 0);
        let mut examples = Examples::new(domain, trial);
        let mut probes = Probes::new(target, trial, Method::with_noise(noise));
        let mut truth = super::empty_batch(target);
        let mut batches = Vec::with_capacity(count.div_ceil(LANES) * truth.len());
        for _ in 0..count.div_ceil(LANES) {
            examples.draw(&mut truth);
            probes.start_batch(&truth);
            batches.extend_from_slice(probes.results(&truth));
        }
        Self {
            count,
            nodes: truth.len(),
            batches,
        }
    }

    /// [`BLANK`] for a concept whose value a file doesn't give.
    #[inline(always)]
    pub fn value(&self, example: usize, id: Id) -> u8 {
        self.batches[example / LANES * self.nodes + id.index()][example % LANES]
    }

    fn cell(&self, space: &Space, example: usize) -> u64 {
        let batch = &self.batches[example / LANES * self.nodes..];
        space.cell(batch, example % LANES)
    }

    /// The examples in groups, within each of which the `inputs` have the same values. An
    /// example in which one of them is blank is left out.
    pub(in crate::networks) fn groups(&self, target: &Target, inputs: &[Id]) -> Vec<Vec<usize>> {
        let space = Space::new(target, inputs, u32::MAX);
        let mut numbering = Numbering::new(&space);
        let mut groups = Vec::new();
        let is_filled =
            |&example: &usize| inputs.iter().all(|&id| self.value(example, id) != BLANK);
        for example in (0..self.count).filter(is_filled) {
            let group = numbering.number(self.cell(&space, example));
            if group == groups.len() {
                groups.push(Vec::new());
            }
            groups[group].push(example);
        }
        groups
    }

    /// How well the groups determine a node.
    pub(in crate::networks) fn fit(&self, groups: &[Vec<usize>], node: Id) -> Fit {
        let mut exceptions = self.count;
        for group in groups {
            let mut counts = [0; MAX_VALUES];
            let mut highest = 0;
            for &example in group {
                let count = &mut counts[usize::from(self.value(example, node))];
                *count += 1;
                highest = highest.max(*count);
            }
            exceptions -= highest;
        }
        Fit {
            cells: groups.len(),
            exceptions,
        }
    }
}
