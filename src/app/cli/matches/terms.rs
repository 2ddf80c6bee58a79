//! The terms of a match: its arguments, read in the light of the game's description.

use anyhow::{Result, ensure};

use super::args::Args;
use crate::app::cli::clocks::Control;
use crate::app::cli::wrong_call;
use crate::app::client::{Launch, Referee};
use crate::engine::Registry;
use crate::game::Description;
use crate::protocol::Protocol;
use crate::records::{RuleOptions, Vertices};
use crate::search::Algorithm;
use crate::text::is_same_option;

const MOST_ENGINES: usize = 32;

pub struct Terms {
    pub args: Args,
    pub game: Description,
    /// The game's name, in its one spelling.
    pub name: String,
    /// The value of each of the game's rule options.
    pub rules: RuleOptions,
    /// How GTP spells its moves, if it is offered over GTP.
    pub vertices: Option<Vertices>,
}

/// One engine's part of the terms.
pub struct Entrant<'a> {
    pub engine: &'a str,
    pub protocol: Protocol,
    pub shared_options: &'a [(String, String)],
    pub own_options: &'a [(String, String)],
}

impl Entrant<'_> {
    /// Whether it is one of Plyad's algorithms, and not a command.
    pub fn is_algorithm(&self) -> bool {
        Algorithm::ALL.iter().any(|(name, _)| name.eq_ignore_ascii_case(self.engine))
    }
}

/// A referee for the game, under the rules that the shared options set.
pub fn start_referee(args: &Args) -> Result<Referee> {
    let mut referee = Referee::start(&Launch::plyad()?)?;
    for (name, value) in [("Hash", "1"), ("Algorithm", "alphabeta"), ("Game", &args.game)] {
        referee.set_option(name, value)?.map_err(wrong_call)?;
    }
    let rule_options = referee.description()?.rule_options;
    for (name, value) in &args.options.pairs {
        if rule_options.iter().any(|it| is_same_option(it, name)) {
            referee.set_option(name, value)?.map_err(wrong_call)?;
        }
    }
    Ok(referee)
}

impl Terms {
    pub fn new(args: Args, referee: &mut Referee, games: &Registry) -> Result<Self> {
        let (game, name) =
            (referee.description()?, games.canonical(&args.game.to_ascii_lowercase()));
        let board = referee.board()?.filter(|_| game.gtp.is_some());
        let vertices = board.map(|(board, _)| Vertices::new(&game, board));
        let terms = Self { args, rules: referee.rules()?, vertices, game, name };
        terms.check().map_err(wrong_call)?;
        Ok(terms)
    }

    fn check(&self) -> Result<()> {
        ensure!(
            self.args.engines.len() <= MOST_ENGINES,
            "a match has up to {MOST_ENGINES} engines"
        );
        let mut options =
            self.entrants().flat_map(|it| it.shared_options.iter().chain(it.own_options));
        ensure!(
            !options.any(|(name, _)| is_same_option(name, "Game")),
            "the game is the first argument, not the option 'Game'"
        );
        for (name, _) in self.entrants().flat_map(|it| it.own_options) {
            ensure!(
                !self.game.options.iter().any(|it| is_same_option(&it.name, name)),
                "{name} is a rule of the game, so set it for both engines, with --option"
            );
        }
        ensure!(
            self.args.sprt.is_none() || self.args.engines.len() == 2,
            "--sprt is for two engines"
        );
        let speaks_gtp = self.entrants().any(|it| it.protocol == Protocol::Gtp);
        ensure!(self.args.depth.is_none() || !speaks_gtp, "GTP has no way to give a --depth");
        Ok(())
    }

    pub fn entrant(&self, index: usize) -> Entrant<'_> {
        let args = &self.args;
        let (engine, protocol, own_options) = match index {
            0 => (&args.engines[0], args.protocol1, &args.option1[..]),
            1 => (&args.engines[1], args.protocol2, &args.option2[..]),
            _ => (&args.engines[index], None, &[][..]),
        };
        let is_named = |start: &str| engine.split(['/', '\\']).any(|part| part.starts_with(start));
        let usual = match () {
            () if is_named("pbrain-") && self.game.pbrain_rule.is_some() => Protocol::Pbrain,
            () if is_named("gtp-") && self.game.gtp.is_some() && self.game.has_margin => {
                Protocol::Gtp
            }
            () => Protocol::Uci,
        };
        Entrant {
            engine,
            protocol: protocol.unwrap_or(usual),
            shared_options: &args.options.pairs,
            own_options,
        }
    }

    pub fn entrants(&self) -> impl Iterator<Item = Entrant<'_>> {
        (0..self.args.engines.len()).map(|index| self.entrant(index))
    }

    /// The games between any two engines.
    pub fn games(&self) -> usize {
        self.args.games.unwrap_or(if self.args.sprt.is_some() { 100_000 } else { 100 }) as usize
    }

    pub fn control(&self) -> Control {
        let has_gtp_program =
            self.entrants().any(|it| it.protocol == Protocol::Gtp && !it.is_algorithm());
        let movetime = Control::MoveTime(self.args.movetime.unwrap_or(if has_gtp_program {
            1000
        } else {
            100
        }));
        let by_work = self.args.nodes.map(Control::Nodes).or(self.args.depth.map(Control::Depth));
        self.args.tc.map(Control::Clock).or(by_work).unwrap_or(movetime)
    }

    /// Whether a position can be told to an engine only by its moves.
    pub fn needs_moves(&self) -> bool {
        self.entrants().any(|it| matches!(it.protocol, Protocol::Gtp | Protocol::Pbrain))
    }
}
