//! The promises to users: what worked with a release still does, and what it saved still opens.
//!
//! Each folder of `tests/released` was written by the release that it is named for, and is never
//! regenerated. A transcript is runs of `$ arguments`, `> input`, the output, and `? status`.

use std::fs;
use std::path::{Path, PathBuf};

use crate::driver::{BINARY, run, run_program, scratch};

fn fixtures(extension: &str) -> Vec<PathBuf> {
    let entries =
        |folder: PathBuf| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files =
        entries(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released").into()).flat_map(entries);
    let files: Vec<_> =
        files.filter(|file| file.extension().is_some_and(|it| it == extension)).collect();
    assert!(!files.is_empty());
    files
}

/// Whether `line` is `pattern`, in which `*` stands for one word and a final `...` for any text.
fn fits(line: &str, pattern: &str) -> bool {
    let (pattern, is_open) = pattern.strip_suffix("...").map_or((pattern, false), |it| (it, true));
    let mut words = line.split_whitespace();
    let all_fit = pattern
        .split_whitespace()
        .all(|wanted| words.next().is_some_and(|it| wanted == "*" || it == wanted));
    all_fit && (is_open || words.next().is_none())
}

/// New lines may come between the old ones, as new options do in the handshake.
#[test]
fn the_transcripts_of_each_release_still_hold() {
    for file in fixtures("transcript") {
        let text = format!("\n{}", fs::read_to_string(&file).unwrap());
        for session in text.split("\n$ ").skip(1) {
            let (call, rest) = session.split_once('\n').unwrap();
            let (rest, status) = rest.trim_end().rsplit_once("? ").unwrap();
            let (sent, expected): (Vec<_>, Vec<_>) =
                rest.lines().partition(|line| line.starts_with("> "));
            let input: String = sent.iter().map(|line| format!("{}\n", &line[2..])).collect();
            let words: Vec<String> =
                call.split(' ').map(|word| word.replace("OUT", &scratch("released"))).collect();
            let args: Vec<&str> = words.iter().map(String::as_str).collect();
            let result = match args[0] {
                "nim" => {
                    run_program(Path::new(BINARY).with_file_name("examples/nim"), &args[1..], input)
                }
                _ => run(&args[1..], input),
            };
            assert_eq!(result.status.to_string(), status, "{call}: {result:?}");
            let mut lines = result.out.lines().chain(result.err.lines());
            for pattern in expected {
                assert!(
                    lines.any(|line| fits(line, pattern)),
                    "{call}: no '{pattern}' in {result:#?}"
                );
            }
        }
    }
}

#[test]
fn saved_games_open_whole() {
    let copy = scratch("released.game");
    for file in fixtures("game") {
        let _ = fs::remove_file(&copy);
        let result = run(&["play", "--load", file.to_str().unwrap()], format!("save {copy}\n"));
        assert_eq!(
            fs::read_to_string(&copy).ok(),
            fs::read_to_string(&file).ok(),
            "{file:?}: {result:?}"
        );
    }
}

#[test]
fn the_games_of_a_match_open_whole() {
    for file in fixtures("sgf") {
        let moves = fs::read_to_string(&file).unwrap().matches(';').count() - 1;
        let out = run(
            &["--batch"],
            format!("loadsgf {}\n{}", file.display(), "undo\n".repeat(moves + 1)),
        )
        .out;
        assert_eq!(out, "= \n\n".repeat(moves + 1) + "? cannot undo\n\n");
    }
    for file in fixtures("txt") {
        let out = run(&["solve", "connect4", file.to_str().unwrap()], "").out;
        assert_eq!(out.lines().filter(|row| row.ends_with("\t-\t0")).count(), 2, "{out}");
    }
}
