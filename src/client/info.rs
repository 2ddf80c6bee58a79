//! The `info` lines of a search.

/// An engine's score, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rating {
    /// In centipawns, or the like.
    Estimate(i32),
    /// A win in so many moves, or else a loss.
    Mate(i32),
    /// A proven draw. No `info` line says so, but `go solve` does.
    Draw,
}

impl Rating {
    /// A number that is higher for a better rating. A mate is beyond any estimate.
    pub fn order(self) -> i64 {
        match self {
            Self::Estimate(score) => score.into(),
            Self::Mate(moves @ 1..) => i64::MAX - i64::from(moves),
            Self::Mate(moves) => -i64::MAX - i64::from(moves),
            Self::Draw => 0,
        }
    }
}

/// What one line says.
#[derive(Debug, Default)]
pub struct Info {
    pub depth: u64,
    pub nodes: u64,
    /// 1 for the best line.
    pub rank: u64,
    pub rating: Option<Rating>,
    pub visits: Option<u64>,
    pub line: Vec<String>,
    /// What follows `string`.
    pub remark: String,
}

impl Info {
    /// Reads the text after `info`. What it does not know, it skips.
    pub fn read(text: &str) -> Self {
        let words: Vec<&str> = text.split_whitespace().collect();
        let (words, remark) =
            words.split_at(words.iter().position(|&it| it == "string").unwrap_or(words.len()));
        let after =
            |name| words.iter().position(|&it| it == name).map_or(&[][..], |at| &words[at + 1..]);
        let number = |name| after(name).first()?.parse().ok();
        let rating = match after("score") {
            ["cp", score, ..] => score.parse().ok().map(Rating::Estimate),
            ["mate", moves, ..] => moves.parse().ok().map(Rating::Mate),
            _ => None,
        };
        Self {
            depth: number("depth").unwrap_or(0),
            nodes: number("nodes").unwrap_or(0),
            rank: number("multipv").unwrap_or(1),
            rating,
            visits: number("visits"),
            line: after("pv").iter().map(|&mv| mv.into()).collect(),
            remark: remark.get(1..).unwrap_or_default().join(" "),
        }
    }
}
