//! The solver's table of proven bounds. It holds whole keys, so it never confuses two of them.
//!
//! A key is mixed one to one. The top of the result picks the bucket, which therefore need store
//! only the rest: the *tag*. An entry is one word for narrow keys, and two for wide ones.
//! Threads share the table without locks. A second word is stored xor the first, so an entry that two
//! threads wrote at once matches neither.

use std::hint::select_unpredictable;
use std::slice::ChunksExact;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::null_window::Test;
use crate::game::score::{MAX_ESTIMATE, WIN};
use crate::game::{Rules, Score};
use crate::platform::cpu;
use crate::platform::pages::Pages;

/// The bits of a tag that share a word with the entry's data.
const TAG_BITS: u32 = 42;
/// The widest key for which that is the whole tag, given at least 2¹⁴ buckets.
const NARROW_KEY_BITS: u32 = TAG_BITS + 14;

/// The first buckets are kept for positions near the end of the game. Those are many and cheap to solve
/// again, so they are worth storing only within a core's own cache. Each thread gets this many buckets to
/// itself, if the table has room.
const NEAR_BUCKETS: usize = 1 << 15;
/// The table has one near-end part per this many times `NEAR_BUCKETS`.
const ROOM_FOR_NEAR: usize = 24;

/// A bound can tell of a win or a loss up to this many plies off, and that there is none so near.
pub const FURTHEST_STORED: usize = 125;

/// The number of slots for ABDADA's busy marks.
const BUSY_MARKS: usize = 1 << 12;

/// A run of buckets.
#[derive(Clone, Copy, Default)]
pub struct Part {
    first: usize,
    count: usize,
}

/// Where a position's entry belongs.
#[derive(Clone, Copy)]
pub struct Place {
    bucket: usize,
    /// The tag's part in the first word, and in the second.
    tag: [u64; 2],
}

impl Place {
    /// For a position without a key. It is beyond the table, so nothing is found or stored there.
    pub const NONE: Self = Self { bucket: usize::MAX, tag: [0; 2] };

    /// A number that other positions seldom share.
    #[inline]
    pub fn fingerprint(self) -> u64 {
        self.tag[0] << 20 ^ self.bucket as u64
    }
}

/// An entry's first word is the tag, then 6 bits for the logarithm of the work behind it, and a byte
/// for each bound, where zero means none.
#[inline]
fn work_of(word: u64) -> u64 {
    word >> 16 & 63
}

/// Packs a score of the position `ply` plies from the root into 1 to 255, keeping the order. A win
/// or a loss that is too far off for that gives 0.
#[inline]
fn pack(score: Score, ply: usize) -> u64 {
    let nearness = 127 - (WIN - score.abs() - ply as Score);
    match score.abs() > MAX_ESTIMATE {
        true if nearness > 0 => (128 + score.signum() * nearness) as u64 & 255,
        true => 0,
        false => 128,
    }
}

#[inline]
fn unpack(byte: u8, ply: usize) -> Score {
    let nearness = Score::from(byte) - 128;
    nearness + nearness.signum() * (WIN - 127 - ply as Score)
}

pub struct ProofTable {
    buckets: Pages<[AtomicU64; 4]>,
    /// Whether the main part is in use. Faulting its pages in takes longer than a small proof does.
    is_grown: AtomicBool,
    /// For ABDADA: the fingerprints of the nodes being searched. No proof depends on them.
    pub(super) busy: Box<[AtomicU64; BUSY_MARKS]>,
    /// For ABDADA: a count of the proofs that took at least `LARGE_PROOF` nodes.
    pub(super) large_proofs: Box<AtomicU64>,
}

impl ProofTable {
    /// Empties the table.
    pub fn clear(&mut self) {
        self.buckets.clear();
        self.is_grown = false.into();
    }

    pub fn new(bytes: usize) -> std::io::Result<Self> {
        assert!(bytes >= 32 << (NARROW_KEY_BITS - TAG_BITS), "the tags would be too short");
        let (is_grown, large_proofs) = Default::default();
        Ok(Self {
            buckets: Pages::new(bytes)?,
            is_grown,
            busy: bytemuck::zeroed_box(),
            large_proofs,
        })
    }

    /// Brings the main part into use, and returns it.
    pub fn grow(&self) -> Part {
        self.is_grown.store(true, Relaxed);
        self.parts(0)[0]
    }

