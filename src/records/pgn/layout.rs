//! Laying a game out as text, with its moves numbered and its lines under 80 characters.

use super::Document;
use super::syntax::Token;

const WIDTH: usize = 79;

/// The text, where the first move is `ply`: 2 for White's first, and 3 for Black's.
pub fn text(document: &Document, mut ply: usize) -> String {
    let mut page = Page::default();
    for (name, value) in &document.tags {
        let value = value.replace('\\', r"\\").replace('"', "\\\"").replace(char::is_control, " ");
        page.text += &format!("[{name} \"{value}\"]\n");
    }
    page.break_line();
    let (mut outer, mut needs_number) = (Vec::new(), true);
    for token in &document.tokens {
        match token {
            Token::Move(name) if ply.is_multiple_of(2) => page.add(&format!("{}. {name}", ply / 2)),
            Token::Move(name) if needs_number => page.add(&format!("{}... {name}", ply / 2)),
            Token::Move(name) => page.add(name),
            Token::Glyph(number) => page.add(&format!("${number}")),
            // A closing brace would end the comment, and an opening one can make it look unclosed.
            Token::Comment(text) => {
                page.add_comment(&format!("{{{}}}", text.replace('{', "(").replace('}', ")")))
            }
            Token::Open => page.add("("),
            Token::Close => page.add(")"),
        }
        match token {
            Token::Move(_) => (ply, needs_number) = (ply + 1, false),
            Token::Open => {
                outer.push(ply);
                (ply, needs_number) = (ply.saturating_sub(1), true);
            }
            Token::Close => (ply, needs_number) = (outer.pop().unwrap_or(ply), true),
            Token::Comment(_) => needs_number = true,
            Token::Glyph(_) => {}
        }
    }
    page.add(document.result.as_deref().unwrap_or("*"));
    page.text + "\n\n"
}

#[derive(Default)]
struct Page {
    text: String,
    /// The characters on its last line, unless that is still without a word.
    column: Option<usize>,
}

impl Page {
    fn break_line(&mut self) {
        self.text.push('\n');
        self.column = None;
    }

    /// Adds a word, on the next line if this one has no room for it.
    fn add(&mut self, word: &str) {
        let length = word.chars().count();
        if self.column.is_some_and(|column| column + 1 + length > WIDTH) {
            self.break_line();
        }
        self.text.extend(self.column.map(|_| ' '));
        self.text += word;
        self.column = Some(self.column.map_or(0, |column| column + 1) + length);
    }

    /// Adds a comment, which keeps its own line breaks.
    fn add_comment(&mut self, comment: &str) {
        for (index, line) in comment.split('\n').enumerate() {
            if index > 0 {
                self.break_line();
            }
            // Readers skip a line that begins with `%`, and look for commands such as
            // `[%clk 0:05:00]` on one line.
            let words = Vec::from_iter(line.split(' '));
            let belong_together =
                |a: &&str, b: &&str| b.is_empty() || b.starts_with('%') || a.contains("[%");
            words.chunk_by(belong_together).for_each(|words| self.add(&words.join(" ")));
        }
    }
}
