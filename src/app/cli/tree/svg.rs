//! A figure as an SVG file that needs no other. Leaves stand side by side, and a parent over its children.

use super::board::Artist;
use super::figure::{Figure, Node, Role, Shape, level_name};
use crate::game::Description;
use crate::text::svg::escaped;

/// Lengths, in pixels.
const MARGIN: usize = 16;
const LINE: usize = 15;
const LETTER: usize = 7;
const GAP: usize = 8;
const EDGE: usize = 52;
const LEVEL_NAMES: usize = 44;
const LEAST_WIDTH: usize = 720;
/// The side of a typed tree's nodes.
const MARK: usize = 28;

const STYLE: &str = "text{font:12px sans-serif;fill:#222;text-anchor:middle}\
.title{font-size:17px;font-weight:bold}.title,.legend,.level,.diagram{text-anchor:start}\
.legend,.note{fill:#555}.note{font-size:11px}.value,.level{font-weight:bold}\
.diagram{font-family:monospace;white-space:pre}.piece{font-size:9px;font-weight:bold}\
.band{fill:#f2f5f9}.edge{stroke:#889;fill:none}.frame{fill:#fff;stroke:#667}\
.grid{stroke:#d5d8de}.last{fill:#ffe9a8}.first{fill:#d23c3c}.second{fill:#2b6cb8}.piece{fill:#fff}\
.cross,.ring{fill:none;stroke-width:2;stroke-linecap:round}.cross{stroke:#d23c3c}.ring{stroke:#2b6cb8}\
.chosen .edge,.chosen .frame{stroke:#f08000;stroke-width:2.5}\
.pruned{opacity:.5}.pruned .edge,.pruned .frame{stroke-dasharray:4 3}\
.pruned .first,.pruned .second{fill:#666}.pruned .cross,.pruned .ring{stroke:#666}";

struct Canvas<'a> {
    game: &'a Description,
    text: String,
    /// The size of a board, and the room for a whole node.
    board: [usize; 2],
    slot: [usize; 2],
    /// Where the next leaf goes, and the root's top.
    next: usize,
    top: usize,
}

/// The greatest `measure` of any node, which is given with its ply.
fn greatest(node: &Node, ply: usize, measure: &impl Fn(&Node, usize) -> usize) -> usize {
    node.children
        .iter()
        .map(|it| greatest(it, ply + 1, measure))
        .fold(measure(node, ply), usize::max)
}

fn longest(lines: &[String]) -> usize {
    lines.iter().map(|line| line.chars().count()).max().unwrap_or(0)
}

/// The text within a node's frame.
fn rows(node: &Node) -> &[String] {
    match &node.shape {
        Shape::Diagram(rows) => rows,
        Shape::Leaf(score) => std::slice::from_ref(score),
        Shape::Board(..) | Shape::Branch => &[],
    }
}

pub fn render(figure: &Figure) -> String {
    let legend = figure.heading();
    let left = MARGIN + if figure.has_levels { LEVEL_NAMES } else { 0 };
    let mut canvas =
        Canvas::new(&figure.game, &figure.root, left, MARGIN + (legend.len() + 4) * LINE);
    canvas.tree(&figure.root, 0);
    let (tree, levels) =
        (std::mem::take(&mut canvas.text), greatest(&figure.root, 1, &|_, ply| ply));
    let width = LEAST_WIDTH.max(canvas.next + MARGIN);
    let height = canvas.top + levels * canvas.slot[1] - EDGE + 2 * MARGIN;

    canvas.label("title", MARGIN, MARGIN + LINE, &figure.title);
    for (row, line) in legend.iter().enumerate() {
        canvas.label("legend", MARGIN, MARGIN + GAP + (row + 2) * LINE, line);
    }
    for ply in (0..levels).filter(|_| figure.has_levels) {
        let y = canvas.top + ply * canvas.slot[1];
        if ply.is_multiple_of(2) {
            canvas.rectangle("band", [0, y - GAP], [width, canvas.slot[1] - EDGE + 2 * GAP]);
        }
        canvas.label("level", MARGIN, y + canvas.board[1] / 2 + 4, level_name(figure, ply));
    }
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' \
         viewBox='0 0 {width} {height}'>\n<title>{}</title>\n<style>{STYLE}</style>\n\
         <rect width='100%' height='100%' fill='#fff'/>\n{}<g transform='translate({})'>\n{tree}</g>\n</svg>\n",
        escaped(&figure.title),
        canvas.text,
        (width - MARGIN - canvas.next) / 2,
    )
}

