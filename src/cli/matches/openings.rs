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

impl Openings {
    /// Reads as many of the file's positions as the match needs, and has each checked.
    pub fn new(call: &Call, referee: &mut Referee) -> Result<Self> {
        let mut starts = Vec::new();
        if let Some(path) = &call.openings {
            let mut check = |text: &str| {
                let setup =
                    positions::read(text, |setup| referee.set_up(setup)?.map_err(|e| anyhow!(e)))?;
                ensure!(referee.outcome()?.is_none(), "the game is over");
                ensure!(
                    setup.fen.is_none() || call.go_size().is_none(),
                    "Go openings must be moves, not a FEN"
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
