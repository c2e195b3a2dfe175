//! The byte shuffle, which looks up sixteen places in a row of sixteen values at once.
//!
//! WebAssembly and ARM always have it. So does nearly every x86-64 processor, but a compiler may not
//! assume that, and `cargo install` can't be told to. There the program asks the processor.

use wide::u8x16;

use super::Lanes;

/// The values at some places, each of which must be in the row.
#[inline(always)]
pub fn pick(row: Lanes, places: u8x16) -> u8x16 {
    let row = u8x16::from_array(row);
    on_x86(row, places).unwrap_or_else(|| row.shuffle(places))
}

/// The same, with zero for a place that is past the row's end.
#[inline(always)]
pub fn pick_or_zero(row: Lanes, places: u8x16) -> u8x16 {
    let row = u8x16::from_array(row);
    // Places from sixteen up get their top bit set, for which the instruction gives zero.
    let marked = places.saturating_add(u8x16::from_array([0x70; 16]));
    on_x86(row, marked).unwrap_or_else(|| row.shuffle_zeroing(places))
}

/// Unlike the intrinsic, assembly can be inlined into a function that is compiled without SSSE3.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn on_x86(row: u8x16, places: u8x16) -> Option<u8x16> {
    use std::arch::x86_64::__m128i;
    use std::arch::{asm, is_x86_feature_detected};

    if !is_x86_feature_detected!("ssse3") {
        std::hint::cold_path();
        return None;
    }
    let mut values: __m128i = bytemuck::cast(row);
    let places: __m128i = bytemuck::cast(places);
    // SAFETY: the processor has the instruction, which touches nothing but these two registers.
    unsafe {
        asm!(
            "pshufb {values}, {places}",
            values = inout(xmm_reg) values,
            places = in(xmm_reg) places,
            options(nomem, nostack, preserves_flags),
        );
    }
    Some(bytemuck::cast(values))
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
fn on_x86(_row: u8x16, _places: u8x16) -> Option<u8x16> {
    None
}
