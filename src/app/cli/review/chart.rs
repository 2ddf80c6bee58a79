//! The expected result through a game, as SVG.

use super::report;

use crate::records::Blame;
use crate::review::{Review, Verdict, notes};
use crate::text::svg::chart;
use crate::text::svg::chart::{HEIGHT, TOP, WIDTH, label};

/// The least distance between two moves' names.
const NAME_WIDTH: f64 = 72.0;
const MOST_NAMES: usize = 6;

const STYLE: &str = ".inaccuracy{fill:#e3b200}.mistake{fill:#f08000}.blunder{fill:#d23c3c}";

/// Whether `svg` is a picture that [`render`] has drawn.
pub fn is_chart(svg: &str) -> bool {
    svg.contains(STYLE)
}

/// The panels, one below another.
pub fn render(panels: &[String]) -> String {
    chart::render(panels, STYLE)
}

pub fn panel(review: &Review) -> String {
    let (game, verdicts) = (&review.game, Vec::from_iter(review.verdicts.iter()));
    let place = |ply: usize, expected: f64| {
        (WIDTH * ply as f64 / game.plies.max(1) as f64, HEIGHT * (1.0 - expected))
    };
    let [players, terms] = report::title(game);
    let mut text = chart::heading(&players, &terms);
    for (blame, x) in [(Blame::Inaccuracy, 250.0), (Blame::Mistake, 150.0), (Blame::Blunder, 60.0)]
    {
        text += &dot(blame, (WIDTH - x, 38.0 - TOP), "");
        text += &label("key", (WIDTH - x + 10.0, 42.0 - TOP), notes::words(blame)[0]);
    }

    let [first, second] = game.description.sides.each_ref().map(|side| format!("{side} wins"));
    for (expected, name) in
        [(1.0, &*first), (0.75, "75%"), (0.5, "even"), (0.25, "25%"), (0.0, &second)]
    {
        text += &chart::level(place(0, expected).1, name);
    }
    let step = [2, 4, 10, 20, 50, 100, 500]
        .into_iter()
        .find(|step| game.plies <= 12 * step)
        .unwrap_or(2000);
    for verdict in verdicts.iter().filter(|it| it.ply % step == 0) {
        text += &chart::tick(place(verdict.ply, 0.0).0, verdict.label.trim_end_matches('.'));
    }

    let after = |it: &Verdict| place(it.ply, it.for_first()[1]);
    let start = verdicts.first().map(|it| place(it.ply - 1, it.for_first()[0]));
    let points = Vec::from_iter(start.into_iter().chain(verdicts.iter().map(|it| after(it))));
    text += &chart::line(&points, Some(HEIGHT / 2.0));
    text += &marks(&verdicts, after);
    for (line, y) in notes::summary(review).iter().zip([44.0, 62.0, 80.0]) {
        text += &label("summary", (0.0, HEIGHT + y), line);
    }
    text
}

/// It is larger for a worse move.
fn dot(blame: Blame, at: (f64, f64), hint: &str) -> String {
    chart::dot(notes::words(blame)[0], at, [3, 4, 6][blame as usize], hint)
}

/// A dot for each bad move. The worst are named, as far as there is room.
fn marks(verdicts: &[&Verdict], place: impl Fn(&Verdict) -> (f64, f64)) -> String {
    let mut blamed = Vec::from_iter(verdicts.iter().filter_map(|it| Some((it, it.blame?))));
    blamed.sort_by(|a, b| b.0.loss.total_cmp(&a.0.loss));
    let (mut dots, mut names, mut taken) = (String::new(), String::new(), Vec::<(f64, f64)>::new());
    for (verdict, blame) in blamed {
        let glyph = ["?!", "?", "??"][blame as usize];
        let ((x, y), name) = (place(verdict), format!("{} {}{glyph}", verdict.label, verdict.name));
        dots += &dot(blame, (x, y), &format!("{name} Better is {}", verdict.line_names.join(" ")));
        // The name goes on the side that the line has moved towards, unless the scale is there.
        let [before, after] = verdict.for_first();
        let y = y + if after > before || y > HEIGHT - 20.0 { -10.0 } else { 19.0 };
        let has_room =
            taken.iter().all(|it| (it.0 - x).abs() >= NAME_WIDTH || (it.1 - y).abs() >= 40.0);
        if has_room && taken.len() < MOST_NAMES {
            names += &label("name", (x, y), &name);
            taken.push((x, y));
        }
    }
    dots + &names
}
