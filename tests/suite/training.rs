//! `plyad train`, and `EvalFile`.

use std::fs;

use crate::driver::{Dice, Plyad, Run, folder, run};

/// A network and a shard of tic-tac-toe in the first version of each format.
const FORMATS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/alphabeta");
/// The same for MCTS.
const MCTS_FORMATS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/mcts");

fn train(flags: &str, paths: &[&str]) -> Run {
    let args = ["train", "tictactoe", "--threads", "1"].into_iter().chain(flags.split(' '));
    run(&args.chain(paths.iter().copied()).collect::<Vec<_>>(), "")
}

/// Of the 72 positions after two moves, those that the network takes for won when they are drawn, or the reverse.
fn misjudged(network: &str) -> usize {
    let (mut judge, mut oracle) =
        (Plyad::engine("tictactoe", "minimax"), Plyad::engine("tictactoe", "auto"));
    judge.set("EvalFile", network);
    let cells = oracle.moves();
    let pairs =
        cells.iter().flat_map(|a| cells.iter().filter(move |b| a != *b).map(move |b| (a, b)));
    let is_misjudged = |(first, second): &(&String, &String)| {
        for engine in [&mut judge, &mut oracle] {
            engine.send(&format!("position startpos moves {first}"));
        }
        let score: i32 =
            judge.go(&format!("depth 1 searchmoves {second}")).after("cp")[0].parse().unwrap();
        (score < -150)
            == (oracle.go(&format!("solve wdl searchmoves {second}")).verdict() == "solved draw")
    };
    pairs.filter(is_misjudged).count()
}

#[test]
fn tic_tac_toe_is_learned_from_zero_and_a_run_resumes() {
    let output = folder("learned") + "/net";
    train("--from zero --minutes 0.000001 --output", &[&output]);
    assert_eq!(misjudged(&output), 48);
    // How much a run learns depends on the machine, so it is resumed until it has learned.
    let has_learned = (0..40).any(|_| {
        let before = fs::read_to_string(format!("{output}.data/rounds.tsv")).unwrap();
        let result = train("--from zero --minutes 0.03 --output", &[&output]);
        assert!(
            result
                .out
                .starts_with(&format!("resuming after round {}\n", before.lines().count() - 1)),
            "{result:?}"
        );
        misjudged(&output) == 0
    });
    assert!(has_learned && fs::read_to_string(output + ".svg").unwrap().contains("<polyline"));
}

#[test]
fn a_run_resumes_only_from_its_own_start_and_with_its_output() {
    let output = folder("restarted") + "/net";
    let briefly = |from: &str| train("--minutes 0.005 --from", &[from, "--output", &output]);
    briefly("zero");
    let refused = briefly(&format!("{FORMATS}/1.safetensors"));
    assert!(refused.status == 1 && refused.err.contains("a run from zero"), "{refused:?}");
    fs::write(format!("{output}.data/rounds.tsv"), "header\nNaN\t1\t1\t1\t1\t1\t1\n").unwrap();
    let resumed = briefly("zero");
    assert!(resumed.status == 0 && resumed.err.contains("line 2 is damaged"), "{resumed:?}");
    fs::remove_file(&output).unwrap();
    let again = briefly("zero").out;
    assert!(again.starts_with("starting with the ") && again.contains("\nround 1: "), "{again}");
}

#[test]
fn a_fit_that_was_cut_short_resumes() {
    let output = folder("partial") + "/net";
    fs::copy(format!("{FORMATS}/1.safetensors"), format!("{output}.partial")).unwrap();
    let result =
        train("--only fit --from zero --hidden 32 --data", &[FORMATS, "--output", &output]);
    assert!(result.out.starts_with("resuming from"), "{result:?}");
    assert!(misjudged(&output) == 0 && !fs::exists(output + ".partial").unwrap());
}

#[test]
fn a_network_knows_its_game_by_any_spelling_and_no_other() {
    let folder = folder("spellings");
    for (trained, played, fits) in
        [("cfour:7x6", "connect4", true), ("mnk:4x4x4", "mnk:4x4x3", false)]
    {
        let output = format!("{folder}/{fits}");
        run(&["train", trained, "--minutes", "0.000001", "--output", &output], "");
        let [file, game] = [format!("EvalFile={output}"), format!("Game={played}")];
        let result = run(&["--option", &file, "--option", &game], "go depth 1");
        assert_eq!(result.out.contains("bestmove"), fits, "{result:?}");
    }
}

