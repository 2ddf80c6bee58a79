//! The options: their names, ranges and effects.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};

use super::Engine;
use super::registry::DEFAULT_GAME;
use crate::game::{Description, Error, ErrorKind, GameOption, OptionKind, Policy, Style, quote};
use crate::games::{Ruleset, points};
use crate::network::Network;
use crate::platform::panics::catch;
use crate::search::{Algorithm, AnyBook, AnyTablebase, FULL_SKILL, RATINGS, Settings};
use crate::text::is_same_option;

/// The greatest value of `Threads`.
pub const MOST_THREADS: u64 = 256;
/// The default komi, in half points.
pub const DEFAULT_KOMI: i32 = 15;

/// The value of `Seed` that asks for a new random seed in every game. It is the declared default, so it must
/// be a constant that is not a real seed: clients store defaults, and do not send a value equal to one.
const VARYING_SEED: i64 = -1;

const MOVE_ORDERS: [(&str, bool); 2] = [("left-to-right", false), ("right-to-left", true)];
const POLICIES: [(&str, Policy); 2] = [("policy", Policy::Informed), ("uniform", Policy::Uniform)];

/// The options' values.
pub struct Options {
    pub game: String,
    pub style: Style,
    pub search: Settings,
    /// Whether `Seed` has been given a number.
    pub is_seeded: bool,
    pub hash: usize,
    pub ponder: bool,
    pub show_wdl: bool,
    pub show_visits: bool,
    pub show_ownership: bool,
    /// In half points.
    pub komi: i32,
    /// `None` until `Rules` is set.
    pub ruleset: Option<Ruleset>,
    /// The games' own options that have been set, by name.
    pub rules: HashMap<String, String>,
    /// The chance of winning, in percent, below which to resign.
    pub resign: u32,
    pub eval_file: String,
    /// The network loaded from `eval_file`.
    pub network: Option<Arc<Network>>,
    /// The opened book and tablebase, each with its path.
    pub book: Option<(String, Arc<dyn AnyBook>)>,
    pub tablebase: Option<(String, Arc<dyn AnyTablebase>)>,
}

impl Default for Options {
    fn default() -> Self {
        let (game, style, search) = (DEFAULT_GAME.into(), Style::default(), Settings::default());
        Self {
            game,
            style,
            search,
            is_seeded: false,
            hash: 64,
            ponder: false,
            show_wdl: false,
            show_visits: false,
            show_ownership: false,
            komi: DEFAULT_KOMI,
            ruleset: None,
            rules: HashMap::new(),
            resign: 5,
            eval_file: String::new(),
            network: None,
            book: None,
            tablebase: None,
        }
    }
}

/// An option as a client sees it.
pub struct Declaration {
    pub name: String,
    /// The option's type and current value.
    pub kind: Kind,
}

