//! Decoding in blocks of 32 integers, which have eight control bytes.

use super::BATCH;
use super::block::{decode_block, decode_delta_block};
use super::bypass::Bypass;
use super::ends::Ends;
use super::group::{add_to_each, running_totals, shuffle};
use super::tables::SPREAD;
use crate::scalar;
use bytemuck::cast;

/// From this many integers on, the output is larger than most last-level caches.
const HUGE: usize = 8 << 20;

#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
#[cfg_attr(target_arch = "aarch64", target_feature(enable = "neon"))]
pub fn decode<const DELTA: bool>(controls: &[u8], data: &[u8], out: &mut [u32]) -> Option<usize> {
    match out.len() >= HUGE && Bypass::suits(out) {
        true => in_blocks::<DELTA, true>(controls, data, out),
        false => in_blocks::<DELTA, false>(controls, data, out),
    }
}

/// Decodes whole blocks while 16 more bytes follow them, and leaves the rest to [`finish`].
#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
#[cfg_attr(target_arch = "aarch64", target_feature(enable = "neon"))]
fn in_blocks<const DELTA: bool, const BYPASS: bool>(
    controls: &[u8],
    data: &[u8],
    out: &mut [u32],
) -> Option<usize> {
    let (mut done, mut rest, mut last) = (0, data, [0; 4]);
    let mut plan = [Ends::default(); BATCH];
    let blocks = out.as_chunks_mut::<32>().0;
    let block_controls = &controls.as_chunks::<8>().0[..blocks.len()];
    let mut bypass = Bypass::default();
    let batches = block_controls.chunks(BATCH).zip(blocks.chunks_mut(BATCH));
    'batches: for (controls, blocks) in batches {
        Ends::find(controls, &mut plan);
        for ((&controls, ends), block) in controls.iter().zip(&plan).zip(blocks) {
            let Some(window) = ends.window(rest) else {
                break 'batches;
            };
            let mut staged = [0; 32];
            let target = if BYPASS { &mut staged } else { &mut *block };
            if DELTA {
                last = decode_delta_block(controls, window, target, last);
            } else {
                decode_block(controls, window, target);
            }
            if BYPASS {
                // SAFETY: it is dropped below, or by a panic.
                unsafe { bypass.store(block, staged) };
            }
            rest = &rest[ends.length()..];
            done += 1;
        }
    }
    drop(bypass);
    let (controls, out) = (&controls[8 * done..], &mut out[32 * done..]);
    finish::<DELTA>(controls, data, data.len() - rest.len(), out, last[0])
}

/// Decodes the last groups, from offset `at`. A load that would pass the end of `data` starts
/// earlier instead, and its mask is moved by as much. Only a partial group is left for the scalar
/// decoder, which matters when a list is short.
#[inline]
#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
#[cfg_attr(target_arch = "aarch64", target_feature(enable = "neon"))]
fn finish<const DELTA: bool>(
    controls: &[u8],
    data: &[u8],
    mut at: usize,
    out: &mut [u32],
    mut last: u32,
) -> Option<usize> {
    let Some(latest) = data.len().checked_sub(16) else {
        return scalar::decode::<DELTA>(controls, &data[at..], out, last);
    };
    let (groups, rest) = out.as_chunks_mut::<4>();
    for (&control, group) in controls.iter().zip(&mut *groups) {
        let row = &SPREAD[usize::from(control)];
        let start = at.min(latest);
        let mask = add_to_each(row.mask, (at - start) as u8);
        *group = cast(shuffle(*data[start..].first_chunk()?, mask));
        if DELTA {
            *group = running_totals(*group, last);
            last = group[3];
        }
        at += row.length;
    }
    // If the stream is cut short, the last groups are nonsense and `at` is past the end.
    let data = data.get(at..)?;
    if rest.is_empty() {
        return Some(data.len());
    }
    scalar::decode::<DELTA>(&controls[groups.len()..], data, rest, last)
}
