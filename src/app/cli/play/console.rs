//! The terminal, or the pipes that stand in for it.

use std::fmt::Display;
use std::io;
use std::io::{IsTerminal, Write};

use anstream::AutoStream;
use anyhow::Result;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use super::phrases::{Language, Phrase};
use crate::app::client::{exit_on_interrupt, interrupt};
use crate::game::quote;
use crate::text::lines::{Flaw, Lines};
use crate::text::printable;

pub struct Console {
    pub language: Language,
    /// It drops the colours under `NO_COLOR`, and in a pipe.
    out: AutoStream<io::Stdout>,
    input: Lines<io::Stdin>,
    /// If a person is typing.
    editor: Option<DefaultEditor>,
    /// If a person is watching.
    status: Option<ProgressBar>,
}

impl Console {
    pub fn open(language: Language) -> Result<Self> {
        let is_watched = io::stdout().is_terminal();
        let editor =
            (is_watched && io::stdin().is_terminal()).then(DefaultEditor::new).transpose()?;
        // The editor takes Ctrl-C for itself, so this comes after it.
        exit_on_interrupt(|| drop(writeln!(io::stdout())))?;
        let bar = || ProgressBar::with_draw_target(None, ProgressDrawTarget::stdout());
        let style = ProgressStyle::with_template("{wide_msg}")?;
        let status = is_watched.then(|| bar().with_style(style));
        Ok(Self {
            language,
            out: AutoStream::auto(io::stdout()),
            input: Lines::new(io::stdin()),
            editor,
            status,
        })
    }

    pub fn has_colour(&self) -> bool {
        self.out.current_choice() != anstream::ColorChoice::Never
    }

    pub fn is_interactive(&self) -> bool {
        self.editor.is_some()
    }

    pub fn is_watched(&self) -> bool {
        self.status.is_some()
    }

    pub fn print(&mut self, text: &str) -> Result<()> {
        self.status.iter().for_each(ProgressBar::finish_and_clear);
        Ok(writeln!(self.out, "{text}")?)
    }

    pub fn say(&mut self, phrase: Phrase, details: &[&dyn Display]) -> Result<()> {
        self.print(&phrase.fill(self.language, details))
    }

    /// Shows `text` until the next is shown, or anything is printed.
    pub fn show_status(&mut self, text: &str) {
        if let Some(status) = &self.status {
            if status.is_finished() {
                status.reset();
            }
            status.set_message(text.to_owned());
        }
    }

    /// The next line, or why it cannot be read. `None` is the end of the input.
    pub fn ask(&mut self, prompt: &str) -> Result<Option<Result<String>>> {
        if let Some(editor) = &mut self.editor {
            return match editor.readline(prompt) {
                Ok(line) => Ok(editor.add_history_entry(&line).map(|_| Some(Ok(line)))?),
                Err(ReadlineError::Eof) => Ok(None),
                Err(ReadlineError::Interrupted) => interrupt(|| ()),
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    Ok(Some(Err(anyhow::anyhow!("the line is not UTF-8"))))
                }
                Err(error) => Err(error.into()),
            };
        }
        write!(self.out, "{prompt}")?;
        self.out.flush()?;
        let line = self.input.next().transpose()?;
        // A terminal has already shown what was typed.
        if line.is_none() || !io::stdin().is_terminal() {
            let echo = line.as_ref().map_or(String::new(), |(text, _)| printable(quote(text)));
            self.print(echo.trim_matches('\''))?;
        }
        Ok(line.map(|(text, flaw)| match flaw {
            Some(Flaw::NotText) if takes_path(&text) => Ok(text),
            Some(flaw) => Err(flaw.error(&text)),
            None => Ok(text),
        }))
    }
}

/// Whether the command holds a path, whose bytes need not be UTF-8.
fn takes_path(line: &str) -> bool {
    let command = line.split_whitespace().next().unwrap_or_default();
    ["save", "load"].iter().any(|it| it.eq_ignore_ascii_case(command))
}
