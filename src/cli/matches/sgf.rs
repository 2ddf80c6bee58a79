//! A game of Go as SGF.

use super::game::{Ending, Fault, Played};
use crate::records::sgf::Game;
use crate::traits::{Cell, Outcome, Ruleset, Side};

pub fn write(
    game: &Played,
    [black, white]: [&str; 2],
    size: u8,
    komi: Option<i32>,
    ruleset: Ruleset,
) -> String {
    let how = match game.ending {
        Ending::Rules | Ending::Adjudicated => "",
        Ending::Resigned => "R",
        Ending::Forfeit(Fault::Overrun, _) => "T",
        Ending::Forfeit(..) => "F",
    };
    let result = match game.outcome {
        Outcome::Win(Side::First) => format!("B+{how}"),
        Outcome::Win(Side::Second) => format!("W+{how}"),
        Outcome::Draw => "0".into(),
    };
    let note = game.ending.forfeit().map(|(_, deed)| ("GC", format!("The loser {deed}")));
    let tags = [
        ("RO", (game.number + 1).to_string()),
        ("PB", black.into()),
        ("PW", white.into()),
        ("RE", result),
    ];
    let stones =
        Side::BOTH.into_iter().cycle().zip(game.record.iter().map(|name| Cell::from_gtp(name)));
    // Every program knows the Chinese rules, and without a handicap they count by area.
    let ruleset = Some(if ruleset == Ruleset::Area { Ruleset::Chinese } else { ruleset });
    Game { size, komi, ruleset, stones: stones.collect(), ..Game::default() }
        .write(&Vec::from_iter(tags.into_iter().chain(note)))
}
