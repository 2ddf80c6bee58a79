//! Turning the trees into the search's answer.

use std::cmp::Reverse;

use super::node::Node;
use super::tree::Tree;
use crate::game::score::WIN;
use crate::game::{Move, Value};
use crate::search::root::etiquette;
use crate::search::{Answer, Bounds, Finding, Forecast, Goal, Job, Line, Report, Sketch};

/// What the trees together say of one move.
#[derive(Clone, Copy)]
struct Verdict {
    visits: u64,
    half_points: u64,
    bounds: Bounds,
    /// The sort key among moves that are not proven: the visits, except that PUCT puts its safest move first.
    favour: u64,
    /// The expected result under a network. Unlike playout counts, it is not smoothed by a virtual draw.
    rate: Option<f32>,
}

impl Verdict {
    fn of<'a>(nodes: impl IntoIterator<Item = &'a Node>) -> Self {
        let mut sum =
            Self { visits: 0, half_points: 0, bounds: Bounds::UNKNOWN, favour: 0, rate: None };
        for node in nodes {
            sum.visits += u64::from(node.visits);
            sum.half_points += u64::from(node.half_points);
            sum.bounds.low = sum.bounds.low.max(node.bounds().low);
            sum.bounds.high = sum.bounds.high.min(node.bounds().high);
        }
        Self { favour: sum.visits, ..sum }
    }

    fn value(&self) -> Value {
        let estimate = match self.rate {
            Some(rate) => Value::from_forecast(rate),
            None => Value::from_results(self.half_points, self.visits),
        }
        .score();
        let estimate = estimate.clamp(self.bounds.low, self.bounds.high);
        self.bounds.result().map_or(Value::Estimate(estimate), Value::Proven)
    }

    /// Higher for the move to play: the quickest win, then the most favoured, then the slowest loss.
    /// A move that is sure to draw is only passed over for one that promises more.
    fn merit(&self, draw_is_sure: bool) -> (i32, u64) {
        let Bounds { low, high } = self.bounds;
        let promising = high > 0 && self.half_points > self.visits;
        match (low, high) {
            (1.., _) => (low, 0),
            // Between losses with the same upper bound, prefer the better lower bound.
            (_, ..0) => (high, (low + WIN) as u64),
            _ if !draw_is_sure || promising => (2, self.favour),
            _ => (i32::from(low == 0), self.favour),
        }
    }
}

/// The indices of `verdicts`, the move to play first.
fn ranking(verdicts: &[Verdict]) -> Vec<usize> {
    let draw_is_sure = verdicts.iter().any(|verdict| verdict.bounds.low == 0);
    let mut order: Vec<usize> = (0..verdicts.len()).collect();
    order.sort_by_key(|&index| Reverse(verdicts[index].merit(draw_is_sure)));
    order
}

/// The move of `node`, and the best play after it for as far as the tree has tried it.
fn line_from<'a>(tree: &'a Tree, mut node: &'a Node) -> Vec<Move> {
    let mut moves = vec![node.mv];
    loop {
        let children = tree.children(node);
        let verdicts: Vec<Verdict> = children.iter().map(|child| Verdict::of([child])).collect();
        match ranking(&verdicts).first().map(|&best| &children[best]) {
            Some(best) if best.visits > 0 => node = best,
            _ => return moves,
        }
        moves.push(node.mv);
    }
}

/// Adds the visited children of `node` to its sketch `top`, the best first.
fn sketch(tree: &Tree, node: &Node, mut top: Sketch, size: usize) -> Sketch {
    let children = tree.children(node);
    let verdicts: Vec<Verdict> = children.iter().map(|child| Verdict::of([child])).collect();
    for index in ranking(&verdicts) {
        let (child, Verdict { visits, half_points, bounds, .. }) =
            (&children[index], verdicts[index]);
        if visits > 0 || bounds.result().is_some() {
            let branch =
                Sketch::new(child.mv, Finding::Games { visits, half_points, bounds }, Vec::new());
            top.branches.push(sketch(tree, child, branch, size).trimmed(size, &[]));
        } else {
            top.omitted += 1;
        }
    }
    top
}

pub fn summarise(job: &Job, trees: &[Tree], forecast: Option<Forecast>) -> Answer {
    let nodes = |index: usize| trees.iter().map(move |tree| &tree.children(tree.root())[index]);
    let mut verdicts: Vec<Verdict> = (0..job.root.len()).map(|i| Verdict::of(nodes(i))).collect();
    for (verdict, prospect) in verdicts.iter_mut().zip(forecast.iter().flat_map(|it| &it.moves)) {
        // In self-play, Gumbel sampling makes visits random, so the policy decides. Otherwise it breaks ties.
        let visits = match job.request.settings.is_self_play {
            true => 0,
            false if prospect.is_safest => u32::MAX.into(),
            false => verdict.visits,
        };
        (verdict.favour, verdict.rate) =
            (visits << 32 | u64::from(prospect.policy.to_bits()), Some(prospect.value));
    }
    let line = |index: usize| {
        // The tree that holds the proof, if one does, knows the line best.
        let insight = |(_, node): &(&Tree, &Node)| {
            let Bounds { low, high } = node.bounds();
            (low.max(-high), node.visits)
        };
        let (tree, node) = trees.iter().zip(nodes(index)).max_by_key(insight).expect("a tree");
        Line { value: verdicts[index].value(), moves: line_from(tree, node) }
    };
    let mut order = ranking(&verdicts);
    let favourite = verdicts[order[0]];
    let polite =
        forecast.as_ref().filter(|_| job.request.limits.goal == Goal::Play).and_then(|it| {
            let (ending, best) = (job.ending.as_ref(), &it.moves[order[0]]);
            let mv = etiquette::concession(ending, best)
                .or_else(|| etiquette::unfinished_business(ending, best, &it.moves))?;
            order.iter().position(|&index| job.root[index].moves[0] == mv)
        });
    order[..=polite.unwrap_or(0)].rotate_right(1);
    order.truncate(job.line_count());
    let mut lines: Vec<Line> = order.iter().copied().map(line).collect();
    if polite.is_some() {
        lines[0].value = favourite.value();
    }

    let best = |bound: fn(&Verdict) -> i32| verdicts.iter().map(bound).max().unwrap_or(-WIN);
    let bounds = Bounds { low: best(|v| v.bounds.low), high: best(|v| v.bounds.high) };
    // Clients expect a depth that never falls, so it is the depth of a binary tree of this size.
    let visits: u64 = verdicts.iter().map(|verdict| verdict.visits).sum();
    let depth = visits.max(2).ilog2() as usize;
    let visits = order.iter().map(|&index| verdicts[index].visits).collect();
    let sketch = job.request.settings.sketch.map(|size| {
        let top = Sketch::of_games(trees[0].root().visits.into(), Vec::new());
        sketch(&trees[0], trees[0].root(), top, size).trimmed(size, &lines[0].moves)
    });
    Answer::proving(
        Report { visits, sketch, forecast, ..Report::new(depth, lines[0].moves.len(), lines) },
        bounds,
    )
}
