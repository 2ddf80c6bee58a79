//! Where the games begin.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::terms::Terms;
use crate::app::cli::{positions, warn};
use crate::app::client::Referee;
use crate::engine::Registry;
use crate::game::{Outcome, Random, RecordFormat, quote, scramble};
use crate::records::line::{Entry, entries, read_position};
use crate::records::{Format, Reader, Setup};

/// The default number of random plies. A tiny board gets one for every so many cells.
const RANDOM_PLIES: usize = 4;
/// There are few short openings, so they get a move longer after every this many.
const OPENINGS_PER_LENGTH: usize = 25;
/// On up to `SMALL_BOARD` cells, a random move must keep the result, as far as a search of
/// `PROOF_NODES` can tell. Up to `TRIES` moves are tried.
const SMALL_BOARD: usize = 42;
const PROOF_NODES: u32 = 5000;
const TRIES: usize = 8;

pub struct Openings {
    /// Taken in turn, again and again.
    starts: Vec<Setup>,
    /// The number of random plies in the first openings, and the most in later ones.
    random_plies: [usize; 2],
    keeps_result: bool,
    seed: u32,
}

/// Reads Gomocup's lines, whose numbers are offsets from the centre: `0,0, 1,-1`.
pub struct Offsets {
    pub board: [u8; 2],
    /// Whether a line such as `3,3` is one of them, and not a cell counted from the corner.
    pub takes_single_cells: bool,
}

impl Offsets {
    /// The moves, if `text` is such a line.
    pub fn moves_of(&self, text: &str) -> Result<Option<String>> {
        let numbers = text
            .trim_end_matches(',')
            .split(',')
            .map(|it| it.trim().parse::<i16>().ok().map(i32::from));
        let Some(numbers) = numbers.collect::<Option<Vec<i32>>>() else { return Ok(None) };
        if numbers.len() == 1
            || (numbers.len() == 2 && !self.takes_single_cells && !text.contains('-'))
        {
            return Ok(None);
        }
        let (pairs, []) = numbers.as_chunks::<2>() else { bail!("the last offset has no y") };
        let [width, height] = self.board.map(i32::from);
        let place = |(index, &[x, y]): (usize, &[i32; 2])| {
            let (across, down) = (x + width / 2, y + height / 2);
            let fits = (0..width).contains(&across) && (0..height).contains(&down);
            ensure!(fits, "the offset {x},{y} is off the {width}x{height} board");
            ensure!(!pairs[..index].contains(&[x, y]), "the offset {x},{y} comes twice");
            Ok(format!("{across},{down}"))
        };
        Ok(Some(pairs.iter().enumerate().map(place).collect::<Result<Vec<_>>>()?.join(" ")))
    }
}

/// The opening that the referee holds, if it suits the match.
fn accept(terms: &Terms, referee: &mut Referee) -> Result<Setup> {
    ensure!(referee.outcome()?.is_none(), "the game is over");
    let Some(fen) = &referee.setup().fen else { return Ok(referee.setup().clone()) };
    ensure!(!terms.needs_moves(), "openings for GTP and pbrain must be moves, not a FEN");
    let third = fen.split(' ').nth(2);
    ensure!(
        terms.game.record != RecordFormat::Sgf || third.is_none(),
        "SGF cannot record a start with a ko, passes or prisoners"
    );
    let is_usual = terms.rules.chess960.is_none()
        || third.is_none_or(|rights| rights.chars().all(|c| "KQkq-".contains(c)));
    ensure!(is_usual || terms.rules.is_chess960(), "its castling needs --option UCI_Chess960=true");
    Ok(referee.setup().clone())
}

fn read_lines(input: impl Read, terms: &Terms, referee: &mut Referee) -> Result<Vec<Setup>> {
    let takes_single_cells = terms.game.pbrain_rule.is_some();
    let offsets = terms.game.board.map(|board| Offsets { board, takes_single_cells });
    let mut read = |text: String| {
        let moves = offsets.as_ref().map_or(Ok(None), |offsets| offsets.moves_of(&text))?;
        read_position(&moves.unwrap_or(text), |setup| referee.set_up(setup))?;
        accept(terms, referee)
    };
    let start = |entry: std::io::Result<Entry>| {
        let Entry { number, text, .. } = entry?;
        text.and_then(&mut read).with_context(|| format!("line {number}"))
    };
    entries(input).take(terms.games().div_ceil(2)).map(start).collect()
}

