//! `plyad play`.

use std::collections::HashSet;
use std::process::{Command, Stdio};

use crate::driver::{BINARY, run, scratch};

/// The output of `plyad play`, which must succeed.
fn play(call: &str, input: &str) -> String {
    let result = run(&[vec!["play"], call.split_whitespace().collect()].concat(), input);
    assert_eq!((result.status, &*result.err), (0, ""));
    result.out
}

/// The boards that were shown, without their labels.
fn boards(out: &str) -> Vec<String> {
    let rows = |board: &str| {
        board.lines().map(|row| &row[2..]).collect::<Vec<_>>().split_last().unwrap().1.join("/")
    };
    out.split("\n\n").skip(1).step_by(2).map(rows).collect()
}

#[test]
fn each_bad_move_gets_a_reason_and_another_try() {
    let result = run(&["play"], "3 3\n3 0\n-1 0\na b\n1\n\n1 1\nb2\n");
    let reasons: Vec<_> =
        result.out.lines().filter_map(|l| l.strip_prefix("Not played: ")).collect();
    let (off, no_cell) = ("that is off the 3x3 board", "expected a cell");
    let expected = [off, off, off, no_cell, no_cell, "the line is empty", "b2 is occupied"];
    assert_eq!(reasons.len(), expected.len(), "{reasons:?}");
    assert!(reasons.iter().zip(expected).all(|(reason, start)| reason.starts_with(start)));
    assert!(result.out.contains("\n 2 . x .\n") && result.out.contains("\n   a b c\n"));
    assert_eq!(
        (result.status, result.out.lines().last()),
        (0, Some("The game is left unfinished."))
    );
}

#[test]
fn it_announces_each_result() {
    let every_cell = "a1\nb1\nc1\na2\nb2\nc2\na3\nb3\nc3\n";
    for (args, input, verdict) in [
        (&["play", "mnk:3x1x2"][..], "b1\na1\nc1\n", "You win."),
        (&["play", "--first", "engine"], every_cell, "You lose."),
        (&["play", "mnk:3x1x3", "--algorithm", "mcts", "--seed", "7"], every_cell, "It is a draw."),
    ] {
        let result = run(args, input);
        assert_eq!((result.status, result.out.lines().last()), (0, Some(verdict)), "{result:?}");
    }
}

#[test]
fn the_last_move_and_the_winning_line_are_marked() {
    let out = play("--two-players", "a1\nb1\nb2\nc1\nc3\n");
    assert_eq!(boards(&out)[2], " . . ./ . . ./ x(o).");
    assert_eq!(boards(&out)[5], " . .(X)/ . X ./ X o o");
    assert!(out.contains("Player 2's move: b1") && out.ends_with("Player 1 wins.\n"));
}

#[test]
fn colour_and_language_follow_the_environment() {
    let out = |variables: &[(&str, &str)]| {
        let mut command = Command::new(BINARY);
        command.arg("play").stdin(Stdio::null()).env_clear().envs(variables.iter().copied());
        String::from_utf8(command.output().unwrap().stdout).unwrap()
    };
    assert!(out(&[("CLICOLOR_FORCE", "1")]).contains('\x1b'));
    assert!(
        !out(&[]).contains('\x1b')
            && !out(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]).contains('\x1b')
    );
    assert_eq!(
        out(&[("LANG", "ko_KR.UTF-8")]).contains("둘 차례입니다"),
        cfg!(target_os = "linux")
    );
    let korean = play("--lang ko", "help\nhint\nanalyse\nundo\nlevel\nsave\nz9\n\nresign\n");
    assert!(korean.ends_with("졌습니다.\n") && !korean.contains("move."), "{korean}");
}

#[test]
fn undo_and_new_go_back() {
    let out = play("--seed 1", "undo\nb2\nundo\na1\nnew\nmoves\nresign\n");
    let shown = boards(&out);
    assert!(shown[0] == shown[2] && shown[0] == shown[4] && shown[0] != shown[3], "{out}");
    assert!(
        out.contains("no move to take back")
            && out.contains("a3  b3  c3")
            && out.ends_with("You lose.\n")
    );
}

