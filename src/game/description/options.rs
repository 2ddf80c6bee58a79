//! Options that change a game's rules.

use serde::{Deserialize, Serialize};

use crate::game::{Error, ErrorKind, quote};

/// An option that changes a game's rules. Users set it as they set the engine's own options.
/// [`Rules::set_option`](crate::Rules::set_option) gets its value as text, in a standard form.
///
/// ```
/// use plyad::game::GameOption;
///
/// let swap = GameOption::check("Swap", false);
/// assert_eq!(swap.read("TRUE")?, "true");
/// let goal = GameOption::combo("Goal", ["last", "misere"]);
/// assert_eq!(goal.read("most").unwrap_err().to_string(), "Goal takes one of last, misere, not 'most'");
/// # Ok::<(), plyad::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GameOption {
    /// Its name. No option of the engine may have the same.
    pub name: String,
    /// The values that it can have.
    #[serde(flatten)]
    pub kind: OptionKind,
    /// Its value until a user sets another.
    pub default: String,
}

/// The values that an option can have.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[non_exhaustive]
pub enum OptionKind {
    /// `true` or `false`.
    Check,
    /// A whole number in a range.
    Spin {
        /// The least.
        min: i64,
        /// The greatest.
        max: i64,
    },
    /// One of some words.
    Combo {
        /// The words.
        choices: Vec<String>,
    },
}

impl GameOption {
    /// An option that is `true` or `false`.
    pub fn check(name: &str, default: bool) -> Self {
        Self { name: name.into(), kind: OptionKind::Check, default: default.to_string() }
    }

    /// An option that is a whole number in a range.
    pub fn spin(name: &str, default: i64, range: std::ops::RangeInclusive<i64>) -> Self {
        let kind = OptionKind::Spin { min: *range.start(), max: *range.end() };
        Self { name: name.into(), kind, default: default.to_string() }
    }

    /// An option that is one of some words. The first is the default.
    pub fn combo<'a>(name: &str, choices: impl IntoIterator<Item = &'a str>) -> Self {
        let choices = Vec::from_iter(choices.into_iter().map(String::from));
        let default = choices.first().cloned().unwrap_or_default();
        Self { name: name.into(), kind: OptionKind::Combo { choices }, default }
    }

    /// The standard form of a `value` that a user has given.
    ///
    /// # Errors
    ///
    /// If the option cannot have that value.
    pub fn read(&self, value: &str) -> Result<String, Error> {
        self.kind.read(&self.name, value)
    }
}

impl OptionKind {
    /// The standard form of `value`, for the option called `name`.
    pub(crate) fn read(&self, name: &str, value: &str) -> Result<String, Error> {
        let (found, expected) = match self {
            Self::Check => {
                let found = value.to_ascii_lowercase().parse::<bool>().ok();
                (found.map(|it| it.to_string()), "true or false".into())
            }
            Self::Spin { min, max } => {
                let found = value.parse::<i64>().ok().filter(|it| (min..=max).contains(&it));
                (found.map(|it| it.to_string()), format!("a number from {min} to {max}"))
            }
            Self::Combo { choices } => {
                let found = choices.iter().find(|it| it.eq_ignore_ascii_case(value));
                (found.cloned(), format!("one of {}", choices.join(", ")))
            }
        };
        let refuse = || format!("{name} takes {expected}, not {}", quote(value));
        found.ok_or_else(|| Error::new(ErrorKind::BadValue, refuse()))
    }
}
