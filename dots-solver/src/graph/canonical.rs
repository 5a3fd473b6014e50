//! A key that is the same for graphs of the same shape, wherever they lie on whichever board.
//!
//! 1. **Colour** each joint by what it sees around it (Weisfeiler–Leman refinement).
//! 2. **Label** the joints 1, 2, 3… in the order of their colours, ties going by their present order.
//! 3. **Describe** each joint in 64 bits: its label, and for each string the far label and the length, sorted.
//! 4. **Sum** a hash of every description, and one of the counts of the detached parts.
//!
//! The labels are always distinct, so the descriptions spell out the whole graph, and two different games share
//! a key only by the chance of the hash. Weak colours cannot make a key wrong: they only give one shape two keys.

use fearless_simd::prelude::*;

use super::{GROUND, Graph, Layout, SLOTS, out_of_line};
use crate::key::{Key, SCRAMBLE_FACTORS};

/// How many strings away a joint's colour looks.
const ROUNDS: usize = 3;
/// Detached parts move a bucket only a little, so that the buckets of an opening and its parent share a page.
const DETACHED_SHIFT: u32 = 52;

/// Arbitrary bytes that keep sums of colours from cancelling.
const NOISE: [u8; 16] =
    [0x00, 0x6b, 0xd2, 0x39, 0xa7, 0x1e, 0xf5, 0x8c, 0x53, 0xe0, 0x7d, 0xca, 0x24, 0xb8, 0x4f, 0x96];

/// The keys of the copies in a [`Graph`], each in the first word of its copy.
pub(crate) struct KeyVector<L: Layout> {
    index: L::U64,
    check: L::U64,
}

impl<L: Layout> KeyVector<L> {
    #[inline(always)]
    pub(crate) fn get(&self, copy: usize) -> Key {
        Key { index: self.index.as_slice()[copy * L::WORDS], check: self.check.as_slice()[copy * L::WORDS] }
    }
}

impl<L: Layout> Graph<L> {
    /// The key of the first copy.
    #[inline(always)]
    pub(crate) fn key(&self) -> Key {
        out_of_line!(self.layout, self.keys().get(0))
    }

    #[inline(always)]
    pub(crate) fn keys(&self) -> KeyVector<L> {
        let labels = self.labels(self.colours());
        let zero = L::U64::splat(self.layout.simd(), 0);
        let mut keys = KeyVector::<L> { index: zero, check: zero };
        for [low, high] in self.descriptions(labels) {
            for description in weave::<L, L::U32, L::U64>(low, high) {
                let hash = scramble_words::<L>(description);
                keys.check += hash;
                keys.index += (hash * SCRAMBLE_FACTORS[0]) >> 32;
            }
        }
        // The factor keeps the counts from looking like a joint's description.
        let detached = self.detached.bitcast::<L::U64>() * SCRAMBLE_FACTORS[0];
        KeyVector {
            index: self.layout.sum_words(keys.index) + (detached >> DETACHED_SHIFT),
            check: self.layout.sum_words(keys.check) + scramble_words::<L>(detached),
        }
    }

    #[inline(always)]
    fn noise(&self, bytes: L::U8) -> L::U8 {
        let table = L::U8::block_splat(SimdBase::from_slice(self.layout.simd(), &NOISE));
        table.swizzle_dyn_within_blocks(bytes & 15) + (bytes & 0xf0)
    }

    #[inline(always)]
    fn colours(&self) -> L::U8 {
        let (mut strings, mut colours) = (self.lines, self.layout.splat(0));
        for (string, far) in strings.iter_mut().zip(self.far) {
            *string = self.noise(far.simd_eq(GROUND).select(*string, *string ^ 8));
            colours += *string;
        }
        for _ in 0..ROUNDS {
            let seen = self.noise(colours);
            for (slot, string) in strings.into_iter().enumerate() {
                colours += self.at_far_end(self.far[slot], seen) ^ string;
            }
        }
        colours
    }

    /// Numbers the joints from 1 by colour. Addresses with no joint get 0.
    #[inline(always)]
    fn labels(&self, colours: L::U8) -> L::U8 {
        let used = self.degree.simd_ne(0);
        let colours = used.select(colours.min(u8::MAX - 1), self.layout.splat(u8::MAX));
        let mut labels = [self.layout.splat(1), self.layout.splat(0)];
        for partner in 1..L::JOINTS {
            let rival_is_earlier = (self.layout.addresses() & (1 << partner.ilog2())).simd_ne(0);
            let behind = self
                .layout
                .swap_joints(colours, partner)
                .simd_lt(rival_is_earlier.select(colours + 1, colours));
            labels[partner % 2] = behind.select(labels[partner % 2] + 1, labels[partner % 2]);
        }
        used.select(labels[0] + labels[1], self.layout.splat(0))
    }

    /// The low and high halves of the descriptions, for the joints at each of the four bytes of a 32-bit lane.
    ///
    /// A string takes 16 bits: its lines in the low byte, and the far label in five bits of the high one. The
    /// joint's own label is split over the top three bits of the first two. No joint gives all zeros.
    #[inline(always)]
    fn descriptions(&self, labels: L::U8) -> [[L::U32; 2]; 4] {
        let mut strings = [[L::U16::splat(self.layout.simd(), 0); SLOTS]; 2];
        for (slot, lines) in self.lines.into_iter().enumerate() {
            [strings[0][slot], strings[1][slot]] =
                weave::<L, L::U8, L::U16>(lines, self.at_far_end(self.far[slot], labels));
        }
        let own = labels.bitcast::<L::U16>();
        let mut halves = [[L::U32::splat(self.layout.simd(), 0); 2]; 4];
        for (parity, strings) in strings.iter_mut().enumerate() {
            for (low, high) in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)] {
                (strings[low], strings[high]) =
                    (strings[low].min(strings[high]), strings[low].max(strings[high]));
            }
            strings[0] |= (own << (13 - 8 * parity as u32)) & 0xe000;
            strings[1] |= (own << (10 - 8 * parity as u32)) & 0xe000;
            for half in 0..2 {
                [halves[parity][half], halves[parity + 2][half]] =
                    weave::<L, L::U16, L::U32>(strings[2 * half], strings[2 * half + 1]);
            }
        }
        halves
    }
}

/// Pairs each lane of `low` with the same lane of `high` in one of twice the width: the even lanes, then the odd.
#[inline(always)]
fn weave<L: Layout, Half, Whole>(low: Half, high: Half) -> [Whole; 2]
where
    Half: SimdInt<L::Simd, ByteVector = L::U8>,
    Whole: SimdInt<L::Simd, ByteVector = L::U8>,
{
    let bits = 8 * size_of::<Half::Element>() as u32;
    let (low, high) = (low.bitcast::<Whole>(), high.bitcast::<Whole>());
    let even = (high | !high) >> bits;
    [(low & even) | (high << bits), (low >> bits) | (high & !even)]
}

/// [`scramble`](crate::key::scramble) in every word. It keeps 0 at 0, so that addresses with no joint add nothing.
#[inline(always)]
fn scramble_words<L: Layout>(mut words: L::U64) -> L::U64 {
    words = (words ^ (words >> 30)) * SCRAMBLE_FACTORS[0];
    words = (words ^ (words >> 27)) * SCRAMBLE_FACTORS[1];
    words ^ (words >> 31)
}
