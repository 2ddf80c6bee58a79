//! Reviewing a game, and drawing a search.

use std::sync::Arc;

use pyo3::prelude::*;

use super::position::Position;
use super::searcher::Request;
use super::waiting::wait_for;
use crate::app::cli::tree::{Extent, Format, choose_algorithm, draw};
use crate::engine::Task;
use crate::engine::library::Stopper;
use crate::game::Side;
use crate::platform::Instant;
use crate::records::Record;
use crate::review::notes::words;
use crate::review::{Judge, LegalGame, Stretch, Verdict};

type Options = Vec<(String, String)>;

/// The fields of `Verdict` in `studying.py`.
#[derive(IntoPyObject)]
pub struct Judged {
    ply: usize,
    side: usize,
    r#move: String,
    best_line: Vec<String>,
    expected: f64,
    loss: f64,
    points: Option<f32>,
    judgement: Option<&'static str>,
}

/// The verdicts on the moves that led to `position`, and each side's accuracy.
#[pyfunction]
pub fn review(
    py: Python,
    position: &Position,
    request: Request,
    options: Options,
) -> PyResult<(Vec<Judged>, [f64; 2])> {
    let stopper = Stopper(Arc::default());
    let review = wait_for(
        py,
        (&stopper, position.graph()),
        |_, (): ()| Ok(()),
        |_| {
            let (engine, signals) = (position.engine(&options)?, &stopper.0);
            let (start, moves) = position.inner.position.history();
            let game = LegalGame {
                number: 1,
                record: Record::default(),
                plies: moves.len(),
                description: engine.description().clone(),
                style: engine.style(),
                terms: String::new(),
            };
            let search =
                |it: &Task| (!signals.is_stopped()).then(|| it.run(signals, Instant::now(), None));
            let judge = Judge {
                model: engine.task(request.limits().0, Vec::new())?,
                run: &|tasks| tasks.iter().map_while(search).collect(),
            };
            judge.review(game, &[Stretch { start, moves, is_broken_off: true }], |_| {})
        },
    )?;
    let accuracies = Side::BOTH.map(|side| review.accuracy(side));
    let judged = |it: Verdict| Judged {
        ply: it.ply,
        side: it.mover.index(),
        r#move: it.mv,
        best_line: it.line,
        expected: it.expected[1],
        loss: it.loss,
        points: it.points,
        judgement: it.blame.map(|blame| words(blame)[0]),
    };
    Ok((review.verdicts.into_iter().map(judged).collect(), accuracies))
}

/// What a search of `position` did, as text and as SVG.
#[pyfunction]
pub fn tree(
    py: Python,
    position: &Position,
    extent: (Option<u32>, Option<u64>, Option<u16>),
    options: Options,
) -> PyResult<[String; 2]> {
    let (stopper, (depth, nodes, boards)) = (Stopper(Arc::default()), extent);
    wait_for(
        py,
        (&stopper, position.graph()),
        |_, (): ()| Ok(()),
        |_| {
            let drawn = |format| {
                let mut engine = position.engine(&options)?;
                choose_algorithm(&mut engine, false)?;
                // Both show the same search, so both get the few simulations that a text can describe.
                let few = (depth.is_none() && engine.algorithm().simulates()).then_some(20);
                draw(&engine, &Extent { depth, nodes: nodes.or(few), boards }, format, &stopper.0)
            };
            Ok([drawn(Format::Text)?, drawn(Format::Svg)?])
        },
    )
}
