//! `go trace`: each step of a textbook algorithm, as JSON.

use anyhow::{Context, Result, bail, ensure};

use super::query::result_word;
use crate::engine::{AnyPosition, Engine, Task};
use crate::game::score::{INFINITY, score_margin};
use crate::game::{Look, Move, Policy, Proof, Score, Side, Style};
use crate::protocol::messages::{Brief, Child, Choice, Node, Simulated, TracedValue};
use crate::protocol::output::Output;
use crate::search::{
    Algorithm, Candidate, Finding, Goal, LONGEST_FULL_TRACE, Limits, Report, Settings, Simulation,
    Sketch,
};

/// The limits when none is given.
const DEPTH: u32 = 2;
const SIMULATIONS: u64 = 100;
/// The most nodes in a trace, including pruned ones.
const MOST_NODES: usize = 20_000;
const MOST_SIMULATIONS: usize = 10_000;
/// Leaves are solved only this near to the end of a game.
const MOST_SOLVED_PLIES: u32 = 12;
/// Enough memory for the tree of any trace, which it takes only as it grows.
const MEBIBYTES: usize = 256;

/// Makes `task` the textbook's search, with a record of its steps.
pub fn prepare(task: &mut Task) -> Result<()> {
    let (limits, given) = (task.request.limits, task.request.settings);
    let (Limits { depth, nodes, .. }, solves_leaves) = (limits, limits.goal == Goal::Solve);
    let limits = Limits { goal: if solves_leaves { Goal::Play } else { limits.goal }, ..limits };
    ensure!(
        limits == Limits { depth, nodes, goal: Goal::Play, ..Limits::default() },
        "'trace' takes no limit but depth and nodes"
    );
    let is_near_end = task.position.game().plies_left().is_some_and(|it| it <= MOST_SOLVED_PLIES);
    ensure!(
        !solves_leaves || is_near_end && !given.algorithm.simulates(),
        "'trace solve' is for minimax and alphabeta-plain, within {MOST_SOLVED_PLIES} plies of the end"
    );
    let mut settings = Settings { policy: Policy::Uniform, solves_leaves, ..given.by_the_book() };
    task.request.limits = match given.algorithm {
        Algorithm::Minimax | Algorithm::PlainAlphaBeta => {
            settings.sketch = Some(usize::MAX);
            let nodes = nodes.unwrap_or(u64::MAX).min(MOST_NODES as u64);
            Limits { depth: depth.or(Some(DEPTH)), nodes: Some(nodes), ..limits }
        }
        algorithm if algorithm.simulates() => {
            let count = limits.simulations().unwrap_or(SIMULATIONS);
            // A brief simulation does not say what `mcts` has proven.
            let most =
                if algorithm == Algorithm::Mcts { LONGEST_FULL_TRACE } else { MOST_SIMULATIONS };
            ensure!(count <= most as u64, "a trace has up to {most} simulations");
            settings.traced = count as usize;
            Limits { nodes: Some(count), ..Limits::default() }
        }
        other => {
            bail!(
                "'trace' is for minimax, alphabeta-plain, montecarlo, uct and mcts, not {}",
                other.name()
            )
        }
    };
    task.request.settings = settings;
    task.isolate(MEBIBYTES);
    Ok(())
}

/// Prints the steps, if `task` was prepared for that.
pub fn print(task: &Task, report: &Report, engine: &Engine, out: &mut Output) -> Result<()> {
    let (root, style) = (&*task.position, engine.style());
    let (full, rest) =
        report.trace.split_at(report.trace.len().min(task.request.settings.traced_in_full()));
    for simulation in full {
        let json = serde_json::to_string(&describe(simulation, root, style))?;
        out.line(format_args!("info string simulation {json}"));
    }
    for simulation in rest {
        let json = serde_json::to_string(&abridge(simulation, root, style))?;
        out.line(format_args!("info string brief {json}"));
    }
    if task.request.settings.sketch.is_none() || task.fallback().is_none() {
        return Ok(());
    }
    let most = task.request.limits.nodes.unwrap_or_default();
    let sketch = (report.sketch.as_ref().filter(|it| it.size() <= MOST_NODES))
        .with_context(|| format!("the trace did not end within {most} nodes: try less depth"))?;
    let is_typed = engine.description().look == Look::Tree;
    let max = if is_typed { Side::First } else { root.side_to_move() };
    let mut walk = Preorder { style, is_typed, max, nodes: Vec::new() };
    walk.add(sketch, root, 0, Default::default());
    for node in walk.nodes {
        out.line(format_args!("info string node {}", serde_json::to_string(&node)?));
    }
    Ok(())
}

