//! `plyad train` loses no network, no file of a user's and no other run's state.

use std::fs;

use crate::driver::{Run, folder, run};
use crate::training::{NNUE, RESNET, start, train};

const STRONG: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/networks/connect4.safetensors");

fn read(path: &str) -> Vec<u8> {
    fs::read(path).unwrap_or_else(|error| panic!("{path}: {error}"))
}

/// Trains Connect Four, which must succeed.
fn connect4(flags: &str, paths: &[&str]) -> Run {
    let args = "train connect4 --threads 1 --seed 1 --nodes 20".split(' ').chain(flags.split(' '));
    let result = run(&Vec::from_iter(args.chain(paths.iter().copied())), "");
    assert_eq!(result.status, 0, "{result:?}");
    result
}

/// A network for Connect Four that knows nothing, with no run behind it.
fn blank(path: &str) -> Vec<u8> {
    connect4("--from zero --minutes 0.000001 --output", &[path]);
    fs::remove_dir_all(format!("{path}.data")).unwrap();
    read(path)
}

#[test]
fn a_new_run_leaves_a_stronger_network_even_if_it_is_killed_and_resumed() {
    let place = folder("keeps-stronger");
    let weak = format!("{place}/weak");
    blank(&weak);
    for (name, from) in [("from-zero", "zero"), ("from-other", &weak)] {
        let output = format!("{place}/{name}");
        fs::copy(STRONG, &output).unwrap();
        for _ in 0..2 {
            let mut trainer = start("connect4 --nodes 20 --from", &[from, "--output", &output]);
            let verdict =
                trainer.until(&format!("{output}.data/champion.safetensors")).pop().unwrap();
            assert!(verdict.ends_with(&format!("so {output} stays")), "{verdict}");
            drop(trainer);
            assert!(read(&output) == read(STRONG));
        }
    }
}

#[test]
fn a_new_run_replaces_a_weaker_network_and_keeps_it() {
    let output = folder("keeps-weaker") + "/net";
    let old = blank(&output);
    let mut trainer = start("connect4 --nodes 20 --from", &[STRONG, "--output", &output]);
    let lines = trainer.until("the old ");
    assert!(lines[lines.len() - 2].ends_with("a clear win"), "{lines:?}");
    trainer.until("round ");
    assert!(read(&output) != old && read(&format!("{output}.old-1")) == old);
}

#[test]
fn a_fit_replaces_only_what_it_beats_and_neither_is_lost() {
    let place = folder("keeps-fit");
    let [strong, weak] = ["strong", "weak"].map(|name| format!("{place}/{name}"));
    connect4("--only self-play --games 200 --data", &[&place]);
    let fit = |flags: &str, output: &str| {
        connect4(&format!("--only fit {flags} --data"), &[&place, "--output", output]).out
    };
    fs::copy(STRONG, &strong).unwrap();
    for (number, flags) in [(1, "--from zero --hidden 32"), (2, "--minutes 0.000001")] {
        let out = fit(flags, &strong);
        assert!(out.contains(&format!("{strong}.new-{number} against {strong}")), "{out}");
        assert!(read(&strong) == read(STRONG));
        let option = format!("EvalFile={strong}.new-{number}");
        assert_eq!(run(&["--game", "connect4", "--option", &option], "").status, 0);
    }
    let old = blank(&weak);
    let out = fit("--rate 0.1", &weak);
    assert!(out.contains(&format!("is kept as {weak}.old-1")), "{out}");
    assert!(read(&weak) != old && read(&format!("{weak}.old-1")) == old);
    assert!(!fs::exists(format!("{weak}.new-1")).unwrap());
}

#[test]
fn a_tie_or_another_shape_replaces_nothing() {
    for (network, flags) in [(NNUE, "--hidden 64"), (RESNET, "--algorithm mcts --shape 2x16")] {
        let place = folder("keeps-tie");
        let output = format!("{place}/net");
        fs::copy(network, &output).unwrap();
        train(&format!("--only self-play --games 9 --seed 1 {flags} --data"), &[&place]);
        let flags = format!("--only fit --seed 1 --epochs 1 --rate 0 {flags} --data");
        let result = train(&flags, &[&place, "--output", &output]);
        assert!(
            result.out.contains("no clear win") && read(&output) == read(network),
            "{result:?}"
        );
    }
}

