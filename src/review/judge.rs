//! Valuing the positions of a game, from the last to the first.
//!
//! The move that was played is worth what the next position is. A search values the best of the other
//! moves, its *rival*. The better of the two is the position's own value, as in minimax. So what a
//! later position shows is carried back to the move that allowed it.
//!
//! A rival that looks clearly better gets the test that the played move had: a search of the position
//! after it. If it fails that, the next best move becomes the rival.

use std::sync::Arc;

use anyhow::{Context, Result};

use super::{Appraisal, LegalGame, Outlook, Review, Stretch, Verdict};
use crate::engine::{AnyPosition, Task};
use crate::game::{Move, Proof, Value, WinCurve};
use crate::games::Ruleset;
use crate::search::Answer;

/// The gain that is worth another search. It is a little under an inaccuracy.
const CLEAR_GAP: f64 = 0.04;
/// The most rivals that are tested in one position.
const MOST_TESTS: usize = 3;

/// A position in which a move was played.
struct Turn {
    position: Arc<AnyPosition>,
    played: Move,
    /// The moves that have been neither played nor tested.
    untested: Vec<Move>,
    /// The best of those, and the best of the tested ones.
    rival: Option<Outlook>,
    tested: Option<Outlook>,
}

/// A position, and the moves to search there. With none, all are searched.
type Inquiry = (Arc<AnyPosition>, Vec<Move>);

pub struct Judge<'a> {
    /// The search that each position gets.
    pub model: Task,
    /// Runs searches side by side. After an interrupt, only the first have answers.
    pub run: &'a dyn Fn(Vec<Task>) -> Result<Vec<Answer>>,
}

