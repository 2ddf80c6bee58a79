//! Speaking GTP to any engine.

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use super::process::{Launch, Process, Silence};
use super::uci::{Choice, UciClient};
use crate::game::{Description, Side};
use crate::records::{RuleOptions, SWAP, Vertices};

/// An engine, and how much of the game it has been told.
pub struct GtpClient {
    process: Process,
    vertices: Vertices,
    moves_known: usize,
    /// Whether a pass is a choice, as in Go. One that is forced is not sent.
    tells_passes: bool,
}

impl GtpClient {
    /// Starts an engine.
    pub fn start(launch: &Launch, vertices: Vertices) -> Result<Self> {
        Ok(Self {
            process: Process::start(launch, "quit")?,
            vertices,
            moves_known: 0,
            tells_passes: true,
        })
    }

    /// The engine's answer to a command, or its refusal.
    pub fn ask(&mut self, command: &str) -> Result<Result<String, String>, Silence> {
        self.ask_within(command, UciClient::PATIENCE)
    }

    /// Sets up the start of `game`. Go's engines lack `set_game`, so only other games are named.
    pub fn new_game(&mut self, game: &Description, rules: &RuleOptions) -> Result<()> {
        (self.moves_known, self.tells_passes) = (0, rules.komi.is_some());
        let is_hex = self.vertices.is_hex;
        let name = game.gtp.as_ref().filter(|_| rules.komi.is_none());
        let size = game.board.map(|[width, height]| match width == height && !is_hex {
            true => format!("boardsize {width}"),
            false => format!("boardsize {width} {height}"),
        });
        if let Some(command) = name.map(|name| format!("set_game {name}")) {
            // Hex's programs play no other game, and most lack the command.
            self.insist(&command).or_else(|error| if is_hex { Ok(()) } else { Err(error) })?;
        }
        let komi = rules.komi.as_ref().map(|it| format!("komi {it}"));
        for command in [size, Some("clear_board".into()), komi].into_iter().flatten() {
            self.insist(&command)?;
        }
        // An engine that refuses these commands is told its rules on its own command line. Even the
        // default rules are named, or Plyad would leave dead stones that the referee counts as alive.
        if let Some(ruleset) = rules.ruleset() {
            let _ = self.ask(&format!("kgs-rules {}", ruleset.name()))?;
        }
        if let Some(swap) = rules.get("Swap").filter(|_| is_hex) {
            let _ = self.ask(&format!("param_game allow_swap {}", u8::from(swap == "true")))?;
        }
        Ok(())
    }

    fn insist(&mut self, command: &str) -> Result<()> {
        self.ask(command)?.map(drop).map_err(|refusal| anyhow!("it refuses '{command}': {refusal}"))
    }

    /// The commands that tell the engine those of `moves` that it does not know, each with its move.
    fn news<'a>(&self, moves: &[&'a str]) -> Vec<(String, &'a str)> {
        let play =
            |ply: usize, vertex| format!("play {} {vertex}", Self::colour(Side::BOTH[ply % 2]));
        let (mut news, mut known) = (Vec::new(), self.moves_known);
        // MoHex's board does not change with a swap. So the moves are taken back, and White's stone is
        // placed where the swap leaves it, much as HexGui does.
        if let ([first, SWAP, ..], ..=2, true) = (moves, known, self.vertices.is_hex)
            && let Some(vertex) = self.vertices.swapped(first)
        {
            news = vec![("undo".into(), SWAP); known];
            news.push((play(1, vertex), SWAP));
            known = 2;
        }
        let rest =
            moves.iter().enumerate().skip(known).filter(|it| self.tells_passes || *it.1 != "pass");
        news.extend(rest.map(|(ply, &mv)| (play(ply, self.vertices.write(mv)), mv)));
        news
    }

    /// Tells the engine those of `moves` that it does not know, and asks for the next. An engine
    /// that refuses a move or has none gives its reason as its move.
    pub fn search(&mut self, moves: &str, patience: Duration) -> Result<Choice, Silence> {
        let moves: Vec<&str> = moves.split_whitespace().collect();
        let colour = |ply: usize| Self::colour(Side::BOTH[ply % 2]);
        for (command, mv) in self.news(&moves) {
            if self.ask(&command)?.is_err() {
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
            self.vertices.read(&reply.replace(char::is_whitespace, "-"))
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
