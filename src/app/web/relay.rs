//! A WebSocket for each engine. A message from the page is one command, and one to it is lines.

use anyhow::Result;
use axum::extract::State;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use tokio::sync::mpsc;

use super::Engines;
use crate::app::client::{Launch, Process};
use crate::engine::Registry;

const LONGEST_COMMAND: usize = 1 << 20;
/// A reply may hold the whole tree of a game.
const LONGEST_REPLY: usize = 64 << 20;
/// The lines that may wait for the page.
const BACKLOG: usize = 256;

const COMMANDS: [&str; 8] =
    ["study", "ugi", "uginewgame", "isready", "position", "go", "stop", "query"];
/// The page may set these, and the games' own options. None names a file, or takes more memory or
/// threads than the command line gave.
const OPTIONS: [&str; 14] = [
    "Game",
    "Komi",
    "Rules",
    "UCI_Chess960",
    "Algorithm",
    "Exploration",
    "Move Order",
    "Skill Level",
    "Seed",
    "OwnBook",
    "MultiPV",
    "UCI_ShowWDL",
    "ShowVisits",
    "ShowOwnership",
];

/// Why the server closes a socket. `page/host.js` knows these codes.
#[derive(Clone, Copy)]
enum Closing {
    EngineDied = 4000,
    TooManyEngines = 4001,
    CommandRefused = 4002,
}

pub async fn engine(State(engines): State<Engines>, upgrade: WebSocketUpgrade) -> Response {
    accept(upgrade, engines.launch.clone(), engines)
}

pub async fn referee(State(engines): State<Engines>, upgrade: WebSocketUpgrade) -> Response {
    accept(upgrade, engines.referee(), engines)
}

fn accept(upgrade: WebSocketUpgrade, launch: Launch, engines: Engines) -> Response {
    engines.launcher.remove();
    let upgrade = upgrade.max_message_size(LONGEST_COMMAND).max_frame_size(LONGEST_COMMAND);
    upgrade.on_upgrade(async move |mut socket| {
        let ending = match engines.permit() {
            Ok(_permit) => relay(&mut socket, launch, &engines.games).await,
            Err(_) => Some(Closing::TooManyEngines),
        };
        let frame = ending.map(|it| CloseFrame { code: it as u16, reason: Default::default() });
        // The page may be gone. If not, it must have the frame before the connection is reset.
        if socket.send(Message::Close(frame)).await.is_ok() {
            while let Some(Ok(_)) = socket.recv().await {}
        }
    })
}

fn start(launch: Launch) -> Result<(Process, mpsc::Receiver<String>)> {
    // The other dialects have commands that read and write files.
    let mut process = Process::start_with(
        &launch.with(["--protocol=ugi".into()].into_iter()),
        "quit",
        LONGEST_REPLY,
    )?;
    let (sender, lines) = mpsc::channel(BACKLOG);
    process.forward(move |line| sender.blocking_send(line).ok())?;
    Ok((process, lines))
}

/// Runs an engine for as long as the page listens. `None` means that the page has gone.
async fn relay(socket: &mut WebSocket, launch: Launch, games: &Registry) -> Option<Closing> {
    let Ok((mut process, mut output)) = start(launch).inspect_err(|error| log::error!("{error:#}"))
    else {
        return Some(Closing::EngineDied);
    };
    loop {
        let mut lines = Vec::new();
        tokio::select! {
            count = output.recv_many(&mut lines, BACKLOG) => match count {
                0 => return Some(Closing::EngineDied),
                _ => socket.send(lines.join("\n").into()).await.ok()?,
            },
            message = socket.recv() => match message?.ok()? {
                // If the engine has died, its output ends too.
                Message::Text(command) if is_allowed(&command, games) => _ = process.send(&command),
                Message::Text(_) | Message::Binary(_) => return Some(Closing::CommandRefused),
                Message::Close(_) => return None,
                Message::Ping(_) | Message::Pong(_) => {}
            },
        }
    }
}

fn is_allowed(command: &str, games: &Registry) -> bool {
    let is_own = |name| games.descriptions().flat_map(|it| &it.options).any(|it| it.name == name);
    let setting = command.strip_prefix("setoption name ").and_then(|it| it.split_once(" value "));
    let verb = command.split(' ').next().unwrap_or_default();
    !command.contains(char::is_control)
        && setting
            .map_or(COMMANDS.contains(&verb), |(name, _)| OPTIONS.contains(&name) || is_own(name))
}
