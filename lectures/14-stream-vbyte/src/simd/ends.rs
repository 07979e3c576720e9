//! Where the groups of a block lie. Each load and store that trusts those places is here, beside
//! the private fields that it relies on.

/// Where each of a block's eight groups ends, counted from the start of the block's data. The
/// offsets never fall, and each is at most 16 more than the one before.
#[derive(Clone, Copy, Default)]
pub struct Ends([u8; 8]);

impl Ends {
    /// Each byte of a `u64` serves as a lane. No sum passes 128, so none spills into the next.
    #[inline]
    fn new(controls: [u8; 8]) -> Self {
        const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
        let codes = u64::from_le_bytes(controls);
        let twos = (codes & (0x33 * EACH_BYTE)) + (codes >> 2 & (0x33 * EACH_BYTE));
        let lengths = ((twos + (twos >> 4)) & (0x0f * EACH_BYTE)) + 4 * EACH_BYTE;
        // Multiplying adds each byte to all those above it.
        Self(lengths.wrapping_mul(EACH_BYTE).to_le_bytes())
    }

    /// [`Ends::new`] for four blocks at once.
    #[cfg(target_arch = "x86_64")]
    #[inline]
    #[target_feature(enable = "avx2")]
    fn four(controls: [[u8; 8]; 4]) -> [Self; 4] {
        use bytemuck::cast;
        use std::arch::x86_64::*;
        /// The length of two integers, from half a control byte.
        const LENGTHS: [u8; 16] = [2, 3, 4, 5, 3, 4, 5, 6, 4, 5, 6, 7, 5, 6, 7, 8];
        let length = |codes| {
            let half = _mm256_and_si256(codes, _mm256_set1_epi8(0x0f));
            _mm256_shuffle_epi8(cast([LENGTHS; 2]), half)
        };
        let codes = cast(controls);
        let ones = _mm256_add_epi8(length(codes), length(_mm256_srli_epi16::<4>(codes)));
        let twos = _mm256_add_epi8(ones, _mm256_slli_epi64::<8>(ones));
        let fours = _mm256_add_epi8(twos, _mm256_slli_epi64::<16>(twos));
        let eights: [[u8; 8]; 4] = cast(_mm256_add_epi8(fours, _mm256_slli_epi64::<32>(fours)));
        eights.map(Self)
    }

    #[cfg(target_arch = "aarch64")]
    #[inline]
    fn four(controls: [[u8; 8]; 4]) -> [Self; 4] {
        controls.map(Self::new)
    }

    /// Fills the start of `plan` with the ends of a batch of blocks.
    #[inline]
    #[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
    pub fn find(controls: &[[u8; 8]], plan: &mut [Self]) {
        let (fours, rest) = controls.as_chunks::<4>();
        let (plan_fours, plan_rest) = plan[..controls.len()].as_chunks_mut::<4>();
        for (ends, &controls) in plan_fours.iter_mut().zip(fours) {
            *ends = Self::four(controls);
        }
        for (ends, &controls) in plan_rest.iter_mut().zip(rest) {
            *ends = Self::new(controls);
        }
    }

    /// The number of data bytes in the block.
    #[inline]
    pub fn length(&self) -> usize {
        usize::from(self.0[7])
    }

    /// The block at the start of `data`, if 16 more bytes follow it.
    #[inline]
    pub fn window<'a>(&'a self, data: &'a [u8]) -> Option<Window<'a>> {
        (self.length() + 16 <= data.len()).then_some(Window { ends: self, data })
    }

    /// Writes 16 bytes at the start of each group, in order, so that each covers the slack of the
    /// one before.
    #[inline]
    pub fn store(&self, data: &mut [u8; 128], groups: [[u8; 16]; 8]) {
        // One load and some shifts rather than seven loads: the encoder is short of loads.
        let starts = u64::from_le_bytes(self.0) << 8;
        for (group, bytes) in groups.into_iter().enumerate() {
            let at = usize::from((starts >> (8 * group)) as u8);
            // SAFETY: at most seven groups of at most 16 bytes come before this one, so `at + 16`
            // is at most 128. An array of bytes needs no alignment.
            unsafe { data.as_mut_ptr().add(at).cast::<[u8; 16]>().write(bytes) }
        }
    }

    #[inline]
    fn start(&self, group: usize) -> usize {
        match group {
            0 => 0,
            _ => usize::from(self.0[..7][group - 1]),
        }
    }
}

/// A block's data, checked once for all eight loads.
#[derive(Clone, Copy)]
pub struct Window<'a> {
    ends: &'a Ends,
    data: &'a [u8],
}

impl Window<'_> {
    /// The 16 bytes at the start of a group.
    #[inline]
    pub fn load(self, group: usize) -> [u8; 16] {
        let at = self.ends.start(group);
        // SAFETY: no group starts after the block's end, and `Ends::window` saw 16 bytes beyond
        // that. An array of bytes needs no alignment.
        unsafe { self.data.as_ptr().add(at).cast::<[u8; 16]>().read() }
    }
}
