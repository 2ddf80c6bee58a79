//! Training an NNUE: [`samples`] replays games into features and labels, to which [`fit`] fits a
//! [`model`].

mod fit;
mod model;
mod optimiser;
mod rows;
mod samples;
mod win_curve;

use anyhow::Result;

use super::learner::{Learner, Report, Task};
use super::progress::FitProgress;
use super::subject::Subject;
use crate::game::{Random, STAGES, WinCurve};
use crate::network::{Network, Nnue};
use fit::Fit;
use model::Model;

pub use samples::Teacher;

pub struct NnueLearner<'a> {
    model: Model,
    subject: &'a Subject,
    is_residual: bool,
    teacher: Option<Teacher>,
    curves: [WinCurve; STAGES],
}

impl<'a> NnueLearner<'a> {
    pub fn new(
        subject: &'a Subject,
        old: Option<&Nnue>,
        hidden: usize,
        is_residual: bool,
        teacher: Option<Teacher>,
        random: &mut Random,
    ) -> Self {
        let is_linear = subject.description.has_margin;
        let mut model = Model::new(&subject.layout, hidden, subject.scale(), is_linear, random);
        if let Some(old) = old.filter(|it| it.is_residual == is_residual) {
            model.adopt(&Model::of_network(old, is_linear));
        }
        Self { model, subject, is_residual, teacher, curves: [WinCurve::ELO; STAGES] }
    }
}

impl Learner for NnueLearner<'_> {
    fn network(&self) -> Network {
        let origin = self.subject.origin(&self.subject.layout.name);
        Network::Nnue(self.model.quantised(origin, self.is_residual, self.curves))
    }

    fn fit(&mut self, task: Task, random: &mut Random, report: Report) -> Result<FitProgress> {
        let mut fit = Fit::new(self, task.games)?;
        let progress = fit.run(task, random, report)?;
        self.curves = fit.win_curves();
        Ok(progress)
    }
}