#[test]
fn a_restart_keeps_the_old_network_and_the_old_run() {
    let output = folder("keeps-restart") + "/net";
    fs::copy(STRONG, &output).unwrap();
    fs::write(format!("{output}.old-1"), "mine").unwrap();
    connect4("--minutes 0.000001 --output", &[&output]);
    let out = connect4("--restart --from zero --minutes 0.000001 --output", &[&output]).out;
    assert!(
        out.contains(&format!("kept as {output}.old-2")) && out.contains("earlier run"),
        "{out}"
    );
    assert!(read(&output) != read(STRONG) && read(&format!("{output}.old-2")) == read(STRONG));
    assert_eq!(read(&format!("{output}.old-1")), b"mine");
}

#[test]
fn a_users_files_with_the_trainers_names_are_left_alone() {
    let place = folder("keeps-files");
    let output = format!("{place}/net");
    let names = ["net.svg", "net.partial", "latest.safetensors", "rounds.tsv"];
    names.iter().for_each(|name| _ = fs::copy(NNUE, format!("{place}/{name}")).unwrap());
    let lines = start("tictactoe --data", &[&place, "--output", &output]).until("round 1: ");
    assert!(lines[0].ends_with("net.2.svg") && fs::exists(format!("{output}.2.svg")).unwrap());
    assert_eq!(
        train("--only fit --minutes 0.0001 --data", &[&place, "--output", &output]).status,
        0
    );
    assert!(names.iter().all(|name| read(&format!("{place}/{name}")) == read(NNUE)));
}

#[test]
fn trainers_share_a_folder_but_not_an_output() {
    let place = folder("keeps-state");
    let [data, first, second] = ["data", "first", "second"].map(|name| format!("{place}/{name}"));
    let rounds = |data: &str, output: &str| start("tictactoe --data", &[data, "--output", output]);
    let mut trainer = rounds(&data, &first);
    trainer.until("round 1: ");
    for flags in ["--minutes 1 --output", "--only fit --output"] {
        let refused = train(flags, &[&format!("{data}/../first")]);
        assert!(
            refused.status == 1 && refused.err.contains("another `plyad train`"),
            "{refused:?}"
        );
    }
    assert_eq!(train("--only self-play --games 5 --data", &[&data]).status, 0);
    rounds(&data, &second).until("round 1: ");
    drop(trainer);

    let state = || ["rounds.tsv", "latest.safetensors"].map(|name| read(&format!("{data}/{name}")));
    let before = state();
    train("--from zero --minutes 0.000001 --data", &[&data, "--output", &format!("{place}/third")]);
    assert!(state() == before);
    // Each resumes, even once the whole has been moved.
    let moved = folder("keeps-moved") + "/all";
    fs::rename(&place, &moved).unwrap();
    for name in ["first", "second"] {
        let line = rounds(&format!("{moved}/data"), &format!("{moved}/{name}")).until("").remove(0);
        assert!(line.starts_with("resuming after round") && !line.ends_with(" 0"), "{line}");
    }
}

#[test]
fn a_round_that_ties_keeps_nothing() {
    let output = folder("keeps-level") + "/net";
    // The first player wins this game whatever is played, so every pair of games is level.
    let first = "train mnk:2x2x2 --threads 1 --from zero --minutes 0.000001 --output".split(' ');
    assert_eq!(run(&Vec::from_iter(first.chain([&*output])), "").status, 0);
    let before = read(&output);
    let line = start("mnk:2x2x2 --output", &[&output]).until("round 1: ").pop().unwrap();
    assert!(line.contains(" +0 Elo in ") && !line.contains(": kept"), "{line}");
    assert!(read(&output) == before && fs::exists(output + ".data/latest.safetensors").unwrap());
}
