//! The suite that every game passes: seeded random games, checked at every position.

use std::collections::HashMap;

use super::*;
use crate::game::score::{MAX_ESTIMATE, WIN};
use crate::game::{
    Game, Move, Notation, Outcome, Policy, Probe, Proof, Random, Score, Searchable, Side, Style,
};

const STYLES: [Style; 2] =
    [Style { drops: false, chess960: false }, Style { drops: true, chess960: true }];
/// Positions this near the end are also checked against their true value.
const SOLVED_PLIES: u32 = 7;

fn moves_of(game: &impl Game) -> Vec<Move> {
    let mut moves = Vec::new();
    game.list_moves(&mut moves);
    moves
}

fn perft<G: Game>(game: &mut G, depth: usize) -> u64 {
    let below = |game: &mut G| if depth == 1 { 1 } else { perft(game, depth - 1) };
    moves_of(game).into_iter().map(|mv| game.after(mv, below)).sum()
}

/// The true score, from the rules alone. Endings beyond `plies` count as draws.
fn truth<G: Game>(game: &mut G, ply: usize, plies: usize) -> Score {
    match game.outcome() {
        Some(outcome) => Proof::of(outcome, game.side_to_move()).score(ply),
        None if ply == plies => 0,
        None => {
            let moves = moves_of(game);
            let score = |mv| -game.after(mv, |game| truth(game, ply + 1, plies));
            moves.into_iter().map(score).max().expect("a game that goes on has moves")
        }
    }
}

/// Whether some moves lead to `outcome`.
fn can_end<G: Game>(game: &mut G, outcome: Outcome) -> bool {
    game.outcome() == Some(outcome)
        || moves_of(game).into_iter().any(|mv| game.after(mv, |next| can_end(next, outcome)))
}

fn check_rules<G: Searchable + Notation>(game: &mut G, earlier_moves: &[Move]) {
    let (fen, hash, moves) = (game.fen(Style::default()), game.hash(), moves_of(game));
    assert!(game.outcome().is_some() || !moves.is_empty(), "{fen}");
    assert_eq!(moves.is_empty(), !game.has_moves(), "{fen}");
    for &mv in earlier_moves.iter().filter(|_| !moves.is_empty()) {
        assert_eq!(game.is_legal(mv), moves.contains(&mv), "{fen} {mv:?}");
    }
    for &mv in &moves {
        let (side, left) = (game.side_to_move(), game.plies_left());
        game.after(mv, |next| {
            assert_ne!(next.hash(), hash, "{fen} {mv:?}");
            assert_eq!(next.side_to_move(), !side);
            assert!(left.is_none() || next.plies_left() < left);
        });
        assert_eq!(game.hash(), hash, "{fen} {mv:?}");
    }
    for &mv in moves.iter().take(20) {
        let mut plain = game.clone();
        plain.advance_plainly(mv);
        let rules = |game: &G| (game.side_to_move(), game.outcome(), moves_of(game));
        assert_eq!(rules(&plain), game.after(mv, |next| rules(next)), "{fen} {mv:?}");
    }
    assert_eq!((game.fen(Style::default()), moves_of(game)), (fen, moves));
}

fn check_notation<G: Searchable + Notation>(game: &G) {
    for style in STYLES {
        let (fen, mut notices) = (game.fen(style), Vec::new());
        let read =
            game.read_fen(&fen, style, &mut notices).unwrap_or_else(|e| panic!("{fen}: {e}"));
        assert_eq!(notices, [""; 0], "{fen}");
        // What was kept up move by move must equal what is computed afresh.
        assert_eq!((read.fen(style), read.hash()), (fen.clone(), game.hash()));
        if game.outcome().is_none() {
            assert_eq!((read.evaluate(), read.key()), (game.evaluate(), game.key()), "{fen}");
        }
        for mv in moves_of(game) {
            let name = game.move_name(mv, style);
            for text in [name.to_lowercase(), name.to_uppercase()] {
                assert_eq!(game.read_move(&text).ok(), Some(mv), "{fen} {text}");
            }
        }
    }
}

/// Whether the side to move wins within `plies` against every legal reply. The probe only picks
/// which of its own moves are tried, and the rules say when it has won.
fn can_force<G: Searchable>(game: &mut G, plies: u32) -> bool {
    let win = Some(Outcome::Win(game.side_to_move()));
    let goes_on_winning = |game: &mut G| {
        matches!(game.probe(), Probe::Decided(Proof::Win(left)) if left + 2 <= plies)
            && can_force(game, plies - 2)
    };
    let wins = |game: &mut G| match game.outcome() {
        None => plies > 2 && moves_of(game).into_iter().all(|mv| game.after(mv, goes_on_winning)),
        outcome => outcome == win,
    };
    moves_of(game).into_iter().any(|mv| game.after(mv, wins))
}

