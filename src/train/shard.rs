//! Files of self-play games. Each stands alone, so any number of machines can fill one folder.
//! `docs/training.md` describes the format.

use std::borrow::Borrow;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use nom::bytes::complete::{tag, take};
use nom::combinator::{all_consuming, cond, map_res, verify};
use nom::multi::{length_count, length_data, many0};
use nom::number::complete::{i8, le_i16, le_u16, le_u32, u8};
use nom::{IResult, Parser};

use super::subject::Subject;
use crate::engine::AnyPosition;
use crate::game::{Move, checksum};
use crate::search::AnyGame;

const MAGIC: &[u8] = b"plyad-shard\n";
const VERSION: u16 = 2;
const LARGEST_FILE: u64 = 1 << 30;
pub const EXTENSION: &str = "shard";
/// The score of a position that is not to be learned from.
pub const NO_SCORE: i16 = i16::MIN;

/// In a game for MCTS, the score of a sure win. Scores are in proportion to the expected result.
pub const SURE: f32 = 10_000.0;
/// In [`Targets::owners`], the value of a cell that is surely the first player's.
pub const OWNED: f32 = 127.0;

/// An episode with its starting position, so that it can be played through.
pub struct Replay {
    pub start: Arc<AnyPosition>,
    pub episode: Episode,
}

/// The number of positions to learn from in `games`.
pub fn positions(games: &[impl Borrow<Replay>]) -> usize {
    games.iter().map(|it| it.borrow().episode.positions()).sum()
}

impl Replay {
    /// This game of alpha-beta's, as one that a network for MCTS can learn from.
    pub fn for_mcts(&self, subject: &Subject) -> Self {
        let Episode { moves, scores, result, .. } = &self.episode;
        let mut end = self.start.game().duplicate();
        moves.iter().for_each(|&mv| end.play(mv));
        let targets = Targets {
            is_converted: true,
            komi: end.compensation().map_or(0, |_| subject.komi as i16),
            lead: subject.description.has_margin.then(|| result.saturating_mul(2)),
            policies: (0..).zip(moves).map(|(ply, &mv)| (ply, mv, u8::MAX)).collect(),
            ..Targets::default()
        };
        let expected = |&score: &i16| match score {
            NO_SCORE => NO_SCORE,
            _ => (SURE * (f32::from(score) / subject.scale() / 2.0).tanh()) as i16,
        };
        let (scores, targets) =
            (scores.iter().map(expected).collect(), Some(targets.with_owners(&*end)));
        Self {
            start: self.start.clone(),
            episode: Episode { scores, targets, ..self.episode.clone() },
        }
    }
}

/// One game that was played, as a shard stores it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Episode {
    /// Where it began: an index into [`Subject::starts`](super::subject::Subject::starts).
    pub start: u16,
    /// For the first player: the final margin, or else 1, 0 or -1.
    pub result: i16,
    pub moves: Vec<Move>,
    /// For each move, the search's score for the side that played it.
    pub scores: Vec<i16>,
    /// `None` in a game for alpha-beta.
    pub targets: Option<Targets>,
}

/// What a network for MCTS learns from a game, beside the scores and the result.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Targets {
    /// Whether the game is from a person's record. The policy then learns the moves that were played,
    /// and the scores are ignored.
    pub is_imported: bool,
    /// Whether alpha-beta played the game. A shard holds such a game as it was, without targets.
    pub is_converted: bool,
    /// The second player's compensation and the first player's final lead, in half points.
    pub komi: i16,
    pub lead: Option<i16>,
    /// Whose each cell was in the end.
    pub owners: Vec<i8>,
    /// A ply, a move there, and its weight in the policy that the search found.
    pub policies: Vec<(u16, Move, u8)>,
}

impl Targets {
    /// Notes whose each cell is at the `end` of the game.
    pub fn with_owners(self, end: &dyn AnyGame) -> Self {
        Self { owners: end.ownership().iter().map(|it| (it * OWNED) as i8).collect(), ..self }
    }

    fn write(&self, bytes: &mut Vec<u8>) {
        let head = [self.komi, self.lead.unwrap_or(NO_SCORE), self.owners.len() as i16];
        bytes.extend(head.map(i16::to_le_bytes).as_flattened());
        bytes.extend(bytemuck::cast_slice::<_, u8>(&self.owners));
        bytes.extend((self.policies.len() as u32).to_le_bytes());
        for &(ply, mv, weight) in &self.policies {
            bytes.extend([ply, mv].map(u16::to_le_bytes).as_flattened());
            bytes.push(weight);
        }
    }
}

impl Episode {
    pub fn is_imported(&self) -> bool {
        self.targets.as_ref().is_some_and(|it| it.is_imported)
    }