#[test]
fn hints_and_analysis_give_true_values_at_any_level() {
    // After a corner, only the centre holds the draw.
    let out = play("--position a1 --level beginner --movetime 60000", "hint\nanalyse\n");
    assert!(out.contains("Try b2 (draw)."), "{out}");
    assert_eq!(boards(&out)[1], " L3 L3 L3/ L3 =  L3/ x  L3 L3");
    let out = play("connect4 --algorithm mcts --nodes 700 --seed 1", "analyse\n");
    let visits = out.split(['(', ')']).filter_map(|visits| visits.parse::<u32>().ok());
    assert_eq!((visits.sum::<u32>(), boards(&out)[1].matches('%').count()), (700, 7));
}

#[test]
fn a_network_is_checked_against_the_game_that_is_loaded() {
    let (saved, network) = (scratch("for-a-network.txt"), "networks/connect4.safetensors");
    std::fs::write(&saved, "plyad-game 1\ngame connect4\nmoves 4 4\n").unwrap();
    let out = play(&format!("--load {saved} --option EvalFile={network}"), "");
    assert!(boards(&out)[0].contains('x'), "{out}");
}

#[test]
fn analysis_ranks_no_estimate_above_a_proof() {
    // How much is proven depends on the machine. The first player's best loses after 18 moves.
    for position in ["4453", "445"] {
        let out = play(&format!("connect4 --position {position} --nodes 1000"), "analyse\n");
        let list = out.rsplit_once("\n\n").unwrap().1.split_once("W3 wins").map_or("", |it| it.0);
        let (proven, rest) = list.split_once("Not proven:").unwrap_or((list, ""));
        let [proven, rest] = [proven, rest].map(|it| it.split("The best lines").next().unwrap());
        let proven = proven.split("Proven, but").next().unwrap();
        assert!(!proven.contains(['+', '-']) && !rest.contains(['W', 'L', '=']), "{out}");
        let losses = proven.split_whitespace().filter_map(|it| it.strip_prefix('L'));
        let losses: Vec<u32> = losses.map(|moves| moves.parse().unwrap_or(0)).collect();
        assert!(losses.is_sorted_by(|a, b| a >= b), "{out}");
        assert!(
            if position == "445" {
                losses.contains(&2)
            } else {
                list.is_empty() || losses[0] == 18
            },
            "{out}"
        );
    }
}

#[test]
fn chess_takes_san() {
    let out = play("chess --two-players", "e4\ne5\nBc4\nnc6\nQh5\ng8f6\nNf9\nQxf7#\n");
    assert!(out.matches("Not played").count() == 1 && out.ends_with("Player 1 wins.\n"), "{out}");
    // A pawn and a bishop can both take on c3.
    for (typed, row) in
        [("bxc3", " . .(P). . . . ."), ("Bxc3", " . .(B). . . . ."), ("0-0", " . . . . . R(K).")]
    {
        let args =
            ["play", "chess", "--two-players", "--position", "6k1/8/8/8/8/2n5/1P1B4/4K2R w K"];
        assert!(boards(&run(&args, typed).out)[1].contains(row), "{typed}");
    }
}

#[test]
fn black_sees_the_board_from_its_own_side() {
    let out = play("chess --first engine --nodes 100", "");
    assert!(out.contains("\n 8 r n b k q b n r\n   h g f e d c b a\n"), "{out}");
}

#[test]
fn analysis_knows_the_book_and_leaves_out_untried_moves() {
    assert!(play("connect4 --position 44 --nodes 1000", "analyse\n").contains("\n4 W"));
    let out = play("go --nodes 100", "analyse\n");
    assert!(!out.contains("% (0)") && boards(&out)[1].matches('%').count() <= 100, "{out}");
}

