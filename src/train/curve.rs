//! The learning curve, as an SVG file.

use std::path::Path;

use super::history::Round;
use crate::text::svg::escaped;

/// A panel's size, and the room around it, in pixels.
const WIDTH: f64 = 560.0;
const HEIGHT: f64 = 170.0;
const MARGIN: f64 = 64.0;

const ELO_TITLE: &str = "Elo gained: the sum of the matches won";
/// A larger file is no learning curve, and is not read to find out.
const LARGEST_FILE: u64 = 16 << 20;

/// The number of rounds in the file at `path`, if it is a curve that [`render`] drew.
pub fn rounds_in(path: &Path) -> Option<usize> {
    std::fs::metadata(path).ok().filter(|it| it.is_file() && it.len() <= LARGEST_FILE)?;
    let text = std::fs::read_to_string(path).ok()?;
    let (_, rest) = text.split_once(&format!("font-weight='bold'>{ELO_TITLE}<"))?;
    // The first panel has a dot for the start, and one for each round.
    rest.split_once("</g>")?.0.matches("<circle").count().checked_sub(1)
}

pub fn render(game: &str, rounds: &[Round]) -> String {
    let end = rounds.last().map_or(1.0, |round| round.minutes);
    let elo: Vec<_> =
        [(0.0, 0.0)].into_iter().chain(rounds.iter().map(|it| (it.minutes, it.elo))).collect();
    let loss: Vec<_> =
        rounds.iter().map(|it| (it.minutes, it.loss)).filter(|it| it.1.is_finite()).collect();
    let (width, height) = (WIDTH + 1.5 * MARGIN, 2.0 * HEIGHT + 3.0 * MARGIN);
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' font-family='sans-serif' font-size='12'>\n\
         <rect width='100%' height='100%' fill='#fff'/>\n\
         <text x='{MARGIN}' y='24' font-size='17' font-weight='bold'>Learning {}</text>\n{}{}</svg>\n",
        escaped(game),
        panel(ELO_TITLE, &elo, end, MARGIN),
        panel("Loss on the games left out of each fit", &loss, end, HEIGHT + 2.0 * MARGIN),
    )
}

/// Round numbers from zero to `most` or just beyond, each with its label.
fn ticks(most: f64) -> Vec<(f64, String)> {
    let most = if most > 1e-6 { most } else { 1.0 };
    let power = (most / 5.0).log10().floor();
    let steps = [1.0, 2.0, 5.0, 10.0].map(|it| it * 10f64.powf(power));
    let step = steps.into_iter().find(|step| 6.0 * step >= most).unwrap_or(most);
    let decimals = -step.log10().floor() as usize;
    let values = (0..=(most / step).ceil() as u32).map(|index| f64::from(index) * step);
    values.map(|value| (value, format!("{value:.decimals$}"))).collect()
}

/// A line through `points`, which are minutes and values, with a scale from zero.
fn panel(title: &str, points: &[(f64, f64)], end: f64, top: f64) -> String {
    let (across, up) = (ticks(end), ticks(points.iter().fold(0.0, |most, it| it.1.max(most))));
    let (end, most) = (across[across.len() - 1].0, up[up.len() - 1].0);
    let place =
        |&(minutes, value): &(f64, f64)| (WIDTH * minutes / end, HEIGHT * (1.0 - value / most));
    let mut text = format!(
        "<g transform='translate({MARGIN} {top})'>\n<text y='-10' font-weight='bold'>{title}</text>\n"
    );
    for (value, label) in &up {
        let (_, y) = place(&(0.0, *value));
        text += &format!("<path d='M0 {y:.1}H{WIDTH}' stroke='#dde'/>");
        text += &format!("<text x='-8' y='{y:.1}' dy='4' text-anchor='end'>{label}</text>\n");
    }
    for (minutes, label) in &across {
        let (x, y) = place(&(*minutes, 0.0));
        text +=
            &format!("<text x='{x:.1}' y='{y}' dy='18' text-anchor='middle'>{label} min</text>\n");
    }
    let line: String = points.iter().map(place).map(|(x, y)| format!("{x:.1},{y:.1} ")).collect();
    let dots: String = points
        .iter()
        .map(place)
        .map(|(x, y)| format!("<circle cx='{x:.1}' cy='{y:.1}' r='3' fill='#2b6cb8'/>"))
        .collect();
    text + &format!(
        "<polyline points='{line}' fill='none' stroke='#2b6cb8' stroke-width='2'/>{dots}\n</g>\n"
    )
}
