//! MCTS in words, a simulation at a time.

use crate::engine::{AnyPosition, Engine, Task};
use crate::game::{Move, Outcome, Style};
use crate::search::{Algorithm, Candidate, Report, Selection, Simulation};

/// More untried moves than this are counted instead of named.
const MOST_NAMED: usize = 12;

/// The lines for the simulations that the report describes.
pub fn describe(engine: &Engine, task: &Task, report: &Report) -> Vec<String> {
    if report.trace.is_empty() {
        return Vec::new();
    }
    let weight = f64::from(task.request.settings.exploration) / 100.0;
    let mut lines = vec![
        format!(
            "UCB = w/n + {weight} × √(ln N / n), for w wins in n visits, and N visits of the parent."
        ),
        match engine.algorithm() {
            Algorithm::Uct => "An untried move comes first, by chance. In the end, the best w/n is played.",
            _ => "An untried move comes first, by chance. One whose result is sure needs no more visits.",
        }
        .into(),
        String::new(),
    ];
    for (simulation, number) in report.trace.iter().zip(1..) {
        lines.push(format!("Simulation {number}"));
        add(&mut lines, simulation, &task.position, &engine.description().sides);
        lines.push(String::new());
    }
    match report.nodes - report.trace.len() as u64 {
        0 => lines.push("The tree then:".into()),
        more => lines.push(format!("The tree after {more} more:")),
    }
    lines
}

fn add(lines: &mut Vec<String>, simulation: &Simulation, root: &AnyPosition, sides: &[String; 2]) {
    let moves = Vec::from_iter(simulation.path.iter().map(|it| it.chosen.mv));
    let names = root.name_line(&[&moves[..], &simulation.rollout].concat(), Style::default());
    let (path, rollout) = names.split_at(moves.len());
    let mut here = None;
    for (selection, ply) in simulation.path.iter().zip(0..) {
        let position = here.as_deref().unwrap_or(root);
        let place = if ply == 0 { "the root".into() } else { path[..ply].join(" ") };
        let side = &sides[position.side_to_move().index()];
        lines.push(format!("  select   at {place}, for {side}, with N = {}", selection.visits));
        lines.extend(choices(selection, position).iter().map(|line| format!("{:11}{line}", "")));
        here = Some(position.after(selection.chosen.mv));
    }
    let is_new = simulation.path.last().is_some_and(|it| it.chosen.visits == 1);
    lines.push(format!(
        "  expand   {} {}",
        if is_new { "add" } else { "nothing below" },
        path.join(" ")
    ));
    let result = match simulation.outcome {
        Outcome::Win(side) => format!("{} wins", sides[side.index()]),
        Outcome::Draw => "a draw".into(),
    };
    let rollout = if rollout.is_empty() { "the game is over".into() } else { rollout.join(" ") };
    lines.push(format!("  rollout  {rollout}: {result}"));
    let updated =
        |(selection, name): (&Selection, &String)| format!("{name} {}", record(&selection.chosen));
    let updates = Vec::from_iter(simulation.path.iter().zip(path).rev().map(updated));
    lines.push(format!("  backup   {}", updates.join(", ")));
}

fn record(child: &Candidate) -> String {
    let sure = child.bounds.result().map_or(String::new(), |it| format!(" (sure {})", it.word()));
    format!("{}/{}{sure}", f64::from(child.half_points) / 2.0, child.visits)
}

/// `a + b = c`, with the fewest decimals from three on at which the rounded numbers add up.
fn sum_text(a: f64, b: f64) -> String {
    let rounded = |it: f64, digits: usize| (it * 10f64.powi(digits as i32)).round();
    let digits =
        (3..6).find(|&it| rounded(a, it) + rounded(b, it) == rounded(a + b, it)).unwrap_or(6);
    let [a, b] = [a, b].map(|it| rounded(it, digits) / 10f64.powi(digits as i32));
    format!("{a:.digits$} + {b:.digits$} = {:.digits$}", a + b)
}

/// A line for each child that is known, in the order of the legal moves, and one for the rest.
fn choices(selection: &Selection, position: &AnyPosition) -> Vec<String> {
    let name = |mv: Move| position.move_name(mv, Style::default());
    let child_of = |mv| selection.children.iter().find(|it| it.mv == mv);
    let (untried, known): (Vec<&Candidate>, Vec<_>) =
        (position.moves().into_iter().filter_map(child_of)).partition(|it| !it.is_known());
    let chosen = selection.chosen.mv;
    let row = |child: &&Candidate| {
        let Candidate { mean, exploration, .. } = child;
        let bound = match child.bounds.result() {
            Some(_) => String::new(),
            None => format!("UCB {}", sum_text(f64::from(*mean), f64::from(*exploration))),
        };
        let mark = if child.mv == chosen { "  ←" } else { "" };
        format!("{:<6}{:<8} {bound}{mark}", name(child.mv), record(child)).trim_end().into()
    };
    let mut lines = Vec::from_iter(known.iter().map(row));
    let names = match untried.len() {
        0 => return lines,
        1..=MOST_NAMED => Vec::from_iter(untried.iter().map(|it| name(it.mv))).join(" "),
        count => format!("{count} moves"),
    };
    let is_chosen = untried.iter().any(|it| it.mv == chosen);
    let mark = if is_chosen { format!("  ← {}", name(chosen)) } else { String::new() };
    lines.push(format!("untried: {names}{mark}"));
    lines
}
