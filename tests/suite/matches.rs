//! `plyad match`, and the strength of `Skill Level`.

use std::fs;

use crate::driver::{Run, run, scratch};

/// Runs a match, and returns the games that it saved too.
fn play(name: &str, args: &[&str]) -> (Run, String) {
    let path = scratch(name);
    let _ = fs::remove_file(&path);
    let result = run(&[&["match", "--output", &path], args].concat(), "");
    (result, fs::read_to_string(path).unwrap_or_default())
}

fn words(text: &str) -> Vec<&str> {
    text.split(' ').collect()
}

#[test]
fn each_opening_is_played_from_both_sides_and_saved() {
    let args = words(
        "connect4:5x4 auto montecarlo --nodes 2000 --games 6 --concurrency 2 --option Hash=1",
    );
    let (result, saved) = play("both-sides.txt", &args);
    assert!(result.out.starts_with("auto against montecarlo, 6 games\nScore: "), "{result:?}");
    assert!(result.out.contains("\nForfeits: none\n"));
    let game =
        |number| saved.lines().find(|line| line.contains(&format!("game {number},"))).unwrap();
    for first in [1, 3, 5] {
        assert_eq!(words(game(first))[..6], words(game(first + 1))[..6]);
        assert!(
            game(first).contains("auto - montecarlo")
                && game(first + 1).contains("montecarlo - auto")
        );
    }
    // What is saved can be read back, and every game in it is over.
    let solved = run(&["solve", "connect4:5x4"], &saved).out;
    assert_eq!(solved.lines().filter(|line| line.ends_with("\t-\t0")).count(), 6);
}

#[test]
fn chess_is_saved_as_pgn() {
    let openings = scratch("mate.epd");
    fs::write(&openings, "r7/8/8/8/8/5k2/8/7K b - - 3 41 id \"two\";\r\n").unwrap();
    let args =
        [&words("chess auto alphabeta --tc 40/600+1 --games 1 --openings")[..], &[&openings]]
            .concat();
    let (_, saved) = play("mate.pgn", &args);
    assert!(saved.contains(" {+M3/") && saved.contains(" {-M2/"), "{saved}");
    let saved = String::from_iter(saved.split(['{', '}']).step_by(2).map(str::trim_end));
    let saved = saved.replace("42... ", "").replace("#\n", "# ");
    for part in [
        "[White \"auto\"]",
        "[FEN \"r7/8/8/8/8/5k2/8/7K b - - 3 41\"]",
        "\n\n41... Kf2 42. Kh2 Rh8# 0-1",
    ] {
        assert!(
            saved.contains(part)
                || saved.contains("41... Kg3 42. Kg1 Ra1# 0-1") && part.contains("41..."),
            "{saved}"
        );
    }
}

#[test]
fn a_bad_opening_or_option_stops_the_match_before_it_starts() {
    let openings = scratch("bad-openings.txt");
    fs::write(&openings, "44\n48\n").unwrap();
    let (result, saved) =
        play("unplayed.txt", &["connect4", "auto", "mcts", "--openings", &openings]);
    assert_eq!((result.status, saved.as_str()), (1, ""));
    assert!(result.err.contains("line 2: illegal move '8'"), "{result:?}");

    let (result, _) = play("unplayed.txt", &words("connect4 auto mcts --option2 Colour=red"));
    assert_eq!(result.status, 2);
    assert!(result.err.contains("engine 'mcts': unknown option 'Colour'"), "{result:?}");
}

#[test]
#[cfg(unix)]
fn an_engine_of_another_protocol_is_named() {
    let (result, _) = play("unplayed-cat.txt", &words("connect4 auto cat"));
    assert!(result.err.contains("engine 'cat': it may not speak UCI"), "{result:?}");
}

#[test]
fn openings_fit_a_game_under_any_of_its_names() {
    let openings = scratch("square.sgf");
    fs::write(&openings, "(;GM[4]SZ[9];B[cc])").unwrap();
    let mut args = words("gomoku:9x9 random random --games 1 --openings");
    args.push(&openings);
    let (result, saved) = play("square.txt", &args);
    assert!(saved.starts_with("startpos moves c7 "), "{result:?} {saved}");
}

#[test]
fn repeated_games_are_no_evidence() {
    let args =
        words("tictactoe auto auto --nodes 5000 --sprt 0,10 --random-plies 0 --option Hash=1");
    let (result, _) = play("repeats.txt", &args);
    for part in ["Elo: unknown\n", "undecided", "Repeats: 100 pairs"] {
        assert!(result.out.contains(part), "{result:?}");
    }
}

#[test]
fn a_sequential_test_of_equals_needs_101_split_pairs() {
    let (result, _) = play(
        "sprt.txt",
        &words("tictactoe alphabeta alphabeta --nodes 3000 --sprt 0,10 --option Hash=1"),
    );
    let count = |before| {
        result.out.split(before).next().unwrap().rsplit(' ').next().unwrap().parse().unwrap_or(0)
    };
    assert!(
        result.out.contains("failed") && count(" games") / 2 - count(" pairs") == 101,
        "{result:?}"
    );
}

