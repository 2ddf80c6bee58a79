//! The analysis commands of Leela Zero and KataGo: what they ask of a search, and how it is reported.

use std::time::Duration;

use crate::engine::{AnyPosition, Task};
use crate::game::Style;
use crate::protocol::analysis::{Bar, lower_bound, restrict};
use crate::records::Vertices;
use crate::search::{Algorithm, Line, Report};

/// The most moves that are reported, unless more are asked for.
const USUAL_MOVES: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Chances are in ten-thousandths.
    Leela,
    /// They are fractions, and there is a score.
    Kata,
}

#[derive(Clone, Debug)]
pub struct Analysis {
    format: Format,
    pub interval: Duration,
    /// The moves to report, even untried, and the most.
    pub fewest: usize,
    pub most: Option<usize>,
    pub shows_ownership: bool,
    pub shows_root: bool,
    pub bars: Vec<Bar>,
}

impl Analysis {
    pub fn new(format: Format) -> Self {
        let interval = Duration::from_secs(1);
        Self {
            format,
            interval,
            fewest: 1,
            most: None,
            shows_ownership: false,
            shows_root: false,
            bars: Vec::new(),
        }
    }

    /// Sets `task` up for it. `empty` has a legal move for each vertex that can have one later.
    pub fn prepare(&self, task: &mut Task, empty: &AnyPosition) {
        let request = &mut task.request;
        request.settings.algorithm = Algorithm::Mcts;
        request.settings.lines = self.most.unwrap_or(USUAL_MOVES.max(self.fewest)).max(1);
        request.settings.report_interval = Some(self.interval);
        restrict(task, &self.bars, empty);
    }

    fn chance(&self, chance: f64) -> String {
        match self.format {
            Format::Leela => (10_000.0 * chance).round().to_string(),
            Format::Kata => format!("{chance:.6}"),
        }
    }

    /// KataGo has two names for the lead, and its clients read either.
    fn score(&self, lead: Option<f32>) -> String {
        let lead = lead.filter(|_| self.format == Format::Kata);
        lead.map_or(String::new(), |lead| format!(" scoreMean {lead:.2} scoreLead {lead:.2}"))
    }

    /// The line for `report`, if it is of simulations.
    pub fn describe(&self, task: &Task, report: &Report, vertices: &Vertices) -> Option<String> {
        let (most_visits, forecast) = (*report.visits.iter().max()?, report.forecast.as_ref());
        // Sabaki shows the best rate of all, which a few lucky visits would inflate.
        let enough = most_visits / 100 + if forecast.is_some() { 1 } else { 20 };
        let lines = report.lines.iter().zip(&report.visits).enumerate();
        let shown =
            lines.filter(|&(order, (_, &visits))| order < self.fewest.max(1) || visits >= enough);
        let group = |(order, (line, &visits)): (usize, (&Line, &u64))| {
            let names = task.position.name_line(&line.moves, Style::default());
            let moves = Vec::from_iter(names.iter().map(|name| vertices.write(name)));
            let rate = line.value.win_rate();
            let prospect = forecast.and_then(|it| it.of(line.moves[0]));
            let prior =
                prospect.map_or(1.0 / task.request.search_moves.len() as f64, |it| it.prior.into());
            format!(
                "info move {} visits {visits} winrate {}{} prior {} lcb {} order {order} pv {}",
                moves[0],
                self.chance(rate),
                self.score(prospect.map(|it| it.lead)),
                self.chance(prior),
                self.chance(lower_bound(line.value, visits)),
                moves.join(" ")
            )
        };
        let mut parts = Vec::from_iter(shown.map(group));
        if self.shows_root {
            let all = forecast
                .map_or(report.nodes, |it| it.moves.iter().map(|it| u64::from(it.visits)).sum());
            let (rate, lead) =
                (report.lines[0].value.win_rate(), report.prospect().map(|it| it.lead));
            parts.push(format!(
                "rootInfo visits {all} winrate {}{}",
                self.chance(rate),
                self.score(lead)
            ));
        }
        if let Some(forecast) = forecast.filter(|_| self.shows_ownership) {
            parts.push("ownership".into());
            parts.extend(forecast.ownership.iter().map(|it| format!("{it:.3}")));
        }
        Some(parts.join(" "))
    }
}
