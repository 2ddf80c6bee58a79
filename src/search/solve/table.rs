//! The solver's table of proven bounds. It holds whole keys, so it never confuses two positions.
//!
//! A key is mixed one to one. The top of the result picks the bucket, which therefore need store
//! only the rest: the *tag*. An entry is one word for narrow keys, and two for wide ones.

use std::cell::Cell;

use crate::game::score::{MAX_ESTIMATE, WIN};
use crate::game::{Exact, Score};
use crate::search::cpu;
use crate::search::pages::Pages;

/// The bits of a tag that share a word with the entry's data.
const TAG_BITS: u32 = 42;
/// The widest key for which that is the whole tag, given at least 2¹⁴ buckets.
const NARROW_KEY_BITS: u32 = TAG_BITS + 14;

/// The first buckets are kept for positions near the end of the game. Those are many and cheap to
/// solve again, so they are worth storing only where the processor's cache can hold them.
const NEAR_BUCKETS: usize = 1 << 15;

/// Where a position's entry belongs.
#[derive(Clone, Copy)]
pub struct Place {
    bucket: u32,
    /// The tag's part in the first word, and in the second.
    tag: [u64; 2],
}

/// An entry's first word: the tag, then 6 bits for the logarithm of the work behind it, and a byte
/// for each bound, where zero means none.
#[derive(Clone, Copy)]
struct Word(u64);

impl Word {
    #[inline(always)]
    fn work(self) -> u64 {
        self.0 >> 16 & 63
    }

    #[inline(always)]
    fn has_tag(self, tag: u64) -> bool {
        self.0 >> (64 - TAG_BITS) == tag
    }
}

/// Packs a score of the position `ply` plies from the root into 1 to 255, keeping the order.
#[inline(always)]
fn pack(score: Score, ply: usize) -> u64 {
    let nearness = 127 - (WIN - score.abs() - ply as Score);
    (128 + if score.abs() > MAX_ESTIMATE { score.signum() * nearness } else { 0 }) as u64 & 255
}

#[inline(always)]
fn unpack(byte: u8, ply: usize) -> Score {
    let nearness = Score::from(byte) - 128;
    nearness + nearness.signum() * (WIN - 127 - ply as Score)
}

/// Buckets of four words.
pub struct ProofTable(Pages<[Cell<u64>; 4]>);

impl ProofTable {
    pub fn new(bytes: usize) -> std::io::Result<Self> {
        debug_assert!(bytes >= 32 << (NARROW_KEY_BITS - TAG_BITS), "the tags would be too short");
        Pages::new(bytes.min((u32::MAX as usize).saturating_mul(32))).map(Self)
    }

    /// Makes the system provide every page.
    pub fn touch(&self) {
        self.0.sample().for_each(|bucket| bucket[0].set(std::hint::black_box(bucket[0].get())));
    }

    /// Finds the place for `key`, and starts to load it.
    #[inline(always)]
    pub fn place<G: Exact>(&self, key: u128, is_near_end: bool) -> Place {
        const ODD: u128 = 0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645;
        let (top, tag) = if is_narrow::<G>() {
            let mixed = (key as u64).wrapping_mul(ODD as u64);
            (mixed << (64 - NARROW_KEY_BITS), [mixed, 0])
        } else {
            let mixed = key.wrapping_mul(ODD);
            ((mixed >> 48) as u64, [mixed as u64, (mixed >> TAG_BITS) as u64])
        };
        let (first, count) = match self.0.len().saturating_sub(NEAR_BUCKETS) {
            ..NEAR_BUCKETS => (0, self.0.len()),
            _ if is_near_end => (0, NEAR_BUCKETS),
            others => (NEAR_BUCKETS, others),
        };
        let bucket = first as u32 + ((u128::from(top) * count as u128) >> 64) as u32;
        cpu::prefetch(&self.0[bucket as usize]);
        Place { bucket, tag: [tag[0] & ((1 << TAG_BITS) - 1), tag[1]] }
    }

    /// A stored bound that tells on which side of `beta` the score lies.
    #[inline(always)]
    pub fn get<G: Exact>(&self, place: Place, ply: usize, beta: Score) -> Option<Score> {
        let word = self.entries::<G>(place).find(|entry| matches(entry, place))?[0].get();
        let bound = |byte: u8| (byte != 0).then(|| unpack(byte, ply));
        let low = bound((word >> 8) as u8).filter(|&low| low >= beta);
        low.or(bound(word as u8).filter(|&high| high < beta))
    }

    /// Adds a bound to the position's entry, or stores it over the entry with the least work.
    #[inline(always)]
    pub fn put<G: Exact>(&self, place: Place, ply: usize, score: Score, is_low: bool, nodes: u64) {
        let shift = 8 * u32::from(is_low);
        let mut work = u64::from((nodes | 1).ilog2());
        let mut bounds = pack(score, ply) << shift;
        let entry = if let Some(entry) = self.entries::<G>(place).find(|e| matches(e, place)) {
            bounds |= entry[0].get() & (0xff00 >> shift);
            work = work.max(Word(entry[0].get()).work());
            entry
        } else {
            let cheapest = self.entries::<G>(place).min_by_key(|entry| Word(entry[0].get()).work());
            cheapest.expect("a bucket has entries")
        };
        entry[0].set(place.tag[0] << (64 - TAG_BITS) | work << 16 | bounds);
        if let Some(second) = entry.get(1) {
            second.set(place.tag[1]);
        }
    }

    #[inline(always)]
    fn entries<G: Exact>(&self, place: Place) -> impl Iterator<Item = &[Cell<u64>]> {
        self.0[place.bucket as usize].chunks_exact(if is_narrow::<G>() { 1 } else { 2 })
    }
}

const fn is_narrow<G: Exact>() -> bool {
    G::KEY_BITS <= NARROW_KEY_BITS
}

#[inline(always)]
fn matches(entry: &[Cell<u64>], place: Place) -> bool {
    Word(entry[0].get()).has_tag(place.tag[0])
        && entry.get(1).is_none_or(|w| w.get() == place.tag[1])
}