#[test]
fn a_clock_without_an_increment_is_saved_without_one() {
    let openings = scratch("mate-in-one.epd");
    fs::write(&openings, "6k1/8/6K1/8/8/8/8/R7 w").unwrap();
    let args =
        [&words("chess auto auto --tc 40/0.2 --games 1 --openings")[..], &[&openings]].concat();
    assert!(play("clock.pgn", &args).1.contains("[TimeControl \"40/0.2\"]"));
}

#[test]
fn a_higher_skill_level_wins_in_every_game() {
    for game in ["tictactoe", "connect4", "mnk:7x7x4", "go:5", "chess"] {
        let mut args = vec![game, "--option1", "Skill Level=10", "--option2", "Skill Level=0"];
        args.extend(words(
            "auto auto --nodes 5000 --sprt 0,100 --games 200 --random-plies 1 --option Hash=1",
        ));
        let (result, _) = play("skill.txt", &args);
        assert!(result.out.contains("SPRT 0,100: passed"), "{result:?}");
    }
}

#[cfg(unix)]
mod faults {

    use super::*;
    use crate::driver::{BINARY, Plyad, run_program, signal};

    /// An engine that answers the first word of each line as `cases` say.
    fn script(name: &str, cases: &str) -> String {
        let path = scratch(name);
        fs::write(&path, format!("while read -r word rest; do case $word in\n{cases}\nesac; done"))
            .unwrap();
        format!("sh '{path}'")
    }

    /// An engine that does `deed` when it should think.
    fn mock(name: &str, deed: &str) -> String {
        script(
            name,
            &format!(
                "uci) echo 'id name Mo\"ck'; echo uciok;; isready) echo readyok;; go) {deed};;"
            ),
        )
    }

    #[test]
    fn games_are_called_by_the_scores_of_both_engines() {
        let says = |name, score: i32, mv| {
            mock(name, &format!("echo info score cp {score}; echo bestmove {mv}"))
        };
        let (ahead, behind) =
            (says("ahead.sh", 600, "$((m = m % 6 + 1))"), says("behind.sh", -600, "7"));
        let args = [
            &["connect4", &ahead, &behind][..],
            &words("--games 1 --random-plies 0 --nodes 1 --resign 500"),
        ]
        .concat();
        let (_, saved) = play("called.txt", &args);
        let line = saved.lines().next().unwrap();
        assert!(line.starts_with("startpos moves 1 7 2 7 3 7 # "), "{line}");
        assert!(line.ends_with(" # game 1, Mo\"ck (1) - Mo\"ck (2), 1-0"), "{line}");
    }

    #[test]
    fn a_gtp_program_gets_whole_seconds_or_no_match() {
        let cases = "time_settings) echo \"$rest\" >&2; printf '=\\n\\n';; genmove) printf '= resign\\n\\n';; *) printf '=\\n\\n';;";
        let engine = script("gtp.sh", cases);
        let call = |limit: &[&str]| {
            play(
                "gtp.sgf",
                &[&["go:5", &engine][..], &words("auto --protocol1 gtp --games 1"), limit].concat(),
            )
            .0
        };
        assert_eq!(call(&[]).err, "0 1 1\n");
        for limit in [["--movetime", "100"], ["--tc", "10+0.5"]] {
            let result = call(&limit);
            assert!(result.status == 2 && result.err.contains("whole seconds"), "{result:?}");
        }
    }

    #[test]
    fn plyad_over_gtp_captures_the_stones_that_the_referee_would_count() {
        let call = words("go:7 auto auto --protocol1 gtp --nodes 50 --games 6 --option2");
        let result = play("captures.sgf", &[&call[..], &["Skill Level=0"]].concat()).0;
        assert!(result.out.contains("Score: 6 wins"), "{result:?}");
    }

    #[test]
    fn a_pbrain_engine_may_suggest_and_end_lines_with_cr_and_is_restarted_after_an_error() {
        let flag = scratch("has-erred");
        let _ = fs::remove_file(&flag);
        // The first process errs for good, and any later one plays along the top row.
        let cases = format!(
            "ABOUT) test -e '{flag}' || broken=1; touch '{flag}'; printf 'name=\"Mock\"\\r';;\n\
             START) printf 'OK\\r';; PLAY) printf '%s\\r' $rest;;\n\
             BEGIN|TURN) test $broken && echo ERROR || printf 'SUGGEST %s,0\\r' $((x = x + 2));;"
        );
        let engine = script("pbrain.sh", &cases);
        let args = [
            &["gomoku", &engine][..],
            &words("auto --protocol1 pbrain --nodes 500 --games 2 --random-plies 0"),
        ]
        .concat();
        let (result, saved) = play("pbrain-games.txt", &args);
        assert!(
            result.out.contains("Forfeits: 1 by Mock") && saved.contains("h8 c15 "),
            "{result:?} {saved}"
        );
    }

