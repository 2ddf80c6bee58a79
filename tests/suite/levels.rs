//! Playing below full strength.

use crate::driver::{Plyad, run, scratch};

fn rated(game: &str, rating: u32) -> Plyad {
    let mut engine = Plyad::engine(game, "auto");
    engine.set("UCI_LimitStrength", true);
    engine.set("UCI_Elo", rating);
    engine
}

#[test]
fn a_rating_plays_alike_on_any_clock_and_machine() {
    for rating in [600, 1500, 2300] {
        let game = |limits: &str, threads: u32, hash: u32| {
            let (mut engine, mut moves) = (rated("chess", rating), String::new());
            engine.set("Threads", threads);
            engine.set("Hash", hash);
            for _ in 0..16 {
                engine.send(&format!("position startpos moves{moves}"));
                moves = format!("{moves} {}", engine.go(limits).best());
            }
            moves
        };
        assert_eq!(game("wtime 900000 btime 900000", 1, 1), game("movetime 3600000", 2, 16));
    }
}

#[test]
fn weak_levels_open_as_people_do() {
    for rating in [600, 1400] {
        let mut engine = rated("chess", rating);
        let is_on_the_rim = |seed: &u32| {
            engine.set("Seed", seed);
            matches!(engine.go("").best().as_bytes()[2], b'a' | b'h')
        };
        assert!((1..=40).filter(is_on_the_rim).count() <= 3, "{rating}");
    }
}

/// What `engine` plays in a position with each of so many `seeds`.
fn choices(engine: &mut Plyad, fen: &str, seeds: u32) -> Vec<String> {
    engine.send(&format!("position fen {fen}"));
    let choose = |seed| {
        engine.set("Seed", seed);
        engine.go("").best().to_owned()
    };
    Vec::from_iter((1..=seeds).map(choose))
}

/// A level is careless in 48%, 12% or none of its moves, and then misses the knight's rescue about
/// half the time. Each range is that share of 400, within three standard deviations. A careful
/// level may still, rarely, prefer another move.
#[test]
fn a_weak_level_overlooks_a_threat_as_often_as_its_rating_says() {
    let attacked_knight = "rnbqkbnr/pp4pp/2p2p2/4p3/3pP3/2NP1P2/PPP3PP/R1BQKBNR w KQkq";
    for (rating, expected) in [(600, 278..=330), (1000, 362..=390), (1800, 396..=400)] {
        let moves = choices(&mut rated("chess", rating), attacked_knight, 400);
        let saved = moves.iter().filter(|it| it.starts_with("c3")).count();
        assert!(expected.contains(&saved), "{rating} saves the knight {saved} times");
    }
}

#[test]
fn a_weak_level_throws_nothing_away() {
    let mut engine = rated("chess", 600);
    let mut moves = |fen: &str| choices(&mut engine, fen, 60);
    let lost = moves("6k1/5ppp/8/8/8/6PP/qr3P2/3R2K1 w");
    assert!(lost.iter().all(|it| it == "d1d8"), "a mate at once is always seen: {lost:?}");
    let lost = moves("r5k1/5ppp/8/8/8/1q6/1r6/4R2K w");
    assert!(!lost.iter().any(|it| ["e1e8", "e1e3", "e1e2", "e1b1"].contains(&&**it)), "{lost:?}");
}

#[test]
fn a_higher_rating_wins_in_every_game() {
    for game in ["chess", "connect4", "gomoku", "othello"] {
        let call = "auto auto --movetime 60000 --sprt 0,150 --games 200 --option UCI_LimitStrength=true \
            --option1 UCI_Elo=1400 --option2 UCI_Elo=1000 --option Hash=1 --output";
        let output = scratch(&format!("ratings-{game}"));
        let args = ["match", game].into_iter().chain(call.split_whitespace()).chain([&*output]);
        let result = run(&Vec::from_iter(args), "");
        assert!(result.out.contains("SPRT 0,150: passed"), "{result:?}");
    }
}
