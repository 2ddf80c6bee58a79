//! A board for a notebook.

use crate::app::cli::tree::board::Artist;
use crate::engine::AnyPosition;
use crate::game::{Description, Look, Piece};
use crate::text::svg::escaped;

/// The room for the labels, in the artist's pixels.
const MARGIN: usize = 9;
/// The bounds on the picture's width, in the reader's pixels.
const WIDTHS: [usize; 2] = [180, 440];

/// A notebook may put many pictures in one page, so each rule names this one's class.
const STYLE: &str = ".plyad text{font:4px sans-serif;fill:#555;text-anchor:middle}\
.plyad .paper{fill:#fafafa}.plyad .grid{stroke:#99a;stroke-width:.3}.plyad .last{fill:#ffe9a8}\
.plyad .first{fill:#d23c3c}.plyad .second{fill:#2b6cb8}.plyad .piece{font-size:8px;fill:#fff}\
.plyad .cross,.plyad .ring{fill:none;stroke-width:2;stroke-linecap:round}\
.plyad .cross{stroke:#d23c3c}.plyad .ring{stroke:#2b6cb8}\
.plyad.stones .paper{fill:#e3c284}.plyad.discs .paper{fill:#8fc79d}\
.plyad.plain .grid{stroke:#432}\
.plyad.plain .first{fill:#222}.plyad.plain .second{fill:#fff;stroke:#222;stroke-width:.2}";

/// The SVG of `position`, if its game has a board.
pub fn draw(game: &Description, position: &AnyPosition) -> Option<String> {
    let (board, mut game) = (position.board()?, game.clone());
    if game.look == Look::Pieces && game.pieces.is_empty() {
        for (symbol, glyph) in "KQRBNPkqrbnp".chars().zip("♔♕♖♗♘♙♚♛♜♝♞♟".chars())
        {
            game.pieces
                .push(Piece::new(symbol).glyph(&format!("{glyph}\u{fe0e}")).colour([250; 3]));
        }
    }
    let artist = Artist::new(&game, &board);
    let last = position.before().and_then(|(before, mv)| before.game().target_cell(mv));
    let label = |[x, y]: [f32; 2], text: String| {
        format!("<text x='{}' y='{}'>{}</text>", x + MARGIN as f32, y + 3.5, escaped(&text))
    };
    let [width, height] = artist.size();
    let columns = board.columns.iter().zip(0u8..).map(|(name, x)| {
        let [x, _] = artist.place(x.into(), board.height() as f32 - 1.0);
        label([x, height as f32 + 4.0], name.to_string())
    });
    let rows = (0..board.height()).map(|y| {
        let ([x, y_place], [first, _]) = (artist.place(0.0, y as f32), artist.place(0.0, 0.0));
        label([x - first - 4.0, y_place], board.row_label(y).to_string())
    });
    let class = match game.look {
        Look::Stones => "plyad plain stones",
        Look::Discs => "plyad plain discs",
        _ => "plyad",
    };
    let [width, height] = [width, height].map(|it| it + MARGIN + 2);
    Some(format!(
        "<svg xmlns='http://www.w3.org/2000/svg' class='{class}' width='{}' viewBox='0 0 {width} {height}'>\
         <style>{STYLE}</style><rect class='paper' width='{width}' height='{height}'/>{}{}</svg>",
        (4 * width).clamp(WIDTHS[0], WIDTHS[1]),
        artist.draw(last, [MARGIN, 2]),
        String::from_iter(columns.chain(rows)),
    ))
}