    #[test]
    fn a_failed_write_leaves_whole_games() {
        let path = scratch("limited.pgn");
        fs::write(&path, "% a note").unwrap();
        let script = "ulimit -f 8; exec \"$0\" match chess auto auto --nodes 1 --output \"$1\"";
        let result = run_program("sh", &["-c", script, BINARY, &path], "");
        assert!(result.status == 1 && result.err.contains("cannot write"), "{result:?}");
        let saved = fs::read_to_string(path).unwrap();
        let games = saved.matches("\n[Event ").count();
        assert!(games > 0 && result.out.contains(&format!(", {games} games")), "{result:?}");
        assert!(saved.ends_with("\n\n") && saved.matches("\n\n").count() == 2 * games, "{saved}");
    }

    #[test]
    fn an_engine_at_fault_forfeits_and_the_match_goes_on() {
        for (deed, cause) in [("exit", "a crash"), ("echo 'bestmove e2}e5'", "an illegal move")] {
            let engine = mock("faulty.sh", deed);
            let (result, saved) =
                play("faults.pgn", &["chess", "auto", &engine, "--nodes", "1", "--games", "4"]);
            assert_eq!((result.status, result.err.lines().count()), (0, 4));
            assert!(result.out.contains("Score: 4 wins, 0 draws, 0 losses"), "{result:?}");
            assert!(result.out.contains(&format!("Forfeits: 4 by Mo\"ck for {cause}\n")));
            assert_eq!(
                (
                    saved.matches("\"Mo\\\"ck\"]").count(),
                    saved
                        .split("{The loser")
                        .skip(1)
                        .filter(|it| it.split("\n\n").next().unwrap().matches('}').count() == 1)
                        .count()
                ),
                (4, 4)
            );
        }
    }

    #[test]
    fn a_late_engine_is_told_from_a_hung_one() {
        for (deed, cause) in [("echo bestmove e2e4", "an overrun"), (":", "a hang")] {
            let engine = mock("slow.sh", deed);
            let args = [&["chess", &engine][..], &words("auto --movetime 0 --margin 0 --games 1")]
                .concat();
            let (result, _) = play("slow.pgn", &args);
            assert!(
                result.out.contains(&format!("Forfeits: 1 by Mo\"ck for {cause}\n")),
                "{result:?}"
            );
        }
    }

    #[test]
    fn an_interrupted_match_reports_and_keeps_its_games() {
        let args =
            words("match tictactoe auto mcts --nodes 99 --games 1000000 --output /dev/stdout");
        let mut runner = Plyad::start(&args);
        let mut lines = runner.until("startpos");
        assert!(signal("INT", runner.child.id()));
        let (status, rest) = runner.finish();
        lines.extend(rest);
        let saved = lines.iter().filter(|line| line.starts_with("startpos")).count();
        assert_eq!(
            (status, &lines[saved]),
            (Some(130), &format!("auto against mcts, {saved} games"))
        );
    }
}

#[test]
fn three_engines_play_a_round_robin() {
    let (result, saved) = play(
        "robin.txt",
        &words("tictactoe random minimax alphabeta-plain --depth 9 --games 6 --concurrency 2"),
    );
    let rows = Vec::from_iter(result.out.lines().map(|row| Vec::from_iter(row.split_whitespace())));
    assert!(result.out.starts_with("Round robin of 3 engines, 18 games\n"), "{result:?}");
    assert_eq!(
        (rows[2][4], rows[3][4], rows[4][1], rows[4][2]),
        ("0", "0", "random", "0"),
        "{result:?}"
    );
    assert!(rows[2].contains(&"50.0%") && rows[3].contains(&"50.0%"));
    for players in [
        "random - minimax",
        "minimax - random",
        "alphabeta-plain - minimax",
        "random - alphabeta-plain",
    ] {
        assert_eq!(saved.matches(&format!(", {players}, ")).count(), 3);
    }
    assert_eq!(run(&words("match chess auto auto auto --sprt 0,5"), "").status, 2);
}

#[test]
fn the_usual_openings_decide_no_game_of_tic_tac_toe() {
    let (result, saved) =
        play("fair.txt", &words("tictactoe minimax alphabeta --depth 9 --games 40"));
    assert!(result.out.contains("0 wins, 40 draws, 0 losses"), "{result:?}");
    let openings = std::collections::HashSet::<_>::from_iter(saved.lines().map(|line| &line[..20]));
    assert!(openings.len() > 8, "{openings:?}");
}

#[test]
fn each_move_is_saved_with_its_score_and_time() {
    let (_, saved) =
        play("scores.txt", &words("tictactoe minimax random --depth 9 --games 1 --random-plies 1"));
    let [moves, game, notes, _] = saved.split(" # ").collect::<Vec<_>>()[..] else {
        panic!("{saved}")
    };
    let notes = Vec::from_iter(notes.split(", "));
    assert_eq!((game, notes.len(), notes[0]), ("tictactoe", words(moves).len() - 2, "-"));
    assert!(notes.last().unwrap().starts_with("+M1/1 0.") && notes[1].ends_with('s'), "{saved}");
}
