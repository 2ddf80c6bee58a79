//! Gomoku, and pbrain.

use crate::driver::{BINARY, Dice, Plyad, run, scratch};

#[test]
fn six_in_a_row_wins_only_in_freestyle() {
    let input = "position fen 7/7/7/7/7/ooo1oo1/xxx1xx1 x moves d1\nquery result";
    for (game, result) in [("gomoku:7", "none"), ("gomokufreestyle:7", "p1win")] {
        assert_eq!(run(&["--game", game], input).out, format!("response {result}\n"));
    }
}

/// `mnk` shares no pattern and no threat with gomoku, so its solver is a second opinion.
#[test]
fn every_claimed_win_or_loss_is_true() {
    let (mut dice, mut claims) = (Dice::new(5), 0);
    let mut solver = Plyad::engine("mnk:7x7x5", "auto");
    for algorithm in ["alphabeta", "mcts"] {
        let mut engine = Plyad::engine("gomokufreestyle:7", algorithm);
        for _ in 0..300 {
            let position = engine.wander(30, &mut dice);
            let reply = engine.go("nodes 1500");
            let Some(Ok(moves)) = reply.score().strip_prefix("mate ").map(str::parse::<i32>) else {
                continue;
            };
            let line = reply.after("pv").join(" ");
            let plies = if moves > 0 { 2 * moves - 1 } else { -2 * moves };
            solver.send(&position);
            let proof = solver.go(&format!("solve wdl depth {plies}"));
            assert_eq!(proof.verdict(), ["solved loss", "solved win"][usize::from(moves > 0)]);
            solver.send(&format!("{position} {line}"));
            assert_eq!(solver.query("gameover"), "true", "{algorithm}: {position}, then {line}");
            claims += usize::from(plies > 4);
        }
    }
    assert!(claims >= 20, "only {claims} long wins were found");
}

/// Minimax knows only the rules, so it is a second opinion where a sixth stone spoils a row.
#[test]
fn claims_are_true_under_exactly_five() {
    let (mut dice, mut claims) = (Dice::new(6), 0);
    let [mut engine, mut judge] = ["alphabeta", "minimax"].map(|it| Plyad::engine("gomoku:7", it));
    for _ in 0..400 {
        let position = engine.wander(34, &mut dice);
        let score = engine.go("depth 5").score();
        if let Some(Ok(moves @ -2..=3)) = score.strip_prefix("mate ").map(str::parse::<i32>) {
            judge.send(&position);
            let truth =
                judge.go(&format!("depth {}", if moves > 0 { 2 * moves - 1 } else { -2 * moves }));
            assert!(
                truth.score().starts_with(if moves > 0 { "mate " } else { "mate -" }),
                "{position}"
            );
            assert_eq!(truth.score().contains('-'), moves < 0, "{position}");
            claims += usize::from(moves.abs() > 1);
        }
    }
    assert!(claims >= 20, "only {claims} long wins were found");
}

#[test]
fn a_presumed_win_is_not_shown_as_proven() {
    // Open threes win here, but trying every far defence takes longer.
    let opening = "h7 j7 i8 i6 j8 g8";
    let mut engine = Plyad::start(&["--game", "gomoku"]);
    engine.send(&format!("position startpos moves {opening}"));
    assert_eq!(engine.go("nodes 7000").score(), "cp 29999");
    let out =
        run(&["play", "gomoku", "--position", opening, "--nodes", "7000", "--seed", "0"], "hint")
            .out;
    assert!(out.contains("(probably winning)"), "{out}");
}

#[test]
fn it_opens_in_the_centre_and_blocks_even_when_lost() {
    for algorithm in ["auto", "mcts"] {
        let mut engine = Plyad::engine("gomoku", algorithm);
        assert_eq!(engine.go("nodes 2000").best(), "h8");
        engine.send("position startpos moves h8 a1 i8 a5 j8 o1 k8");
        assert!(["g8", "l8"].contains(&engine.go("nodes 2000").best()), "{algorithm}");
    }
}

#[test]
fn yixin_board_can_start_set_up_and_stop() {
    let mut engine = Plyad::start(&[]);
    let lines =
        engine.ask("yxstop\nyxshowinfo\nstart 15 9\nyxboard\n8,14,1\ndone\nturn 8,14", "ERROR");
    assert_eq!(lines, ["OK", "ERROR 8,14 is occupied"]);
    assert_eq!(engine.ask("info timeout_turn 99999999\nturn 7,7\nyxstop", "MESSAGE").len(), 1);
}

/// The replies to `input`, but for the reports of searches.
fn pbrain(input: &str) -> Vec<String> {
    let out = run(&["--batch"], format!("INFO max_node 20000\n{input}")).out;
    out.lines().filter(|it| !it.starts_with("MESSAGE depth")).map(Into::into).collect()
}

#[test]
fn only_yixin_board_gives_a_stones_row_first() {
    let four = |stone: fn(u8) -> String| String::from_iter((11..15).map(stone));
    let by_row = format!("yxshowinfo\nstart 15 10\nboard\n{}done", four(|x| format!("9,{x},1\n")));
    assert_eq!(pbrain(&by_row), ["OK", "9,10"]);
    for start in ["START 15 10", "yxshowinfo\nRECTSTART 15,10"] {
        let by_column = format!("{start}\nBOARD\n{}DONE", four(|x| format!("{x},9,1\n")));
        assert_eq!(pbrain(&by_column), ["OK", "10,9"]);
    }
}

