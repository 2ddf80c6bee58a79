//! What a picture says, whatever its format.

use crate::engine::{Position, Task};
use crate::search::{Algorithm, Finding, Report, Sketch};
use crate::traits::score::INFINITY;
use crate::traits::{BoardView, Move, Proof, Score, Side, Style};

pub struct Figure {
    pub title: String,
    /// Sentences on how to read it.
    pub legend: Vec<&'static str>,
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

pub struct Node {
    /// The name of the move that leads here.
    pub name: String,
    pub role: Role,
    /// Whether the side to move is the one at the root.
    is_max: bool,
    /// The board and the index of the last move's cell, in a game that has one.
    pub board: Option<(BoardView, Option<usize>)>,
    pub diagram: Vec<String>,
    /// What the search found, the main thing first.
    pub captions: Vec<String>,
    pub children: Vec<Node>,
}

const VALUES: &str = "MAX takes the highest value and MIN the lowest. 'win 3' is MAX's win, three plies from the top.";
const WINDOWS: [&str; 4] = [
    "α is what MAX is sure of elsewhere, and β what MIN is. Outside them, a value is only a bound.",
    "Once a move is known, β = α + 1 asks of the others only whether they are better.",
    "Grey moves were pruned by α and β, or skipped because the game knows them to be poor.",
    "A line ends early where the table or the threats give its value, and goes deeper where it is forced.",
];
const GAMES: &str = "Each board has the wins, out of the visits, of the side that moved there. \
                     A draw is half a win.";
const CHOSEN: &str = "The orange line is the one that the search chose.";
const TRIMMED: &str =
    "The tree is trimmed to its most telling part: 'N more' counts the moves left out.";

impl Figure {
    /// `None` if the search left no sketch.
    pub fn new(game: &str, task: &Task, report: &Report) -> Option<Self> {
        let (sketch, nodes, depth) = (report.sketch.as_ref()?, report.nodes, report.depth);
        let (title, mut legend) = match (sketch.finding, task.request.settings.algorithm) {
            (Finding::Value(_, None), _) => (format!("Minimax to depth {depth}"), vec![VALUES]),
            (Finding::Value(..), _) => {
                (format!("Alpha-beta to depth {depth}"), [&[VALUES], &WINDOWS[..]].concat())
            }
            (_, Algorithm::MonteCarlo) => (format!("Flat Monte Carlo, {nodes} games"), vec![GAMES]),
            _ => (format!("MCTS, {nodes} simulations"), vec![GAMES]),
        };
        let root = Node::new(
            sketch,
            &*task.position,
            (0, task.position.side_to_move()),
            Some(&report.lines[0].moves),
        );
        legend.push(CHOSEN);
        legend.extend(sketch.is_trimmed().then_some(TRIMMED));
        Some(Self {
            title: format!("{title}: {game}"),
            legend,
            has_levels: matches!(sketch.finding, Finding::Value(..)) && root.alternates(),
            root,
        })
    }
}

/// Who chooses at a level.
pub fn level_name(ply: usize) -> &'static str {
    ["MAX", "MIN"][ply % 2]
}

impl Node {
    /// Whether nobody has an extra turn from here on.
    fn alternates(&self) -> bool {
        self.children.iter().all(|child| child.is_max != self.is_max && child.alternates())
    }

    /// `line` is the rest of the chosen line, if this node is on it.
    fn new(
        sketch: &Sketch,
        position: &dyn Position,
        (ply, max): (usize, Side),
        line: Option<&[Move]>,
    ) -> Self {
        let child = |branch: &Sketch| {
            let rest = line.and_then(|line| line.strip_prefix(&[branch.mv]));
            let name = position.name_each(&[branch.mv], Style::default()).concat();
            Self { name, ..Self::new(branch, &*position.after(branch.mv), (ply + 1, max), rest) }
        };
        let marked = |board: BoardView| {
            let last = position.last_cells()[1].filter(|_| ply > 0).map(|cell| board.index(cell));
            (board, last)
        };
        let omitted = (sketch.omitted > 0).then(|| format!("{} more", sketch.omitted));
        let is_max = position.side_to_move() == max;
        Self {
            name: String::new(),
            is_max,
            role: match (sketch.finding, line) {
                (Finding::Untried { .. }, _) => Role::Pruned,
                (_, Some(_)) => Role::Chosen,
                _ => Role::Searched,
            },
            board: position.picture().map(marked),
            diagram: position.diagram(),
            captions: captions(sketch.finding, ply, is_max).into_iter().chain(omitted).collect(),
            children: sketch.branches.iter().map(child).collect(),
        }
    }
}

fn captions(finding: Finding, ply: usize, is_max: bool) -> Vec<String> {
    match finding {
        Finding::Untried { is_pruned } => vec![if is_pruned { "pruned" } else { "skipped" }.into()],
        Finding::Value(score, None) => vec![value(if is_max { score } else { -score })],
        Finding::Value(score, Some((alpha, beta))) => {
            let [score, alpha, beta] =
                if is_max { [score, alpha, beta] } else { [-score, -beta, -alpha] };
            let relation = match score {
                _ if score <= alpha => "≤ ",
                _ if score >= beta => "≥ ",
                _ => "",
            };
            let [score, alpha, beta] = [score, alpha, beta].map(value);
            vec![format!("{relation}{score}"), format!("α {alpha}"), format!("β {beta}")]
        }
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

fn value(score: Score) -> String {
    match Proof::from_score(score) {
        _ if score.abs() >= INFINITY - 1 => if score > 0 { "+∞" } else { "−∞" }.into(),
        Some(proof @ (Proof::Win(plies) | Proof::Loss(plies))) => {
            format!("{} {plies}", proof.word())
        }
        Some(Proof::Draw) => "0".into(),
        _ => format!("{score:+}").replace('-', "−"),
    }
}
