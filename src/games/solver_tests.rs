//! Tests the solver's hints against plain search, in seeded random games on small boards.

use std::collections::HashMap;

use super::*;
use crate::game::score::delayed;
use crate::game::{Candidates, Derived, Move, Probe, Proof, Random, Rules, Score, Side, Solving};

/// True scores, from the rules alone, by the positions' hashes.
#[derive(Default)]
struct Truth(HashMap<u64, Score>);

impl Truth {
    fn score<G: Rules>(&mut self, game: &mut G) -> Score {
        if let Some(outcome) = game.outcome() {
            return Proof::of(outcome, game.side_to_move()).score(0);
        }
        if let Some(&score) = self.0.get(&game.zobrist()) {
            return score;
        }
        let mut moves = Vec::new();
        game.list_moves(&mut moves);
        let best = self.best(game, &moves);
        *self.0.entry(game.zobrist()).or_insert(best)
    }

    fn best<G: Rules>(&mut self, game: &mut G, moves: &[Move]) -> Score {
        let score = |&mv: &Move| delayed(-game.after(mv, |next| self.score(next)), 1);
        moves.iter().map(score).max().expect("there is a move")
    }
}

/// Whether `side` wins by the hints alone, which is all that there is to go by in a relaxed game.
fn wins<G: Rules>(game: &mut G, side: Side, known: &mut HashMap<u128, bool>) -> bool {
    let is_ours = game.side_to_move() == side;
    match (game.probe(), game.solving().bounds(is_ours)) {
        (Probe::Decided(proof), _) => {
            return proof.outcome(game.side_to_move()).half_points(side) == 2;
        }
        (_, (_, Proof::Draw)) if is_ours => return false,
        (_, (Proof::Draw, _)) if !is_ours => return false,
        _ => {}
    }
    let (key, mut moves) = (game.distance_key().expect("it has keys"), Vec::new());
    if !known.contains_key(&key) {
        game.candidates().proof_moves(|mv, _| moves.push(mv));
        let suits = |mv| game.after(mv, |next| wins(next, side, known)) == is_ours;
        let result = moves.into_iter().any(suits) == is_ours;
        known.insert(key, result);
    }
    known[&key]
}

/// Checks the positions of random games once at most `plies` are left.
fn check<G: Rules>(start: G, plies: u32, games: u64) {
    let (mut truth, mut by_key, mut relaxed_wins) =
        (Truth::default(), HashMap::new(), HashMap::new());
    for seed in 0..games {
        let (mut game, mut random) = (start.clone(), Random::new(seed));
        while !matches!(game.probe(), Probe::Decided(_)) {
            let (fen, mut moves) = (game.fen(), Vec::new());
            if game.plies_left().is_some_and(|left| left <= plies) {
                let value = truth.score(&mut game);
                for (worst, best) in [false, true].map(|needs_win| game.solving().bounds(needs_win))
                {
                    assert!((worst.score(0)..=best.score(0)).contains(&value), "bounds of {fen}");
                }
                assert_eq!(
                    *by_key.entry(game.distance_key()).or_insert(value),
                    value,
                    "key of {fen}"
                );
                game.candidates().proof_moves(|mv, _| moves.push(mv));
                assert_eq!(truth.best(&mut game, &moves), value, "moves of {fen}");
                let mover = game.side_to_move();
                let winner = if value > 0 { mover } else { !mover };
                if value != 0
                    && let Some(mut relaxed) = game.solving().relaxed(winner)
                {
                    assert!(wins(&mut relaxed, winner, &mut relaxed_wins), "relaxed {fen}");
                }
            }
            moves.clear();
            game.candidates().all_moves(|mv, _| moves.push(mv));
            game.apply(moves[random.below(moves.len())]);
        }
    }
    assert!(by_key.len() as u64 > games / 2, "too few positions were checked");
}

#[test]
fn connect_four() {
    for (width, height, plies, games) in
        [(4, 4, 16, 3000), (4, 5, 20, 3000), (5, 4, 14, 500), (7, 6, 14, 600), (6, 7, 13, 400)]
    {
        check(Connect4::<u64>::new(width, height).unwrap(), plies, games);
    }
    check(Connect4::<u128>::new(9, 5).unwrap(), 11, 600);
    check(Connect4::<u128>::new(8, 7).unwrap(), 11, 1500);
}

#[test]
fn row_games() {
    for (width, height, k, games) in [
        (4, 3, 3, 500),
        (4, 4, 3, 100),
        (4, 4, 4, 40),
        (5, 5, 4, 60),
        (7, 2, 3, 100),
        (7, 4, 4, 60),
        (9, 1, 2, 1),
        (1, 12, 3, 60),
        (8, 7, 5, 40),
    ] {
        check(Mnk::new(width, height, k).unwrap(), if height == 3 { 12 } else { 10 }, games);
    }
    // Every bit of a word is a cell here. Few random games last until the board is nearly full.
    check(Mnk::new(8, 8, 5).unwrap(), 13, 40);
}
