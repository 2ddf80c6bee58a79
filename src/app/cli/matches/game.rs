//! Playing one game.

use anyhow::Result;

use super::player::Player;
use super::schedule::Fixture;
use super::terms::Terms;
use crate::app::cli::clocks::Clocks;
use crate::app::client::{Choice, Referee, Silence};
use crate::game::{Outcome, Proof, Side, Value, quote};
use crate::records::Setup;

/// A referee and the players, which play one game after another.
pub struct Table<'a> {
    pub referee: Referee,
    pub players: Vec<Player<'a>>,
}

impl<'a> Table<'a> {
    pub fn new(terms: &'a Terms, referee: Referee) -> Result<Self> {
        let players = terms.entrants().map(|entrant| Player::start(terms, entrant));
        Ok(Self { referee, players: players.collect::<Result<_>>()? })
    }
}

/// The ways to lose a game other than on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    Crash,
    Hang,
    Overrun,
    IllegalMove,
}

/// Why a game ended.
pub enum Termination {
    Rules,
    Adjudicated,
    Resigned,
    /// The loser's fault, and what it did.
    Forfeit(Fault, String),
}

impl Termination {
    pub fn forfeit(&self) -> Option<(Fault, &str)> {
        match self {
            Self::Forfeit(fault, deed) => Some((*fault, deed)),
            _ => None,
        }
    }
}

impl From<Silence> for Termination {
    fn from(silence: Silence) -> Self {
        match silence {
            Silence::Died => Self::Forfeit(Fault::Crash, "crashed".into()),
            Silence::Hung => Self::Forfeit(Fault::Hang, "hung".into()),
        }
    }
}

/// A finished game.
pub struct Played {
    pub fixture: Fixture,
    pub setup: Setup,
    /// The moves as a record has them.
    pub record: Vec<String>,
    /// Each move after the opening, with its score and time.
    pub choices: Vec<Choice>,
    pub outcome: Outcome,
    pub termination: Termination,
}

impl Played {
    /// Which of the two engines lost, if one did.
    pub fn loser(&self) -> usize {
        self.fixture.seat(if self.outcome == Outcome::Win(Side::First) {
            Side::Second
        } else {
            Side::First
        })
    }

    /// The half points that the first of the two engines earned.
    pub fn half_points(&self) -> u32 {
        self.outcome.half_points(Side::BOTH[self.fixture.number % 2])
    }
}

/// Plays on from the position that the referee holds.
pub fn play(terms: &Terms, fixture: Fixture, table: &mut Table) -> Result<Played> {
    let mut choices = Vec::new();
    let (outcome, termination) = contest(terms, fixture, table, &mut choices)?;
    let (setup, record) = (table.referee.setup().clone(), table.referee.record()?);
    let played = Played { fixture, setup, record, choices, outcome, termination };
    if played.termination.forfeit().is_some() {
        table.players[fixture.engines[played.loser()]].dismiss();
    }
    Ok(played)
}

fn contest(
    terms: &Terms,
    fixture: Fixture,
    Table { referee, players }: &mut Table,
    choices: &mut Vec<Choice>,
) -> Result<(Outcome, Termination)> {
    let mut clocks = Clocks::new(terms.control(), terms.args.margin);
    for side in Side::BOTH {
        if let Err(silence) = players[fixture.engine(side)].new_game(&clocks, fixture.serial) {
            return Ok((Outcome::Win(!side), silence.into()));
        }
    }
    let mut scores = Vec::new();
    loop {
        let side = referee.side_to_move()?;
        if let Some(outcome) = referee.outcome()? {
            return Ok((outcome, Termination::Rules));
        }
        if let Some(outcome) = adjudicate(terms.args.resign, terms.args.draw, &scores) {
            return Ok((outcome, Termination::Adjudicated));
        }
        let loses = |termination| Ok((Outcome::Win(!side), termination));
        let choice = match players[fixture.engine(side)].choose(referee.setup(), side, &clocks) {
            Ok(choice) => choice,
            Err(silence) => return loses(silence.into()),
        };
        if choice.time > clocks.allowance(side) {
            let [took, had] = [choice.time, clocks.allowance(side)].map(|time| time.as_millis());
            return loses(Termination::Forfeit(
                Fault::Overrun,
                format!("took {took} ms, and had {had} with the --margin"),
            ));
        }
        if choice.best.eq_ignore_ascii_case("resign") {
            return loses(Termination::Resigned);
        }
        if let Err(reason) = referee.play(&choice.best)? {
            return loses(Termination::Forfeit(
                Fault::IllegalMove,
                format!("played {}: {reason}", quote(&choice.best)),
            ));
        }
        clocks.charge(side, choice.time);
        // A mate is beyond any other score.
        let number = |value: Value| match value {
            Value::Proven(Proof::Win(_)) => i32::MAX,
            Value::Proven(Proof::Loss(_)) => -i32::MAX,
            _ => value.score().max(-i32::MAX),
        };
        scores.push(choice.score.map(|(value, _)| side.sign() as i32 * number(value)));
        choices.push(choice);
    }
}

/// The result that both engines expect, from their `scores` for the first player.
fn adjudicate(resign: Option<i32>, draw: Option<i32>, scores: &[Option<i32>]) -> Option<Outcome> {
    let lasted = |plies: usize, holds: &dyn Fn(i32) -> bool| {
        scores.iter().rev().take_while(|score| score.is_some_and(holds)).count() >= plies
    };
    let leads = |sign: i32| resign.is_some_and(|lead| lasted(6, &|score| sign * score >= lead));
    let is_level =
        draw.is_some_and(|most| scores.len() >= 80 && lasted(10, &|score| score.abs() <= most));
    match (leads(1), leads(-1)) {
        (true, _) => Some(Outcome::Win(Side::First)),
        (_, true) => Some(Outcome::Win(Side::Second)),
        _ => is_level.then_some(Outcome::Draw),
    }
}

#[test]
fn a_game_is_called_only_on_scores_that_both_engines_keep_to() {
    let args = |runs: &[(usize, Option<i32>)]| {
        let scores: Vec<_> = runs.iter().flat_map(|&(plies, score)| vec![score; plies]).collect();
        adjudicate(Some(500), Some(10), &scores)
    };
    assert_eq!(args(&[(6, Some(500))]), Some(Outcome::Win(Side::First)));
    assert_eq!(args(&[(9, Some(900)), (6, Some(-i32::MAX))]), Some(Outcome::Win(Side::Second)));
    assert_eq!(args(&[(70, None), (10, Some(-10))]), Some(Outcome::Draw));
    for doubt in [None, Some(499), Some(-500)] {
        assert_eq!(args(&[(80, Some(500)), (1, doubt), (5, Some(500))]), None);
        assert_eq!(args(&[(80, Some(0)), (1, doubt), (9, Some(0))]), None);
    }
    assert_eq!(args(&[(79, Some(0))]), None);
}
