//! A small board in a figure's SVG, drawn as the game describes it.

use crate::game::{BoardView, Description, Edge, Look, Tiling};
use crate::text::svg::escaped;

/// The distance between two rows of hexagons, in cells.
const HEXAGON_RISE: f32 = 0.866;

pub struct Artist<'a> {
    game: &'a Description,
    board: &'a BoardView,
    /// The width of a cell, in pixels.
    cell: f32,
}

fn path(attributes: &str, data: impl IntoIterator<Item = String>) -> String {
    format!("<path {attributes} d='{}'/>", String::from_iter(data))
}

fn line([x, y]: [f32; 2], [end_x, end_y]: [f32; 2]) -> String {
    format!("M{x} {y}L{end_x} {end_y}")
}

impl<'a> Artist<'a> {
    pub fn new(game: &'a Description, board: &'a BoardView) -> Self {
        let has_letters = game.has_pieces(board) || game.pieces.iter().any(|it| it.glyph.is_some());
        let cell =
            (60 / board.width().max(board.height())).clamp(if has_letters { 12 } else { 6 }, 16);
        Self { game, board, cell: cell as f32 }
    }

    /// The room around the cells, for the tips of hexagons and for goal edges.
    fn margin(&self) -> f32 {
        if self.game.tiling() == Tiling::Hexagons || self.game.goals().next().is_some() {
            0.65 * self.cell
        } else {
            0.0
        }
    }

    /// The pixels from the top left to the centre of a cell. Its column and row may be off the board.
    pub fn place(&self, x: f32, y: f32) -> [f32; 2] {
        let is_slanted = self.game.tiling() == Tiling::Hexagons;
        let place = if is_slanted { [x + y / 2.0, y * HEXAGON_RISE] } else { [x, y] };
        place.map(|it| (10.0 * ((it + 0.5) * self.cell + self.margin())).round() / 10.0)
    }

    /// The width and the height, in pixels.
    pub fn size(&self) -> [usize; 2] {
        let last = self.place(self.board.width() as f32 - 1.0, self.board.height() as f32 - 1.0);
        last.map(|it| (it + self.cell / 2.0 + self.margin()).ceil() as usize)
    }

    /// The elements, for a board whose top left is at `corner`. `last` is the last move's cell.
    pub fn draw(&self, last: Option<usize>, corner: [usize; 2]) -> String {
        let (cells, width, cell) = (&self.board.cells, self.board.width(), self.cell);
        let at = |x, y| {
            let [x, y] = self.place(x, y);
            [corner[0] as f32 + x, corner[1] as f32 + y]
        };
        let centre = |index: usize| at((index % width) as f32, (index / width) as f32);
        let mut elements = Vec::from_iter(last.map(|index| {
            let [x, y] = centre(index).map(|it| it - cell / 2.0);
            format!("<rect class='last' x='{x}' y='{y}' width='{cell}' height='{cell}'/>")
        }));
        elements.push(path("class='grid'", self.grid(centre)));
        let [right, bottom] = [width, self.board.height()].map(|it| it as f32 - 0.3);
        let corners = [at(-0.7, -0.7), at(right, -0.7), at(right, bottom), at(-0.7, bottom)];
        for (side, edge) in self.game.goals() {
            let ends = match edge {
                Edge::Top => [0, 1],
                Edge::Right => [1, 2],
                Edge::Bottom => [2, 3],
                Edge::Left => [3, 0],
            };
            let class = ["cross", "ring"][side.index()];
            let style =
                self.colour(self.game.symbol_of(side)).map(|it| format!(" style='stroke:{it}'"));
            elements.push(path(
                &format!("class='{class}'{}", style.unwrap_or_default()),
                [line(corners[ends[0]], corners[ends[1]])],
            ));
        }
        let is_piece =
            |&index: &usize| cells[index] != BoardView::EMPTY && !self.game.is_hole(cells[index]);
        elements
            .extend((0..cells.len()).filter(is_piece).map(|it| self.piece(cells[it], centre(it))));
        elements.join("\n")
    }

