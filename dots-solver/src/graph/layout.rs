//! How graphs lie in vector registers: one byte for each joint, and as many graphs side by side as fit.
//!
//! ```text
//! 64 bytes (AVX-512), 8 joints:   | graph 0 | graph 1 | graph 2 | graph 3 | graph 4 | graph 5 | graph 6 | graph 7 |
//! 64 bytes (AVX-512), 16 joints:  |      graph 0      |      graph 1      |      graph 2      |      graph 3      |
//! 32 bytes (AVX2), 8 joints:      | graph 0 | graph 1 | graph 2 | graph 3 |
//! ```
//!
//! A graph of up to 16 joints stays within 16 bytes, where every instruction set has a fast shuffle.

use fearless_simd::{prelude::*, u8x32, u16x16, u32x8, u64x4};

/// The numbers of the bytes in the widest vector.
const LANES: [u8; 64] = {
    let (mut lanes, mut lane) = ([0; 64], 0);
    while lane < lanes.len() {
        lanes[lane] = lane as u8;
        lane += 1;
    }
    lanes
};

/// Runs a step in a function of its own that may use the layout's instructions.
///
/// Vector code is otherwise inlined, as it has to be to use them. Without optimisation, the temporaries of a
/// long step would then add hundreds of kilobytes to every level of the search's recursion. A step with several
/// callers is also compiled only once this way.
macro_rules! out_of_line {
    ($layout:expr, $step:expr) => {
        fearless_simd::Simd::vectorize(
            $layout.simd(),
            #[inline(always)]
            || $step,
        )
    };
}
pub(crate) use out_of_line;

/// Runs a step with a reference to a graph of layout `L` rebound to the narrowest layout that holds it.
macro_rules! narrowed {
    ($graph:ident => $step:expr) => {
        match $graph.joints() {
            ..=8 if L::JOINTS > 8 => {
                let $graph = &$graph.repacked::<$crate::graph::Narrow<_, 8>>();
                $step
            }
            ..=16 if L::JOINTS > 16 => {
                let $graph = &$graph.repacked::<$crate::graph::Narrow<_, 16>>();
                $step
            }
            _ => $step,
        }
    };
}
pub(crate) use narrowed;

/// A choice of vector types, and of how many joints each graph in them may have.
pub(crate) trait Layout: Copy {
    type Simd: Simd;
    type U8: SimdInt<Self::Simd, Element = u8, ByteVector = Self::U8>;
    type U16: SimdInt<Self::Simd, Element = u16, ByteVector = Self::U8>;
    type U32: SimdInt<Self::Simd, Element = u32, ByteVector = Self::U8>;
    type U64: SimdInt<Self::Simd, Element = u64, ByteVector = Self::U8>;

    /// The bytes of one graph.
    const JOINTS: usize;
    /// The bytes within which a shuffle reaches.
    const REACH: usize;
    /// The graphs in one vector.
    const GRAPHS: usize = Self::U8::LEN / Self::JOINTS;
    /// The 64-bit words of one graph.
    const WORDS: usize = Self::JOINTS / 8;

    fn new(simd: Self::Simd) -> Self;

    fn simd(self) -> Self::Simd;

    /// The bytes of `table` at `addresses`. Any address from [`Self::REACH`] up gives an arbitrary byte.
    fn shuffle(table: Self::U8, addresses: Self::U8) -> Self::U8;

    #[inline(always)]
    fn splat(self, byte: u8) -> Self::U8 {
        Self::U8::splat(self.simd(), byte)
    }

    #[inline(always)]
    fn load(self, bytes: &[u8; 64]) -> Self::U8 {
        Self::U8::from_slice(self.simd(), &bytes[..Self::U8::LEN])
    }

    /// Every byte's own address. This is how a joint is named in its graph.
    #[inline(always)]
    fn addresses(self) -> Self::U8 {
        self.load(&LANES) & (Self::REACH as u8 - 1)
    }

    /// For every byte, the number of its graph.
    #[inline(always)]
    fn graph_numbers(self) -> Self::U8 {
        self.load(&LANES) >> Self::JOINTS.ilog2()
    }

