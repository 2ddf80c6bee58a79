//! Paths that are not UTF-8. Linux allows them, and some other systems do not.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use crate::driver::{BINARY, Run, folder, run_in};

const NETWORK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/networks/connect4.safetensors");

/// An empty folder, and in it a subfolder whose name is "café" in Latin-1.
struct Place {
    outer: String,
    inner: PathBuf,
}

/// `text`, with the subfolder's name for each `@`.
fn spelled(text: &str) -> Vec<u8> {
    Vec::from_iter(text.split('@').map(str::as_bytes)).join(&b"caf\xe9"[..])
}

impl Place {
    fn new(name: &str) -> Self {
        let outer = folder(name);
        let inner = PathBuf::from(&outer).join(OsStr::from_bytes(&spelled("@")));
        fs::create_dir(&inner).unwrap();
        Self { outer, inner }
    }

    /// Runs a command that must succeed without complaint.
    fn run(&self, call: &str, input: &str) -> Run {
        let words = Vec::from_iter(call.split(' ').map(spelled));
        let args = Vec::from_iter(words.iter().map(|it| OsStr::from_bytes(it)));
        let result = run_in(&self.outer, &args, spelled(input));
        let complains = !result.err.is_empty() || result.out.contains("error");
        assert!(result.status == 0 && !complains, "{call}: {result:?}");
        result
    }
}

#[test]
fn an_option_names_such_a_file() {
    let place = Place::new("paths-options");
    fs::copy(NETWORK, place.inner.join("net")).unwrap();
    // A Polyglot book that answers the start with 1. a3.
    let entry = [0x463b_9618_1691_fc9c_u64.to_be_bytes(), [0x02, 0x10, 0, 1, 0, 0, 0, 0]];
    fs::write(place.inner.join("book"), entry.as_flattened()).unwrap();

    let input = "setoption name BookFile value @/book\ngo nodes 9";
    assert!(place.run("--option OwnBook=true", input).out.ends_with("bestmove a2a3\n"));
    let out = place.run("--game connect4 --option EvalFile=@/net", "uci").out;
    assert!(out.contains("EvalFile type string default caf\u{fffd}/net"), "{out}");
    place.run("match connect4 auto auto --games 2 --nodes 9 --option1 EvalFile=@/net", "");
    place.run("play connect4 --nodes 9 --option EvalFile=@/net", "4\n");
}

#[test]
fn games_are_saved_and_loaded_there() {
    let place = Place::new("paths-games");
    let input = "boardsize 5\nplay b C3\nprintsgf @/a.sgf\nclear_board\n7 loadsgf @/a.sgf\nundo";
    let out = place.run("--batch", input).out;
    assert!(!out.contains('?') && place.inner.join("a.sgf").exists(), "{out}");
    let out =
        place.run("play chess --two-players", "e4\nsave @/a.pgn\nnew\nload @/a.pgn\nfen\n").out;
    assert!(out.contains("/4P3/"), "{out}");
    assert!(place.run("genfens 1 book @/a.pgn", "").out.contains("genfens"));
}

#[test]
fn an_engine_is_started_from_there() {
    let place = Place::new("paths-engines");
    std::os::unix::fs::symlink(BINARY, place.inner.join("engine")).unwrap();
    place.run("match tictactoe @/engine auto --games 2 --nodes 9", "");
    place.run("play --nodes 9 --engine @/engine", "b2\n");
}
