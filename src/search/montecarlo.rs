//! Flat Monte Carlo: play random games after each root move, and choose the best average.

use std::cmp::Reverse;

use super::budget::Meter;
use super::{Answer, Bounds, Finding, Job, Line, Report, Sketch, cpu, threads};
use crate::traits::{Move, Searchable, Value};

/// The results of one root move's games.
#[derive(Clone, Copy, Default)]
struct Record {
    games: u64,
    half_points: u64,
}

impl Record {
    fn value(self) -> Value {
        Value::from_results(self.half_points, self.games)
    }
}

/// Gives the root moves a game each in turn, until the budget is spent.
#[inline(always)]
fn simulate<G: Searchable>(job: &Job<G>, thread: usize, records: &mut [Record], mut meter: Meter) {
    let (mut game, mut random, mut scratch) = (job.game.clone(), job.random(thread), Vec::new());
    loop {
        for (line, record) in job.root.iter().zip(&mut *records) {
            let Ok(()) = meter.tick() else { return };
            game.clone_from(job.game);
            game.advance(line.moves[0]);
            let outcome = game.playout(job.request.settings.policy, &mut random, &mut scratch);
            record.games += 1;
            record.half_points += u64::from(outcome.half_points(job.game.side_to_move()));
        }
    }
}

/// Each thread keeps its own records, and they are added up at the end.
pub fn search<G: Searchable>(job: &Job<G>) -> Answer {
    let mut records = vec![vec![Record::default(); job.root.len()]; job.threads()];
    let work = |(thread, records): (usize, &mut Vec<Record>), meter: Meter| {
        cpu::fast(
            #[inline(always)]
            || simulate(job, thread, records, meter),
        );
    };
    let mut workers = records.iter_mut().enumerate();
    let first = workers.next().expect("there is a thread");
    threads::run(job.simulation_budget().ordinary(), workers, work, |meter| work(first, meter));

    let total = |(index, line): (usize, &Line)| {
        let games = records.iter().map(|thread| thread[index].games).sum();
        let half_points = records.iter().map(|thread| thread[index].half_points).sum();
        (line.moves[0], Record { games, half_points })
    };
    Answer::unproven(report(
        job.root.iter().enumerate().map(total).collect(),
        job.request.settings.sketch,
    ))
}

fn report(mut totals: Vec<(Move, Record)>, sketch_size: Option<usize>) -> Report {
    totals.sort_by_key(|(_, record)| Reverse(record.value().score()));
    let line = |&(mv, record): &(Move, Record)| Line { value: record.value(), moves: vec![mv] };
    let branch = |&(mv, Record { games, half_points }): &(Move, Record)| {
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