    /// The lines of the board, as the data of a path.
    fn grid(&self, centre: impl Fn(usize) -> [f32; 2]) -> Vec<String> {
        let (cells, width, half) = (&self.board.cells, self.board.width(), self.cell / 2.0);
        let exists = |&index: &usize| cells.get(index).is_some_and(|&it| !self.game.is_hole(it));
        let join = |[from, to]: [usize; 2]| {
            (exists(&from) && exists(&to)).then(|| line(centre(from), centre(to)))
        };
        let mut data = Vec::from_iter(
            self.game.geometry.iter().flat_map(|it| &it.lines).filter_map(|&it| join(it)),
        );
        let has_holes = cells.iter().any(|&it| self.game.is_hole(it));
        for index in (0..cells.len()).filter(exists) {
            let [x, y] = centre(index);
            // An outline is separate strokes, so that it encloses nothing to fill.
            let outline = |points: &[[f32; 2]]| {
                let point = |at: usize| points[at % points.len()].map(|it| it * half);
                let point =
                    |at| [x + point(at)[0], y + point(at)[1]].map(|it| (10.0 * it).round() / 10.0);
                String::from_iter((0..points.len()).map(|at| line(point(at), point(at + 1))))
            };
            match self.game.tiling() {
                Tiling::Points => {
                    data.extend(join([index, index + 1]).filter(|_| (index + 1) % width > 0));
                    data.extend(join([index, index + width]));
                }
                Tiling::Hexagons => data.push(outline(&[
                    [0.0, -1.155],
                    [1.0, -0.577],
                    [1.0, 0.577],
                    [0.0, 1.155],
                    [-1.0, 0.577],
                    [-1.0, -0.577],
                ])),
                Tiling::Squares if has_holes => {
                    data.push(outline(&[[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]))
                }
                Tiling::Squares => {}
            }
        }
        if self.game.tiling() == Tiling::Squares && !has_holes {
            let ([left, top], [across, down]) = (
                centre(0).map(|it| it - half),
                [width, self.board.height()].map(|it| it as f32 * self.cell),
            );
            data.extend(
                (1..width).map(|n| format!("M{} {top}v{down}", left + n as f32 * self.cell)),
            );
            data.extend(
                (1..self.board.height())
                    .map(|n| format!("M{left} {}h{across}", top + n as f32 * self.cell)),
            );
        }
        data
    }

    /// The colour of `symbol`, unless it has its side's.
    fn colour(&self, symbol: char) -> Option<String> {
        let piece = self.game.piece_for(symbol)?;
        let [red, green, blue] = piece.colour.or(piece.is_neutral.then_some([119; 3]))?;
        Some(format!("#{red:02x}{green:02x}{blue:02x}"))
    }

    /// Plain stones are crosses and rings where there is room. All else is a disc, with its glyph or letter.
    fn piece(&self, symbol: char, [x, y]: [f32; 2]) -> String {
        let circle =
            |attributes: &str, r: f32| format!("<circle {attributes} cx='{x}' cy='{y}' r='{r}'/>");
        let (piece, side) = (
            self.game.piece_for(symbol),
            if BoardView::is_firsts(symbol) { "first" } else { "second" },
        );
        let is_plain = piece.is_none() && !matches!(self.game.look, Look::Stones | Look::Discs);
        let is_roomy = self.cell >= 15.0 && is_plain && self.game.geometry.is_none();
        let style =
            self.colour(symbol).map(|it| format!(" style='fill:{it};stroke:#667;stroke-width:.5'"));
        let shape = match symbol {
            'x' if is_roomy => {
                format!("<path class='cross' d='M{} {}l8 8m0 -8l-8 8'/>", x - 4.0, y - 4.0)
            }
            'o' if is_roomy => circle("class='ring'", 4.5),
            _ => circle(
                &format!("class='{side}'{}", style.unwrap_or_default()),
                self.cell / 2.0 - 0.5,
            ),
        };
        let letter = (!matches!(symbol, 'x' | 'o')).then(|| symbol.to_uppercase().to_string());
        let Some(text) = piece.and_then(|it| it.glyph.clone()).or(letter) else { return shape };
        let is_light = piece
            .and_then(|it| it.colour)
            .is_some_and(|[r, g, b]| 3 * u32::from(r) + 6 * u32::from(g) + u32::from(b) > 1400);
        let ink = if is_light { " style='fill:#222'" } else { "" };
        format!(
            "{shape}\n<text class='piece'{ink} x='{}' y='{}'>{}</text>",
            x as usize,
            y as usize + 3,
            escaped(&text)
        )
    }
}

#[test]
fn a_glyph_stays_text() {
    let game = Description::new("game").piece(crate::game::Piece::new('x').glyph("<a>&"));
    let svg = Artist::new(&game, &BoardView::new(1, ['x'])).draw(None, [0, 0]);
    assert!(svg.ends_with(">&lt;a&gt;&amp;</text>"), "{svg}");
}
