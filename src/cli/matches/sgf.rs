//! A game of Go as SGF.

use super::game::{Ending, Fault, Played};
use crate::game::{Outcome, Side, Vertex};

/// Keeps a user's text from ending its property.
fn escape(text: &str) -> String {
    text.replace('\\', r"\\").replace(']', r"\]")
}

pub fn write(game: &Played, [black, white]: [&str; 2], size: u8, komi: &str) -> String {
    let how = match game.ending {
        Ending::Rules | Ending::Adjudicated => "",
        Ending::Resigned => "R",
        Ending::Forfeit(Fault::Overrun, _) => "T",
        Ending::Forfeit(..) => "F",
    };
    let result = match game.outcome {
        Outcome::Win(Side::First) => format!("B+{how}"),
        Outcome::Win(Side::Second) => format!("W+{how}"),
        Outcome::Draw => "0".into(),
    };
    let (black, white, number) = (escape(black), escape(white), game.number + 1);
    let mut text = format!(
        "(;FF[4]GM[1]CA[UTF-8]SZ[{size}]KM[{komi}]RU[Chinese]RO[{number}]PB[{black}]PW[{white}]RE[{result}]"
    );
    if let Some((_, deed)) = game.ending.forfeit() {
        text += &format!("GC[The loser {}]", escape(deed));
    }
    for (ply, name) in game.record.iter().enumerate() {
        let letters = |Vertex { x, y }| [x, size - 1 - y].map(|line| char::from(b'a' + line));
        let point: String = Vertex::read(name).into_iter().flat_map(letters).collect();
        text +=
            &format!("{};{}[{point}]", if ply % 12 == 0 { "\n" } else { "" }, ["B", "W"][ply % 2]);
    }
    text + ")\n"
}
