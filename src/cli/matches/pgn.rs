//! A game of chess as PGN.

use super::game::{Ending, Fault, Played};

/// The longest line that PGN allows.
const PGN_WIDTH: usize = 79;

/// `shared` holds the tags that all games of the match have.
pub fn write(
    game: &Played,
    [white, black]: [&str; 2],
    shared: &[(&'static str, String)],
) -> String {
    let termination = match game.ending {
        Ending::Rules | Ending::Resigned => "normal",
        Ending::Adjudicated => "adjudication",
        Ending::Forfeit(Fault::Crash | Fault::Hang, _) => "abandoned",
        Ending::Forfeit(Fault::Overrun, _) => "time forfeit",
        Ending::Forfeit(Fault::IllegalMove, _) => "rules infraction",
    };
    let (round, fen) = ((game.number + 1).to_string(), game.setup.fen.as_deref());
    let now = humantime::format_rfc3339(std::time::SystemTime::now()).to_string();
    let date = now[..10].replace('-', ".");
    let mut tags = vec![
        ("Event", "plyad match"),
        ("Site", "?"),
        ("Date", &date),
        ("Round", &round),
        ("White", white),
        ("Black", black),
        ("Result", game.result()),
        ("Termination", termination),
    ];
    tags.extend(fen.into_iter().flat_map(|fen| [("SetUp", "1"), ("FEN", fen)]));
    tags.extend(shared.iter().map(|(name, value)| (*name, value.as_str())));
    let tag = |(name, value): (&str, &str)| {
        format!("[{name} \"{}\"]\n", value.replace('\\', r"\\").replace('"', "\\\""))
    };
    format!("{}\n{}\n\n", tags.into_iter().map(tag).collect::<String>(), movetext(game))
}

fn movetext(game: &Played) -> String {
    let fields: Vec<&str> = game.setup.fen.iter().flat_map(|fen| fen.split(' ')).collect();
    let move_number: usize = fields.last().and_then(|number| number.parse().ok()).unwrap_or(1);
    let first_ply = 2 * move_number + usize::from(fields.get(1) == Some(&"b"));
    let numbered = |(name, ply): (&String, usize)| match ply % 2 {
        0 => format!("{}. {name}", ply / 2),
        _ if ply == first_ply => format!("{}... {name}", ply / 2),
        _ => name.clone(),
    };
    let mut words: Vec<String> = game.record.iter().zip(first_ply..).map(numbered).collect();
    // A brace from an engine must not end the comment.
    words.extend(
        game.ending.forfeit().map(|(_, deed)| format!("{{The loser {}}}", deed.replace('}', ")"))),
    );
    words.push(game.result().into());

    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut().filter(|line| line.len() + word.len() < PGN_WIDTH) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word),
        }
    }
    lines.join("\n")
}