#[test]
fn games_vary_unless_seeded() {
    let games = |seed: &str| {
        let call = format!("connect4:5x4 --watch alphabeta mcts --nodes 200 {seed}");
        (0..8).map(|_| play(&call, "")).collect::<HashSet<_>>().len()
    };
    assert!(games("") > 1 && games("--seed 3") == 1);
    let openings: HashSet<_> =
        (1..9).map(|seed| play(&format!("--first engine --seed {seed}"), "")).collect();
    assert!(openings.len() > 2);
}

#[test]
fn a_game_of_go_is_counted() {
    let out = play("go:3 --two-players --option Komi=0.5", "B2\npass\npass\n");
    assert!(out.ends_with("The margin is 8.5 points.\nPlayer 1 wins.\n"), "{out}");
}

/// Every later release must read this.
const VERSION_1: &str =
    "plyad-game 1\ngame go:3\nkomi 0.5\nhuman second\nfen 3/1x1/3 o\nmoves A1 pass\n";

#[test]
fn a_saved_game_comes_back_whole() {
    let (first, second) = (scratch("first game.txt"), scratch("second.txt"));
    std::fs::write(&first, VERSION_1).unwrap();
    let out = play("chess", &format!("load {first}\nsave {second}\nundo\n"));
    assert_eq!(boards(&out)[1..], [" . . ./ . x ./ o . .", " . . ./ . x ./ . . ."]);
    assert_eq!(std::fs::read_to_string(&second).unwrap(), VERSION_1);
    assert_eq!(boards(&play(&format!("--load {second}"), ""))[0], boards(&out)[1]);
}

#[test]
fn a_bad_file_changes_nothing() {
    let file = scratch("bad game.txt");
    for (from, to, cause) in [
        ("plyad-game 1", "plyad-game 2", "reads only 1"),
        ("A1", "B2", "B2 is occupied"),
        ("komi 0.5", "komi much", "'much'"),
        ("human", "robot", "line 4: unknown key 'robot'"),
    ] {
        let text = VERSION_1.replace(from, to);
        std::fs::write(&file, &text).unwrap();
        let out = play("--two-players", &format!("b2\nload {file}\na1\n"));
        assert!(out.contains(cause) && boards(&out)[2] == " . . ./ . x ./(o). .", "{out}");
    }
    std::fs::write(&file, "my notes").unwrap();
    let out = play("", &format!("save {file}\nsave {file}/below\n"));
    assert_eq!(out.matches("Not saved").count(), 2, "{out}");
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "my notes");
}

#[cfg(unix)]
mod processes {
    use std::io::{Read, Write};
    use std::process::Command;

    use crate::driver::{BINARY, Plyad, run, scratch, signal};

    #[test]
    fn ctrl_c_on_a_terminal_ends_the_game_while_the_engine_thinks() {
        let pty = nix::pty::openpty(None, None).unwrap();
        let mut command = Command::new(BINARY);
        command.args(["play", "chess", "--movetime", "99999999", "--lang", "en"]);
        command.env("TERM", "xterm").stdin(pty.slave.try_clone().unwrap()).stdout(pty.slave);
        let (mut game, mut terminal) = (command.spawn().unwrap(), std::fs::File::from(pty.master));
        let mut shown = Vec::new();
        while !shown.ends_with(b"depth") {
            if shown.ends_with(b"Your move: ") {
                // A move and its Enter may come in one piece.
                terminal.write_all(b"e4\r").unwrap();
                shown.clear();
            }
            let mut byte = [0];
            terminal.read_exact(&mut byte).unwrap();
            shown.extend(byte);
        }
        signal("INT", game.id());
        assert_eq!(game.wait().unwrap().code(), Some(130));
    }

    /// A game that is waiting for the human, and its engine's process id.
    fn waiting_game(name: &str) -> (Plyad, String) {
        let file = scratch(name);
        let engine = format!("sh -c 'echo $$ >\"$0\"; exec \"$1\"' '{file}' '{BINARY}'");
        let mut game = Plyad::start(&["play", "--engine", &engine]);
        game.until("   a b c");
        (game, std::fs::read_to_string(file).unwrap().trim().into())
    }