    /// Whether its first move is not to be learned from, as a stone that was set up is not.
    pub fn has_unscored_start(&self) -> bool {
        self.scores.first() == Some(&NO_SCORE)
    }

    pub fn is_converted(&self) -> bool {
        self.targets.as_ref().is_some_and(|it| it.is_converted)
    }

    /// A hash of the moves.
    pub fn fingerprint(&self) -> u64 {
        let bytes: Vec<u8> = self.moves.iter().flat_map(|mv| mv.to_le_bytes()).collect();
        checksum([&bytes[..]])
    }

    /// The number of positions to learn from.
    pub fn positions(&self) -> usize {
        self.scores.iter().filter(|&&score| score != NO_SCORE).count()
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Shard {
    /// The game's name, and then any options that differ from its defaults.
    pub game: String,
    pub records: Vec<Episode>,
}

fn targets(input: &[u8]) -> IResult<&[u8], Option<Targets>> {
    let (input, kind) = verify(u8, |&kind| kind <= 2).parse(input)?;
    let policies = length_count(le_u32, (le_u16, le_u16, u8));
    let targets = (le_i16, le_i16, length_count(le_u16, i8), policies).map(
        |(komi, lead, owners, policies)| {
            let lead = (lead != NO_SCORE).then_some(lead);
            Targets { is_imported: kind == 2, is_converted: false, komi, lead, owners, policies }
        },
    );
    cond(kind > 0, targets).parse(input)
}

fn episode(input: &[u8]) -> IResult<&[u8], Episode> {
    let plies = length_count(le_u16, (le_u16, le_i16));
    (le_u16, le_i16, plies, targets)
        .map(|(start, result, plies, targets)| {
            let (moves, scores) = plies.into_iter().unzip();
            Episode { start, result, moves, scores, targets }
        })
        .parse(input)
}

impl Shard {
    pub fn to_bytes(&self) -> Vec<u8> {
        let [version, length] = [VERSION, self.game.len() as u16].map(u16::to_le_bytes);
        let mut bytes = [MAGIC, &version, &length, self.game.as_bytes()].concat();
        for Episode { start, result, moves, scores, targets } in &self.records {
            let plies = moves.iter().zip(scores).flat_map(|(&mv, &score)| [mv, score as u16]);
            let words = [*start, *result as u16, moves.len() as u16].into_iter().chain(plies);
            bytes.extend(words.flat_map(u16::to_le_bytes));
            bytes.push(targets.as_ref().map_or(0, |it| 1 + u8::from(it.is_imported)));
            targets.iter().for_each(|it| it.write(&mut bytes));
        }
        bytes.extend(checksum([&bytes[..]]).to_le_bytes());
        bytes
    }

    pub fn load(path: &Path) -> Result<Self> {
        let metadata = std::fs::metadata(path)?;
        let is_usable = metadata.is_file() && metadata.len() <= LARGEST_FILE;
        ensure!(is_usable, "it is not a file of at most 1 GiB");
        Self::from_bytes(&std::fs::read(path)?)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let start: IResult<_, _> = (tag(MAGIC), le_u16).parse(bytes);
        let (_, (_, version)) = start.ok().context("it is not a shard")?;
        ensure!(
            version == VERSION,
            "its format is '{version}', and this Plyad reads only {VERSION}"
        );
        let (body, sum) = bytes.split_last_chunk().context("it is cut short")?;
        ensure!(
            cfg!(fuzzing) || checksum([body]) == u64::from_le_bytes(*sum),
            "it is damaged or cut short: its checksum is wrong"
        );
        let game = map_res(length_data(le_u16), str::from_utf8);
        let (_, (_, game, records)) = all_consuming((take(MAGIC.len() + 2), game, many0(episode)))
            .parse(body)
            .map_err(|_| anyhow!("its last game is not whole"))?;
        Ok(Self { game: game.into(), records })
    }
}

#[test]
fn a_shard_with_any_byte_changed_or_lost_is_refused() {
    let episode = Episode {
        start: 5,
        result: -3,
        moves: vec![1, 700],
        scores: vec![NO_SCORE, -25],
        targets: Some(Targets {
            komi: 15,
            lead: Some(-1),
            owners: vec![-127, 4],
            policies: vec![(1, 9, 200)],
            is_imported: false,
            is_converted: false,
        }),
    };
    let shard = Shard {
        game: "othello".into(),
        records: vec![episode.clone(), Episode::default(), episode],
    };
    let bytes = shard.to_bytes();
    assert_eq!(Shard::from_bytes(&bytes).unwrap(), shard);
    for index in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[index] ^= 1 << (index % 8);
        assert!(
            Shard::from_bytes(&damaged).is_err() && Shard::from_bytes(&bytes[..index]).is_err()
        );
    }
}