fn read_games(
    mut reader: Reader,
    terms: &Terms,
    referee: &mut Referee,
    games: &Registry,
) -> Result<Vec<Setup>> {
    reader.game = Some(terms.name.clone());
    let (mut starts, mut has_other_komi) = (Vec::new(), false);
    for (record, number) in reader.records().take(terms.games().div_ceil(2)).zip(1..) {
        let start = record.and_then(|record| {
            let game = games.canonical(&record.game.to_ascii_lowercase());
            ensure!(games.is_same(&game, &terms.name), "it is a game of {}", quote(&game));
            let has_its_castling = terms.rules.is_chess960()
                || !record.rules.is_chess960()
                || record.setup.fen.is_none();
            ensure!(has_its_castling, "it is Chess960, which needs --option UCI_Chess960=true");
            let komi = record.rules.half_points();
            has_other_komi |= komi.is_some() && komi != terms.rules.half_points();
            referee.follow(&record)?;
            accept(terms, referee)
        });
        starts.push(start.with_context(|| format!("game {number}"))?);
    }
    if let Some(komi) = terms.rules.komi.as_ref().filter(|_| has_other_komi) {
        warn(&anyhow!("the komi is {komi}, and not that of the openings: --option Komi sets it"));
    }
    Ok(starts)
}

/// As many of the file's openings as the match needs.
fn read(path: &Path, terms: &Terms, referee: &mut Referee, games: &Registry) -> Result<Vec<Setup>> {
    let (input, name) = positions::open(Some(path))?;
    let reader = Reader::new(input, games).with_context(|| format!("cannot read {name}"))?;
    let starts = match reader.format() {
        Some(Format::Lines) => read_lines(reader.into_input(), terms, referee),
        _ => read_games(reader, terms, referee, games),
    };
    let starts = starts.map_err(|error| anyhow!("{name}, {error:#}"))?;
    ensure!(!starts.is_empty(), "{name} holds no position");
    Ok(starts)
}

impl Openings {
    pub fn new(terms: &Terms, referee: &mut Referee, games: &Registry) -> Result<Self> {
        let args = &terms.args;
        let cells =
            terms.game.board.map(|[width, height]| usize::from(width) * usize::from(height));
        let (starts, usual_plies) = match &args.openings {
            Some(path) => (read(path, terms, referee, games)?, [0; 2]),
            None => (
                vec![Setup::default()],
                [cells.map_or(RANDOM_PLIES, |it| it / RANDOM_PLIES), RANDOM_PLIES],
            ),
        };
        Ok(Self {
            starts,
            random_plies: args.random_plies.map_or(usual_plies, |plies| [plies.into(); 2]),
            keeps_result: args.random_plies.is_none() && cells.is_none_or(|it| it <= SMALL_BOARD),
            seed: args.seed,
        })
    }

    /// Sets up the opening of a pair of games. Random moves stop short of ending the game.
    pub fn set_up(&self, pair: usize, referee: &mut Referee) -> Result<()> {
        let mut random = Random::new(scramble(self.seed.into()) ^ pair as u64);
        referee.set_up(&self.starts[pair % self.starts.len()])?;
        let plies = (self.random_plies[0] + pair / OPENINGS_PER_LENGTH).min(self.random_plies[1]);
        let is_checked = self.keeps_result && plies > 0;
        let result = if is_checked { referee.prove(PROOF_NODES)? } else { None };
        let is_fair = |referee: &mut Referee| {
            let keeps = |now| now == result || now == Some(Outcome::Draw);
            anyhow::Ok(
                referee.outcome()?.is_none() && (!is_checked || keeps(referee.prove(PROOF_NODES)?)),
            )
        };
        'plies: for _ in 0..plies {
            let (before, mut moves) = (referee.setup().clone(), referee.moves()?);
            for _ in 0..moves.len().min(if is_checked { TRIES } else { 1 }) {
                referee
                    .play(&moves.swap_remove(random.below(moves.len())))?
                    .map_err(|e| anyhow!(e))?;
                if is_fair(referee)? {
                    continue 'plies;
                }
                referee.set_up(&before)?;
            }
            break;
        }
        Ok(())
    }
}
