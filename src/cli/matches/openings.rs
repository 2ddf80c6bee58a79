//! Where the games begin.

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::terms::Terms;
use crate::cli::positions;
use crate::client::{Referee, Setup};
use crate::traits::{Random, scramble};

pub struct Openings {
    /// Taken in turn, again and again.
    starts: Vec<Setup>,
    random_plies: u8,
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

impl Openings {
    /// Reads as many of the file's positions as the match needs, and has each checked.
    pub fn new(terms: &Terms, referee: &mut Referee) -> Result<Self> {
        let (args, mut starts) = (&terms.args, Vec::new());
        if let Some(path) = &args.openings {
            let takes_single_cells = terms.game.pbrain_rule.is_some();
            let offsets = terms.game.board.map(|board| Offsets { board, takes_single_cells });
            let mut check = |text: &str| {
                let moves = offsets.as_ref().map_or(Ok(None), |offsets| offsets.moves_of(text))?;
                let text = moves.as_deref().unwrap_or(text);
                let setup = positions::read(text, |setup| referee.set_up(setup))?;
                ensure!(referee.outcome()?.is_none(), "the game is over");
                ensure!(
                    setup.fen.is_none() || !terms.needs_moves(),
                    "openings for Go, GTP and pbrain must be moves, not a FEN"
                );
                let rights = referee.setup().fen.as_ref().and_then(|fen| fen.split(' ').nth(2));
                let is_usual = terms.rule("UCI_Chess960").is_none()
                    || rights.is_none_or(|rights| rights.chars().all(|c| "KQkq-".contains(c)));
                ensure!(
                    is_usual || terms.is_chess960(),
                    "its castling needs --option UCI_Chess960=true"
                );
                Ok(setup)
            };
            positions::for_each_line(Some(path), |number, line| {
                let context = || format!("{}, line {number}", path.display());
                starts.push(line.and_then(&mut check).with_context(context)?);
                Ok(2 * starts.len() < terms.games())
            })?;
            ensure!(!starts.is_empty(), "{} holds no position", path.display());
        }
        let random_plies = args.random_plies.unwrap_or(if starts.is_empty() { 4 } else { 0 });
        starts.resize(starts.len().max(1), Setup::default());
        Ok(Self { starts, random_plies, seed: args.seed })
    }

    /// Sets up the opening of a pair of games. Random moves stop short of ending the game.
    pub fn set_up(&self, pair: usize, referee: &mut Referee) -> Result<()> {
        let mut random = Random::new(scramble(self.seed.into()) ^ pair as u64);
        referee.set_up(&self.starts[pair % self.starts.len()])?;
        for _ in 0..self.random_plies {
            let (before, moves) = (referee.setup().clone(), referee.moves()?);
            referee.play(&moves[random.below(moves.len())])?.map_err(|e| anyhow!(e))?;
            if referee.outcome()?.is_some() {
                return referee.set_up(&before);
            }
        }
        Ok(())
    }
}