impl Judge<'_> {
    /// An interrupt leaves out the verdicts on the first moves. `show` is told of each ply that it has come to.
    pub fn review(
        &self,
        game: LegalGame,
        stretches: &[Stretch],
        show: impl Fn(usize),
    ) -> Result<Review> {
        let (mut verdicts, mut later) = (Vec::new(), None);
        for stretch in stretches.iter().rev() {
            let (mut turns, end) = turns_of(stretch);
            let mut ply = game.plies - verdicts.len();
            show(ply);
            let end_outlook = if stretch.is_broken_off { self.value_end(end)? } else { later };
            let Some(end_outlook) = end_outlook else { break };
            let outlooks = self.weigh(&mut turns, &end_outlook)?;
            for (turn, [played, best]) in turns.iter().zip(&outlooks) {
                verdicts.push(Verdict::new(
                    &game,
                    &turn.position,
                    (turn.played, ply),
                    best,
                    played,
                ));
                ply -= 1;
            }
            later = outlooks.last().map(|[_, best]| best.clone());
            if turns.len() < stretch.moves.len() {
                break;
            }
        }
        verdicts.reverse();
        Ok(Review { game, verdicts })
    }

    /// One move alone. `later` is the outlook of the position after it, if that is known.
    pub fn appraise(
        &self,
        position: Arc<AnyPosition>,
        played: Move,
        later: Option<Outlook>,
    ) -> Result<Appraisal> {
        let (mut turns, end) =
            turns_of(&Stretch { start: position, moves: vec![played], is_broken_off: false });
        let later = if later.is_some() { later } else { self.value_end(end)? };
        let outlooks = later.map(|it| self.weigh(&mut turns, &it)).transpose()?;
        let [played, best] =
            outlooks.and_then(|mut it| it.pop()).context("the review was stopped")?;
        Ok(Appraisal { best, played })
    }

    /// The result of [`back_up`], once every rival is found and tested. An interrupt drops the last `turns`.
    fn weigh(&self, turns: &mut Vec<Turn>, end: &Outlook) -> Result<Vec<[Outlook; 2]>> {
        let searched = self.find_rivals(turns.iter_mut().collect())?;
        turns.truncate(searched);
        for test in 1..=MOST_TESTS {
            self.test_rivals(turns, end, test < MOST_TESTS)?;
        }
        Ok(back_up(turns, end))
    }

    /// After an interrupt, only the first questions have answers.
    fn search(&self, questions: Vec<Inquiry>) -> Result<Vec<Outlook>> {
        let task = |(position, moves): Inquiry| {
            let mut task = self.model.clone();
            // A game under the default rules is counted with its dead stones off, so a pass among them loses
            // nothing. New Zealand's rules count so, and likewise give no points for a handicap.
            let position = match task.ruleset {
                Some(Ruleset::Area) => position.with_ruleset(Ruleset::NewZealand),
                _ => position,
            };
            (task.position, task.request.search_moves) = (position, moves);
            (task.request.settings.threads, task.request.settings.lines) = (1, 1);
            task.request.wants_variations = true;
            task
        };
        let tasks = Vec::from_iter(questions.into_iter().map(task));
        let outlook = |(answer, task): (Answer, Task)| {
            Outlook::of_search(&task.position, task.win_curve(), &answer.report)
        };
        Ok((self.run)(tasks.clone())?.into_iter().zip(tasks).map(outlook).collect())
    }

    /// The outlook where play breaks off.
    fn value_end(&self, end: Arc<AnyPosition>) -> Result<Option<Outlook>> {
        // A search would play on from a draw that can be left unclaimed.
        if !end.has_ended() && end.outcome().is_some() {
            return Ok(Some(Outlook::new(
                end.side_to_move(),
                Value::Proven(Proof::Draw),
                WinCurve::ELO,
            )));
        }
        Ok(self.search(vec![(end, Vec::new())])?.pop())
    }

    /// Finds the best of each turn's untested moves. Returns the number of turns that are done.
    fn find_rivals(&self, turns: Vec<&mut Turn>) -> Result<usize> {
        let open = turns.iter().filter(|it| !it.untested.is_empty());
        let questions = open.map(|it| (it.position.clone(), it.untested.clone())).collect();
        let (mut answers, mut done) = (self.search(questions)?.into_iter(), 0);
        for turn in turns {
            if !turn.untested.is_empty() {
                let Some(rival) = answers.next() else { break };
                turn.rival = Some(rival);
            }
            done += 1;
        }
        Ok(done)
    }

    /// Tests the rivals that look clearly best. Those that fail get a successor, if `goes_on`.
    fn test_rivals(&self, turns: &mut [Turn], end: &Outlook, goes_on: bool) -> Result<()> {
        let outlooks = back_up(turns, end);
        let doubt = |(turn, [played, _]): (_, [Outlook; 2])| {
            let Turn { rival, tested, .. }: &mut Turn = turn;
            let (rival, known) = (rival.as_ref()?, played.max(tested.as_ref()));
            let is_doubtful = !rival.is_certain && rival.gain_over(&known) >= CLEAR_GAP;
            is_doubtful.then_some((*rival.line.first()?, rival.clone(), turn))
        };
        let doubtful = Vec::from_iter(turns.iter_mut().zip(outlooks).filter_map(doubt));
        let questions = doubtful.iter().map(|(mv, _, turn)| (turn.position.step(*mv), Vec::new()));
        let (answers, mut failed) = (self.search(questions.collect())?, Vec::new());
        for ((mv, hoped, turn), answer) in doubtful.into_iter().zip(answers) {
            let found = answer.before(turn.position.side_to_move(), mv);
            let has_failed = hoped.gain_over(&found) >= CLEAR_GAP;
            (turn.rival, turn.tested) = (None, Some(found.max(turn.tested.as_ref())));
            turn.untested.retain(|&it| it != mv);
            failed.extend((has_failed && goes_on).then_some(turn));
        }
        self.find_rivals(failed).map(drop)
    }
}

/// The turns of a stretch from the last to the first, and the position at its end.
fn turns_of(stretch: &Stretch) -> (Vec<Turn>, Arc<AnyPosition>) {
    let (mut position, mut turns) = (stretch.start.clone(), Vec::new());
    for &played in &stretch.moves {
        let untested = position.moves().into_iter().filter(|&it| it != played).collect();
        let next = position.step(played);
        turns.push(Turn { position, played, untested, rival: None, tested: None });
        position = next;
    }
    turns.reverse();
    (turns, position)
}

/// For each turn, the outlook of the move that was played and that of the best move.
fn back_up(turns: &[Turn], end: &Outlook) -> Vec<[Outlook; 2]> {
    let step_back = |later: &mut Outlook, turn: &Turn| {
        let played = later.before(turn.position.side_to_move(), turn.played);
        *later = played.clone().max(turn.tested.as_ref()).max(turn.rival.as_ref());
        Some([played, later.clone()])
    };
    turns.iter().scan(end.clone(), step_back).collect()
}
