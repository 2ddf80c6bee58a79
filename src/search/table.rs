//! The transposition table, which threads share without locks.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::Zeroable;

use super::params::{PLIES_PER_AGE, REPLACEMENT_PLIES};
use crate::game::score::{INFINITY, delayed, is_extreme};
use crate::game::{Move, NO_MOVE, Rules, Score, scramble};
use crate::platform::cpu;
use crate::platform::pages::Pages;

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Lower = 1,
    Upper = 2,
    Exact = 3,
}

/// What a search found out about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub mv: Move,
    pub score: Score,
    pub depth: i32,
    pub bound: Bound,
    /// For alpha-beta, 1 if the position has been a PV node. The mate search packs its own data here.
    pub note: u16,
    /// Whether the moves that led to the position may have changed the score. Such an entry is hidden from
    /// later searches, which may arrive by other moves.
    pub depends_on_path: bool,
}

impl Entry {
    /// The entry's move, if it is legal. After a hash collision it may not be.
    pub fn legal_move(self, game: &impl Rules) -> Option<Move> {
        (self.mv != NO_MOVE && game.is_legal(self.mv)).then_some(self.mv)
    }
    /// An entry with no move and no score yet, for a search to `depth`.
    #[inline]
    pub fn blank(depth: i32) -> Self {
        Self {
            mv: NO_MOVE,
            score: -INFINITY,
            depth,
            bound: Bound::Upper,
            note: 0,
            depends_on_path: false,
        }
    }

    /// Whether the position has been on a principal variation.
    #[inline]
    pub fn was_pv(self) -> bool {
        self.note == 1
    }

    /// Whether the entry tells on which side of `beta` the score lies.
    #[inline]
    pub fn cuts(&self, beta: Score) -> bool {
        self.bound != if self.score >= beta { Bound::Upper } else { Bound::Lower }
    }

    /// The entry's score if it is a better guess than `evaluation`.
    #[inline]
    pub fn refine(&self, evaluation: Score) -> Score {
        if self.cuts(evaluation) && !is_extreme(self.score) { self.score } else { evaluation }
    }

    #[inline]
    fn pack(self, age: u8) -> u64 {
        u64::from(self.mv)
            | u64::from(self.score as u16) << 16
            | u64::from(self.note) << 32
            | (self.depth.clamp(0, 255) as u64) << 48
            | (self.bound as u64) << 56
            | u64::from(self.depends_on_path) << 58
            | u64::from(age) << 59
    }

    #[inline]
    fn unpack(data: u64) -> Self {
        Self {
            mv: data as u16,
            score: ((data >> 16) as i16).into(),
            depth: ((data >> 48) as u8).into(),
            bound: [Bound::Upper, Bound::Lower, Bound::Upper, Bound::Exact]
                [(data >> 56) as usize & 3],
            note: (data >> 32) as u16,
            depends_on_path: data >> 58 & 1 == 1,
        }
    }
}

/// A lockless slot. `check` is the hash xor `data`, so a torn write matches no position. For a path-dependent
/// entry, `check` also includes the search's salt.
#[derive(Zeroable)]
struct Slot {
    check: AtomicU64,
    data: AtomicU64,
}

impl Slot {
    #[inline]
    fn data_for(&self, hash: u64, salt: u64) -> Option<u64> {
        let data = self.data.load(Relaxed);
        let rest = self.check.load(Relaxed) ^ data ^ hash;
        ((rest == 0 || rest == salt) && data != 0).then_some(data)
    }
}

type Bucket = [Slot; 4];
const _: () = assert!(size_of::<Bucket>() == 64, "a bucket is one cache line");

const AGES: u8 = 32;

pub struct Table {
    buckets: Pages<Bucket>,
    /// Counts the searches, so that old entries give way.
    age: u8,
    /// Changes with each search, which hides the older path-dependent entries.
    salt: u64,
}

impl Table {
    /// Empties the table.
    pub fn clear(&mut self) {
        self.buckets.clear();
        (self.age, self.salt) = (0, 0);
    }

    pub fn new(bytes: usize) -> std::io::Result<Self> {
        Ok(Self { buckets: Pages::new(bytes)?, age: 0, salt: 0 })
    }

    /// Touches every page, so that the search takes no page faults.
    pub fn touch(&self) {
        self.buckets
            .sample()
            .for_each(|bucket| _ = bucket[0].data.fetch_add(std::hint::black_box(0), Relaxed));
    }

    /// Marks the start of a search.
    pub fn grow_older(&mut self) {
        self.age = (self.age + 1) % AGES;
        self.salt = scramble(self.salt);
    }

    /// UCI's `hashfull`: how many of the first 1,000 slots the current search has written.
    pub fn fill(&self) -> u32 {
        let data = self.buckets.iter().flatten().take(1000).map(|slot| slot.data.load(Relaxed));
        data.filter(|&data| data != 0 && (data >> 59) as u8 == self.age).count() as u32
    }

    #[inline]
    pub fn prefetch(&self, hash: u64) {
        cpu::prefetch(self.bucket(hash));
    }

    /// The entry for a position that is `ply` plies from the root.
    #[inline(always)]
    pub fn get(&self, hash: u64, ply: usize) -> Option<Entry> {
        let entry = Entry::unpack(
            self.bucket(hash).iter().find_map(|slot| slot.data_for(hash, self.salt))?,
        );
        Some(Entry { score: delayed(entry.score, ply as i32), ..entry })
    }

    /// Stores an entry over the position's last one, or over the shallowest and oldest.
    #[inline(always)]
    pub fn put(&self, hash: u64, ply: usize, mut entry: Entry) {
        let bucket = self.bucket(hash);
        let (mut target, mut least) = (&bucket[0], i32::MAX);
        for slot in bucket {
            if let Some(data) = slot.data_for(hash, self.salt) {
                if entry.bound != Bound::Exact && self.worth(data) > entry.depth + REPLACEMENT_PLIES
                {
                    return;
                }
                if entry.mv == NO_MOVE {
                    entry.mv = Entry::unpack(data).mv;
                }
                target = slot;
                break;
            }
            let worth = self.worth(slot.data.load(Relaxed));
            if worth < least {
                (target, least) = (slot, worth);
            }
        }
        let data = Entry { score: delayed(entry.score, -(ply as i32)), ..entry }.pack(self.age);
        let salt = if entry.depends_on_path { self.salt } else { 0 };
        target.check.store(hash ^ data ^ salt, Relaxed);
        target.data.store(data, Relaxed);
    }

    #[inline]
    fn worth(&self, data: u64) -> i32 {
        let searches_ago = self.age.wrapping_sub((data >> 59) as u8) % AGES;
        if data == 0 {
            i32::MIN
        } else {
            Entry::unpack(data).depth - PLIES_PER_AGE * i32::from(searches_ago)
        }
    }

    #[inline]
    fn bucket(&self, hash: u64) -> &Bucket {
        &self.buckets[((u128::from(hash) * self.buckets.len() as u128) >> 64) as usize]
    }
}
