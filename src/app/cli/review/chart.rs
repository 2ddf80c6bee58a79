//! The expected result through a game, as SVG.

use super::report;
use super::verdict::{Review, Verdict};
use crate::records::Blame;
use crate::text::svg::escaped;

/// A plot's size, and the room around it, in pixels.
const WIDTH: f64 = 720.0;
const HEIGHT: f64 = 220.0;
const LEFT: f64 = 96.0;
const TOP: f64 = 64.0;
const PANEL: f64 = TOP + HEIGHT + 100.0;
/// The least distance between two moves' names.
const NAME_WIDTH: f64 = 72.0;
const MOST_NAMES: usize = 6;

const STYLE: &str = "text{font:12px sans-serif;fill:#222}.title{font-size:16px;font-weight:bold}\
.scale{text-anchor:end;fill:#555}.tick{text-anchor:middle;fill:#555}.grid{stroke:#dde}\
.name{text-anchor:middle;paint-order:stroke;stroke:#fff;stroke-width:3}\
.area{fill:#2b6cb8;opacity:.15}.line{fill:none;stroke:#2b6cb8;stroke-width:2;stroke-linejoin:round}\
.inaccuracy{fill:#e3b200}.mistake{fill:#f08000}.blunder{fill:#d23c3c}";

/// Whether `svg` is a picture that [`render`] has drawn.
pub fn is_chart(svg: &str) -> bool {
    svg.contains(STYLE)
}

/// The panels, one below another.
pub fn render(panels: &[String]) -> String {
    let (width, height) = (LEFT + WIDTH + 48.0, PANEL * panels.len() as f64);
    let place = |(panel, row): (&String, u16)| {
        format!("<g transform='translate({LEFT} {})'>\n{panel}</g>\n", TOP + PANEL * f64::from(row))
    };
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' viewBox='0 0 {width} {height}'>\n\
         <style>{STYLE}</style>\n<rect width='100%' height='100%' fill='#fff'/>\n{}</svg>\n",
        String::from_iter(panels.iter().zip(0..).map(place)),
    )
}

fn label(class: &str, (x, y): (f64, f64), text: &str) -> String {
    format!("<text class='{class}' x='{x:.1}' y='{y:.1}'>{}</text>\n", escaped(text))
}

pub fn panel(review: &Review) -> String {
    let (game, verdicts) = (&review.game, Vec::from_iter(review.verdicts.iter()));
    let place = |ply: usize, expected: f64| {
        (WIDTH * ply as f64 / game.plies.max(1) as f64, HEIGHT * (1.0 - expected))
    };
    let [players, terms] = report::title(game);
    let mut text =
        label("title", (0.0, 24.0 - TOP), &players) + &label("terms", (0.0, 42.0 - TOP), &terms);
    for (blame, x) in [(Blame::Inaccuracy, 250.0), (Blame::Mistake, 150.0), (Blame::Blunder, 60.0)]
    {
        text += &dot(blame, (WIDTH - x, 38.0 - TOP), "");
        text += &label("key", (WIDTH - x + 10.0, 42.0 - TOP), report::words(blame)[0]);
    }

    let [first, second] = game.description.sides.each_ref().map(|side| format!("{side} wins"));
    for (expected, name) in
        [(1.0, &*first), (0.75, "75%"), (0.5, "even"), (0.25, "25%"), (0.0, &second)]
    {
        let (_, y) = place(0, expected);
        text += &format!(
            "<path class='grid' d='M0 {y}H{WIDTH}'/>{}",
            label("scale", (-8.0, y + 4.0), name)
        );
    }
    let step = [2, 4, 10, 20, 50, 100, 500]
        .into_iter()
        .find(|step| game.plies <= 12 * step)
        .unwrap_or(2000);
    for verdict in verdicts.iter().filter(|it| it.ply % step == 0) {
        text += &label(
            "tick",
            (place(verdict.ply, 0.0).0, HEIGHT + 18.0),
            verdict.label.trim_end_matches('.'),
        );
    }

    let after = |it: &Verdict| place(it.ply, it.for_first()[1]);
    let start = verdicts.first().map(|it| place(it.ply - 1, it.for_first()[0]));
    let points = Vec::from_iter(start.into_iter().chain(verdicts.iter().map(|it| after(it))));
    if let [(left, _), .., (right, _)] = points[..] {
        let (line, even) = (
            String::from_iter(points.iter().map(|(x, y)| format!("{x:.1},{y:.1} "))),
            HEIGHT / 2.0,
        );
        text +=
            &format!("<polygon class='area' points='{left:.1},{even} {line}{right:.1},{even}'/>\n");
        text += &format!("<polyline class='line' points='{line}'/>\n");
    }
    text += &marks(&verdicts, after);
    for (line, y) in report::summary(review).iter().zip([44.0, 62.0, 80.0]) {
        text += &label("summary", (0.0, HEIGHT + y), line);
    }
    text
}

/// It is larger for a worse move.
fn dot(blame: Blame, (x, y): (f64, f64), hint: &str) -> String {
    let (class, radius) = (report::words(blame)[0], [3, 4, 6][blame as usize]);
    let hint = escaped(hint);
    format!(
        "<circle class='{class}' cx='{x:.1}' cy='{y:.1}' r='{radius}'><title>{hint}</title></circle>\n"
    )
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
