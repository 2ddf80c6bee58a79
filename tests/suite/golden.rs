//! Transcripts that must come out byte for byte. `PLYAD_BLESS=1` rewrites the expected output.

use std::fs;
use std::path::Path;

use crate::driver::run;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

#[test]
fn transcripts() {
    let files = fs::read_dir(Path::new(ROOT).join("tests/golden")).unwrap();
    let inputs: Vec<_> =
        files.map(|file| file.unwrap().path()).filter(|p| p.extension().unwrap() == "in").collect();
    assert!(!inputs.is_empty());
    for input in inputs {
        let (actual, expected) =
            (run(&["--batch"], fs::read(&input).unwrap()), input.with_extension("out"));
        assert_eq!((actual.status, actual.err.as_str()), (0, ""), "{input:?}");
        if std::env::var_os("PLYAD_BLESS").is_some() {
            fs::write(&expected, &actual.out).unwrap();
        }
        assert_eq!(actual.out, fs::read_to_string(&expected).unwrap(), "{input:?}");
    }
}

/// In a `transcript` block, lines that begin with `> ` are sent, and the others are expected.
#[test]
fn examples_in_the_protocol_reference() {
    let text = fs::read_to_string(Path::new(ROOT).join("protocol.md")).unwrap();
    let blocks: Vec<&str> =
        text.split("```").filter_map(|b| b.strip_prefix("transcript")).collect();
    assert!(blocks.len() >= 5);
    for block in blocks {
        let (sent, expected): (Vec<_>, Vec<_>) =
            block.lines().skip(1).partition(|l| l.starts_with("> "));
        let input: String = sent.iter().map(|line| format!("{}\n", &line[2..])).collect();
        // A page cannot show the space that ends an empty GTP reply.
        assert_eq!(
            run(&["--batch"], input).out.lines().map(str::trim_end).collect::<Vec<_>>(),
            expected
        );
    }
}
