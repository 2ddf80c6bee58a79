//! What `plyad train` makes of a game that gives only its rules.

use plyad::{Algorithm, Limits, Position, Proof, Searcher, Trainer};

use crate::driver::{Dice, folder, run};
use crate::training::start;

// Each example has a test of its rules.
#[path = "../../examples/amazons.rs"]
#[allow(dead_code)]
mod amazons;
#[path = "../../examples/boxes.rs"]
#[allow(dead_code)]
mod boxes;

#[path = "../../examples/clobber.rs"]
#[allow(dead_code)]
mod clobber;

#[test]
fn the_tutorial_shows_the_example_as_it_is() {
    let (_, code) = include_str!("../../examples/clobber.rs").split_once("\n\n").unwrap();
    assert!(include_str!("../../docs/training.md").contains(code));
}

#[test]
fn a_run_says_what_it_found_and_keeps_its_trials() {
    let output = format!("{}/net", folder("findings"));
    let train = || {
        run(
            &[
                "train",
                "hex:4",
                "--from",
                "zero",
                "--minutes",
                "0.01",
                "--threads",
                "1",
                "--output",
                &output,
            ],
            "",
        )
    };
    let found = "a board of 4x4, the pieces x against o, symmetries: 2, and no captures";
    assert!(train().out.contains(found));
    let (path, count) = (format!("{output}.data/trials.json"), 1000);
    let read =
        || serde_json::from_slice::<serde_json::Value>(&std::fs::read(&path).unwrap()).unwrap();
    let mut notebook = read();
    notebook["failed_growths"] = count.into();
    std::fs::write(&path, notebook.to_string()).unwrap();
    assert!(!train().out.contains(found) && read()["failed_growths"].as_u64() >= Some(count));
    std::fs::write(&path, "{").unwrap();
    assert!(train().err.contains("trials.json is skipped"));
}

/// A network from a few rounds that do not depend on the clock.
fn trained(position: &Position, rounds: usize, games: usize) -> Vec<u8> {
    Trainer::new(position)
        .unwrap()
        .from_zero()
        .rounds(rounds, games)
        .threads(1)
        .seed(1)
        .train()
        .unwrap()
}

/// The half points that `network` takes in 20 games against untrained MCTS, at the same nodes.
fn half_points_against_mcts(start: &Position, network: &[u8]) -> u32 {
    let game = |number: u64| {
        let (mut position, mut dice) = (start.clone(), Dice::new(number / 2));
        let own = plyad::Side::BOTH[number as usize % 2];
        let mut players =
            [Searcher::new().network(network).unwrap(), Searcher::new().algorithm(Algorithm::Mcts)];
        let first = position.moves();
        position.play_move(first[dice.below(first.len())]).unwrap();
        while position.outcome().is_none() {
            let player = &mut players[usize::from(position.side_to_move() != own)];
            let analysis = player.search(&position, Limits::nodes(300)).unwrap();
            position.play(&analysis.variations[0].names[0]).unwrap();
        }
        position.outcome().unwrap().half_points(own)
    };
    (0..20).map(game).sum()
}

#[test]
fn a_board_alone_is_enough_to_beat_mcts() {
    let start = Position::of(&amazons::game(), "amazons").unwrap();
    let half_points = half_points_against_mcts(&start, &trained(&start, 7, 700));
    assert!(half_points >= 32, "{half_points}");
}

#[test]
fn a_game_with_no_board_is_learned_from_its_state() {
    let start = Position::of(&boxes::game(), "boxes").unwrap();
    let half_points = half_points_against_mcts(&start, &trained(&start, 3, 400));
    assert!(half_points >= 28, "{half_points}");
}

#[test]
fn what_a_learned_search_proves_is_true() {
    let start = Position::new("hex:4").unwrap();
    let mut learned =
        Searcher::new().algorithm(Algorithm::AlphaBeta).network(&trained(&start, 1, 300)).unwrap();
    let (mut oracle, mut dice, mut proofs) =
        (Searcher::new().algorithm(Algorithm::PlainAlphaBeta), Dice::new(1), 0);
    for trial in 0..120 {
        let mut position = start.clone();
        for _ in 0..6 {
            let moves = position.moves();
            position.play_move(moves[dice.below(moves.len())]).unwrap();
        }
        let Some(proof) = learned.search(&position, Limits::depth(3 + trial % 7)).unwrap().proof
        else {
            continue;
        };
        // A selective search may miss a quicker end, but never claims one that is not there.
        match (proof, oracle.search(&position, Limits::solve()).unwrap().proof.unwrap()) {
            (Proof::Win(claimed), Proof::Win(plies))
            | (Proof::Loss(claimed), Proof::Loss(plies))
                if claimed >= plies =>
            {
                proofs += 1
            }
            wrong => panic!("{}: {wrong:?}", position.fen()),
        }
    }
    assert!(proofs >= 30, "{proofs}");
}

#[test]
fn a_run_reports_its_strength_and_its_games_serve_either_search() {
    let output = folder("choosing") + "/net";
    let call = [
        "train",
        "hex:4",
        "--from",
        "zero",
        "--minutes",
        "0.1",
        "--threads",
        "1",
        "--option",
        "Swap=true",
        "--output",
        &output,
    ];
    let result = run(&call, "");
    let lines = Vec::from_iter(result.out.lines());
    assert!(lines.iter().any(|it| it.contains("games against untrained ")), "{result:?}");
    let command = format!(" play hex:4 --option Swap=true --option EvalFile={output}");
    assert!(
        lines[lines.len() - 1].starts_with("to play against the best: ")
            && result.out.trim_end().ends_with(&command),
        "{result:?}"
    );

    // A network for MCTS goes on from the same games, and a run then resumes with it.
    let (data, other) = (format!("{output}.data"), format!("{output}-mcts"));
    let fit = run(
        &[
            "train",
            "hex:4",
            "--option",
            "Swap=true",
            "--algorithm",
            "mcts",
            "--from",
            "zero",
            "--only",
            "fit",
            "--minutes",
            "0.01",
            "--data",
            &data,
            "--output",
            &other,
        ],
        "",
    );
    assert!(fit.status == 0 && fit.err.is_empty(), "{fit:?}");
    start("hex:4 --option Swap=true --output", &[&other]).until("round 1: ");
}