/// The move as the protocol writes it, and as people do.
fn names(position: &AnyPosition, mv: Move, style: Style) -> (String, String) {
    (position.move_name(mv, style), position.recorded_name(mv))
}

/// The nodes of a depth-first search, in the order that it entered them.
struct Preorder {
    style: Style,
    is_typed: bool,
    max: Side,
    nodes: Vec<Node>,
}

impl Preorder {
    fn add(&mut self, sketch: &Sketch, at: &AnyPosition, ply: usize, (mv, name): (String, String)) {
        let (is_max, is_over) = (at.side_to_move() == self.max, at.outcome().is_some());
        let sign = if is_max { 1 } else { -1 };
        let is_pruned = matches!(sketch.finding, Finding::Untried { .. });
        let (value, window) = match sketch.finding {
            Finding::Value(score, window) => (self.value(sign * score), window),
            _ => (
                at.margin()
                    .filter(|_| self.is_typed && is_over)
                    .map(|it| TracedValue::Score(sign * it)),
                None,
            ),
        };
        let window =
            window.map(|(alpha, beta)| if is_max { [alpha, beta] } else { [-beta, -alpha] });
        let window = window.map(|ends| ends.map(|score| self.value(score)));
        self.nodes.push(Node { ply, mv, name, is_max, is_over, is_pruned, value, window });

        // A typed tree is given whole, so that what was pruned can be seen.
        let hidden = if is_pruned && self.is_typed { at.moves() } else { Vec::new() };
        let hidden = hidden.into_iter().map(|mv| Sketch::new(mv, sketch.finding, Vec::new()));
        for branch in sketch.branches.iter().chain(&Vec::from_iter(hidden)) {
            self.add(branch, &at.after(branch.mv), ply + 1, names(at, branch.mv, self.style));
        }
    }

    /// `None` for an open end of a window.
    fn value(&self, score: Score) -> Option<TracedValue> {
        (score.abs() < INFINITY).then(|| match Proof::from_score(score) {
            Some(Proof::Win(win)) => TracedValue::Win { win },
            Some(Proof::Loss(loss)) => TracedValue::Loss { loss },
            _ => TracedValue::Score(if self.is_typed { score_margin(score) } else { score }),
        })
    }
}

fn abridge(simulation: &Simulation, root: &AnyPosition, style: Style) -> Brief {
    let (mut path, mut here) = (Vec::new(), None);
    for selection in &simulation.path {
        let position = here.as_deref().unwrap_or(root);
        let (mv, name) = names(position, selection.chosen.mv, style);
        path.push((position.side_to_move().index() + 1, mv, name));
        here = Some(position.after(selection.chosen.mv));
    }
    Brief { path, result: result_word(Some(simulation.outcome)) }
}

fn describe(simulation: &Simulation, root: &AnyPosition, style: Style) -> Simulated {
    let (mut path, mut here) = (Vec::new(), None);
    for selection in &simulation.path {
        let position = here.as_deref().unwrap_or(root);
        let child = |it: &Candidate| {
            let (mv, name) = names(position, it.mv, style);
            let (wins, proof) = (f64::from(it.half_points) / 2.0, it.bounds.result());
            Child {
                mv,
                name,
                visits: it.visits,
                wins,
                bonus: it.exploration,
                proven: proof.map(Proof::word),
            }
        };

        let children =
            Vec::from_iter(selection.children.iter().filter(|it| it.is_known()).map(child));
        path.push(Choice {
            turn: position.side_to_move().index() + 1,
            visits: selection.visits,
            untried: selection.children.len() - children.len(),
            children,
            chosen: Child { bonus: 0.0, ..child(&selection.chosen) },
        });
        here = Some(position.after(selection.chosen.mv));
    }
    let rollout = here.as_deref().unwrap_or(root).name_line(&simulation.rollout, style);
    Simulated { path, rollout, result: result_word(Some(simulation.outcome)) }
}
