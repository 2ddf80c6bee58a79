//! KataGo's JSON analysis protocol, for Go. Each line is a query or an action. A query's turns wait in a
//! [`queue`], and are searched side by side while further lines are read.

mod fields;
mod game;
mod query;
mod queue;
mod response;

use std::sync::Arc;

use anyhow::{Result, bail};
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::Protocol;
use super::dialect::{Dialect, Done, Errand, Next, Urgent};
use super::input::Line;
use super::output::Output;
use crate::engine::{Engine, Task};
use crate::game::quote;
use crate::platform::threads;
use crate::search::Report;
use fields::{Fields, Remark};
use query::Query;
use queue::{Queue, Turn};
use response::Response;

pub struct Kata {
    batch: bool,
    queue: Queue,
    running: Vec<(Turn, Errand)>,
    /// How many searches may run at once. As many endless ones may run beside them, so that a
    /// client that ponders does not hold up its other queries.
    room: usize,
}

pub fn recognises(line: &str) -> bool {
    line.starts_with('{')
}

fn send(out: &mut Output, object: impl Serialize) {
    out.line(serde_json::to_string(&object).expect("its keys are text"));
}

/// Sends an `error` or a `warning`.
fn remark(out: &mut Output, kind: &str, id: &str, Remark { field, text }: Remark) {
    send(out, json!({ kind: text, "field": field, "id": id }));
}

/// The `id` of a line, and its other fields.
fn read_object(line: &Line) -> Result<(String, Map<String, Value>)> {
    line.flaw.iter().try_for_each(|flaw| Err(flaw.error(&line.text)))?;
    let mut object: Map<String, Value> = match serde_json::from_str(&line.text) {
        Ok(object) => object,
        Err(cause) => bail!("{} is no object of JSON: {cause}", quote(&line.text)),
    };
    match object.remove("id") {
        Some(Value::String(id)) => Ok((id, object)),
        _ => bail!("a query needs a string as its id"),
    }
}

impl Kata {
    /// Sets the engine's game to Go. `None` if it has no such game.
    pub fn new(engine: &mut Engine, batch: bool) -> Option<Self> {
        let go = Protocol::Kata.usual_game(engine.games())?;
        if engine.description().family != go {
            engine.set_option("Game", &go).ok()?;
        }
        let room = if batch { 1 } else { (threads::cores() / engine.threads()).max(1) };
        Some(Self { batch, queue: Queue::default(), running: Vec::new(), room })
    }

    fn enqueue(
        &mut self,
        id: &str,
        fields: Fields,
        engine: &Engine,
        out: &mut Output,
    ) -> Result<(), Remark> {
        if self.queue.is_full() {
            return Err(Remark::new("id", "too many queries are waiting"));
        }
        let mut warnings = Vec::new();
        self.queue.add(Query::read(id.into(), fields, engine, &mut warnings)?);
        warnings.into_iter().for_each(|it| remark(out, "warning", id, it));
        Ok(())
    }

    /// Carries out an action, and sends its `object` back.
    fn act(
        &mut self,
        id: &str,
        mut object: Map<String, Value>,
        out: &mut Output,
    ) -> Result<(), Remark> {
        let mut fields = Fields(object.clone());
        let mut dropped = Vec::new();
        match &*fields.required::<String>("action")? {
            "query_version" => {
                object.insert("version".into(), env!("CARGO_PKG_VERSION").into());
                object.insert("git_hash".into(), "<omitted>".into());
            }
            // No search leaves anything behind.
            "clear_cache" => {}
            "terminate" => {
                let target: String = fields.required("terminateId")?;
                dropped = self.terminate(Some(&target), fields.optional("turnNumbers")?);
            }
            "terminate_all" => dropped = self.terminate(None, fields.optional("turnNumbers")?),
            other => return Err(Remark::new("action", format!("unknown action {}", quote(other)))),
        }
        object.insert("id".into(), id.into());
        send(out, object);
        for Turn { query, number } in dropped {
            let id = &query.id;
            send(
                out,
                json!({ "id": id, "turnNumber": number, "isDuringSearch": false, "noResults": true }),
            );
        }
        Ok(())
    }

    /// Stops the searches of the query with an `id`, or of all, at the turns with these `numbers`, or at
    /// all. Returns the turns that had not begun.
    fn terminate(&mut self, id: Option<&str>, numbers: Option<Vec<usize>>) -> Vec<Turn> {
        let is_meant = |turn: &Turn| {
            id.is_none_or(|id| id == turn.query.id)
                && numbers.as_ref().is_none_or(|it| it.contains(&turn.number))
        };
        self.running.iter().filter(|it| is_meant(&it.0)).for_each(|it| it.1.signals.stop());
        self.queue.take_all(is_meant)
    }

    fn index_of(&self, task: &Task) -> usize {
        let index = self.running.iter().position(|it| std::ptr::eq(&*it.1.task, task));
        index.expect("only an errand reports")
    }
}

impl Dialect for Kata {
    fn urgency(&self, _: &Line) -> Option<Urgent> {
        None
    }

    fn execute(&mut self, line: &Line, engine: &mut Engine, out: &mut Output) -> Next {
        match read_object(line) {
            _ if line.is_remark() => {}
            Err(error) => self.complain(&error, out),
            Ok((id, object)) => {
                let done = match object.contains_key("action") {
                    true => self.act(&id, object, out),
                    false => self.enqueue(&id, Fields(object), engine, out),
                };
                done.unwrap_or_else(|error| remark(out, "error", &id, error));
            }
        }
        Next::Listen
    }

    fn next_errand(&mut self, engine: &Engine) -> Option<Errand> {
        let has_room = [false, true].map(|is_endless| {
            let rivals = self
                .running
                .iter()
                .filter(|it| self.batch || it.0.query.is_endless() == is_endless);
            rivals.count() < self.room
        });
        let turn = has_room
            .contains(&true)
            .then(|| self.queue.take(|it| has_room[usize::from(it.query.is_endless())]))??;
        let task =
            turn.query.task(turn.number, engine).expect("its moves were played when it was read");
        let errand = Errand { task: Arc::new(task), signals: Arc::default() };
        self.running.push((turn, errand.clone()));
        Some(errand)
    }

    fn progress(&mut self, task: &Task, report: &Report, _: &Engine, out: &mut Output) {
        let (Turn { query, number }, _) = &self.running[self.index_of(task)];
        if !self.batch {
            send(out, Response::new(query, *number, task, report, false));
        }
    }

    fn finish(&mut self, task: &Task, done: Done, _: &mut Engine, out: &mut Output) {
        let (Turn { query, number }, _) = self.running.remove(self.index_of(task));
        let Done::Search(answer) = done else { unreachable!("it has no perft") };
        match answer {
            Ok(answer) => send(out, Response::new(&query, number, task, &answer.report, true)),
            Err(error) => remark(out, "error", &query.id, Remark::new("analyzeTurns", error)),
        }
    }

    fn complain(&mut self, error: &anyhow::Error, out: &mut Output) {
        send(out, json!({ "error": format!("{error:#}") }));
    }
}
