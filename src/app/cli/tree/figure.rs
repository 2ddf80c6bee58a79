//! What a picture says, whatever its format.

use crate::app::cli::values::score_text;
use crate::engine::{AnyPosition, Engine, Task};
use crate::game::score::margin_score;
use crate::game::{BoardView, Description, Look, Move, Side, Style, quote};
use crate::search::{Algorithm, Finding, Report, Sketch};

pub struct Figure {
    pub title: String,
    pub game: Description,
    /// Sentences on how to read it.
    pub legend: Vec<&'static str>,
    /// Sentences on what was found.
    pub findings: Vec<String>,
    /// Whether the levels are MAX's and MIN's by turns.
    pub has_levels: bool,
    pub root: Node,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It is on the line that the search expects.
    Chosen,
    Searched,
    Pruned,
}

/// What a node is drawn as.
pub enum Shape {
    /// With the index of the last move's cell.
    Board(BoardView, Option<usize>),
    /// The lines of a game that has no board.
    Diagram(Vec<String>),
    /// The parts of a typed tree. A leaf has MAX's score.
    Branch,
    Leaf(String),
}

pub struct Node {
    /// The name of the move that leads here.
    pub name: String,
    pub role: Role,
    /// Whether the side to move is the one at the root, or in a typed tree the first player.
    pub is_max: bool,
    pub shape: Shape,
    /// What the search found, the main thing first.
    pub captions: Vec<String>,
    pub children: Vec<Node>,
}

const LEVELS: &str = "MAX takes the highest value, and MIN the lowest.";
const WINS: &str = "'win 3' is MAX's win, three plies from the top. Other values are estimates.";
const WINDOWS: &str = "On entering a node, MAX is sure of α elsewhere, and MIN of β. After pruning, a value may be only a bound.";
const REFINEMENTS: [&str; 3] = [
    "Once a move is known, β = α + 1 asks of the others only whether they are better.",
    "Moves are pruned by α and β, or skipped because the game knows them to be poor.",
    "A line ends early where the table or the threats give its value, and goes deeper where it is forced.",
];
const GAMES: &str = "Each node has the wins, out of the visits, of the side that moved there. \
                     A draw is half a win.";
const REVERSED: &str = "The search goes from the last move to the first: from right to left.";
const CUT_SHORT: &str = "Where the search stops short of the leaves, it guesses 0.";
const CHOSEN: &str = "The orange line is the one that the search chose.";
const TRIMMED: &str =
    "'N more' counts the moves that are not shown: untried ones, or those trimmed for room.";

/// What all the nodes of a figure share.
struct Subject {
    look: Look,
    max: Side,
    /// Whether the search has a reason for the order of its moves.
    orders_moves: bool,
    /// Whether it is plain alpha-beta, whose values are exact wherever it has pruned nothing.
    is_plain: bool,
}

impl Figure {
    /// `None` if the search left no sketch.
    pub fn new(engine: &Engine, task: &Task, report: &Report) -> Option<Self> {
        let (sketch, nodes, depth) = (report.sketch.as_ref()?, report.nodes, report.depth);
        let (look, algorithm) = (engine.description().look, engine.algorithm());
        let has_values = matches!(sketch.finding, Finding::Value(..));
        let mut legend = vec![if has_values { LEVELS } else { GAMES }];
        legend.extend((has_values && look != Look::Tree).then_some(WINS));
        let title = match algorithm {
            Algorithm::Minimax => format!("Minimax to depth {depth}"),
            Algorithm::MonteCarlo => format!("Flat Monte Carlo, {nodes} games"),
            _ if !has_values => format!("MCTS, {nodes} simulations"),
            Algorithm::PlainAlphaBeta => {
                legend.push(WINDOWS);
                format!("Alpha-beta to depth {depth}")
            }
            _ => {
                legend.extend([WINDOWS].iter().chain(&REFINEMENTS));
                format!("Alpha-beta with its refinements, to depth {depth}")
            }
        };
        let is_walk = matches!(algorithm, Algorithm::Minimax | Algorithm::PlainAlphaBeta);
        legend.extend((is_walk && task.request.settings.is_right_to_left).then_some(REVERSED));
        legend.extend(sketch.is_trimmed().then_some(TRIMMED));

        let (position, line) = (&*task.position, &report.lines[0].moves);
        let orders_moves = has_values && algorithm != Algorithm::Minimax;
        let is_plain = algorithm == Algorithm::PlainAlphaBeta;
        let max = if look == Look::Tree { Side::First } else { position.side_to_move() };
        let subject = Subject { look, max, orders_moves, is_plain };
        let root = subject.node(sketch, position, 0, Some(line));
        legend.extend((has_values && root.is_cut_short()).then_some(CUT_SHORT));
        let line = position.name_line(line, Style::default()).join(" ");
        let mut findings = vec![match has_values {
            true => format!("Best line: {line}. Value: {}. Nodes: {nodes}.", root.captions[0]),
            false => format!("Best line: {line}."),
        }];
        if look == Look::Tree && orders_moves && !sketch.is_trimmed() {
            let leaves = root.pruned_leaves("");
            let list = if leaves.is_empty() { "none".into() } else { leaves.join(", ") };
            findings.push(format!("Pruned leaves: {list}."));
        }
        let title = format!("{title}: {}", quote(engine.game()).trim_matches('\''));
        let game = engine.description().clone();
        Some(Self {
            title,
            game,
            legend,
            findings,
            has_levels: has_values && root.alternates(),
            root,
        })
    }

