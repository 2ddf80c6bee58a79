//! The ways in which a game of Go is ended and counted.

use crate::game::{Error, ErrorKind, quote};

/// The rules of a game of Go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ruleset {
    /// Stones and the points that they surround, as the board stands.
    #[default]
    Area,
    /// Living stones and the points that they surround.
    Chinese,
    /// Territory and prisoners. A seki has no territory.
    Japanese,
    /// The American Go Association's rules, which count by area as the Chinese do.
    Aga,
    /// As `Area`, with suicide.
    TrompTaylor,
    /// As `Chinese`, with suicide and no points for a handicap.
    NewZealand,
    /// As `Chinese`, with suicide.
    Ing,
}

impl Ruleset {
    /// Every rule set, with its name in the `Rules` option.
    pub const ALL: [(&str, Self); 7] = [
        ("area", Self::Area),
        ("chinese", Self::Chinese),
        ("japanese", Self::Japanese),
        ("aga", Self::Aga),
        ("tromp-taylor", Self::TrompTaylor),
        ("new_zealand", Self::NewZealand),
        ("ing", Self::Ing),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].0
    }

    /// The value of SGF's `RU`. A game under `Area` is counted with its dead stones off in the end, and
    /// with no points for a `handicap`.
    pub fn sgf_name(self, handicap: u32) -> &'static str {
        let area = if handicap > 1 { "NZ" } else { "Chinese" };
        [area, "Chinese", "Japanese", "AGA", "Tromp-Taylor", "NZ", "GOE"][self as usize]
    }

    /// The rule set that counts like the rules that servers and files call `name`.
    pub fn from_name(name: &str) -> Option<Self> {
        match &*name.to_ascii_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "") {
            "area" => Some(Self::Area),
            "tromptaylor" | "tt" => Some(Self::TrompTaylor),
            "nz" | "newzealand" => Some(Self::NewZealand),
            "goe" | "ing" => Some(Self::Ing),
            "chinese" | "cn" => Some(Self::Chinese),
            "japanese" | "jp" | "korean" | "kr" => Some(Self::Japanese),
            "aga" | "bga" | "french" => Some(Self::Aga),
            // KataGo spells its rules out.
            name if name.contains("scorearea") && name.contains("sui1") => Some(Self::NewZealand),
            name if name.contains("scorearea") => Some(Self::Chinese),
            name if name.contains("scoreterritory") => Some(Self::Japanese),
            _ => None,
        }
    }

    /// The likeliest rules for a record that names none. Only area scoring has a komi of 7 or more.
    pub fn usual_for(half_points: i32) -> Self {
        if half_points < 14 { Self::Japanese } else { Self::Chinese }
    }

    /// Whether the players agree on the dead stones. Otherwise they must capture them.
    #[inline]
    pub fn agrees_on_dead(self) -> bool {
        !matches!(self, Self::Area | Self::TrompTaylor)
    }

    /// Whether a chain of several stones may fill its own last liberty, and be taken off.
    pub fn allows_suicide(self) -> bool {
        matches!(self, Self::TrompTaylor | Self::NewZealand | Self::Ing)
    }

    /// The points that White gets for Black's handicap `stones`, beside the komi.
    pub fn handicap_points(self, stones: u32) -> u32 {
        match self {
            Self::Chinese | Self::Ing if stones > 1 => stones,
            Self::Aga => stones.saturating_sub(1),
            _ => 0,
        }
    }
}

/// Parses a komi into half points. Any fraction counts as a half, since 6.75 plays the same as 6.5.
pub fn read_komi(text: &str) -> Result<i32, Error> {
    let points = text.parse::<f64>().ok().filter(|points| points.abs() <= 1000.0);
    let refuse = || {
        Error::new(
            ErrorKind::BadValue,
            format!("Komi takes a number from -1000 to 1000, not {}", quote(text)),
        )
    };
    points.map(|points| (points.floor() + points.ceil()) as i32).ok_or_else(refuse)
}

/// A number of half points, written in points: 13 is `6.5`.
pub fn points(half_points: i32) -> String {
    (f64::from(half_points) / 2.0).to_string()
}
