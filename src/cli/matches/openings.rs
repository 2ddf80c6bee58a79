//! Where the games begin.

use anyhow::{Context, Result, anyhow, ensure};

use super::Call;
use crate::cli::positions;
use crate::client::{Referee, Setup};
use crate::game::{Random, scramble};

pub struct Openings {
    /// Taken in turn, again and again.
    starts: Vec<Setup>,
    random_plies: u8,
    seed: u32,
}

/// Reads Gomocup's lines, whose numbers are offsets from the centre: `0,0, 1,-1`.
pub struct Offsets {
    /// The width and the height, in a game that has such lines.
    board: Option<[u8; 2]>,
    has_seen_any: bool,
}

impl Offsets {
    pub fn new(board: Option<[u8; 2]>) -> Self {
        Self { board, has_seen_any: false }
    }

    /// The moves, if `text` is such a line.
    pub fn moves_of(&mut self, text: &str) -> Option<String> {
        // A single `x,y` is a move from the corner, unless it is among Gomocup's lines.
        self.has_seen_any |=
            text.contains(", ") || text.matches(',').count() > text.split(' ').count();
        let is_offset = self.has_seen_any || text.contains(",-") || text.starts_with('-');
        let [width, height] = self.board.filter(|_| is_offset)?.map(i32::from);
        let numbers =
            text.split(',').map(|number| number.trim().parse::<i16>().ok().map(i32::from));
        let numbers: Vec<i32> = numbers.collect::<Option<_>>()?;
        let (pairs, []) = numbers.as_chunks::<2>() else { return None };
        let place = |[x, y]: &[i32; 2]| format!("{},{}", x + width / 2, y + height / 2);
        Some(pairs.iter().map(place).collect::<Vec<_>>().join(" "))
    }
}

impl Openings {
    /// Reads as many of the file's positions as the match needs, and has each checked.
    pub fn new(call: &Call, referee: &mut Referee) -> Result<Self> {
        let mut starts = Vec::new();
        if let Some(path) = &call.openings {
            let mut offsets = Offsets::new(call.row_board());
            let mut check = |text: &str| {
                let moves = offsets.moves_of(text);
                let text = moves.as_deref().unwrap_or(text);
                let setup =
                    positions::read(text, |setup| referee.set_up(setup)?.map_err(|e| anyhow!(e)))?;
                ensure!(referee.outcome()?.is_none(), "the game is over");
                ensure!(
                    setup.fen.is_none() || !call.needs_moves(),
                    "openings for Go and for pbrain must be moves, not a FEN"
                );
                let rights = referee.setup().fen.as_ref().and_then(|fen| fen.split(' ').nth(2));
                let is_usual = !call.is_chess()
                    || rights.is_none_or(|rights| rights.chars().all(|c| "KQkq-".contains(c)));
                ensure!(
                    is_usual || call.is_chess960(),
                    "its castling needs --option UCI_Chess960=true"
                );
                Ok(setup)
            };
            positions::for_each_line(Some(path), |number, line| {
                let context = || format!("{}, line {number}", path.display());
                starts.push(line.and_then(&mut check).with_context(context)?);
                Ok(2 * starts.len() < call.games())
            })?;
            ensure!(!starts.is_empty(), "{} holds no position", path.display());
        }
        let random_plies = call.random_plies.unwrap_or(if starts.is_empty() { 4 } else { 0 });
        starts.resize(starts.len().max(1), Setup::default());
        Ok(Self { starts, random_plies, seed: call.seed })
    }

    /// Sets up the opening of a pair of games. Random moves stop short of ending the game.
    pub fn set_up(&self, pair: usize, referee: &mut Referee) -> Result<()> {
        let mut random = Random::new(scramble(self.seed.into()) ^ pair as u64);
        referee.set_up(&self.starts[pair % self.starts.len()])?.map_err(|e| anyhow!(e))?;
        for _ in 0..self.random_plies {
            let (before, moves) = (referee.setup().clone(), referee.moves()?);
            referee.play(&moves[random.below(moves.len())])?.map_err(|e| anyhow!(e))?;
            if referee.outcome()?.is_some() {
                return referee.set_up(&before)?.map_err(|e| anyhow!(e));
            }
        }
        Ok(())
    }
}