    /// Gives every graph the same words.
    #[inline(always)]
    fn repeat_words(self, words: &[u64]) -> Self::U8 {
        Self::U64::from_fn(self.simd(), |lane| words[lane % Self::WORDS]).bitcast()
    }

    /// Gives every graph the bytes of the one that starts at this word.
    #[inline(always)]
    fn repeat_graph(self, bytes: &Self::U8, first_word: usize) -> Self::U8 {
        let (words, _) = bytes.as_slice().as_chunks();
        Self::U64::from_fn(self.simd(), |lane| u64::from_ne_bytes(words[first_word + lane % Self::WORDS]))
            .bitcast()
    }

    /// Gives every eight bytes the same pattern.
    #[inline(always)]
    fn repeat_pattern(self, pattern: [u8; 8]) -> Self::U8 {
        Self::U64::splat(self.simd(), u64::from_ne_bytes(pattern)).bitcast()
    }

    /// Gives each joint the byte of the joint whose number differs from its own by the bits of `partner`.
    #[inline(always)]
    fn swap_joints(self, bytes: Self::U8, partner: usize) -> Self::U8 {
        Self::shuffle(bytes, self.addresses() ^ partner as u8)
    }

    /// Gives each word the sum of its graph's words.
    #[inline(always)]
    fn sum_words(self, mut words: Self::U64) -> Self::U64 {
        for partner in [8, 16] {
            if partner < Self::JOINTS {
                words += self.swap_joints(words.bitcast(), partner).bitcast::<Self::U64>();
            }
        }
        words
    }

    /// Copies the one byte of each graph that may differ from 0 to all of its joints.
    #[inline(always)]
    fn spread(self, mut bytes: Self::U8) -> Self::U8 {
        for partner in [1, 2, 4, 8, 16] {
            if partner < Self::JOINTS {
                bytes |= self.swap_joints(bytes, partner);
            }
        }
        bytes
    }

    /// One bit for each joint of the first graph.
    #[inline(always)]
    fn first_graph_bits(mask: Mask<Self>) -> u64 {
        mask.to_bitmask() & ((1 << Self::JOINTS) - 1)
    }
}

/// The result of comparing bytes.
pub(super) type Mask<L> = <<L as Layout>::U8 as SimdBase<<L as Layout>::Simd>>::Mask;

/// Graphs of up to 8 or 16 joints, in the processor's widest vectors.
#[derive(Clone, Copy)]
pub(crate) struct Narrow<S, const JOINTS: usize>(S);

impl<S: Simd, const JOINTS: usize> Layout for Narrow<S, JOINTS> {
    type Simd = S;
    type U8 = S::u8s;
    type U16 = S::u16s;
    type U32 = S::u32s;
    type U64 = S::u64s;

    const JOINTS: usize = JOINTS;
    const REACH: usize = 16;

    #[inline(always)]
    fn new(simd: S) -> Self {
        Self(simd)
    }

    #[inline(always)]
    fn simd(self) -> S {
        self.0
    }

    #[inline(always)]
    fn shuffle(table: S::u8s, addresses: S::u8s) -> S::u8s {
        table.swizzle_dyn_within_blocks(addresses)
    }
}

/// One larger graph at a time. Only nodes near the root need it.
#[derive(Clone, Copy)]
pub(crate) struct Wide<S>(S);

impl<S: Simd> Layout for Wide<S> {
    type Simd = S;
    type U8 = u8x32<S>;
    type U16 = u16x16<S>;
    type U32 = u32x8<S>;
    type U64 = u64x4<S>;

    const JOINTS: usize = 32;
    const REACH: usize = 32;

    #[inline(always)]
    fn new(simd: S) -> Self {
        Self(simd)
    }

    #[inline(always)]
    fn simd(self) -> S {
        self.0
    }

    #[inline(always)]
    fn shuffle(table: u8x32<S>, addresses: u8x32<S>) -> u8x32<S> {
        table.swizzle_dyn(addresses)
    }
}
