//! The dialects without a session around them, for the fuzzer.

use super::conversation::dialect;
use super::dialect::{Done, Errand, Next, Work};
use super::input::{Input, read_lines};
use super::output::Output;
use super::{Mode, Protocol, gtp};
use crate::engine::Engine;
use crate::platform::Instant;
use crate::search::Signals;

/// Carries out each line of `data`. Every search is cancelled before it starts.
pub fn converse(protocol: Protocol, engine: &mut Engine, data: &[u8]) {
    let mut dialect = dialect(Mode { protocol: Some(protocol), batch: false }, engine);
    let (mut out, cancelled) = (Output::default(), Signals::default());
    cancelled.cancel();
    read_lines(data, |input| {
        let Input::Line(line) = input else { return None };
        // The fuzzer is to open no file.
        let text =
            String::from_iter(line.text.chars().filter(|it| !it.is_control())).to_lowercase();
        if text.contains("loadsgf") || (text.contains("printsgf") && text != "printsgf") {
            return Some(());
        }
        dialect.urgency(&line);
        match dialect.execute(&line, engine, &mut out) {
            Next::Start(Work::Search(task)) => {
                let answer = task.run(&cancelled, Instant::now(), None).expect("the search works");
                dialect.finish(&task, Done::Search(Ok(answer)), engine, &mut out);
            }
            Next::Start(Work::Perft(..) | Work::Review(..)) | Next::Listen => {}
            Next::Quit => return None,
        }
        while let Some(Errand { task, .. }) = dialect.next_errand(engine) {
            let answer = task.run(&cancelled, Instant::now(), None).expect("the search works");
            dialect.finish(&task, Done::Search(Ok(answer)), engine, &mut out);
        }
        if engine.hash() > 1 {
            engine.set_option("Hash", "1").expect("it is small");
        }
        engine.set_option("Threads", "1").ok()
    });
}

/// Reads `data` as an SGF file, and plays its game.
pub fn load_sgf(engine: &mut Engine, data: &[u8]) {
    let empty = gtp::empty_board(engine, None).expect("there is a default");
    let reader = crate::records::Reader::new(std::io::Cursor::new(data.to_vec()), engine.games())
        .expect("it is in memory");
    if let Ok(record) = empty.load(reader, engine)
        && record.replay(engine).is_ok()
    {
        record.to_sgf(engine).expect("any game can be printed");
    }
}
