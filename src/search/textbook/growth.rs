//! The bookkeeping of the textbook's MCTS, so that its own file holds the algorithm alone.

use super::uct;
use crate::game::{Move, NO_MOVE, Outcome, Random, Value};
use crate::search::control::budget::Meter;
use crate::search::mcts::pace::Reports;
use crate::search::mcts::rollout::traced_playout;
use crate::search::{
    Answer, AnyGame, Bounds, Candidate, Finding, Job, Line, Report, Selection, Simulation, Sketch,
};

/// A move, and its results for the side that makes it. It has no visits until it is tried.
#[derive(Default)]
pub struct Node {
    pub mv: Move,
    pub visits: u64,
    /// Two for a win, and one for a draw.
    pub half_points: u64,
    /// In the order of the legal moves.
    pub children: Vec<Node>,
}

impl Node {
    fn new(mv: Move) -> Self {
        Self { mv, ..Self::default() }
    }

    pub fn win_rate(&self) -> f64 {
        self.half_points as f64 / (2 * self.visits) as f64
    }

    /// The indices of the children that have no visits.
    pub fn untried(&self) -> Vec<usize> {
        (0..self.children.len()).filter(|&it| self.children[it].visits == 0).collect()
    }

    /// The index of the first child with the highest `score`.
    pub fn best_child(&self, score: impl Fn(&Self) -> f64) -> usize {
        let scores = self.children.iter().map(score).enumerate().rev();
        scores.max_by(|a, b| a.1.total_cmp(&b.1)).expect("there are children").0
    }

    /// The children that have been tried: the best win rate first, and of equal ones the most visited.
    fn ranking(&self) -> Vec<&Self> {
        let mut tried = Vec::from_iter(self.children.iter().filter(|it| it.visits > 0));
        tried.sort_by(|a, b| b.win_rate().total_cmp(&a.win_rate()).then(b.visits.cmp(&a.visits)));
        tried
    }

    fn most_visited(&self) -> Option<&Self> {
        self.ranking().into_iter().rev().max_by_key(|it| it.visits)
    }

    /// Its move, and then each side's most visited, as a rate from a few games says little.
    fn line(&self) -> Line {
        let moves =
            std::iter::successors(Some(self), |it| it.most_visited()).map(|it| it.mv).collect();
        let rate = if self.visits == 0 { 0.5 } else { self.win_rate() };
        Line { value: Value::from_forecast(rate as f32), moves }
    }

    fn sketch(&self) -> Sketch {
        let Self { mv, visits, half_points, .. } = *self;
        let branches = Vec::from_iter(self.ranking().into_iter().map(Self::sketch));
        let finding = Finding::Games { visits, half_points, bounds: Bounds::UNKNOWN };
        Sketch { omitted: self.children.len() - branches.len(), mv, finding, branches }
    }

    fn candidate(&self, exploration: f64) -> Candidate {
        Candidate {
            mv: self.mv,
            visits: self.visits as u32,
            half_points: self.half_points as u32,
            mean: if self.visits == 0 { 0.0 } else { self.win_rate() as f32 },
            exploration: if self.visits == 0 { 0.0 } else { exploration as f32 },
            bounds: Bounds::UNKNOWN,
        }
    }
}

pub struct Growth {
    /// The constant c.
    pub exploration: f64,
    pub random: Random,
    /// The nodes that there is still memory for.
    room: usize,
    /// Of the present simulation: the index of each child that it has chosen, and its random moves.
    path: Vec<usize>,
    rollout: Vec<Move>,
    /// The children that it has weighed at each level, if they are to be traced.
    weighed: Option<Vec<Vec<Candidate>>>,
}

impl Growth {
    /// Lists the moves of `node`, if that is not yet done. It has none if the game is over, or the tree is full.
    pub fn has_children(&mut self, node: &mut Node, game: &dyn AnyGame) -> bool {
        if node.children.is_empty() && self.room > 0 && game.outcome().is_none() {
            node.children = game.move_list().into_iter().map(Node::new).collect();
            self.room = self.room.saturating_sub(node.children.capacity() + 1);
        }
        !node.children.is_empty()
    }

    pub fn play_out(&mut self, game: &mut dyn AnyGame) -> Outcome {
        let outcome;
        (self.rollout, outcome) = traced_playout(game, &mut self.random);
        outcome
    }

    pub fn note_choice(&mut self, node: &Node, index: usize) {
        self.path.push(index);
        let weigh = |child: &Node| child.candidate(self.exploration * uct::bonus(child, node));
        self.weighed.iter_mut().for_each(|it| it.push(node.children.iter().map(weigh).collect()));
    }

    /// The simulation that has just been backed up to `node`, which is the root.
    fn simulation(&mut self, mut node: &Node, outcome: Outcome) -> Simulation {
        let mut weighed = self.weighed.take().into_iter().flatten();
        let select = |&index: &usize| {
            let (visits, children) = (node.visits as u32 - 1, weighed.next().unwrap_or_default());
            node = &node.children[index];
            Selection { visits, children, chosen: node.candidate(0.0) }
        };
        let path = self.path.iter().map(select).collect();
        Simulation { path, rollout: std::mem::take(&mut self.rollout), outcome }
    }
}

/// Grows a new tree of at most `bytes`, until the budget is spent.
pub fn search(job: &Job, bytes: usize) -> Answer {
    let settings = job.request.settings;
    let moves =
        job.game.move_list().into_iter().filter(|&mv| job.root.iter().any(|it| it.moves[0] == mv));
    let mut root = Node { children: moves.map(Node::new).collect(), ..Node::new(NO_MOVE) };
    let mut growth = Growth {
        exploration: f64::from(settings.exploration) / 100.0,
        random: job.random(0),
        room: bytes / size_of::<Node>(),
        path: Vec::new(),
        rollout: Vec::new(),
        weighed: None,
    };
    let (mut meter, mut reports) =
        (Meter::new(job.simulation_budget().ordinary(), None), Reports::new(job));
    let (mut game, mut trace) = (job.game.duplicate(), Vec::new());
    while meter.tick().is_ok() {
        game.copy_from(job.game);
        growth.path.clear();
        growth.weighed = (trace.len() < settings.traced_in_full()).then(Vec::new);
        let outcome = uct::simulate(&mut growth, &mut root, &mut *game);
        root.visits += 1;
        if trace.len() < settings.traced {
            trace.push(growth.simulation(&root, outcome));
        }
        if reports.is_due(root.visits) {
            meter.flush_nodes();
            job.tell(|| report(&root));
        }
    }
    let report = report(&root);
    let sketch = settings.sketch.map(|size| root.sketch().trimmed(size, &report.lines[0].moves));
    Answer::unproven(Report { sketch, trace, ..report })
}

fn report(root: &Node) -> Report {
    let mut children = root.ranking();
    children.extend(root.children.iter().filter(|it| it.visits == 0));
    let lines = Vec::from_iter(children.iter().map(|it| it.line()));
    let depth = lines[0].moves.len();
    Report {
        visits: children.iter().map(|it| it.visits).collect(),
        ..Report::new(depth, depth, lines)
    }
}
