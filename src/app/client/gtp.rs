//! Speaking GTP to any engine.

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use super::process::{Launch, Process, Silence};
use super::uci::{Choice, UciClient};
use crate::game::{Description, Side};
use crate::games::Ruleset;

/// An engine for Go or Othello, and how much of the game it has been told.
pub struct GtpClient {
    process: Process,
    moves_known: usize,
    /// Whether a pass is a choice, as in Go. One that is forced is not sent.
    tells_passes: bool,
}

impl GtpClient {
    /// Starts an engine.
    pub fn start(launch: &Launch) -> Result<Self> {
        Ok(Self { process: Process::start(launch, "quit")?, moves_known: 0, tells_passes: true })
    }

    /// The engine's answer to a command, or its refusal.
    pub fn ask(&mut self, command: &str) -> Result<Result<String, String>, Silence> {
        self.ask_within(command, UciClient::PATIENCE)
    }

    /// Sets up the start of `game`. Go's engines lack `set_game`, so only other games are named.
    pub fn new_game(
        &mut self,
        game: &Description,
        komi: Option<&str>,
        ruleset: Ruleset,
    ) -> Result<()> {
        (self.moves_known, self.tells_passes) = (0, komi.is_some());
        let name =
            game.gtp.as_ref().filter(|_| komi.is_none()).map(|name| format!("set_game {name}"));
        let size = game.board.map(|[size, _]| format!("boardsize {size}"));
        for command in [name, size, Some("clear_board".into()), komi.map(|it| format!("komi {it}"))]
            .into_iter()
            .flatten()
        {
            self.ask(&command)?.map_err(|refusal| anyhow!("it refuses '{command}': {refusal}"))?;
        }
        // An engine that lacks the command is told its rules on its own command line.
        if ruleset != Ruleset::Area {
            let _ = self.ask(&format!("kgs-rules {}", ruleset.name()))?;
        }
        Ok(())
    }

    /// Tells the engine those of `moves` that it does not know, and asks for the next. An engine
    /// that refuses a move or has none gives its reason as its move.
    pub fn search(&mut self, moves: &str, patience: Duration) -> Result<Choice, Silence> {
        let moves: Vec<&str> = moves.split_whitespace().collect();
        let colour = |ply: usize| Self::colour(Side::BOTH[ply % 2]);
        for (ply, mv) in moves.iter().enumerate().skip(self.moves_known) {
            if (self.tells_passes || *mv != "pass")
                && self.ask(&format!("play {} {mv}", colour(ply)))?.is_err()
            {
                return Ok(Choice {
                    best: format!("(refuses-{mv})"),
                    score: None,
                    time: Duration::ZERO,
                });
            }
        }
        self.moves_known = moves.len() + 1;
        let start = Instant::now();
        let (Ok(reply) | Err(reply)) =
            self.ask_within(&format!("genmove {}", colour(moves.len())), patience)?;
        let best = if reply.is_empty() {
            "(none)".into()
        } else {
            reply.replace(char::is_whitespace, "-")
        };
        Ok(Choice { best, score: None, time: start.elapsed() })
    }

    /// GTP's word for a side.
    pub fn colour(side: Side) -> &'static str {
        ["B", "W"][side.index()]
    }

    /// Returns the first line of the response. Chatter before it is skipped.
    fn ask_within(
        &mut self,
        command: &str,
        patience: Duration,
    ) -> Result<Result<String, String>, Silence> {
        let deadline = Instant::now() + patience;
        self.process.send(command)?;
        let response = loop {
            match self.process.receive(deadline)?.split_at_checked(1) {
                Some(("=", text)) => break Ok(text.trim().into()),
                Some(("?", text)) => break Err(text.trim().into()),
                _ => {}
            }
        };
        while !self.process.receive(deadline)?.is_empty() {}
        Ok(response)
    }
}
