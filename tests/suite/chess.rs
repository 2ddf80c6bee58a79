//! Chess, and the inputs that broke other engines.

use crate::driver::{ALGORITHMS, Plyad, run};

const SHUFFLE: &str = " g1f3 g8f6 f3g1 f6g8";

fn at(position: &str) -> Plyad {
    let mut engine = Plyad::engine("chess", "auto");
    assert_eq!(engine.ask(&format!("position {position}\nisready"), "readyok"), ["readyok"]);
    engine
}

#[test]
fn impossible_positions_are_refused_by_cause() {
    let mut engine = Plyad::start(&[]);
    for (fen, cause) in [
        ("4k3/8/8/8/8/8/8/8 w - - 0 1", "White has no king"),
        ("4k3/8/8/8/8/8/8/K3K3 w - - 0 1", "White has 2 kings"),
        ("8/8/8/8/8/8/4k3/4K3 w - - 0 1", "the kings touch"),
        ("4k2P/8/8/8/8/8/8/4K3 w - - 0 1", "a pawn stands on h8"),
        ("4k3/pppppppp/p7/8/8/8/8/4K3 w - - 0 1", "Black has 9 pawns"),
        ("4k3/8/8/8/8/8/8/K3R3 w - - 0 1", "Black is in check, but White is to move"),
        ("4k3/8/8/b7/7b/8/8/r3K3 w - - 0 1", "more than two pieces"),
        ("4k3/8/8/8/8/8/4K3 w - - 0 1", "7 ranks"),
        ("4k4/8/8/8/8/8/8/4K3 w - - 0 1", "rank 8 has 9 squares"),
        ("4k3/8/8/8/8/8/8/4K2X w - - 0 1", "'X' is not a piece"),
        ("4k3/8/8/8/8/8/8/4K3", "who is to move"),
        ("4k3/8/8/8/8/8/8/4K3 w Z - 0 1", "'Z' is not a castling right"),
        ("4k3/8/8/8/8/8/8/4K3 w - e9 0 1", "'e9' is no en passant square"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 e1e2", "unexpected 'e1e2'"),
    ] {
        let lines = engine.ask(&format!("position fen {fen}\ngo depth 1"), "bestmove");
        assert!(
            lines[0].starts_with("info string error: ") && lines[0].contains(cause),
            "{lines:?}"
        );
        assert_eq!(lines[1..], [&lines[0], "bestmove (none)"]);
    }
}

#[test]
fn fens_are_read_as_people_write_them() {
    let board = "r3k3/8/8/3pP3/8/8/8/4K2R";
    for (written, read) in [
        ("w Kq d6", "w Kq d6 0 1"),
        ("w Kq - 0 0", "w Kq - 0 1"),
        ("w - - 140 200", "w - - 140 200"),
        ("  b   Kq  -  3  9 ", "b Kq - 3 9"),
        ("w", "w - - 0 1"),
        ("w Kq 2 7", "w Kq - 2 7"),
        ("w – – bm Kd1", "w - - 0 1"),
        ("w - - hmvc 90; fmvn 80;", "w - - 90 80"),
        ("w aH -", "w Kq - 0 1"),
        ("w Kq - bm Rh8+; id \"one\";", "w Kq - 0 1"),
    ] {
        assert_eq!(at(&format!("fen {board} {written}")).query("fen"), format!("{board} {read}"));
    }
}

#[test]
fn rights_that_cannot_be_are_dropped_with_a_notice() {
    let mut engine = Plyad::start(&[]);
    let lines = engine.ask("position fen 4k3/8/8/8/8/8/8/4K3 w Qk e6 0 1\nquery fen", "response");
    assert_eq!(lines.iter().filter(|line| line.starts_with("info string notice: ")).count(), 3);
    assert_eq!(lines[3], "response 4k3/8/8/8/8/8/8/4K3 w - - 0 1");
    let lines = engine.ask("position fen 4k3/8/8/8/8/8/8/R4K1R w KQ -\nquery fen", "response");
    assert_eq!(lines[2], "response 4k3/8/8/8/8/8/8/R4K1R w - - 0 1");
}

#[test]
fn an_illegal_move_is_named_and_nothing_is_applied() {
    for (moves, error) in [
        ("e2e4 e7e4 g1f3", "'e7e4' at ply 2: the piece on e7 cannot make that move"),
        ("e2e4k", "'e2e4k' at ply 1: expected a move"),
        ("e7e5", "White has no piece on e7"),
        ("e2e4 f7f6 d1h5 a7a6", "Black is in check"),
        ("a2a4 b7b5 a4b5 h7h6 b5b6 h6h5 b6a7 h5h4 a7b8", "as in a7b8q"),
    ] {
        let out = run(&[], format!("position startpos moves {moves}\ngo")).out;
        assert!(out.contains(error) && out.ends_with("bestmove (none)\n"), "{out}");
    }
}

#[test]
fn castling_is_written_as_the_client_expects() {
    let mut engine = at("fen r3k2r/8/8/8/8/8/8/R3K2R w KQkq - moves e1h1 e8c8");
    assert_eq!([engine.query("played"), engine.query("record")], ["e1g1 e8c8", "O-O O-O-O"]);
    engine.set("UCI_Chess960", true);
    assert_eq!(engine.query("played"), "e1h1 e8a8");
    engine.send("position fen 1r4kr/8/8/8/8/8/8/1R4KR w KQkq - moves g1b1");
    assert_eq!(engine.query("fen"), "1r4kr/8/8/8/8/8/8/2KR3R b hb - 1 1");
}

#[test]
fn the_rules_draw_games() {
    for (position, result) in [
        (format!("startpos moves{SHUFFLE}"), "none"),
        (format!("startpos moves{SHUFFLE}{SHUFFLE}"), "draw"),
        // The first of the three follows a double step that no pawn can take.
        (format!("startpos moves e2e4 e7e5{SHUFFLE}{SHUFFLE}"), "draw"),
        (format!("startpos moves e2e4 a7a6 e4e5 d7d5{SHUFFLE}{SHUFFLE}"), "none"),
        ("fen 6k1/8/6K1/8/8/8/8/R7 w - - 99 80".into(), "none"),
        ("fen 6k1/8/6K1/8/8/8/8/R7 w - - 99 80 moves a1a2".into(), "draw"),
        ("fen 6k1/8/6K1/8/8/8/8/R7 w - - 99 80 moves a1a8".into(), "p1win"),
        ("fen 7k/5Q2/6K1/8/8/8/8/8 b - -".into(), "draw"),
        ("fen 7k/8/6KN/8/8/8/8/8 b - -".into(), "draw"),
        ("fen b6k/8/6K1/8/8/8/8/7B b - -".into(), "draw"),
        ("fen b6k/8/6K1/8/8/8/8/6B1 b - -".into(), "none"),
        ("fen n6k/8/6KN/8/8/8/8/8 b - -".into(), "none"),
    ] {
        assert_eq!(at(&position).query("result"), result, "{position}");
    }
}

#[test]
fn play_goes_on_when_nobody_claims_the_draw() {
    for algorithm in ALGORITHMS {
        let mut engine = at(&format!("startpos moves{}", SHUFFLE.repeat(250)));
        engine.set("Algorithm", algorithm);
        let reply = engine.go("nodes 300");
        assert!(engine.moves().iter().any(|mv| mv == reply.best()), "{algorithm}");
    }
}

#[test]
fn past_the_fiftieth_move_it_still_plays_well() {
    let reply = at("fen 6k1/8/8/8/8/8/7r/KQ6 w - - 100 80").go("depth 8");
    assert!(["b1b8", "b1g1"].contains(&reply.best()), "only a fork wins the rook");
}

#[test]
fn a_shallow_search_takes_a_free_piece_into_a_known_win() {
    // In the first, the king then attacks the rook. In the second, a check lets it guard the knight.
    for (fen, capture) in
        [("4R3/5K2/8/8/8/4n3/8/2k5 w", "e8e3"), ("8/8/R7/3k4/8/2n5/1K6/8 w", "b2c3")]
    {
        for depth in 1..=5 {
            let reply = at(&format!("fen {fen}")).go(&format!("depth {depth}"));
            assert_eq!(reply.best(), capture, "{reply:?}");
        }
    }
}

#[test]
fn quiescence_ends_soon_among_many_queens() {
    let reply = at("fen rnb1kbnq/qq1rqqqq/6qN/8/3R4/5BQ1/QQQQQqQQ/R2QKBN1 w").go("depth 1");
    assert!(reply.number("nodes") < 50_000, "{reply:?}");
}

#[test]
fn what_is_quoted_in_an_epd_is_no_comment_and_no_keyword() {
    for comment in ["#1", "best moves here", "hmvc 100"] {
        let epd = format!("6k1/5ppp/8/8/8/8/8/R3K3 w Q - c0 \"{comment} \";");
        assert!(run(&["solve", "chess"], &epd).out.starts_with(&format!("{epd}\twin\t1\ta1a8\t")));
        assert_eq!(
            at(&format!("fen {epd} moves a1a2")).query("fen"),
            "6k1/5ppp/8/8/8/8/R7/4K3 b - - 1 1"
        );
    }
}

#[test]
fn a_mated_side_has_no_move() {
    let reply = at("startpos moves f2f3 e7e5 g2g4 d8h4").go("");
    assert_eq!(reply.0, ["info depth 0 score mate 0", "bestmove (none)"]);
}

#[test]
fn odd_limits_get_a_legal_move() {
    let mut engine = at("startpos moves e2e4");
    for limits in ["wtime 60000 btime -1700", "wtime 1 btime 1", "movetime 0", "depth 0"] {
        let reply = engine.go(limits);
        assert!(engine.moves().iter().any(|mv| mv == reply.best()), "{limits}");
    }
}

#[test]
fn the_end_of_input_does_not_cut_a_timed_search_short() {
    let out = run(&[], "go movetime 500").out;
    let last = out.lines().nth_back(1).unwrap();
    let reported: u32 =
        last.split(" time ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
    assert!(reported >= 500, "{out}");
}

#[test]
fn mates_are_found_with_their_whole_line() {
    let fen = "fen r1b1kb1r/pppp1ppp/5q2/4n3/3KP3/2N3PN/PPP4P/R1BQ1B1R b kq - 0 1";
    for (algorithm, limits) in
        [("auto", "mate 3"), ("alphabeta", "depth 12"), ("auto", "solve"), ("mcts", "mate 3")]
    {
        let mut engine = at(fen);
        engine.set("Hash", 64);
        engine.set("Algorithm", algorithm);
        let reply = engine.go(limits);
        assert_eq!(
            (reply.best(), reply.score().as_str()),
            ("f8c5", "mate 3"),
            "{algorithm} {limits}"
        );
        engine.send(&format!("position {fen} moves {}", reply.after("pv").join(" ")));
        assert_eq!(engine.query("result"), "p2win");
    }
    // Only zugzwang wins here, which the null move is blind to.
    let reply = at("fen kbK5/pp6/1P6/8/8/8/8/R7 w - -").go("mate 2");
    assert_eq!((reply.best(), reply.score().as_str()), ("a1a6", "mate 2"));
}

#[test]
fn a_remembered_mate_is_not_trusted_past_the_fiftieth_move() {
    let mut engine = at("fen 7k/8/8/5K2/8/8/8/R7 w - - 0 1");
    assert_eq!(engine.go("depth 14").score(), "mate 2");
    engine.send("position fen 7k/8/8/5K2/8/8/8/R7 w - - 98 80");
    assert_eq!(engine.go("depth 8").score(), "cp 0");
}

#[test]
fn a_queen_beats_a_knight() {
    let (mut engine, mut moves) = (at("startpos"), String::new());
    let mates = (0..100).any(|_| {
        engine.send(&format!("position fen 8/8/3nk3/8/8/8/8/KQ6 w moves {moves}"));
        let reply = engine.go("nodes 30000");
        moves = format!("{moves} {}", reply.best());
        reply.score().starts_with("mate")
    });
    assert!(mates, "{moves}");
}

#[test]
fn chances_follow_the_score() {
    let chances = |position| {
        let mut engine = at(position);
        engine.set("UCI_ShowWDL", true);
        let reply = engine.go("depth 4");
        [0, 1, 2].map(|index| reply.after("wdl")[index].parse::<u32>().unwrap())
    };
    let (even, ahead) = (chances("startpos"), chances("fen 4k3/8/8/8/8/8/PPP5/1Q2K3 w - -"));
    let behind = chances("fen 4k3/8/8/8/8/8/PPP5/1Q2K3 b - -");
    let pawn_up = chances("fen rnbqkbnr/ppppp1pp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -");
    assert!(even.iter().all(|chance| (100..500).contains(chance)), "{even:?}");
    assert!(pawn_up[0] > even[0] && pawn_up[2] < even[2] && pawn_up[0] < 900, "{pawn_up:?}");
    assert!(chances("fen 8/8/4k3/8/8/8/8/KNN5 w")[1] > 750);
    assert!(ahead[0] > 900 && behind[2] > 900, "{ahead:?} {behind:?}");
    assert_eq!(chances("fen 7k/8/8/8/8/8/8/K7 w - -"), [0, 1000, 0]);
    assert_eq!(chances("fen 6k1/8/6K1/8/8/8/8/R7 w - -"), [1000, 0, 0]);
}

#[cfg(target_os = "linux")]
#[test]
fn an_endless_mcts_stops_growing() {
    let mut engine = Plyad::engine("chess", "mcts");
    engine.set("Hash", 1);
    let mut pages_after = |command, prefix| {
        engine.ask(command, prefix);
        let status = std::fs::read_to_string(format!("/proc/{}/statm", engine.child.id())).unwrap();
        status.split(' ').nth(1).unwrap().parse::<u32>().unwrap()
    };
    let when_full = pages_after("go infinite", "info depth 15");
    assert!(pages_after("isready", "info depth 16") < when_full + 100);
}

#[test]
fn san_is_read_as_people_type_it() {
    let mut engine = Plyad::engine("chess", "auto");
    for (typed, reply) in [
        ("bxc4", "response b3c4"),
        ("o-o", "response e1g1"),
        ("nbd2+", "response b1d2"),
        ("a8=N", "response a7a8n"),
        ("Bc4", "expected a move"),
        ("Nd2", "it could mean Nbd2 or Nfd2"),
        ("a8", "it could mean a8=N or"),
    ] {
        let command = format!(
            "position fen 8/P5k1/8/8/2p5/1P3N2/8/1N2K2R w K moves {typed}\nquery played\nisready"
        );
        assert!(engine.ask(&command, "readyok")[0].contains(reply), "{typed}");
    }
}

#[test]
fn a_long_search_tells_of_its_table_and_its_present_move() {
    let mut engine = at("startpos");
    let lines = engine.ask("go infinite", "info currmove");
    let words = Vec::from_iter(lines[lines.len() - 1].split(' '));
    engine.ask("stop", "bestmove");
    assert!(engine.moves().iter().any(|it| it == words[2]) && words[3] == "currmovenumber");
    let fill = |reply: crate::driver::Reply| reply.number("hashfull");
    let (little, much) = (fill(engine.go("nodes 2000")), fill(engine.go("nodes 300000")));
    assert!(little < 20 && (100..=1000).contains(&much), "{little} {much}");
}

#[test]
fn genfens_answers_as_openbench_asks() {
    let fens = |call: &str| {
        let out = run(&[call, "quit"], "").out;
        Vec::from_iter(
            out.lines().map(|it| it.strip_prefix("info string genfens ").unwrap().to_owned()),
        )
    };
    let first = fens("genfens 5 seed 18446744073709551615 book None ");
    assert_eq!(first, fens("genfens 5 seed 18446744073709551615 book None"));
    assert!(
        first.len() == 5 && fens("genfens 5 seed 1 book None").iter().all(|it| !first.contains(it))
    );
    for fen in first {
        assert_eq!(at(&format!("fen {fen}")).query("fen"), fen);
    }
    let book = crate::driver::file("genfens.epd", "4k3/pppp4/8/8/8/8/PPPP4/4K3 w - -\n");
    let fens = fens(&format!("genfens 3 seed 1 book {book}"));
    assert!(fens.len() == 3 && fens.iter().all(|it| !it.contains('R')), "{fens:?}");
    assert_eq!(run(&["genfens 1 seed x book None", "quit"], "").status, 2);
}
