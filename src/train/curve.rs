//! The learning curve, as an SVG file.

use super::history::Round;
use crate::svg::escaped;

/// A panel's size, and the room around it, in pixels.
const WIDTH: f64 = 560.0;
const HEIGHT: f64 = 170.0;
const MARGIN: f64 = 64.0;

pub fn render(game: &str, rounds: &[Round]) -> String {
    let end = rounds.last().map_or(1.0, |round| round.minutes.max(0.01));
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
        panel("Elo gained: the sum of the matches won", &elo, end, MARGIN, 0),
        panel("Loss on the games left out of each fit", &loss, end, HEIGHT + 2.0 * MARGIN, 4),
    )
}

/// A line through `points`, which are minutes and values, with a scale from zero.
fn panel(title: &str, points: &[(f64, f64)], end: f64, top: f64, decimals: usize) -> String {
    let most = points.iter().fold(1e-9, |most, point| point.1.max(most));
    let place =
        |&(minutes, value): &(f64, f64)| (WIDTH * minutes / end, HEIGHT * (1.0 - value / most));
    let mut text = format!(
        "<g transform='translate({MARGIN} {top})'>\n<text y='-10' font-weight='bold'>{title}</text>\n"
    );
    for share in [0.0, 0.25, 0.5, 0.75, 1.0] {
        let (minutes, value) = (share * end, share * most);
        let ((x, y), below) = (place(&(minutes, value)), HEIGHT + 18.0);
        text += &format!(
            "<path d='M0 {y}H{WIDTH}' stroke='#dde'/><text x='-8' y='{y}' dy='4' text-anchor='end'>{value:.decimals$}</text>\
             <text x='{x}' y='{below}' text-anchor='middle'>{minutes:.1} min</text>\n"
        );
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
