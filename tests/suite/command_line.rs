//! Flags, exit statuses and logs.

use std::process::Command;

use crate::driver::{BINARY, run, scratch};

#[test]
fn a_wrong_call_exits_with_2_and_names_the_cause() {
    for (args, cause) in [
        (&["--game", "draughts"][..], "'draughts'"),
        (&["--algorithm", "magic"], "'magic'"),
        (&["--option", "Hash"], "NAME=VALUE"),
        (&["--option", "Threads=0"], "from 1 to"),
        (&["play", "mnk:3x3"], "'mnk:3x3'"),
        (&["solve", "connect4:10x7"], "4x4 to 9x7"),
        (&["solve", "connect4", "--option", "Algorithm=montecarlo"], "proves nothing"),
    ] {
        let result = run(args, "");
        assert_eq!((result.status, result.out.as_str()), (2, ""), "{args:?}");
        assert!(result.err.contains(cause), "{result:?}");
    }
}

#[test]
fn a_missing_file_exits_with_1() {
    let result = run(&["solve", "connect4", "no-such-file"], "");
    assert_eq!(result.status, 1);
    assert!(result.err.starts_with("plyad: cannot read no-such-file: "));
}

#[test]
fn the_engine_says_nothing_until_spoken_to() {
    let result = run(&[], "");
    assert_eq!((result.status, &*result.out, &*result.err), (0, "", ""));
}

#[test]
fn the_dialect_can_be_forced() {
    let input = "uci\nposition startpos moves b2 b1\ngo solve";
    let out = run(&["--game", "tictactoe", "--protocol", "ugi"], input).out;
    assert!(out.starts_with("info string error: --protocol rules out 'uci'"), "{out}");
    assert!(out.contains("score mate 5 "), "{out}");
}

#[test]
fn a_forced_dialect_takes_a_network_for_its_usual_game() {
    for (protocol, game) in [("gtp", "go"), ("kata", "go"), ("pbrain", "gomoku"), ("uai", "ataxx")]
    {
        let option = format!("EvalFile={}/networks/{game}.safetensors", env!("CARGO_MANIFEST_DIR"));
        let result = run(&["--protocol", protocol, "--option", &option], "");
        assert_eq!((result.status, &*result.err), (0, ""), "{protocol}");
        let refused = run(&["--option", &option], "").err;
        assert!(refused.contains("Name its game with --game"), "{refused}");
    }
}

#[test]
fn each_commands_help_begins_with_its_summary() {
    let help = run(&["--help"], "").out;
    let commands = help.lines().skip_while(|it| *it != "Commands:").skip(1);
    let commands = Vec::from_iter(commands.take_while(|it| !it.starts_with("  help")));
    assert!(commands.len() > 10, "{help}");
    for line in commands {
        let own = run(&[line.split_whitespace().next().unwrap(), "--help"], "").out;
        assert!(line.contains(own.lines().next().unwrap()), "{line}\n{own}");
    }
}

#[test]
fn logs_go_to_stderr() {
    let path = scratch("logged.txt");
    std::fs::write(&path, "isready\ngo depth 2\n").unwrap();
    let mut command = Command::new(BINARY);
    command.env("RUST_LOG", "debug").stdin(std::fs::File::open(path).unwrap());
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(
        ["<< isready", ">> readyok", "depth 2:"].iter().all(|text| err.contains(text)),
        "{err}"
    );
    assert!(!out.contains("DEBUG"), "{out}");
}

/// A change that is meant to alter a search gives the new count here, and in its commit.
const BENCH_NODES: u64 = 5_809_956;

#[test]
fn bench_counts_the_pinned_nodes() {
    let out = run(&["bench"], "").out;
    let last = out.lines().last().unwrap();
    assert!(last.starts_with(&format!("{BENCH_NODES} nodes ")) && last.ends_with(" nps"), "{last}");
}

#[test]
fn completions_know_the_commands_and_their_values() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let out = run(&["completions", shell], "").out;
        assert!(out.contains("two-players") && out.contains("tree"), "{shell}");
    }
}
