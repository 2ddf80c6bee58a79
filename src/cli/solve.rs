//! `plyad solve`: the exact value of each position in a file.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result};
use clap::Args;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Options, warn, wrong_call};
use crate::engine::Engine;
use crate::game::Proof;
use crate::protocol::read_line;
use crate::search::{Goal, Limits, Signals};

#[derive(Args)]
pub struct Call {
    /// The game, such as tictactoe, mnk:5x5x4 or connect4
    #[arg(value_name = "G")]
    game: String,
    /// One position a line: a FEN, or moves from the start [default: stdin]
    file: Option<PathBuf>,
    /// Find only win, draw or loss, which is faster
    #[arg(long)]
    wdl: bool,
    #[command(flatten)]
    options: Options,
}

pub fn run(call: &Call) -> Result<ExitCode> {
    let mut engine = call.options.engine(Some(&call.game), None)?;
    let goal = if call.wdl { Goal::SolveWdl } else { Goal::Solve };
    let limits = Limits { goal, ..Limits::default() };
    engine.task(limits, "").map_err(wrong_call)?;

    let path = call.file.as_deref().filter(|path| path.as_os_str() != "-");
    let unreadable = || format!("cannot read {}", path.unwrap_or("stdin".as_ref()).display());
    let source: Box<dyn Read> = match path {
        Some(path) => Box::new(File::open(path).with_context(unreadable)?),
        None => Box::new(io::stdin()),
    };
    let mut input =
        BufReader::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).build(source));

    let (mut status, mut number) = (ExitCode::SUCCESS, 0u64);
    while let Some((line, flaw)) = read_line(&mut input).with_context(unreadable)? {
        number += 1;
        let (text, comment) = line.split_once('#').map_or((&*line, None), |(a, b)| (a, Some(b)));
        let position = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let result = match flaw.filter(|_| comment.is_none()) {
            Some(flaw) => Err(flaw.error(&line)),
            None if position.is_empty() => continue,
            None => set_position(&mut engine, &position).and_then(|()| solve(&engine, limits)),
        };
        match result {
            Ok(columns) => writeln!(io::stdout(), "{position}\t{columns}")?,
            Err(error) => {
                warn(&error.context(format!("line {number}")));
                status = ExitCode::FAILURE;
            }
        }
    }
    Ok(status)
}

/// Reads `text` as moves or as a FEN. If it is neither, the error is that of the likelier one.
fn set_position(engine: &mut Engine, text: &str) -> Result<()> {
    let (start, moves) = text.split_once(" moves ").unwrap_or((text, ""));
    let is_digits = text.bytes().all(|byte| byte.is_ascii_digit());
    let first = text.split(' ').next().unwrap_or_default();
    let set = if start.eq_ignore_ascii_case("startpos") {
        engine.set_position(None, moves)
    } else if is_digits && engine.start().has_digit_moves() {
        engine.set_position(None, &text.chars().flat_map(|digit| [digit, ' ']).collect::<String>())
    } else if engine.start().read_move(first).is_ok() {
        engine.set_position(None, text)
    } else {
        let is_like_fen = first.contains(['/', '-', '.']) || first.len() > 6;
        let as_fen = engine.set_position(Some(start), moves);
        if as_fen.is_ok() || is_like_fen { as_fen } else { engine.set_position(None, text) }
    };
    set.map(drop)
}

/// The columns after the position.
fn solve(engine: &Engine, limits: Limits) -> Result<String> {
    let task = engine.task(limits, "")?;
    let answer = task.run(&Signals::default(), Instant::now(), None)?;
    let proof =
        if limits.goal == Goal::Solve { answer.bounds.exact() } else { answer.bounds.result() };
    let proof = proof.context("this algorithm could not solve it within Hash")?;
    let plies = match proof {
        Proof::Win(plies) | Proof::Loss(plies) if limits.goal == Goal::Solve => plies.to_string(),
        _ => "-".into(),
    };
    let names = task.position.name_line(&answer.report.lines[0].moves, engine.style());
    let best = names.first().map_or("-", String::as_str);
    Ok(format!("{}\t{plies}\t{best}\t{}", proof.word(), answer.report.nodes))
}
