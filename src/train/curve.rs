//! The learning curve, as an SVG file.

use std::path::Path;

use super::history::Round;
use crate::text::svg::chart;

const ELO_TITLE: &str = "Elo gained: the sum of the matches won";
/// A larger file is no learning curve, and is not read to find out.
const LARGEST_FILE: u64 = 16 << 20;

/// The number of rounds in the file at `path`, if it is a curve that some version of Plyad drew.
pub fn rounds_in(path: &Path) -> Option<usize> {
    std::fs::metadata(path).ok().filter(|it| it.is_file() && it.len() <= LARGEST_FILE)?;
    let text = std::fs::read_to_string(path).ok()?;
    let (_, rest) = text.split_once(&format!("'>{ELO_TITLE}</text>"))?;
    // The first panel has a dot for the start, and one for each round.
    rest.split_once("</g>")?.0.matches("<circle").count().checked_sub(1)
}

pub fn render(game: &str, rounds: &[Round]) -> String {
    let elo = [(0.0, 0.0)].into_iter().chain(rounds.iter().map(|it| (it.minutes, it.elo)));
    let loss = rounds.iter().map(|it| (it.minutes, it.loss)).filter(|it| it.1.is_finite());
    let panels = [
        chart::heading(&format!("Learning {game}"), ELO_TITLE) + &chart::series(elo, "min"),
        chart::heading("", "Loss on the games left out of each fit") + &chart::series(loss, "min"),
    ];
    chart::render(&panels, ".point{fill:#2b6cb8}")
}