    /// A thread's part of the table for most positions, and its part for those near the end.
    pub fn parts(&self, thread: usize) -> [Part; 2] {
        let all = self.buckets.len();
        if all < 2 * NEAR_BUCKETS {
            return [Part { first: 0, count: all }; 2];
        }
        let near_parts = (all / NEAR_BUCKETS / ROOM_FOR_NEAR).max(1);
        let first = near_parts * NEAR_BUCKETS;
        let near = |index| Part { first: index % near_parts * NEAR_BUCKETS, count: NEAR_BUCKETS };
        let main = Part { first, count: all - first };
        [if self.is_grown.load(Relaxed) { main } else { near(thread + 1) }, near(thread)]
    }

    /// Touches every page, so that the search takes no page faults.
    pub fn touch(&self) {
        self.buckets
            .sample()
            .for_each(|bucket| _ = bucket[0].fetch_add(std::hint::black_box(0), Relaxed));
    }

    /// Finds the place for `key`, and prefetches its bucket.
    pub fn place<G: Rules>(&self, key: u128, Part { first, count }: Part) -> Place {
        const ODD: u128 = 0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645;
        let (top, tag) = if is_narrow::<G>() {
            let mixed = (key as u64).wrapping_mul(ODD as u64);
            (mixed << (64 - NARROW_KEY_BITS), [mixed, 0])
        } else {
            let mixed = key.wrapping_mul(ODD);
            ((mixed >> 48) as u64, [mixed as u64, (mixed >> TAG_BITS) as u64])
        };
        let bucket = first + ((u128::from(top) * count as u128) >> 64) as usize;
        cpu::prefetch(self.buckets.as_ptr().wrapping_add(bucket));
        Place { bucket, tag: [tag[0] & ((1 << TAG_BITS) - 1), tag[1]] }
    }

    /// A stored bound that answers `test`.
    #[inline(always)]
    pub fn get<G: Rules>(
        &self,
        place: Place,
        Test { ply, beta, is_margin }: Test,
    ) -> Option<Score> {
        let mut word = 0;
        for entry in self.entries::<G>(place)? {
            let (first, is_own) = read(entry, place);
            word = select_unpredictable(is_own, first, word);
        }
        if word == 0 {
            return None;
        }
        let (low, high) = ((word >> 8) as u8, word as u8);

        let bound = |byte: u8| {
            (byte != 0).then(|| if is_margin { Score::from(byte) - 128 } else { unpack(byte, ply) })
        };
        bound(low).filter(|&low| low >= beta).or(bound(high).filter(|&high| high < beta))
    }

    /// Adds a bound to the position's entry, or stores it over the entry with the least work.
    #[inline(always)]
    pub fn put<G: Rules>(&self, place: Place, test: Test, score: Score, nodes: u64) {
        let Some(entries) = self.entries::<G>(place) else { return };
        let (mut old, mut cheapest) = (0, u64::MAX);
        for (entry, index) in entries.clone().zip(0..) {
            let (word, is_own) = read(entry, place);
            old = select_unpredictable(is_own, word, old);
            cheapest =
                cheapest.min(select_unpredictable(is_own, 0, work_of(word) + 1) << 2 | index);
        }
        let shift = 8 * u32::from(score >= test.beta);
        let byte = match test.is_margin {
            true => u8::try_from(score + 128).map_or(0, u64::from),
            false => pack(score, test.ply),
        };
        let bounds = byte << shift | old & (0xff00 >> shift);
        let work = work_of(old).max((nodes + 1).ilog2().into());
        let word = place.tag[0] << (64 - TAG_BITS) | work << 16 | bounds;
        let entry = { entries }.nth(cheapest as usize & 3).expect("it was there");
        entry[0].store(word, Relaxed);
        if let Some(second) = entry.get(1) {
            second.store(place.tag[1] ^ word, Relaxed);
        }
    }

    fn entries<G: Rules>(&self, place: Place) -> Option<ChunksExact<'_, AtomicU64>> {
        Some(self.buckets.get(place.bucket)?.chunks_exact(if is_narrow::<G>() { 1 } else { 2 }))
    }
}

const fn is_narrow<G: Rules>() -> bool {
    G::SHORTCUTS.endgame.key_bits <= NARROW_KEY_BITS
}

/// An entry's first word, and whether it is for `place`.
#[inline]
fn read(entry: &[AtomicU64], place: Place) -> (u64, bool) {
    let word = entry[0].load(Relaxed);
    let is_own = (word >> (64 - TAG_BITS) == place.tag[0])
        & entry.get(1).is_none_or(|second| second.load(Relaxed) ^ word == place.tag[1]);
    (word, is_own)
}
