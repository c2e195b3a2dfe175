//! Sixteen examples side by side, one in each lane of a SIMD vector, and one example by itself.

use wide::u16x8;

use crate::networks::Target;

pub const LANES: usize = 16;

/// One node's value in each example of a batch. A batch is a slice of these, indexed by node.
///
/// The heap holds plain bytes, because over-aligned vectors have trapped in wasm's allocator.
pub type Lanes = [u8; LANES];

/// What a lane holds in place of a value: for a concept whose cell in a file is blank, or for a
/// probe that gives nothing. No node has so many values.
pub const BLANK: u8 = u8::MAX;

pub fn empty_batch(target: &Target) -> Vec<Lanes> {
    vec![[0; LANES]; target.ids().len()]
}

/// The same 16-bit word eight times. In the page's build, `u16x8::splat` runs as a loop.
#[inline(always)]
pub(super) fn words(word: u16) -> u16x8 {
    let four_words = u64::from(word) * 0x0001_0001_0001_0001;
    bytemuck::cast([four_words, four_words])
}

/// Two lanes in each 16-bit word. SIMD can't multiply bytes, but while no result overflows its
/// byte, multiplying a word multiplies both of its lanes.
#[inline(always)]
pub(super) fn pairs(lanes: &Lanes) -> u16x8 {
    bytemuck::cast(*lanes)
}

/// One example. Each list is indexed by node.
#[derive(Clone, Debug, PartialEq)]
pub struct Example {
    /// None for a concept whose value a file doesn't give.
    pub truth: Vec<Option<u8>>,
    /// What a probe of each node gives, which noise can make wrong. None for a concept that can't
    /// be probed in this example. The inputs and the class always have a value.
    pub probed: Vec<Option<u8>>,
}

impl Example {
    /// An example in which every node can be probed, and no probe is wrong.
    pub fn fully_probed(truth: &[u8]) -> Self {
        let truth: Vec<_> = truth.iter().copied().map(Some).collect();
        Self {
            probed: truth.clone(),
            truth,
        }
    }

    pub fn in_lane(lane: usize, truth: &[Lanes], probed: &[Lanes]) -> Self {
        let value = |lanes: &Lanes| Some(lanes[lane]).filter(|&value| value != BLANK);
        let column = |batch: &[Lanes]| batch.iter().map(value).collect();
        Self {
            truth: column(truth),
            probed: column(probed),
        }
    }

    /// The true value of the root.
    pub fn class(&self) -> u8 {
        self.truth[self.truth.len() - 1].expect("every example has a class")
    }
}