/// Checks the priors, the threats and the null move of a position that is not decided.
fn check_optional_hints<G: Searchable + Notation>(game: &mut G) {
    let (fen, hash, side) = (game.fen(Style::default()), game.hash(), game.side_to_move());
    let (mut rated, mut threats) = (Vec::new(), Vec::new());
    game.priors(|mv, prior| {
        assert!(
            game.is_legal(mv) && !rated.contains(&mv) && prior.abs() <= 2.0,
            "{fen} {mv:?} {prior}"
        );
        rated.push(mv);
    });
    game.candidates(|mv, _| assert!(rated.contains(&mv), "{fen} {mv:?}"));
    game.threats(Move::NONE, |mv, _| threats.push(mv));
    for mv in threats {
        assert!(
            game.is_legal(mv) && game.after(mv, |next| next.probe() != Probe::Open),
            "{fen} {mv:?}"
        );
    }
    if let Some(undo) = game.pass() {
        assert!(game.side_to_move() != side && game.hash() != hash, "{fen}");
        game.unmake(Move::NONE, undo);
    }
    assert_eq!((game.fen(Style::default()), game.hash()), (fen, hash));
}

/// Compares uniform playouts with games of random legal moves, by how often each result comes.
fn check_uniform_playouts<G: Searchable>(start: &G) {
    const GAMES: usize = 4000;
    let (mut random, mut scratch, mut surplus) = (Random::new(0), Vec::new(), [0i32; 3]);
    for _ in 0..GAMES {
        let (outcome, mut game) =
            (start.clone().playout(Policy::Uniform, &mut random, &mut scratch), start.clone());
        while game.outcome().is_none() {
            let moves = moves_of(&game);
            game.make(moves[random.below(moves.len())]);
        }
        surplus[outcome.half_points(Side::First) as usize] += 1;
        surplus[game.outcome().unwrap().half_points(Side::First) as usize] -= 1;
    }
    // Four standard errors at the most.
    assert!(surplus.iter().all(|surplus| surplus.abs() < 180), "{surplus:?}");
}

fn check_hints<G: Searchable + Notation>(game: &mut G, values: &mut HashMap<u128, Score>) {
    let (fen, moves) = (game.fen(Style::default()), moves_of(game));
    let solvable = game.plies_left().is_some_and(|plies| plies <= SOLVED_PLIES);
    if let Probe::Decided(proof) = game.probe() {
        if solvable || moves.len() < 40 {
            let plies = if solvable { SOLVED_PLIES as usize } else { 2 };
            let is_further = !solvable && matches!(proof, Proof::Win(3..));
            assert_eq!(if is_further { 0 } else { proof.score(0) }, truth(game, 0, plies), "{fen}");
        }
        if let Proof::Win(plies @ 1..) = proof {
            assert!(can_force(game, plies), "{fen}");
        }
        return;
    }
    check_optional_hints(game);
    assert!(game.evaluate().abs() <= MAX_ESTIMATE, "{fen}");
    let mut candidates = Vec::new();
    game.candidates(|mv, _| {
        assert!(game.is_legal(mv) && !candidates.contains(&mv), "{fen} {mv:?}");
        candidates.push(mv);
    });
    let mut noisy = Vec::new();
    game.noisy_moves(|mv, _| noisy.push(mv));
    assert!(candidates.iter().all(|&mv| game.is_noisy(mv) == noisy.contains(&mv)), "{fen}");
    assert!(game.plies_left().is_some() || candidates.len() == moves.len(), "{fen}");
    assert!(moves.is_empty() || !candidates.is_empty(), "{fen}");
    if solvable {
        let value = truth(game, 0, WIN as usize);
        for (worst, best) in [false, true].map(|needs_win| game.bounds(needs_win)) {
            assert!((worst.score(0)..=best.score(0)).contains(&value), "{fen}");
        }
        let score = |&mv: &Move| -game.after(mv, |game| truth(game, 1, WIN as usize));
        assert_eq!(candidates.iter().map(score).max(), Some(value), "{fen}");
        if let Some(key) = game.key() {
            assert_eq!(key >> G::KEY_BITS, 0, "{fen}");
            assert_eq!(*values.entry(key).or_insert(value), value, "{fen}");
        }
    }
}