    /// The legend and the findings, in lines that are short enough for a picture.
    pub fn heading(&self) -> Vec<String> {
        let sentences = self.legend.iter().copied().chain([CHOSEN]);
        let sentences = sentences.chain(self.findings.iter().map(String::as_str));
        let options = textwrap::Options::new(110)
            .word_splitter(textwrap::WordSplitter::NoHyphenation)
            .break_words(false);
        sentences.flat_map(|it| textwrap::wrap(it, &options)).map(Into::into).collect()
    }
}

/// Who chooses at a level.
pub fn level_name(figure: &Figure, ply: usize) -> &'static str {
    if figure.root.is_max == ply.is_multiple_of(2) { "MAX" } else { "MIN" }
}

impl Node {
    /// Whether nobody has an extra turn from here on.
    fn alternates(&self) -> bool {
        self.children.iter().all(|child| child.is_max != self.is_max && child.alternates())
    }

    /// Whether a branch of a typed tree was given a value, with nothing below it searched.
    fn is_cut_short(&self) -> bool {
        (matches!(self.shape, Shape::Branch) && self.children.is_empty())
            || self.children.iter().any(Self::is_cut_short)
    }

    /// Each by its score and the moves that lead to it. `path` has those that lead here.
    fn pruned_leaves(&self, path: &str) -> Vec<String> {
        match &self.shape {
            Shape::Leaf(score) if self.role == Role::Pruned => vec![format!("{score} at {path}")],
            _ => {
                let below = |it: &Self| it.pruned_leaves(&format!("{path}/{}", it.name));
                self.children.iter().flat_map(below).collect()
            }
        }
    }
}

fn has_untried(sketch: &Sketch) -> bool {
    let is_untried = matches!(sketch.finding, Finding::Untried { .. });
    is_untried || sketch.omitted > 0 || sketch.branches.iter().any(has_untried)
}

impl Subject {
    /// `line` is the rest of the chosen line, if this node is on it.
    fn node(
        &self,
        sketch: &Sketch,
        position: &AnyPosition,
        ply: usize,
        line: Option<&[Move]>,
    ) -> Node {
        let (moves, is_max) = (position.moves(), position.side_to_move() == self.max);
        let is_untried = matches!(sketch.finding, Finding::Untried { .. });
        // A typed tree is shown whole, so that what was pruned can be seen.
        let untried = |&mv| Sketch::new(mv, Finding::Untried { is_pruned: true }, Vec::new());
        let unfolded = (is_untried && self.look == Look::Tree).then_some(&moves);
        let unfolded = Vec::from_iter(unfolded.into_iter().flatten().map(untried));
        let mut branches = Vec::from_iter(sketch.branches.iter().chain(&unfolded));
        if self.is_plain || !self.orders_moves {
            branches.sort_by_cached_key(|branch| moves.iter().position(|&mv| mv == branch.mv));
        }
        let child = |branch: &Sketch| {
            let rest = line.and_then(|line| line.strip_prefix(&[branch.mv]));
            let name = position.move_name(branch.mv, Style::default());
            Node { name, ..self.node(branch, &position.after(branch.mv), ply + 1, rest) }
        };
        let shape = match (position.board(), position.margin()) {
            (Some(board), _) => {
                let last = position.last_cells()[1].filter(|_| ply > 0).map(|it| board.index(it));
                Shape::Board(board, last)
            }
            _ if self.look != Look::Tree => Shape::Diagram(position.diagram()),
            (_, Some(margin)) if moves.is_empty() => {
                let score = margin_score(if is_max { margin } else { -margin });
                Shape::Leaf(score_text(score, self.look))
            }
            _ => Shape::Branch,
        };
        let mut captions = self.captions(sketch, ply, is_max);
        if matches!((&shape, sketch.finding), (Shape::Leaf(_), Finding::Value(..))) {
            captions.clear();
        }
        captions.extend((sketch.omitted > 0).then(|| format!("{} more", sketch.omitted)));
        let role = match line {
            _ if is_untried => Role::Pruned,
            Some(_) => Role::Chosen,
            None => Role::Searched,
        };
        let children = branches.into_iter().map(child).collect();
        Node { name: String::new(), role, is_max, shape, captions, children }
    }

    fn captions(&self, sketch: &Sketch, ply: usize, is_max: bool) -> Vec<String> {
        let text = |score| score_text(score, self.look);
        match sketch.finding {
            Finding::Untried { is_pruned } => {
                vec![if is_pruned { "pruned" } else { "skipped" }.into()]
            }
            Finding::Value(score, Some((alpha, beta))) => {
                let [score, alpha, beta] =
                    if is_max { [score, alpha, beta] } else { [-score, -beta, -alpha] };
                let relation = match score {
                    _ if self.is_plain && !has_untried(sketch) => "",
                    _ if score <= alpha => "≤ ",
                    _ if score >= beta => "≥ ",
                    _ => "",
                };
                let window = [format!("α {}", text(alpha)), format!("β {}", text(beta))];
                let is_leaf = self.is_plain && sketch.branches.is_empty() && sketch.omitted == 0;
                let value = format!("{relation}{}", text(score));
                [value].into_iter().chain(window.into_iter().filter(|_| !is_leaf)).collect()
            }
            Finding::Value(score, None) => vec![text(if is_max { score } else { -score })],
            Finding::Games { visits, .. } if ply == 0 => vec![format!("{visits} visits")],
            Finding::Games { visits, half_points, bounds } => {
                let rate = (50 * half_points + visits / 2).checked_div(visits);
                let verdict = match bounds.result() {
                    Some(proof) => format!("sure {}", proof.word()),
                    None => rate.map_or("untried".into(), |rate| format!("{rate}%")),
                };
                vec![verdict, format!("{} / {visits}", half_points as f64 / 2.0)]
            }
        }
    }
}
