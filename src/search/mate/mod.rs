//! The search for mates, which takes turns with alpha-beta and shares its table.
//!
//! It is depth-first, and evaluates nothing. As in proof-number search, it goes deepest where the
//! defender has the fewest replies left, so it finds the sacrifices and zugzwangs that pruning hides.
//! At a great enough depth it leaves nothing out, and so can show that there is no mate.

mod attempt;
mod line;
mod node;
mod ordering;
mod record;

use super::control::budget::{Aborted, Budget, Meter};
use super::params::*;
use super::ranked::Ranked;
use super::table::Table;
use super::{Goal, Job, Line, Report};
use crate::game::score::{MAX_ESTIMATE, MAX_PLY};
use crate::game::{Move, Rules, Score, Side, Value};
use crate::search::any_game::AnyGame;
use attempt::{Attempt, Finding};
use ordering::MoveOrder;

/// The greatest depth. Depths are stored as table scores, and so must fit in one.
const DEEPEST: i32 = MAX_ESTIMATE - 1;

/// The parts of the search for mates that are compiled for one game.
#[derive(Clone, Copy)]
pub struct Kernel {
    attack: fn(&mut MateFinder, &mut dyn AnyGame, Attempt, &mut Meter) -> Result<Found, Aborted>,
    probe_win: fn(&MateFinder, &dyn AnyGame, u32) -> Option<Win>,
    line: fn(&MateFinder, &mut dyn AnyGame, Win) -> Line,
}

/// The root move that an attempt settled on, and what it found.
type Found = (Move, Finding);
/// A winning move, and the plies that the win takes.
type Win = (Move, u32);

impl Kernel {
    pub const fn of<G: Rules>() -> Self {
        Self {
            attack: |finder, game, attempt, meter| {
                finder.attack::<G>(game.typed_mut(), attempt, 0, meter)
            },
            probe_win: |finder, game, plies| finder.probe_win::<G>(game.typed(), plies),
            line: |finder, game, (mv, length)| finder.line::<G>(game.typed_mut(), mv, length),
        }
    }
}

/// A resumable search for a win by the side to move.
pub struct MateSearch<'a> {
    job: &'a Job<'a>,
    kernel: Kernel,
    finder: MateFinder<'a>,
    /// The depth of the present iteration, and what the next one adds.
    depth: i32,
    step: i32,
    nodes: u64,
    /// The nodes searched before the current iteration.
    earlier_nodes: u64,
    /// Whether the search has proven that there is no win within `plies`.
    is_disproven: bool,
    /// Alpha-beta's node count at this search's last turn.
    shared: u64,
    /// The most plies of a win that would improve on the best known. At 0, there is none to find.
    plies: u32,
    mate: Option<Line>,
}

/// The state that all nodes share.
struct MateFinder<'a> {
    table: &'a Table,
    attacker: Side,
    ordering: MoveOrder,
    /// The moves still to try at every node on the current path, end to end.
    moves: Vec<Ranked>,
}

impl<'a> MateSearch<'a> {
    /// A mate search for `job`, or `None` if it needs none.
    pub fn new(job: &'a Job<'a>, kernel: Kernel, table: &'a Table) -> Option<Self> {
        let (game, limits) = (job.game, job.request.limits);
        let may_play = game.shortcuts().seeks_mates
            && limits.soft_nodes.is_none()
            && job.request.settings.sketch.is_none();
        let plies = match limits.goal {
            Goal::Mate(plies) if !game.has_keys() => plies.min(job.depth_limit() as u32),
            Goal::Play if may_play => game.plies_free_of_past().clamp(MATE_PLIES[0], MATE_PLIES[1]),
            _ => return None,
        };
        let (attacker, ordering) = (game.side_to_move(), MoveOrder::new());
        let finder = MateFinder { table, attacker, ordering, moves: Vec::new() };
        let plies = plies.min(MAX_PLY as u32 / 2 - 1);
        let mut search = Self {
            job,
            kernel,
            finder,
            depth: 0,
            step: MATE_STEP,
            nodes: 0,
            earlier_nodes: 0,
            is_disproven: false,
            shared: 0,
            plies,
            mate: None,
        };
        // A sacrifice that an earlier search has begun must be carried through.
        if let Some((mv, length)) = (kernel.probe_win)(&search.finder, game, plies)
            && job.root.iter().any(|line| line.moves[0] == mv)
        {
            search.accept(mv, length);
        }
        Some(search)
    }