#[test]
fn the_parts_run_alone_and_a_damaged_shard_is_named_and_skipped() {
    let data = folder("parts");
    let played = train("--only self-play --minutes 0.002 --data", &[&format!("{data}/1")]).out;
    let mut bytes = fs::read(format!("{FORMATS}/1.shard")).unwrap();
    bytes[40] ^= 1;
    fs::write(format!("{data}/bad.shard"), bytes).unwrap();
    let result =
        train("--only fit --minutes 0.002 --data", &[&data, "--output", &format!("{data}/net")]);
    assert!(
        result.err.contains("bad.shard is skipped: it is damaged") && result.status == 0,
        "{result:?}"
    );
    assert!(
        result.out.starts_with(played.split_once("games, ").unwrap().1.trim()),
        "{played} {result:?}"
    );
}

#[test]
fn a_network_is_distilled_from_games_too_few_to_learn_from() {
    let (output, teacher) =
        (folder("distilled") + "/net", format!("EvalFile={FORMATS}/1.safetensors"));
    let misjudged_after = |flags: &str| {
        let result = train(
            &format!("--only fit --from zero --seed 1 {flags}"),
            &[&teacher, "--data", FORMATS, "--output", &output],
        );
        assert_eq!(result.status, 0, "{result:?}");
        misjudged(&output)
    };
    let (alone, taught) = (misjudged_after("--option"), misjudged_after("--distil 100 --option"));
    assert!(2 * taught < alone, "{taught} against {alone}");
}

#[test]
fn the_first_formats_still_open() {
    assert_eq!(misjudged(&format!("{FORMATS}/1.safetensors")), 0);
    let result = train(
        "--only fit --minutes 0.002 --data",
        &[FORMATS, "--output", &(folder("formats") + "/net")],
    );
    assert!(result.out.starts_with("128 positions") && result.err.is_empty(), "{result:?}");
}

#[test]
fn a_wrong_or_damaged_network_is_refused_with_the_cause() {
    let (good, folder) = (format!("{FORMATS}/1.safetensors"), folder("refused"));
    let bytes = fs::read(&good).unwrap();
    let file = |name: &str, bytes: &[u8]| {
        fs::write(format!("{folder}/{name}"), bytes).unwrap();
        format!("{folder}/{name}")
    };
    for (game, path, cause) in [
        ("chess", good.clone(), "it is a network for 'tictactoe'"),
        ("go:3", good, "it is a network for 'tictactoe'"),
        ("tictactoe", file("short", &bytes[..bytes.len() - 1]), "cut short"),
        (
            "tictactoe",
            file("damaged", &[&bytes[..bytes.len() - 1], &[bytes[bytes.len() - 1] ^ 1]].concat()),
            "checksum",
        ),
        ("tictactoe", folder.clone(), "not a file"),
    ] {
        let out =
            run(&["--game", game], format!("setoption name EvalFile value {path}\ngo nodes 9")).out;
        assert!(
            out.starts_with("info string error") && out.contains(cause) && out.contains("bestmove"),
            "{out}"
        );
    }
    let notes = file("notes", b"not a network");
    let result = train("--minutes 1 --output", &[&notes]);
    assert!(result.status == 1 && fs::read(notes).unwrap() == b"not a network", "{result:?}");
}

#[test]
fn the_built_in_networks_serve_every_rule_and_size() {
    for (game, position, sign) in [
        ("chess", "fen 1nbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w", 1),
        ("gomoku:20", "startpos moves k10 a1 l11 a20 l9", -1),
        ("gomokufreestyle:11", "startpos moves f6 a1 g7 a11 g5", -1),
        ("mnk:12x9x5", "startpos moves f5 a1 g6 a9 g4", -1),
        // The side to move has fewer discs, and the corners.
        ("othello", "fen x6x/1o4o1/2oooo2/2ooxo2/2oxoo2/2oooo2/1o4o1/x6x x", 1),
        ("othello:6", "fen x4x/1oooo1/1ooxo1/1oxoo1/1oooo1/x4x x", 1),
    ] {
        let mut engine = Plyad::engine(game, "minimax");
        engine.send(&format!("position {position}"));
        let reply = engine.go("depth 1");
        assert!(sign * reply.after("cp")[0].parse::<i32>().unwrap() > 150, "{game}: {reply:?}");
    }
}

