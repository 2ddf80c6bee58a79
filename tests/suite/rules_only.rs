//! Every command, in the four games that give only their rules.

use crate::driver::{Plyad, folder, objects, run, run_in};

/// Each game, the file that `match` writes, a position with a win in one, and the winning move.
const GAMES: [(&str, &str, &str, &str); 4] = [
    ("ataxx", "plyad-match.pgn", "x2o3/7/7/7/7/7/7 x 0 1", "a7c"),
    ("hex:5", "plyad-match.sgf", "x3o/x3o/x3o/x3o/5 x", "a5"),
    ("checkers", "plyad-match.pdn", "B:W15,24:B10", "10x19x28"),
    ("janggi", "plyad-match.pgn", "3k5/R8/9/9/9/9/9/9/5K3/8R w - - 0 1", "i1i10"),
];

#[track_caller]
pub fn output(args: &[&str], input: &str) -> String {
    let result = run(args, input);
    assert_eq!((result.status, &*result.err), (0, ""), "{args:?}: {}", result.out);
    result.out
}

/// Why the engine refuses a `position` of `game`.
pub fn refusal(game: &str, position: &str) -> String {
    output(&["--batch", "--game", game], &format!("position {position}"))
}

#[test]
fn solve_and_analyse_find_a_win_in_one() {
    for (game, _, fen, best) in GAMES {
        let solved = output(&["solve", game, "--option", "Hash=1"], fen);
        assert!(solved.contains("\twin\t") && solved.contains(best), "{solved}");
        let analysed = output(&["analyse", game, "--nodes", "500", "--option", "Hash=1"], fen);
        assert!(analysed.contains(best), "{analysed}");
    }
}

#[test]
fn the_weakest_level_sees_a_win_in_one() {
    for (game, _, fen, best) in GAMES {
        let mut engine = Plyad::engine(game, "auto");
        engine.set("Skill Level", 0);
        engine.send(&format!("position fen {fen}"));
        let reply = engine.go("movetime 60000");
        assert!(reply.best().starts_with(best), "{game}: {}", reply.best());
    }
}

#[test]
fn the_games_of_a_match_vary_and_can_be_reviewed() {
    for (game, record, ..) in GAMES {
        let place = folder(&format!("rules-only-{}", &game[..3]));
        let call = ["match", game, "random", "auto", "--games", "4", "--nodes", "20"];
        let result = run_in(&place, &call, "");
        assert!(result.status == 0 && result.out.contains("Forfeits: none"), "{result:?}");
        let path = format!("{place}/{record}");
        let verdicts = objects(&output(&["review", &path, "--nodes", "2", "--json"], ""));
        let opening = |number: u64| {
            let own = verdicts.iter().filter(|it| it["game"] == number);
            Vec::from_iter(own.take(4).map(|it| it["move"].to_string()))
        };
        assert_eq!(opening(1).len(), 4);
        assert!(opening(1) == opening(2) && opening(1) != opening(3), "{game}");
    }
}

#[test]
fn a_game_in_the_terminal_is_saved_and_loaded() {
    for (game, record, ..) in GAMES {
        let path = format!("{}/{record}", folder(&format!("rules-only-play-{}", &game[..3])));
        let first = Plyad::engine(game, "auto").moves().remove(0);
        let input = format!("{first}\nsave {path}\nfen\n");
        let played = output(&["play", game, "--level", "beginner"], &input);
        let loaded = output(&["play", "--two-players", "--load", &path], "fen\n");
        let fen = |out: &str| out.lines().rfind(|it| it.contains(['/', ','])).unwrap().to_owned();
        assert_eq!(fen(&played), fen(&loaded));
        assert!(std::fs::read_to_string(&path).unwrap().contains(&first));
    }
}

#[test]
fn genfens_gives_positions_that_the_game_reads() {
    // A small Hex board has hardly a balanced opening.
    for game in ["ataxx", "hex:9", "checkers", "janggi"] {
        let out = output(&["genfens", "3", "game", game, "plies", "2"], "");
        let mut engine = Plyad::engine(game, "auto");
        assert_eq!(out.lines().count(), 3);
        for fen in out.lines().map(|it| it.strip_prefix("info string genfens ").unwrap()) {
            engine.send(&format!("position fen {fen}"));
            assert_eq!((&*engine.query("fen"), &*engine.query("result")), (fen, "none"));
        }
    }
    assert!(output(&["genfens", "4", "game", "ataxx", "starts", "all"], "").contains('-'));
    let result = run(&["genfens", "1", "game", "ludo"], "");
    assert!(result.status == 2 && result.err.contains("bad game 'ludo'"), "{result:?}");
}

#[test]
fn tree_shows_each_move() {
    for (game, ..) in GAMES {
        let out = output(&["tree", game, "--depth", "1"], "");
        let moves = Plyad::engine(game, "auto").moves();
        assert!(moves.iter().all(|mv| out.contains(mv)), "{out}");
    }
}

/// The winning first moves of 3x3 Hex are known to be the middle row and the short diagonal.
#[test]
fn the_first_moves_of_small_hex_are_solved() {
    let out = output(&["solve", "hex:3", "--wdl", "--option", "Hash=1"], "a1\nb1\nc1\na2\nb2\n");
    let results = Vec::from_iter(out.lines().map(|line| line.split('\t').nth(1).unwrap()));
    assert_eq!(results, ["win", "win", "loss", "loss", "loss"]);
}

#[test]
fn a_game_that_is_won_on_points_has_its_count() {
    let lead = |game: &str, position: &str| {
        let mut engine = crate::driver::Plyad::engine(game, "auto");
        engine.send(&format!("position {position}"));
        engine.query("lead")
    };
    assert_eq!(lead("janggi", "startpos moves pass pass"), "-1.5");
    assert_eq!(lead("ataxx", "fen xxx4/7/7/7/7/7/7 o 0 1"), "3");
    assert_eq!([lead("janggi", "startpos"), lead("ataxx", "startpos")], ["", ""]);
}
