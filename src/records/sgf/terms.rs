//! The komi and the result, with the habits of the servers that write them.

use anyhow::{Context, Result, bail, ensure};

use super::{Document, colour, mover};
use crate::game::{Outcome, Side, quote};
use crate::games::{points, read_komi};
use crate::records::Manner;

fn decimal(text: &str) -> Option<f64> {
    text.replace(',', ".").trim().parse().ok()
}

/// The komi in points. The oldest files have it under `KO`.
pub fn komi(document: &Document) -> Result<Option<f64>> {
    let is_from_fox = document.values("AP").any(|it| it.contains("foxwq"));
    let read = |text: String| {
        let number = decimal(&text).filter(|it| it.is_finite());
        let number = number.with_context(|| format!("KM has the value {}", quote(&text)))?;
        // China counts stones, each of which is worth two points. Fox writes hundredths of either.
        let decoded = match number {
            275.0 | 325.0 | 350.0 | 375.0 => Some(number / 50.0),
            550.0 | 650.0 | 700.0 | 750.0 => Some(number / 100.0),
            _ => None,
        };
        match (decoded, number) {
            (Some(komi), _) if is_from_fox => Ok(komi),
            (Some(komi), _) => {
                bail!("its komi of {text} may be Fox's way to write {komi}: make it KM[{komi}]")
            }
            (_, 50.0) if is_from_fox => Ok(0.5),
            _ if is_from_fox && number.abs() > 50.0 => {
                bail!("its komi of {text} is no code of Fox's that is known")
            }
            (_, 2.75 | 3.25 | 3.75) => Ok(2.0 * number),
            (_, -1000.0..=1000.0) => Ok(number),
            _ => bail!("its komi of {text} is not from -1000 to 1000"),
        }
    };
    let mut all = document.values("KM").map(read).collect::<Result<Vec<_>>>()?;
    if all.is_empty() {
        all = document
            .values("KO")
            .filter(|it| decimal(it).is_some())
            .map(read)
            .collect::<Result<_>>()?;
    }
    ensure!(all.windows(2).all(|pair| pair[0] == pair[1]), "it has two komis");
    Ok(all.first().copied())
}

/// The result, with a margin in points where the file has it in stones. `komi` is in points.
pub fn result_in_points(document: &Document, komi: Option<f64>) -> Option<String> {
    let text = document.value("RE")?;
    // Unless the komi has a quarter, only a count of stones can end in one.
    let has_quarter = |number: f64| (2.0 * number).fract().abs() == 0.5;
    let in_stones = text.split_once('+').and_then(|(winner, how)| Some((winner, decimal(how)?)));
    match in_stones.filter(|it| has_quarter(it.1) && !komi.is_some_and(has_quarter)) {
        Some((winner, stones)) => Some(format!("{winner}+{}", 2.0 * stones)),
        None => Some(text),
    }
}

/// The result of a game whose last move is `resign` or `forfeit`, as Hex's programs write them.
pub fn result_by_move(document: &Document) -> Option<(Outcome, Manner)> {
    Side::BOTH.into_iter().find_map(|side| {
        let manner = match &*document.values(colour(side)).last()?.to_lowercase() {
            "resign" => Manner::Resignation,
            "forfeit" => Manner::Forfeit,
            _ => return None,
        };
        Some((Outcome::Win(!side), manner))
    })
}

pub fn read_result(text: &str) -> Option<(Outcome, Manner)> {
    let text = text.to_uppercase();
    let Some((winner, how)) = text.split_once('+') else {
        return ["0", "DRAW", "JIGO"]
            .contains(&&*text)
            .then_some((Outcome::Draw, Manner::Count(0)));
    };
    let manner = match how.chars().next() {
        Some('R') => Manner::Resignation,
        Some('T') => Manner::Time,
        Some('F') => Manner::Forfeit,
        _ => read_komi(&how.replace(',', ".")).map_or(Manner::Unstated, Manner::Count),
    };
    Some((Outcome::Win(mover(winner.trim())?), manner))
}

pub fn write_result((outcome, manner): (Outcome, Manner)) -> String {
    let how = match manner {
        Manner::Unstated => String::new(),
        Manner::Count(lead) => points(lead),
        Manner::Resignation => "R".into(),
        Manner::Time => "T".into(),
        Manner::Forfeit => "F".into(),
    };
    match outcome {
        Outcome::Win(side) => format!("{}+{how}", colour(side)),
        Outcome::Draw => "0".into(),
    }
}
