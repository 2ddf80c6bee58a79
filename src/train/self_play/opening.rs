//! How a game of self-play by MCTS begins.
//!
//! In a game with komi, a network is asked about handicaps, blunders and people's games. It judges
//! those well only if it has played such positions out.

use anyhow::Result;

use super::Table;
use crate::game::Move;
use crate::records::handicap_stones;
use crate::train::shard::NO_SCORE;

/// An opening has up to this many random moves.
const RANDOM_PLIES: usize = 2;
/// The weights of the ways to begin: at the start, with a handicap, in the last game, and in a record.
const WEIGHTS: [f32; 4] = [0.2, 0.3, 0.2, 0.3];
/// The share of the other openings that end with random moves. One in the last game always does.
const DISTURBED: f32 = 0.4;
/// The share of those moves that are a pass.
const PASSES: f32 = 0.3;

/// Plays the opening. None of its moves is learned from.
pub fn open(table: &mut Table) -> Result<()> {
    // Both games of a pair in a match must have the same opening, and a fair one.
    if table.players.len() > 1 || table.position.game().compensation().is_none() {
        let plies = table.random.below(RANDOM_PLIES + 1);
        table.open_at_random(plies);
        return Ok(());
    }
    let records = table.subject.records.get().map_or(&[][..], |it| it);
    let last = table.players[0].last.take().filter(|it| it.start == table.episode.start);
    let way = table.random.weighted(&WEIGHTS);
    match (way, last) {
        (1, _) if table.position.prisoners().is_some() => give_handicap(table)?,
        (2, Some(last)) => follow(table, &last.moves),
        (3, _) if !records.is_empty() && table.episode.start == 0 => {
            let record = &records[table.random.below(records.len())];
            follow(table, record);
        }
        _ => {}
    }
    if way == 2 || table.random.fraction() < DISTURBED {
        (0..=table.random.below(RANDOM_PLIES)).for_each(|_| blunder(table));
    }
    Ok(())
}

/// Plays some of `moves`. Few are likelier than many, as every game goes on to its end.
fn follow(table: &mut Table, moves: &[Move]) {
    let plies = (table.random.fraction().powi(3) * moves.len() as f32) as usize;
    moves[..plies].iter().for_each(|&mv| table.play(mv, NO_SCORE));
}

/// Plays a random move, or a pass that does not end the game.
fn blunder(table: &mut Table) {
    let goes_on = |&pass: &Move| !table.position.after(pass).has_ended();
    match table.position.read_move("pass").ok().filter(goes_on) {
        Some(pass) if table.random.fraction() < PASSES => table.play(pass, NO_SCORE),
        _ => table.open_at_random(1),
    }
}

/// The first player puts down a stone for about every second line at most, while the second passes.
fn give_handicap(table: &mut Table) -> Result<()> {
    let Some(board) = table.position.board().filter(|it| it.width() == it.height()) else {
        return Ok(());
    };
    let count = 2 + table.random.below((board.width() / 2).saturating_sub(1));
    let stones = handicap_stones(board.width() as u8, count as i64, true)?;
    for (index, &cell) in stones.iter().enumerate() {
        for name in &["pass", &board.name(cell)][usize::from(index == 0)..] {
            table.play(table.position.read_move(name)?, NO_SCORE);
        }
    }
    Ok(())
}