    /// Searches for a share of the `nodes` that alpha-beta has used, and puts any better mate into `report`.
    /// Returns whether the job is done.
    pub fn take_turn(
        &mut self,
        report: &mut Report,
        evaluation: Option<Score>,
        nodes: u64,
        budget: Budget,
    ) -> bool {
        if let Some(plies @ 1..) = report.lines[0].value.mate_plies() {
            self.plies = self.plies.min(plies as u32 - 1);
        }
        let is_asked = self.job.request.limits.goal != Goal::Play;
        if is_asked || nodes >= NODES_BEFORE_MATES {
            let earned = nodes - std::mem::replace(&mut self.shared, nodes);
            let is_last = is_asked && report.depth as usize == self.job.depth_limit();
            let share = self.share(report.lines[0].value, evaluation);
            let is_early = !is_asked && nodes < SHORT_SEARCH;
            let turn = earned * if is_early { share.min(EARLY_MATE_SHARE) } else { share } / 100;
            self.advance(if is_last { budget } else { budget.ordinary().at_most(turn) });
        }
        let best = report.lines[0].value.score();
        self.mate
            .iter()
            .filter(|it| it.value.score() > best)
            .for_each(|it| report.promote(it.clone()));
        let plies = report.lines[0].value.mate_plies().filter(|&it| it > 0);
        match self.job.request.limits.goal {
            Goal::Mate(most) if plies.is_some_and(|it| it as u32 <= most) => true,
            Goal::Mate(most) => {
                report.has_no_mate = self.is_disproven && self.job.sees(most);
                self.plies == 0 && nodes >= NODES_WITHOUT_MATE
            }
            _ => self.plies == 0 && plies.is_some() && self.job.line_count() == 1,
        }
    }

    /// The mate search's nodes per 100 of alpha-beta's, which can spare them when one side is far ahead.
    fn share(&self, value: Value, evaluation: Option<Score>) -> u64 {
        let limits = self.job.request.limits;
        let lead = value.score().abs();
        let looks = evaluation.map_or(0, Score::abs);
        match limits.goal {
            _ if value.is_lost() => 0,
            Goal::Mate(_) => ASKED_MATE_SHARE,
            _ if self.mate.is_some() => LIKELY_MATE_SHARE,
            _ if limits.clock.is_some() => {
                LIKELY_MATE_SHARE * u64::from(value.score() >= MATING_LEAD)
            }
            _ if value.score() >= MATING_LEAD => WINNING_MATE_SHARE,
            _ if lead.max(looks) >= MATING_LEAD => LIKELY_MATE_SHARE,
            _ => UNLIKELY_MATE_SHARE,
        }
    }

    /// Deepens until the budget is spent. In play, each mate is followed by a search for a shorter one.
    fn advance(&mut self, budget: Budget) {
        let (mut meter, earlier) = (Meter::new(budget, None), self.nodes);
        while self.plies > 0 {
            let found = self.iterate(&mut meter);
            self.nodes = earlier + meter.nodes();
            match found {
                Err(Aborted) => return,
                Ok((mv, Finding::Win(length))) => {
                    self.accept(mv, length);
                    if self.job.request.limits.goal != Goal::Play {
                        return;
                    }
                }
                Ok((_, Finding::Unknown)) if self.depth < DEEPEST => self.deepen(),
                Ok((_, finding)) => {
                    (self.plies, self.is_disproven) = (0, finding == Finding::NoWin)
                }
            }
        }
    }

    /// Increases the depth, adapting the step so that each iteration costs about as much as all before it.
    fn deepen(&mut self) {
        let (before, now) = (self.earlier_nodes, self.nodes);
        if now < before * 3 / 2 {
            self.step += self.step / 4;
        } else if now > before * 3 {
            self.step = (self.step * 2 / 3).max(MATE_STEP / 3);
        }
        (self.depth, self.earlier_nodes) = ((self.depth + self.step).min(DEEPEST), now);
    }

    fn iterate(&mut self, meter: &mut Meter) -> Result<(Move, Finding), Aborted> {
        meter.tick()?;
        let (mut game, attempt) =
            (self.job.game.duplicate(), Attempt::root(self.depth, self.plies));
        self.finder.moves.clear();
        self.finder.moves.extend(self.job.root.iter().map(|line| Ranked::new(line.moves[0], 0)));
        (self.kernel.attack)(&mut self.finder, &mut *game, attempt, meter)
    }

    fn accept(&mut self, mv: Move, length: u32) {
        let line = (self.kernel.line)(&self.finder, &mut *self.job.game.duplicate(), (mv, length));
        self.plies = line.value.mate_plies().map_or(0, |it| it as u32 - 1);
        self.mate = Some(line);
    }
}
