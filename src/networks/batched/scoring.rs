//! Finding and counting the mistakes among a batch's answers.

use std::ops::Range;

use wide::u8x16;

use crate::networks::examples::Lanes;

/// A bit for each lane in which two sets of values differ, and for every lane past the last.
#[inline(always)]
pub fn differences(first: &Lanes, second: &Lanes) -> u32 {
    let same = u8x16::from_array(*first).simd_eq(u8x16::from_array(*second));
    !same.to_bitmask()
}

/// The first lane from `start` on whose answer is wrong, or will be taken for wrong by a noisy
/// probe. If there is none, it is a number past the last lane.
#[inline(always)]
pub fn next_mistake(answers: &Lanes, truth: &Lanes, probed: &Lanes, start: usize) -> usize {
    let wrong = differences(answers, truth) | differences(answers, probed);
    start + (wrong >> start).trailing_zeros() as usize
}

/// How many of the answers in some lanes are wrong.
#[inline(always)]
pub fn mistakes(answers: &Lanes, truth: &Lanes, lanes: Range<usize>) -> u32 {
    let in_lanes = (1 << lanes.end) - (1 << lanes.start);
    (differences(answers, truth) & in_lanes).count_ones()
}