/// Checks `counts` as the perft from depth 1, and every position of `games` random games.
fn conforms<G: Searchable + Notation>(start: G, counts: &[u64], games: u64) {
    for (&count, depth) in counts.iter().zip(1..) {
        assert_eq!(perft(&mut start.clone(), depth), count, "perft {depth}");
    }
    let (mut values, mut scratch) = (HashMap::new(), Vec::new());
    for seed in 0..games {
        let (mut game, mut random, mut played) = (start.clone(), Random::new(seed), Vec::new());
        loop {
            check_rules(&mut game, &played);
            check_notation(&game);
            check_hints(&mut game, &mut values);
            for policy in [Policy::Uniform, Policy::Informed] {
                let outcome = game.clone().playout(policy, &mut random, &mut scratch);
                assert!(game.outcome().is_none_or(|ended| ended == outcome));
                if game.plies_left().is_some_and(|plies| plies < 5) {
                    assert!(
                        can_end(&mut game, outcome),
                        "{} {policy:?}",
                        game.fen(Style::default())
                    );
                }
            }
            // Half of the games avoid blunders, so that they reach the end of the board.
            let mut moves = moves_of(&game);
            if seed % 2 == 0 && !moves.is_empty() && !matches!(game.probe(), Probe::Decided(_)) {
                moves.clear();
                game.candidates(|mv, _| moves.push(mv));
            }
            let Some(&mv) =
                moves.get(random.below(moves.len())).filter(|_| game.outcome().is_none())
            else {
                break;
            };
            game.make(mv);
            played.push(mv);
        }
    }
}

#[test]
fn uniform_playouts_end_as_random_games_do() {
    check_uniform_playouts(&Mnk::new(3, 3, 3).unwrap());
    check_uniform_playouts(&Mnk::new(5, 4, 4).unwrap());
    check_uniform_playouts(&Gomoku::new(7, 6, true).unwrap());
    check_uniform_playouts(&Connect4::<u64>::new(5, 4).unwrap());
    check_uniform_playouts(&Connect4::<u128>::new(8, 4).unwrap());
}

#[test]
fn tic_tac_toe() {
    let counts = [9, 72, 504, 3024, 15120, 54720, 148_176, 200_448, 127_872];
    conforms(Mnk::new(3, 3, 3).unwrap(), &counts, 100);
}

#[test]
fn row_games() {
    for (width, height, k, games) in [
        (4, 4, 4, 40),
        (5, 4, 4, 40),
        (3, 6, 3, 40),
        (7, 1, 3, 40),
        (2, 2, 1, 4),
        (3, 3, 2, 10),
        (9, 8, 6, 4),
        (20, 20, 5, 1),
    ] {
        conforms(Mnk::new(width, height, k).unwrap(), &[(width * height).into()], games);
    }
}

#[test]
fn gomoku() {
    for is_exact in [false, true] {
        for (width, height, games) in [(5, 5, 20), (6, 6, 30), (8, 5, 30), (15, 15, 1)] {
            let game = Gomoku::new(width, height, is_exact).unwrap();
            conforms(game, &[(width * height).into()], games);
        }
    }
}

#[test]
fn connect_four() {
    let counts = [7, 49, 343, 2401, 16807, 117_649, 823_536, 5_673_234];
    conforms(Connect4::<u64>::new(7, 6).unwrap(), &counts, 200);
    for (width, height) in [(4, 4), (5, 4), (4, 5), (4, 7), (7, 7)] {
        conforms(Connect4::<u64>::new(width, height).unwrap(), &[width.into()], 100);
    }
    for (width, height) in [(8, 4), (9, 7)] {
        conforms(Connect4::<u128>::new(width, height).unwrap(), &[width.into()], 40);
    }
}

#[test]
fn chess() {
    conforms(Chess::new(), &[20, 400, 8902, 197_281], 10);
    let read = |fen| Chess::new().read_fen(fen, Style::default(), &mut Vec::new()).unwrap();
    // Well-known perft positions, rich in castling, en passant and promotion. The last is Chess960.
    for (fen, counts) in [
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", [48, 2039, 97862]),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", [14, 191, 2812]),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", [44, 1486, 62379]),
        ("bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9", [21, 528, 12189]),
    ] {
        conforms(read(fen), &counts, 4);
    }
}

#[test]
fn go() {
    // Before any capture, each move takes a point or passes, and two passes end the game.
    conforms(Go::new(9).unwrap(), &[82, 81 * 81 + 82], 2);
    for (size, games) in [(2, 30), (3, 30), (5, 20)] {
        conforms(Go::new(size).unwrap(), &[(size * size + 1).into()], games);
    }
}