impl<'a> Canvas<'a> {
    fn new(game: &'a Description, root: &Node, left: usize, top: usize) -> Self {
        let most = |measure: fn(&Node) -> usize| greatest(root, 0, &|node, _| measure(node));
        let board = match &root.shape {
            Shape::Board(board, _) => Artist::new(game, board).size(),
            _ => {
                let [columns, rows] = [most(|it| longest(rows(it))), most(|it| rows(it).len())];
                [columns * (LETTER + 1) + GAP, rows * LINE + GAP].map(|it| it.max(MARK))
            }
        };
        let words = most(|it| longest(&it.captions).max(it.name.chars().count()));
        let below = most(|it| it.captions.len());
        let slot = [board[0].max(words * LETTER) + GAP, board[1] + below * LINE + EDGE];
        Self { game, text: String::new(), board, slot, next: left, top }
    }

    fn add(&mut self, element: String) {
        self.text += &element;
        self.text.push('\n');
    }

    fn label(&mut self, class: &str, x: usize, y: usize, text: &str) {
        self.add(format!("<text class='{class}' x='{x}' y='{y}'>{}</text>", escaped(text)));
    }

    fn rectangle(&mut self, class: &str, [x, y]: [usize; 2], [width, height]: [usize; 2]) {
        self.add(format!(
            "<rect class='{class}' x='{x}' y='{y}' width='{width}' height='{height}'/>"
        ));
    }

    /// Draws all below `node`, and the root itself. Returns where the middle of `node` belongs.
    fn tree(&mut self, node: &Node, ply: usize) -> usize {
        let places: Vec<usize> = node.children.iter().map(|it| self.tree(it, ply + 1)).collect();
        let x = match places.first().zip(places.last()) {
            Some((first, last)) => (first + last) / 2,
            None => {
                self.next += self.slot[0];
                self.next - self.slot[0] / 2
            }
        };
        let y = self.top + ply * self.slot[1];
        for (child, place) in node.children.iter().zip(places) {
            self.node(child, [place, y + self.slot[1]], Some(x));
        }
        if ply == 0 {
            self.node(node, [x, y], None);
        }
        x
    }

    /// Draws a node whose top is at `y`, and the edge from its parent.
    fn node(&mut self, node: &Node, [x, y]: [usize; 2], parent: Option<usize>) {
        let class = match node.role {
            Role::Chosen => "chosen",
            Role::Searched => "searched",
            Role::Pruned => "pruned",
        };
        self.add(format!("<g class='{class}'>"));
        if let Some(from) = parent {
            let (start, end) = (y - EDGE + GAP, y - LINE - 2);
            let bend = (start + end) / 2;
            self.add(format!(
                "<path class='edge' d='M{from} {start}C{from} {bend} {x} {bend} {x} {end}'/>"
            ));
            self.label("move", x, y - 5, &node.name);
        }
        self.shape(node, [x, y]);
        for (line, row) in node.captions.iter().zip(1..) {
            self.label(
                if row == 1 && node.role != Role::Pruned { "value" } else { "note" },
                x,
                y + self.board[1] + row * LINE,
                line,
            );
        }
        self.add("</g>".into());
    }

    fn shape(&mut self, node: &Node, [x, y]: [usize; 2]) {
        let corner = [x - self.board[0] / 2, y];
        if !matches!(node.shape, Shape::Branch) {
            self.rectangle("frame", corner, self.board);
        }
        match &node.shape {
            Shape::Board(board, last) => {
                self.add(Artist::new(self.game, board).draw(*last, corner))
            }
            Shape::Diagram(rows) => (rows.iter().zip(1..)).for_each(|(line, row)| {
                self.label("diagram", corner[0] + GAP / 2, y + row * LINE, line);
            }),
            Shape::Leaf(score) => self.label("value", x, y + MARK / 2 + 4, score),
            // MAX's triangle points up, and MIN's down.
            Shape::Branch => {
                let [tip, base] = if node.is_max { [y, y + MARK] } else { [y + MARK, y] };
                let left = x - MARK / 2;
                self.add(format!("<path class='frame' d='M{x} {tip}L{left} {base}h{MARK}z'/>"));
            }
        }
    }
}
