//! Four numbers side by side, for SIMD arithmetic that rounds alike on every machine.

use bytemuck::cast;
use wide::f32x4;

/// The heap holds plain arrays, because over-aligned vectors have trapped in wasm's allocator.
pub type Quad = [f32; 4];

#[inline(always)]
pub fn load(quad: &Quad) -> f32x4 {
    cast(*quad)
}

#[inline(always)]
pub fn store(quad: &mut Quad, vector: f32x4) {
    *quad = cast(vector);
}

#[inline(always)]
pub fn add_to(quad: &mut Quad, vector: f32x4) {
    store(quad, load(quad) + vector);
}

/// The same number four times. In the page's build, `f32x4::splat` runs as a loop.
#[inline(always)]
pub fn everywhere(number: f32) -> f32x4 {
    cast([number, number, number, number])
}
