//! `plyad play`: a human against an engine in a child process. It knows no rules.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use anyhow::Result;
use clap::{Args, ValueEnum};

use super::{Options, algorithms, wrong_call};
use crate::client::{Launch, Referee, exit_on_interrupt};
use crate::game::{Outcome, quote};
use crate::lines::read_line;

const HOW_TO_PLAY: &str = "\
Type a move by the board's labels, or 'quit'. In Go, 'pass' is a move. In the row
games a cell may also be two numbers: across and then down, from 0 0 at the top left.";

#[derive(Args)]
pub struct Call {
    /// The game, such as tictactoe, mnk:5x5x4 or connect4
    #[arg(value_name = "G", default_value = "tictactoe")]
    game: String,
    /// How the engine searches
    #[arg(long, value_name = "A", value_parser = algorithms())]
    algorithm: Option<String>,
    /// Who starts
    #[arg(long, default_value = "human")]
    first: Player,
    /// The seed of the engine's random choices
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// The engine's time for a move, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    movetime: u32,
    /// The command that starts the engine [default: this program]
    #[arg(long, value_name = "CMD")]
    engine: Option<Launch>,
    #[command(flatten)]
    options: Options,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Player {
    Human,
    Engine,
}

pub fn run(call: &Call) -> Result<()> {
    exit_on_interrupt(|| drop(writeln!(io::stdout())))?;
    let mut referee = Referee::start(&call.engine.clone().map_or_else(Launch::plyad, Ok)?)?;
    let seed = call.seed.map(|seed| seed.to_string());
    let options = call.options.with(Some(&call.game), call.algorithm.as_deref());
    for (name, value) in options.chain(Some("Seed").zip(seed.as_deref())) {
        referee.set_option(name, value)?.map_err(wrong_call)?;
    }
    let starter = referee.side_to_move()?;
    let human = if call.first == Player::Human { starter } else { !starter };

    let mut out = io::stdout();
    writeln!(out, "{HOW_TO_PLAY}")?;
    let verdict = loop {
        let (outcome, side) = (referee.verdict()?, referee.side_to_move()?);
        if outcome.is_some() || side == human {
            writeln!(out, "\n{}\n", referee.diagram()?.join("\n"))?;
        }
        match outcome {
            Some(Outcome::Win(winner)) if winner == human => break "You win.",
            Some(Outcome::Win(_)) => break "You lose.",
            Some(Outcome::Draw) => break "It is a draw.",
            None if side != human => {
                let mv = referee.think(Duration::from_millis(call.movetime.into()))?;
                writeln!(out, "Plyad plays {mv}.")?;
            }
            None if take_move(&mut referee, &mut out)? => {}
            None => break "The game is left unfinished.",
        }
    };
    Ok(writeln!(out, "{verdict}")?)
}

/// Asks until the human gives a legal move, and plays it. False means that they left instead.
fn take_move(referee: &mut Referee, out: &mut impl Write) -> Result<bool> {
    loop {
        write!(out, "Your move: ")?;
        out.flush()?;
        let line = read_line(&mut io::stdin().lock())?;
        // A terminal has already shown what was typed.
        if line.is_none() || !io::stdin().is_terminal() {
            writeln!(
                out,
                "{}",
                line.as_ref().map_or(String::new(), |(text, _)| quote(text)).trim_matches('\'')
            )?;
        }
        let Some((text, flaw)) = line else { return Ok(false) };
        let words: Vec<&str> = text
            .split(|c: char| c.is_whitespace() || c == ',')
            .filter(|word| !word.is_empty())
            .collect();
        let ruling = match (flaw, words.as_slice()) {
            (Some(flaw), _) => Err(flaw.error(&text).to_string()),
            (None, [word]) if word.eq_ignore_ascii_case("quit") => return Ok(false),
            (None, [word]) if word.eq_ignore_ascii_case("help") => {
                writeln!(out, "{HOW_TO_PLAY}")?;
                continue;
            }
            (None, []) => Err("the line is empty".into()),
            (None, [_] | [_, _]) => referee.play(&words.join(","))?,
            (None, _) => Err("that is more than one move".into()),
        };
        match ruling {
            Ok(()) => return Ok(true),
            Err(reason) => writeln!(out, "Not played: {reason}. Try again.")?,
        }
    }
}