    #[test]
    fn no_engine_is_left_behind() {
        let (game, engine) = waiting_game("end-of-input.pid");
        assert!(signal("0", &engine));
        assert_eq!(game.finish().0, Some(0));
        assert!(!signal("0", &engine));

        let (mut game, engine) = waiting_game("interrupt.pid");
        signal("INT", game.child.id());
        assert_eq!(game.child.wait().unwrap().code(), Some(130));
        assert!(!signal("0", &engine));
    }

    #[test]
    fn a_dying_engine_ends_the_game_with_an_error() {
        let (mut game, engine) = waiting_game("dying.pid");
        signal("KILL", &engine);
        game.send("b2");
        assert_eq!(game.finish().0, Some(1));

        let result = run(&["play", "--engine", "true"], "b2\n");
        assert_eq!((result.status, &*result.err), (1, "plyad: the engine exited unexpectedly\n"));
    }
}

#[test]
fn the_board_can_be_flipped_and_set_from_a_fen() {
    let out = play("chess --nodes 500", "flip\nfen 6k1/8/6K1/8/8/8/8/R7 b - - 0 1\nfen\nKh8\n");
    assert!(
        out.contains(" 1 R N B K Q B N R\n") && out.contains("\n6k1/8/6K1/8/8/8/8/R7 b - - 0 1\n"),
        "{out}"
    );
    assert!(out.contains("Plyad plays Ra8#.") && out.ends_with("You lose.\n"), "{out}");
}

#[test]
fn analysis_shows_variations_as_people_write_them() {
    let result = run(
        &["play", "chess", "--movetime", "300", "--position", "7k/8/8/8/8/8/R7/1R2K3 w"],
        "analyse\n",
    );
    let line = result.out.split("The best lines:\n").nth(1).unwrap().lines().next().unwrap();
    assert!(
        line.trim().starts_with("W2  R") && line.contains(" Kg8 R") && line.ends_with("8#"),
        "{result:?}"
    );
}

#[test]
fn a_watched_game_keeps_the_score_and_nodes_of_each_move() {
    let out = play("tictactoe --watch minimax mcts --nodes 50", "");
    assert!(
        out.matches(" plays ").count() == out.matches(" nodes\n").count()
            && out.contains(" visits, at depth"),
        "{out}"
    );
}

#[test]
fn a_clock_is_shown_and_can_run_out() {
    let out = play("tictactoe --tc 600+30 --two-players", "b2\n");
    assert!(
        out.contains("X 10:00   O 10:00")
            && out.matches("X 10:").count() == 2
            && out.matches("X 10:00").count() == 1,
        "{out}"
    );
    // The hint takes longer than the clock has.
    let out = play("gomoku --tc 0.001 --movetime 200", "hint\nb2\n");
    assert!(out.ends_with("Black has run out of time.\nYou lose.\n"), "{out}");
}

#[test]
fn go_has_a_handicap_prisoners_and_a_count() {
    let out = play("go:9 --handicap 2 --two-players --option Rules=chinese", "fen\n");
    assert!(
        out.contains("Komi: 2.5.\nWhite to move.") && out.contains("9/9/6x2/9/9/9/2x6/9/9 o"),
        "{out}"
    );
    assert_eq!(run(&["play", "chess", "--handicap", "2"], "").status, 2);

    let position = "ox1xo2/3xo2/3xo2/1o1xo2/3xo2/3xo2/1x1xo2 x";
    let call = [
        "play",
        "go:7",
        "--two-players",
        "--option=Rules=japanese",
        "--option=Komi=0.5",
        "--position",
        position,
    ];
    let out = run(&call, "A6\npass\npass\n").out;
    for part in [
        " 7 b x b x o w w\n",
        " 4 b O b x o w w\n",
        "Prisoners: Black (x) has 1, White (o) has 0.",
        "Black: territory 18 + prisoners 2 = 20\n",
        "White: territory 14 + prisoners 0 + komi 0.5 = 14.5\nThe margin is 5.5 points.",
    ] {
        assert!(out.contains(part), "{part} in {out}");
    }
}