#[test]
fn yixin_boards_other_lists_leave_the_board_alone() {
    let input = "yxquerydatabaseall\ndone\nstart 15 15\nyxboard\n7,7,1\ndone\nyxblockreset\n\
        yxquerydatabaseall\n1,1\n2,2\ndone\nyxdeletedatabaseall wl\n1,1\ndone\nyxhashdump\nend\n\
        takeback 1,1\ntakeback 7,7";
    let unknown = ["UNKNOWN command 'yxdeletedatabaseall wl'", "UNKNOWN command 'yxhashdump'"];
    assert_eq!(pbrain(input), ["OK", unknown[0], unknown[1], "ERROR 1,1 is empty", "OK"]);
}

#[test]
fn swap2_takes_the_better_side() {
    let answer = |stones: &str| {
        let lines = String::from_iter(stones.split(' ').map(|it| format!("{it}\n")));
        pbrain(&format!("START 15\nSWAP2BOARD\n{lines}DONE")).remove(1)
    };
    assert_eq!(answer("7,7 0,0 8,7"), "SWAP");
    assert_eq!(answer("7,7 0,0 8,7 14,14 8,8"), "SWAP");
    for stones in ["0,0 7,7 14,14", "0,0 7,7 14,14 8,7 0,14"] {
        let mv = answer(stones);
        assert!(
            mv.contains(',') && !mv.contains(' ') && !stones.split(' ').any(|it| it == mv),
            "{mv}"
        );
    }
    assert_eq!(answer("7,7 8,8"), "ERROR Swap2 asks about 0, 3 or 5 stones, not 2");
    let yixin = "start 15 15\nyxboard\n7,7,2\n0,0,1\n8,7,2\ndone\nyxswap2step2";
    assert_eq!(pbrain(yixin), ["OK", "MESSAGE SWAP2 SWAP1 YES"]);
}

#[test]
fn swap2_proposes_three_stones_that_favour_neither_side() {
    for seed in 1..=4 {
        let input = "START 15\nINFO rule 1\nINFO max_node 60000\nSWAP2BOARD\nDONE";
        let out = run(&["--batch", "--option", &format!("Seed={seed}")], input).out;
        let name = |place: &str| {
            let (x, y) = place.split_once(',').unwrap();
            let [x, y] = [x, y].map(|it| it.parse::<u8>().unwrap());
            format!(" {}{}", char::from(b'a' + x), 15 - y)
        };
        let moves = Vec::from_iter(out.lines().last().unwrap().split(' ').map(name));
        let mut judge = Plyad::engine("gomoku", "auto");
        judge.send(&format!("position startpos moves{}", moves.concat()));
        let score: i32 = judge.go("nodes 20000").after("cp")[0].parse().unwrap();
        assert!(moves.len() == 3 && score.abs() < 200, "{score}: {out}");
    }
}

#[test]
fn a_bad_board_gets_one_error() {
    let input = "START 5\nBOARD x\n1,1,1\nDONE\nBOARD\n1,1,1\nINFO thread_num -1\n1,1,2\nDONE\n";
    let out = run(&[], input).out;
    assert_eq!(out.lines().map(|it| &it[..2]).collect::<Vec<_>>(), ["OK", "ER", "ER"], "{out}");
}

#[test]
fn a_bad_opening_is_named_as_it_was_written() {
    let file = scratch("offsets.txt");
    for (line, cause) in
        [("0,0, -8,-6", "-8,-6 is off"), ("0,0, 0,0", "0,0 comes twice"), ("0,0, 1", "no y")]
    {
        std::fs::write(&file, line).unwrap();
        let result = run(&["match", "gomoku", "auto", "auto", "--openings", &file], "");
        assert!(result.status == 1 && result.err.contains(cause), "{result:?}");
    }
}

#[test]
fn a_copy_named_for_piskvork_needs_no_arguments() {
    let copy = scratch(&format!("pbrain-plyad{}", std::env::consts::EXE_SUFFIX));
    let _ = std::fs::remove_file(&copy);
    std::fs::hard_link(BINARY, &copy).unwrap();
    let input = scratch("pbrain.txt");
    std::fs::write(&input, "uci\r\nINFO timeout_turn 0\r\nSTART 20\r\nTURN 0,0\r\n").unwrap();
    let output =
        std::process::Command::new(copy).stdin(std::fs::File::open(input).unwrap()).output();
    let text = String::from_utf8(output.unwrap().stdout).unwrap();
    let lines: Vec<&str> = text.lines().filter(|line| !line.starts_with("MESSAGE")).collect();
    assert!(matches!(lines[..], ["UNKNOWN command 'uci'", "OK", mv] if mv.contains(',')), "{text}");
}

#[test]
fn a_match_takes_pbrain_engines_and_gomocup_openings() {
    let (openings, games) = (scratch("gomocup.txt"), scratch("gomocup-games.txt"));
    std::fs::write(&openings, "0,0, 1,-2, -4,3\r\n1,1\r\n").unwrap();
    std::fs::write(&games, "").unwrap();
    let call =
        "match gomoku:10 auto mcts --protocol1 pbrain --protocol2 pbrain --nodes 200 --games 4";
    let args: Vec<&str> =
        call.split(' ').chain(["--openings", &openings, "--output", &games]).collect();
    let result = run(&args, "");
    assert!(result.status == 0 && result.out.contains("Forfeits: none"), "{result:?}");
    let saved = std::fs::read_to_string(games).unwrap();
    let starts =
        ["f5 g7 b2 ", "f5 g7 b2 ", "g4 ", "g4 "].map(|moves| format!("startpos moves {moves}"));
    assert!(
        saved.lines().zip(starts).filter(|(line, start)| line.starts_with(start)).count() == 4,
        "{saved}"
    );
}
