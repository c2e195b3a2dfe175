//! What the paper's empirical verification procedures give: the truth, unless noise spoils it
//! or the example can't be probed.

use bytemuck::cast;
use wide::{u8x16, u16x8};

use super::batch::words;
use super::{BLANK, LANES, Lanes, Purpose, empty_batch};
use crate::curves::{Key, Stream};
use crate::networks::{Id, Method, Target};

/// The results of probing each node in the current batch.
#[derive(Clone, Debug)]
pub struct Probes {
    noise: Option<Noise>,
    gaps: Option<Gaps>,
    /// Empty if every probe gives the truth.
    results: Vec<Lanes>,
}

/// Each example has one draw, whatever the share, so more probing only adds labels.
#[derive(Clone, Debug)]
struct Gaps {
    /// An example can be probed if a 32-bit draw is below this.
    threshold: u64,
    /// Every concept but the class, which is always told.
    concepts: Vec<Id>,
    stream: Stream,
}

#[derive(Clone, Debug)]
struct Noise {
    /// A probe is wrong if a 16-bit draw is at most this.
    threshold: u16,
    concepts: Vec<NoisyConcept>,
}

/// Each concept has its own stream, so in one trial all variants meet the same wrong probes, and
/// more noise only adds to them.
#[derive(Clone, Debug)]
struct NoisyConcept {
    id: Id,
    values: u32,
    stream: Stream,
}

impl Probes {
    /// Probes with a method's noise and its share of examples probed. Inputs are always observed,
    /// and never wrong.
    pub fn new(target: &Target, trial: Key, method: Method) -> Self {
        let concept = |id: Id| NoisyConcept {
            id,
            values: target[id].values.count() as u32,
            stream: Purpose::Noise.key(trial, target, id).stream(),
        };
        let concepts = target.ids().filter(|&id| !target[id].is_input());
        let noise = (method.noise > 0.0).then(|| Noise {
            threshold: (method.noise * 65_536.0 - 0.5) as u16,
            concepts: concepts.clone().map(concept).collect(),
        });
        let gaps = (method.probed < 1.0).then(|| Gaps {
            threshold: (method.probed * (1u64 << 32) as f64) as u64,
            concepts: concepts.filter(|&id| id != target.root()).collect(),
            stream: trial.with(Purpose::Probing as u64).stream(),
        });
        let results = if noise.is_some() || gaps.is_some() {
            empty_batch(target)
        } else {
            Vec::new()
        };
        Self {
            noise,
            gaps,
            results,
        }
    }

    /// Decides which probes of the next batch go wrong or give nothing. Call it once for each batch.
    #[inline(always)]
    pub fn start_batch(&mut self, truth: &[Lanes]) {
        if self.results.is_empty() {
            return;
        }
        self.results.copy_from_slice(truth);
        if let Some(noise) = &mut self.noise {
            for concept in &mut noise.concepts {
                concept.spoil(&mut self.results[concept.id], noise.threshold);
            }
        }
        if let Some(gaps) = &mut self.gaps {
            gaps.blank_out(&mut self.results);
        }
    }

    /// What each probe gives, where `truth` is the batch last started.
    #[inline(always)]
    pub fn results<'a>(&'a self, truth: &'a [Lanes]) -> &'a [Lanes] {
        if self.results.is_empty() {
            truth
        } else {
            &self.results
        }
    }
}

impl Gaps {
    fn blank_out(&mut self, results: &mut [Lanes]) {
        let can_be_probed = |_| self.stream.bits() >> 32 < self.threshold;
        let lanes: [bool; LANES] = std::array::from_fn(can_be_probed);
        for lane in (0..LANES).filter(|&lane| !lanes[lane]) {
            for &concept in &self.concepts {
                results[concept][lane] = BLANK;
            }
        }
    }
}

impl NoisyConcept {
    /// Changes some lanes, each to any of the concept's other values.
    #[inline(always)]
    fn spoil(&mut self, lanes: &mut Lanes, threshold: u16) {
        let mut unlucky = self.unlucky_lanes(threshold);
        let bits = self.stream.bits();
        while unlucky != 0 {
            let lane = unlucky.trailing_zeros();
            let key = Key::default().with(bits ^ u64::from(lane));
            let shift = 1 + key.below(self.values - 1);
            let value = &mut lanes[lane as usize];
            if *value != BLANK {
                *value = ((u32::from(*value) + shift) % self.values) as u8;
            }
            unlucky &= unlucky - 1;
        }
    }

    /// A bit for each lane, set where its draw is at most the threshold.
    fn unlucky_lanes(&mut self, threshold: u16) -> u32 {
        let mut eight_lanes = || {
            let draws: u16x8 = cast([self.stream.bits(), self.stream.bits()]);
            draws.min(words(threshold)).simd_eq(draws)
        };
        let even = eight_lanes();
        let odd = eight_lanes();
        cast::<_, u8x16>(even >> 8 | odd << 8).to_bitmask()
    }
}
