//! The suite that every game passes, a library user's too: seeded random games, checked at each
//! position. An error names the rule that is broken.

mod hints;
mod rules;
mod truth;

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};

use super::{Candidates, Derived, Probe, Random, Rules};
use crate::platform::panics::catch;

/// Random moves must end a game within this many plies.
const LONGEST_GAME: usize = 100_000;

/// How much to check.
#[derive(Clone, Copy)]
pub struct Suite {
    /// The most games.
    pub games: u64,
    /// The most positions, over all games.
    pub positions: usize,
    /// Whether a FEN holds everything that the hash, the key and the evaluation depend on.
    pub has_whole_fens: bool,
}

/// What earlier positions have shown.
#[derive(Default)]
struct Seen {
    positions: usize,
    by_hash: HashMap<u64, rules::Facts>,
    /// The true score and margin, and a FEN, by key.
    values: HashMap<u128, ([Option<i32>; 2], String)>,
}

impl Suite {
    /// Checks games from `start`.
    pub fn run<G: Rules>(self, start: &G) -> Result<()> {
        catch(|| hints::check_symmetries(start))?;
        let mut seen = Seen::default();
        for seed in 0..self.games {
            let mut names = Vec::new();
            let result = catch(|| self.play(start.clone(), seed, &mut names, &mut seen));
            let shown = || {
                if names.len() > 200 {
                    "a long game".into()
                } else {
                    format!("'{}'", names.join(" "))
                }
            };
            result.with_context(|| {
                if names.is_empty() { "at the start".into() } else { format!("after {}", shown()) }
            })?;
            if seen.positions >= self.positions {
                break;
            }
        }
        Ok(())
    }

    fn play<G: Rules>(
        self,
        mut game: G,
        seed: u64,
        names: &mut Vec<String>,
        seen: &mut Seen,
    ) -> Result<()> {
        let (mut random, mut played) = (Random::new(seed), Vec::new());
        loop {
            if seen.positions < self.positions {
                seen.positions += 1;
                rules::check_moves(&mut game, &played, &mut seen.by_hash)?;
                rules::check_notation(&game, self.has_whole_fens)?;
                hints::check(&mut game, &mut seen.values)?;
            }
            // Half of the games avoid blunders, so that they reach the end of the board.
            let mut moves = game.move_list();
            if seed.is_multiple_of(2)
                && !moves.is_empty()
                && !matches!(game.probe(), Probe::Decided(_))
            {
                moves.clear();
                game.candidates().all_moves(|mv, _| moves.push(mv));
            }
            let Some(&mv) =
                moves.get(random.below(moves.len())).filter(|_| game.outcome().is_none())
            else {
                return Ok(());
            };
            ensure!(
                played.len() < LONGEST_GAME,
                "random moves must end the game, and {LONGEST_GAME} have not"
            );
            names.push(game.move_name(mv));
            game.apply(mv);
            played.push(mv);
            // Playouts would hang in a game that never ends, so the first game, which detects that, has none.
            if seed > 0 && seen.positions < self.positions {
                hints::check_playouts(&mut game, &mut random)?;
            }
        }
    }
}
