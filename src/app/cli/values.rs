//! Values as people read them, in `tree` and `compare`.

use crate::game::score::{INFINITY, margin_score, score_margin};
use crate::game::{Look, Proof, Score};

/// A score, or one end of a window. Those of a typed tree are in the points of its leaves.
pub fn score_text(score: Score, look: Look) -> String {
    let text = match Proof::from_score(score) {
        _ if score.abs() >= INFINITY - 1 => if score > 0 { "+∞" } else { "-∞" }.into(),
        Some(proof @ (Proof::Win(plies) | Proof::Loss(plies))) => {
            format!("{} {plies}", proof.word())
        }
        Some(Proof::Draw) => "0".into(),
        None if look != Look::Tree => format!("{score:+}"),
        None if margin_score(score_margin(score)) == score => score_margin(score).to_string(),
        None => (f64::from(score) / 100.0).to_string(),
    };
    text.replace('-', "−")
}
