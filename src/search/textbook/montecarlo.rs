//! Flat Monte Carlo: play random games after each root move, and choose the best average.

use std::cmp::Reverse;

use crate::game::{Move, Rules, Value};
use crate::search::control::budget::Meter;
use crate::search::control::threads;
use crate::search::mcts::rollout::{play_out, traced_playout};
use crate::search::{Answer, Bounds, Finding, Job, Line, Report, Simulation, Sketch};

/// The results of one root move's games.
#[derive(Clone, Copy, Default)]
pub struct Results {
    games: u64,
    half_points: u64,
}

impl Results {
    fn value(self) -> Value {
        Value::from_results(self.half_points, self.games)
    }
}

/// [`simulate`], compiled for one game.
pub type Kernel = fn(&Job, usize, &mut [Results], Meter);

/// Gives the root moves a game each in turn, until the budget is spent.
pub fn simulate<G: Rules>(job: &Job, thread: usize, records: &mut [Results], mut meter: Meter) {
    let start: &G = job.game.typed();
    let (mut game, mut random, mut scratch) = (start.clone(), job.random(thread), Vec::new());
    loop {
        for (line, record) in job.root.iter().zip(&mut *records) {
            let Ok(()) = meter.tick() else { return };
            game.clone_from(start);
            game.play(line.moves[0]);
            let outcome =
                play_out(&mut game, job.request.settings.policy, &mut random, &mut scratch);
            record.games += 1;
            record.half_points += u64::from(outcome.half_points(start.side_to_move()));
        }
    }
}

/// Plays the first few games in the same way, and keeps their moves.
fn trace(job: &Job, records: &mut [Results], meter: &mut Meter) -> Vec<Simulation> {
    let mut random = job.random(0);
    let play = |index: usize| {
        meter.tick().ok()?;
        let (mv, record, mut game) =
            (job.root[index].moves[0], &mut records[index], job.game.duplicate());
        game.play(mv);
        let (rollout, outcome) = traced_playout(&mut *game, &mut random);
        record.games += 1;
        record.half_points += u64::from(outcome.half_points(job.game.side_to_move()));
        Some(Simulation::flat(
            mv,
            [record.games as u32, record.half_points as u32],
            rollout,
            outcome,
        ))
    };
    (0..job.root.len()).cycle().take(job.request.settings.traced).map_while(play).collect()
}

/// Each thread keeps its own records, and they are added up at the end.
pub fn search(job: &Job, simulate: Kernel) -> Answer {
    let mut records = vec![vec![Results::default(); job.root.len()]; job.threads()];
    let work = |(thread, records): (usize, &mut Vec<Results>), meter: Meter| {
        simulate(job, thread, records, meter);
    };
    let mut workers = records.iter_mut().enumerate();
    let first = workers.next().expect("there is a thread");
    let mut traced = Vec::new();
    threads::run(job.simulation_budget().ordinary(), workers, work, |mut meter| {
        traced = trace(job, first.1, &mut meter);
        work(first, meter)
    });

    let total = |(index, line): (usize, &Line)| {
        let games = records.iter().map(|thread| thread[index].games).sum();
        let half_points = records.iter().map(|thread| thread[index].half_points).sum();
        (line.moves[0], Results { games, half_points })
    };
    let totals = job.root.iter().enumerate().map(total).collect();
    Answer::unproven(Report { trace: traced, ..report(totals, job.request.settings.sketch) })
}

fn report(mut totals: Vec<(Move, Results)>, sketch_size: Option<usize>) -> Report {
    totals.sort_by_key(|(_, record)| Reverse(record.value().score()));
    let line = |&(mv, record): &(Move, Results)| Line { value: record.value(), moves: vec![mv] };
    let branch = |&(mv, Results { games, half_points }): &(Move, Results)| {
        let finding = Finding::Games { visits: games, half_points, bounds: Bounds::UNKNOWN };
        Sketch::new(mv, finding, Vec::new())
    };
    let visits: Vec<u64> = totals.iter().map(|(_, record)| record.games).collect();
    let sketch = |size| {
        Sketch::of_games(visits.iter().sum(), totals.iter().map(branch).collect())
            .trimmed(size, &[])
    };
    Report {
        sketch: sketch_size.map(sketch),
        visits,
        ..Report::new(1, 1, totals.iter().map(line).collect())
    }
}