/// An option's type, its value, and what setting it does.
pub enum Kind {
    /// True or false.
    Check(bool, fn(&mut Engine, bool)),
    /// A whole number in a range.
    Spin(i64, [i64; 2], fn(&mut Engine, i64) -> Result<()>),
    /// One of some words. The value is the word's index.
    Combo(usize, Vec<String>, fn(&mut Engine, usize) -> Result<()>),
    /// Any text.
    Text(String, fn(&mut Engine, &str) -> Result<()>),
    /// An action.
    Button(fn(&mut Engine)),
    /// An option of some game, and its value.
    Rule(GameOption, String),
    /// A constant of the search.
    #[cfg(feature = "tune")]
    Tunable(&'static crate::search::Tunable),
}

fn combo<T: PartialEq>(
    choices: &[(&'static str, T)],
    value: T,
    set: fn(&mut Engine, usize) -> Result<()>,
) -> Kind {
    let index = choices.iter().position(|(_, choice)| *choice == value).unwrap_or_default();
    Kind::Combo(index, choices.iter().map(|&(name, _)| name.into()).collect(), set)
}

/// A setter that cannot fail.
fn put<T>(place: &mut T, value: T) -> Result<()> {
    *place = value;
    Ok(())
}

impl Engine {
    /// The games that GUIs know as variants of chess.
    fn variants(&self) -> Vec<String> {
        self.games.descriptions().filter_map(|it| it.variant.clone()).collect()
    }

    /// Every option, with its present value.
    pub fn declarations(&self) -> Vec<Declaration> {
        use Kind::{Button, Check, Combo, Spin, Text};
        let Options {
            game, search, hash, ponder, show_wdl, show_visits, style, komi, resign, ..
        } = &self.options;
        let is_usual_size = !game.contains(':');
        let variant = self
            .variants()
            .iter()
            .position(|it| is_usual_size && Some(it) == self.description.variant.as_ref());
        let overhead = search.overhead.as_millis() as i64;
        let longest = i64::try_from(search.longest_move.as_millis()).unwrap_or(0);
        let seed = if self.varies() { VARYING_SEED } else { search.seed as i64 };
        let least_seed = if self.may_vary { VARYING_SEED } else { 0 };
        fn path<T>(file: &Option<(String, T)>) -> String {
            file.as_ref().map_or(String::new(), |it| it.0.clone())
        }
        #[rustfmt::skip]
        let options = [
            ("Game", Text(game.clone(), |e, name| e.set_game(name, false))),
            ("UCI_Variant", Combo(variant.unwrap_or(0), self.variants(), |e, index| e.set_game(&e.variants()[index], true))),
            ("Algorithm", combo(&Algorithm::ALL, search.algorithm,
                |e, index| put(&mut e.options.search.algorithm, Algorithm::ALL[index].1))),
            ("Playout", combo(&POLICIES, search.policy, |e, index| {
                e.forget();
                put(&mut e.options.search.policy, POLICIES[index].1)
            })),
            ("Exploration", Spin(search.exploration.into(), [0, 1000],
                |e, n| put(&mut e.options.search.exploration, n as u32))),
            ("Move Order", combo(&MOVE_ORDERS, search.is_right_to_left,
                |e, index| put(&mut e.options.search.is_right_to_left, MOVE_ORDERS[index].1))),
            ("Seed", Spin(seed, [least_seed, i32::MAX.into()], |e, n| {
                e.options.is_seeded = n != VARYING_SEED;
                put(&mut e.options.search.seed, n.max(0) as u64)
            })),
            ("Threads", Spin(search.threads as i64, [1, MOST_THREADS as i64],
                |e, n| put(&mut e.options.search.threads, n as usize))),
            ("Hash", Spin(*hash as i64, [1, 1 << 20], |e, n| e.set_hash(n as usize))),
            ("Clear Hash", Button(Self::forget)),
            ("MultiPV", Spin(search.lines as i64, [1, 500],
                |e, n| put(&mut e.options.search.lines, n as usize))),
            ("Ponder", Check(*ponder, |e, on| e.options.ponder = on)),
            ("Move Overhead", Spin(overhead, [0, 10_000],
                |e, n| put(&mut e.options.search.overhead, Duration::from_millis(n as u64)))),
            ("Skill Level", Spin(search.skill.into(), [0, FULL_SKILL.into()],
                |e, n| put(&mut e.options.search.skill, n as u32))),
            ("OwnBook", Check(search.uses_book, |e, on| e.options.search.uses_book = on)),
            ("UCI_Chess960", Check(style.chess960, |e, on| e.options.style.chess960 = on)),
            ("UCI_ShowWDL", Check(*show_wdl, |e, on| e.options.show_wdl = on)),
            ("Komi", Text(points(*komi), Self::set_komi)),
            ("Resign", Spin((*resign).into(), [0, 50], |e, n| put(&mut e.options.resign, n as u32))),
            ("ShowVisits", Check(*show_visits, |e, on| e.options.show_visits = on)),
            ("Max Move Time", Spin(longest, [0, i32::MAX as i64], |e, n| put(&mut e.options.search.longest_move, if n == 0 { Duration::MAX } else { Duration::from_millis(n as u64) }))),
            ("EvalFile", Text(self.options.eval_file.clone(), Self::set_eval_file)),
            ("Rules", combo(&Ruleset::ALL, self.ruleset(), |e, index| {
                e.set_ruleset(Some(Ruleset::ALL[index].1));
                Ok(())
            })),
            ("ShowOwnership", Check(self.options.show_ownership, |e, on| e.options.show_ownership = on)),
            ("UCI_LimitStrength", Check(search.limits_strength, |e, on| e.options.search.limits_strength = on)),
            ("UCI_Elo", Spin(search.rating.into(), RATINGS.map(i64::from),
                |e, n| put(&mut e.options.search.rating, n as u32))),
            ("SyzygyPath", Text(path(&self.options.tablebase), Self::set_tablebase)),
            ("BookFile", Text(path(&self.options.book), Self::set_book)),
            ("SyzygyProbeLimit", Spin(search.probe_limit.into(), [0, 7], |e, n| {
                e.forget();
                put(&mut e.options.search.probe_limit, n as u32)
            })),
        ];
        // A combo needs a choice, and an engine for one game may have no variant.
        let options = options
            .into_iter()
            .filter(|(_, kind)| !matches!(kind, Combo(_, choices, _) if choices.is_empty()));
        #[cfg(feature = "tune")]
        let options =
            options.chain(crate::search::TUNABLES.iter().map(|it| (it.name, Kind::Tunable(it))));
        let mut all =
            Vec::from_iter(options.map(|(name, kind)| Declaration { name: name.into(), kind }));

        // Clients list the options before they choose a game, so every game's are declared.
        for option in [&self.description]
            .into_iter()
            .chain(self.games.descriptions())
            .flat_map(|it| &it.options)
        {
            if !all.iter().any(|it| is_same_option(&it.name, &option.name)) {
                let kind = Kind::Rule(option.clone(), self.rule_value(option).into());
                all.push(Declaration { name: option.name.clone(), kind });
            }
        }
        all
    }

    /// Sets an option. Its name may be in any letter case, with spaces, underscores or neither.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<()> {
        let declared = self.declarations().into_iter().find(|o| is_same_option(&o.name, name));
        let Declaration { name, kind } = declared.ok_or_else(|| {
            Error::new(ErrorKind::UnknownOption, format!("unknown option {}", quote(name)))
        })?;
        let number = |[min, max]: [i64; 2]| {
            anyhow::Ok(OptionKind::Spin { min, max }.read(&name, value)?.parse::<i64>()?)
        };
        match kind {
            Kind::Check(_, set) => set(self, OptionKind::Check.read(&name, value)? == "true"),
            // A client that has stored this default may send it to an engine that never varies.
            Kind::Spin(_, _, set) if name == "Seed" && value.parse() == Ok(VARYING_SEED) => {
                set(self, VARYING_SEED)?
            }
            Kind::Spin(_, range, set) => set(self, number(range)?)?,
            #[cfg(feature = "tune")]
            Kind::Tunable(tunable) => {
                tunable.set(number(tunable.range.map(|it| it as i64))? as u64)
            }
            Kind::Combo(_, choices, set) => {
                let chosen = OptionKind::Combo { choices: choices.clone() }.read(&name, value)?;
                set(self, choices.iter().take_while(|it| **it != chosen).count())?;
            }
            Kind::Text(_, set) => set(self, value)?,
            Kind::Button(press) => press(self),
            Kind::Rule(option, _) => {
                self.options.rules.insert(name, option.read(value)?);
                self.apply_terms();
                if let Ok(position) = &self.position
                    && !self.description.options.is_empty()
                {
                    self.position =
                        catch(|| position.replayed()).map_err(|error| format!("{error:#}"));
                }
            }
        }
        Ok(())
    }

    /// Rejects a game whose option has the same name as one of the engine's.
    pub(super) fn check_options(&self) -> Result<()> {
        let own = self.declarations().into_iter().filter(|it| !matches!(it.kind, Kind::Rule(..)));
        for Declaration { name, .. } in own {
            let has_it =
                |game: &&Description| game.options.iter().any(|it| is_same_option(&it.name, &name));
            if let Some(game) = self.games.descriptions().find(has_it) {
                let message = format!(
                    "{} cannot have an option called {name}, as the engine has one",
                    game.family
                );
                bail!(Error::new(ErrorKind::BadGame, message));
            }
        }
        Ok(())
    }
}
