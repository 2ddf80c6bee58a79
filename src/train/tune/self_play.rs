//! Making the data.

use std::io;
use std::io::Write;
use std::sync::Arc;

use anyhow::Result;

use crate::game::score::is_extreme;
use crate::game::{Candidates, Derived, Outcome, Probe, Random, Rules, Score};
use crate::network::Network;
use crate::search::{Limits, Memory};

/// The fewest random moves that open a game.
const RANDOM_PLIES: usize = 6;
/// A game is called once the scores have stayed beyond this, or near zero, for some plies.
const WINNING: Score = 1000;
const LEVEL: Score = 8;

#[derive(clap::Args)]
pub struct Plan {
    /// The number of games
    #[arg(long)]
    games: u64,
    /// The nodes for each move
    #[arg(long, default_value_t = 2000)]
    nodes: u64,
    /// Drop a game whose random opening leaves one side this far ahead
    #[arg(long, default_value_t = WINNING)]
    lead: Score,
    /// The seed of the first game; the others follow it
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub fn run<G: Rules>(start: &G, network: Option<Arc<Network>>, plan: &Plan) -> Result<()> {
    let threads = super::threads();
    let work = |thread: usize| -> Result<()> {
        for seed in (plan.seed..plan.seed + plan.games).skip(thread).step_by(threads) {
            io::stdout().write_all(play(start.clone(), &network, seed, plan)?.as_bytes())?;
        }
        Ok(())
    };
    std::thread::scope(|scope| {
        let spawn =
            |thread| crate::platform::threads::builder().spawn_scoped(scope, move || work(thread));
        let workers = (0..threads).map(spawn).collect::<io::Result<Vec<_>>>()?;
        workers.into_iter().try_for_each(|worker| worker.join().expect("self-play does not panic"))
    })
}

/// The lines of data from one game.
fn play<G: Rules>(
    mut game: G,
    network: &Option<Arc<Network>>,
    seed: u64,
    plan: &Plan,
) -> Result<String> {
    let (mut random, mut moves) = (Random::new(seed), Vec::new());
    let mut names = Vec::new();
    for ply in 0..RANDOM_PLIES + random.below(4) {
        game.list_moves(&mut moves);
        if ply > 0 {
            game.candidates().remote_moves(|remote, _| moves.retain(|&mv| mv != remote));
        }
        let Some(&mv) = moves.get(random.below(moves.len())) else { return Ok(String::new()) };
        names.push(game.move_name(mv));
        game.apply(mv);
    }
    let (limits, mut memory) =
        (Limits { nodes: Some(plan.nodes), ..Limits::default() }, Memory::new(2));
    let (mut positions, mut scores) = (Vec::new(), Vec::<Score>::new());
    let outcome = loop {
        if let Some(outcome) = game.outcome() {
            break outcome;
        }
        let line =
            super::think(&game, network.clone(), limits, &mut memory)?.report.lines.swap_remove(0);
        let (side, score) = (game.side_to_move(), line.value.score());
        if scores.is_empty() && score.abs() > plan.lead {
            return Ok(String::new());
        }
        scores.push(score.abs());
        let lasted = |plies, test: fn(&Score) -> bool| {
            scores.iter().rev().take_while(|s| test(s)).count() >= plies
        };
        if is_extreme(score) || lasted(6, |&score| score > WINNING) {
            break Outcome::Win(if score > 0 { side } else { !side });
        }
        if scores.len() > 70 && lasted(12, |&score| score < LEVEL) {
            break Outcome::Draw;
        }
        names.push(game.move_name(line.moves[0]));
        if game.probe() == Probe::Open && !game.is_noisy(line.moves[0]) {
            positions.push((game.fen(), score, side, names.join(" ")));
        }
        game.apply(line.moves[0]);
    };
    let line = |(fen, score, side, moves)| {
        format!("{fen}\t{score}\t{}\t{moves}\n", outcome.half_points(side))
    };
    Ok(positions.into_iter().map(line).collect())
}
