//! The terms of a match: its arguments, read in the light of the game's description.

use anyhow::Result;

use super::args::Args;
use super::control::Control;
use crate::cli::wrong_call;
use crate::client::{Launch, Referee};
use crate::protocol::Protocol;
use crate::search::Algorithm;
use crate::traits::{Description, RecordFormat, Ruleset};

pub struct Terms {
    pub args: Args,
    pub game: Description,
    /// The value of each of the game's rule options.
    rules: Vec<(String, String)>,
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
    for (name, value) in [("Hash", "1"), ("Game", &args.game)] {
        referee.set_option(name, value)?.map_err(wrong_call)?;
    }
    let rule_options = referee.description()?.rule_options;
    for (name, value) in &args.options.pairs {
        if rule_options.iter().any(|it| it.eq_ignore_ascii_case(name)) {
            referee.set_option(name, value)?.map_err(wrong_call)?;
        }
    }
    Ok(referee)
}

impl Terms {
    pub fn new(args: Args, referee: &mut Referee) -> Result<Self> {
        let game = referee.description()?;
        let value = |name: &String| Some((name.clone(), referee.option(name)?.into()));
        Ok(Self { args, rules: game.rule_options.iter().filter_map(value).collect(), game })
    }

    pub fn ruleset(&self) -> Ruleset {
        self.rule("Rules").and_then(Ruleset::from_name).unwrap_or_default()
    }

    pub fn entrant(&self, index: usize) -> Entrant<'_> {
        let args = &self.args;
        let (engine, protocol, own_options) = match index {
            0 => (&args.engine1, args.protocol1, &args.option1),
            _ => (&args.engine2, args.protocol2, &args.option2),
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

    pub fn entrants(&self) -> [Entrant<'_>; 2] {
        [0, 1].map(|index| self.entrant(index))
    }

    pub fn games(&self) -> usize {
        self.args.games.unwrap_or(if self.args.sprt.is_some() { 100_000 } else { 100 }) as usize
    }

    pub fn control(&self) -> Control {
        let has_gtp_program =
            self.entrants().iter().any(|it| it.protocol == Protocol::Gtp && !it.is_algorithm());
        let movetime = Control::MoveTime(self.args.movetime.unwrap_or(if has_gtp_program {
            1000
        } else {
            100
        }));
        self.args.tc.map(Control::Clock).or(self.args.nodes.map(Control::Nodes)).unwrap_or(movetime)
    }

    /// Whether a position can be told to an engine, or recorded, only by its moves.
    pub fn needs_moves(&self) -> bool {
        let takes_no_fen = |it: &Entrant| matches!(it.protocol, Protocol::Gtp | Protocol::Pbrain);
        self.game.record == RecordFormat::Sgf || self.entrants().iter().any(takes_no_fen)
    }

    /// The value of a rule option, if the game has it.
    pub fn rule(&self, name: &str) -> Option<&str> {
        self.rules.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    pub fn is_chess960(&self) -> bool {
        self.rule("UCI_Chess960").is_some_and(|value| value.eq_ignore_ascii_case("true"))
    }
}