/// Whether the network alone, without a search, sees who wins after two first moves that lose.
fn sees_the_winner(network: &str) -> bool {
    let mut engine = Plyad::engine("tictactoe", "mcts");
    engine.set("EvalFile", network);
    [("b2 a2", 1), ("b2 a2 a1", -1), ("a1 b1", 1), ("a1 b1 b2", -1)].iter().all(|(moves, sign)| {
        engine.send(&format!("ucinewgame\nposition startpos moves {moves}"));
        sign * engine.go("nodes 1").after("cp")[0].parse::<i32>().unwrap() > 100
    })
}

#[test]
fn a_network_for_mcts_is_learned_from_zero() {
    let output = folder("policy") + "/net";
    let run = |flags: &str| {
        let flags = format!("--algorithm mcts --shape 1x16 {flags} --output");
        let result = train(&flags, &[&output, "--data", &format!("{output}.data")]);
        assert_eq!(result.status, 0, "{result:?}");
        result.out
    };
    run("--minutes 0.000001");
    assert!(!sees_the_winner(&output));
    assert!(run("--minutes 0.02").contains("round 1"));
    assert!((0..10).any(|_| {
        run("--only self-play --minutes 0.02");
        run("--only fit --epochs 2");
        sees_the_winner(&output)
    }));
}

#[test]
fn the_first_formats_for_mcts_still_open() {
    assert!(sees_the_winner(&format!("{MCTS_FORMATS}/1.safetensors")));
    let output = folder("mcts formats") + "/net";
    let result = train(
        "--algorithm mcts --only fit --minutes 0.002 --data",
        &[MCTS_FORMATS, "--output", &output],
    );
    assert!(result.out.starts_with("1078 positions") && result.err.is_empty(), "{result:?}");
    let result = train("--only fit --data", &[MCTS_FORMATS, "--output", &(output + "2")]);
    assert!(result.err.contains("for another algorithm") && result.status == 1, "{result:?}");
}

#[test]
fn mcts_with_a_network_proves_what_the_solver_does() {
    let (mut mcts, mut oracle) =
        (Plyad::engine("tictactoe", "mcts"), Plyad::engine("tictactoe", "auto"));
    mcts.set("EvalFile", format!("{MCTS_FORMATS}/1.safetensors"));
    let mut dice = Dice::new(5);
    for trial in 0..40 {
        mcts.set("Threads", 1 + trial % 3);
        let position = oracle.wander(trial % 5, &mut dice);
        mcts.send(&position);
        let (reply, truth) = (mcts.go("nodes 1000000"), oracle.go("solve wdl"));
        assert!(reply.number("nodes") < 100_000, "{position}: {reply:?}");
        let kept = oracle.go(&format!("solve wdl searchmoves {}", reply.best()));
        assert_eq!(kept.verdict(), truth.verdict(), "{position}: {reply:?}");
        assert_eq!(
            reply.score() == "cp 0",
            truth.verdict() == "solved draw",
            "{position}: {reply:?}"
        );
    }
}

#[test]
fn records_are_learned_once_each_and_bad_ones_are_named() {
    let (records, output) = (folder("records"), folder("recorded") + "/net");
    let game = "(;SZ[5]KM[0.5]RE[B+R];B[aa];W[bb];B[ae];W[bd])";
    fs::write(format!("{records}/two.SGF"), format!("\u{feff}{game}\r\n{game}")).unwrap();
    fs::write(format!("{records}/void.sgf"), game.replace("B+R", "Void")).unwrap();
    let flags = "train go:5 --algorithm mcts --only fit --from zero --shape 1x16 --threads 1 --seed 1 --records";
    let args = Vec::from_iter(flags.split(' ').chain([&*records, "--output", &output]));
    let result = run(&args, "");
    assert!(result.out.contains("1 new games, 1 skipped\n4 positions"), "{result:?}");
    assert!(result.err.contains("void.sgf is skipped: it has no result"), "{result:?}");
    let mut engine = Plyad::engine("go:5", "auto");
    engine.set("EvalFile", &output);
    engine.send("position startpos moves A1");
    assert_eq!(engine.go("nodes 1").best(), "B2");
    assert!(run(&args, "").out.contains("0 new games"));
}
