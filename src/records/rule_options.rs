//! The options that are part of a game's rules, as records keep them.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};

use crate::game::{Description, quote};
use crate::games::{Ruleset, read_komi};
use crate::text::is_same_option;

/// The engine's options that can be part of the rules.
const STANDARD: [&str; 3] = ["Komi", "UCI_Chess960", "Rules"];

/// The options that are part of a game's rules or notation, where a record gives them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RuleOptions {
    pub komi: Option<String>,
    pub chess960: Option<String>,
    pub ruleset: Option<String>,
    /// The values of the game's own options, by name.
    pub own: BTreeMap<String, String>,
}

impl RuleOptions {
    /// Asks `value_of` for each standard option and each of the `game`'s own, by name.
    pub fn new(game: &Description, mut value_of: impl FnMut(&str) -> Option<String>) -> Self {
        let [komi, chess960, ruleset] = STANDARD.map(&mut value_of);
        let own = game.options.iter().filter_map(|it| Some((it.name.clone(), value_of(&it.name)?)));
        Self { komi, chess960, ruleset, own: own.collect() }
    }

    /// The value of the option called `name`, if it is given.
    pub fn get(&self, name: &str) -> Option<String> {
        match STANDARD.iter().position(|&it| it == name) {
            Some(index) => [&self.komi, &self.chess960, &self.ruleset][index].clone(),
            None => self.own.iter().find(|it| is_same_option(it.0, name)).map(|it| it.1.clone()),
        }
    }

    /// The names and values to set for a `game` under these rules. An option of its own that is not
    /// given has its default. For a standard one, `default_of` is asked.
    ///
    /// A file must not set just any option of the engine, so one that is not the game's is refused.
    pub fn settings(
        &self,
        game: &Description,
        default_of: impl Fn(&str) -> Option<String>,
    ) -> Result<Vec<(String, String)>> {
        for name in self.own.keys() {
            let is_known = game.options.iter().any(|it| is_same_option(&it.name, name));
            ensure!(is_known, "{} has no option {}", game.family, quote(name));
        }
        let standard = STANDARD.map(|name| (name, default_of(name)));
        let own = game.options.iter().map(|it| (&*it.name, Some(it.default.clone())));
        let setting = |(name, default): (&str, _)| Some((name.into(), self.get(name).or(default)?));
        Ok(standard.into_iter().chain(own).filter_map(setting).collect())
    }

    /// The game's own options, if it has any, as every format has them: `Goal=most; Swap=true`.
    pub fn own_text(&self) -> Option<String> {
        let pairs = Vec::from_iter(self.own.iter().map(|(name, value)| format!("{name}={value}")));
        (!pairs.is_empty()).then(|| pairs.join("; "))
    }

    /// Takes in what [`own_text`](Self::own_text) wrote.
    pub fn read_own(&mut self, text: &str) -> Result<()> {
        for pair in text.split(';').map(str::trim).filter(|it| !it.is_empty()) {
            let refusal = || format!("expected an option as NAME=VALUE, found {}", quote(pair));
            let (name, value) = pair.split_once('=').with_context(refusal)?;
            self.own.insert(name.trim().into(), value.trim().into());
        }
        Ok(())
    }

    /// The komi in half points.
    pub fn half_points(&self) -> Option<i32> {
        read_komi(self.komi.as_ref()?).ok()
    }

    pub fn ruleset(&self) -> Option<Ruleset> {
        Ruleset::from_name(self.ruleset.as_ref()?)
    }

    pub fn is_chess960(&self) -> bool {
        self.chess960.as_ref().is_some_and(|it| it.eq_ignore_ascii_case("true"))
    }
}
