//! Flat Monte Carlo: play random games after each root move, and choose the best average.

use super::budget::Meter;
use super::{Answer, Job, Line, Report, cpu, crew, root};
use crate::game::{Searchable, Value};

/// The results of one root move's games.
#[derive(Clone, Copy, Default)]
struct Record {
    games: u64,
    half_points: u64,
}

/// Gives the root moves a game each in turn, until the budget is spent.
#[inline(always)]
fn simulate<G: Searchable>(job: &Job<G>, thread: usize, records: &mut [Record], mut meter: Meter) {
    let (mut game, mut random, mut scratch) = (job.game.clone(), job.random(thread), Vec::new());
    loop {
        for (line, record) in job.root.iter().zip(&mut *records) {
            let Some(()) = meter.tick() else { return };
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
    let mut records = vec![vec![Record::default(); job.root.len()]; job.request.settings.threads];
    let work = |(thread, records): (usize, &mut Vec<Record>), meter: Meter| {
        cpu::fast(
            #[inline(always)]
            || simulate(job, thread, records, meter),
        );
    };
    let mut threads = records.iter_mut().enumerate();
    let first = threads.next().expect("there is a thread");
    crew::run(job.simulation_budget().ordinary(), threads, work, |meter| work(first, meter));

    let average = |(index, line): (usize, &Line)| {
        let games: u64 = records.iter().map(|thread| thread[index].games).sum();
        let half_points: u64 = records.iter().map(|thread| thread[index].half_points).sum();
        // One imagined draw keeps a move with few games or none from looking certain.
        let value = Value::from_win_rate((half_points + 1) as f64 / (2 * games + 2) as f64);
        Line { value, moves: line.moves.clone() }
    };
    let mut lines: Vec<Line> = job.root.iter().enumerate().map(average).collect();
    root::sort(&mut lines);
    Answer::unproven(Report::new(1, 1, lines))
}
