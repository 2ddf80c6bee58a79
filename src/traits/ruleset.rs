//! The ways in which a game of Go is ended and counted.

/// Under all but `Area`, the players agree on the dead stones, and need not capture them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ruleset {
    /// Stones and the points that they surround, as the board stands. These are Tromp and Taylor's.
    #[default]
    Area,
    /// Living stones and the points that they surround.
    Chinese,
    /// Territory and prisoners. A seki has no territory.
    Japanese,
    /// The American Go Association's, which count as the Chinese do.
    Aga,
}

impl Ruleset {
    /// Each, by the value of the `Rules` option.
    pub const ALL: [(&str, Self); 4] = [
        ("area", Self::Area),
        ("chinese", Self::Chinese),
        ("japanese", Self::Japanese),
        ("aga", Self::Aga),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].0
    }

    /// The value of SGF's `RU`.
    pub fn sgf_name(self) -> &'static str {
        ["Tromp-Taylor", "Chinese", "Japanese", "AGA"][self as usize]
    }

    /// The one that counts as the rules do that servers and files call `name`.
    pub fn from_name(name: &str) -> Option<Self> {
        match &*name.to_ascii_lowercase().replace(|c: char| !c.is_alphabetic(), "") {
            "area" | "tromptaylor" | "nz" | "newzealand" => Some(Self::Area),
            "chinese" | "cn" | "goe" | "ing" => Some(Self::Chinese),
            "japanese" | "jp" | "korean" | "kr" => Some(Self::Japanese),
            "aga" | "bga" | "french" => Some(Self::Aga),
            // KataGo spells its rules out.
            name if name.contains("scorearea") => Some(Self::Chinese),
            name if name.contains("scoreterritory") => Some(Self::Japanese),
            _ => None,
        }
    }

    /// The points that White gets for Black's handicap `stones`, beside the komi.
    pub fn handicap_points(self, stones: u32) -> u32 {
        match self {
            Self::Chinese if stones > 1 => stones,
            Self::Aga => stones.saturating_sub(1),
            _ => 0,
        }
    }
}
