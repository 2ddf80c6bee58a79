//! Files of self-play games. Each stands alone, so any number of machines can fill one folder.
//! `docs/training.md` describes the format.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use nom::bytes::complete::{tag, take};
use nom::combinator::{all_consuming, map_res};
use nom::multi::{length_count, length_data, many0};
use nom::number::complete::{le_i16, le_u16};
use nom::{IResult, Parser};

use crate::traits::{Move, checksum, quote};

const MAGIC: &[u8] = b"plyad-shard\n";
const VERSION: u16 = 1;
const LARGEST_FILE: u64 = 1 << 30;
pub const EXTENSION: &str = "shard";
/// The score of a position that is not to be learned from.
pub const NO_SCORE: i16 = i16::MIN;

/// One game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// Where it began: an index into [`Subject::starts`](super::subject::Subject::starts).
    pub start: u16,
    /// For the first player: the final margin, or else 1, 0 or -1.
    pub result: i16,
    pub moves: Vec<Move>,
    /// For each move, the search's score for its side.
    pub scores: Vec<i16>,
}

impl Record {
    /// The positions that are to be learned from.
    pub fn positions(&self) -> usize {
        self.scores.iter().filter(|&&score| score != NO_SCORE).count()
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Shard {
    pub game: String,
    pub records: Vec<Record>,
}

fn record(input: &[u8]) -> IResult<&[u8], Record> {
    let plies = length_count(le_u16, (le_u16.map(Move), le_i16));
    (le_u16, le_i16, plies)
        .map(|(start, result, plies)| {
            let (moves, scores) = plies.into_iter().unzip();
            Record { start, result, moves, scores }
        })
        .parse(input)
}

impl Shard {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [
            MAGIC,
            &VERSION.to_le_bytes(),
            &(self.game.len() as u16).to_le_bytes(),
            self.game.as_bytes(),
        ]
        .concat();
        for Record { start, result, moves, scores } in &self.records {
            bytes.extend(
                [*start, *result as u16, moves.len() as u16].map(u16::to_le_bytes).as_flattened(),
            );
            bytes.extend(
                moves
                    .iter()
                    .zip(scores)
                    .flat_map(|(mv, score)| [mv.0.to_le_bytes(), score.to_le_bytes()])
                    .flatten(),
            );
        }
        bytes.extend(checksum([&bytes[..]]).to_le_bytes());
        bytes
    }

    pub fn load(path: &Path) -> Result<Self> {
        let metadata = std::fs::metadata(path)?;
        ensure!(
            metadata.is_file() && metadata.len() <= LARGEST_FILE,
            "it is not a file of at most 1 GiB"
        );
        Self::from_bytes(&std::fs::read(path)?)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let start: IResult<_, _> = (tag(MAGIC), le_u16).parse(bytes);
        let (_, (_, version)) = start.ok().context("it is not a shard")?;
        ensure!(
            version == VERSION,
            "its format is {}, and this Plyad reads only {VERSION}",
            quote(&version.to_string())
        );
        let (body, sum) = bytes.split_last_chunk().context("it is cut short")?;
        ensure!(
            cfg!(fuzzing) || checksum([body]) == u64::from_le_bytes(*sum),
            "it is damaged or cut short: its checksum is wrong"
        );
        let game = map_res(length_data(le_u16), str::from_utf8);
        let (_, (_, game, records)) = all_consuming((take(MAGIC.len() + 2), game, many0(record)))
            .parse(body)
            .map_err(|_| anyhow!("its last game is not whole"))?;
        Ok(Self { game: game.into(), records })
    }
}

#[test]
fn a_shard_with_any_byte_changed_or_lost_is_refused() {
    let record = Record {
        start: 5,
        result: -3,
        moves: vec![Move(1), Move(700)],
        scores: vec![NO_SCORE, -25],
    };
    let shard =
        Shard { game: "othello".into(), records: vec![record.clone(), Record::default(), record] };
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
