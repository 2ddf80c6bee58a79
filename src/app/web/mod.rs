//! The server of `plyad web`. It serves the page, relays its commands to engines, and keeps a
//! copy of its shelf of games.

mod assets;
mod guard;
mod launcher;
mod relay;
mod shelf;

use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use anyhow::{Context, Result};
use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::http::StatusCode;
use axum::middleware::{from_fn_with_state, map_response};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::serve::ListenerExt;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::client::Launch;
use crate::engine::Registry;

pub use launcher::Launcher;
pub use shelf::Shelf;

/// A tab has two: one keeps the rules, and answers at once while the other searches.
const MOST_ENGINES: usize = 24;
/// A game on the shelf is JSON, in which a record of the largest size may take twice its room.
const LARGEST_REQUEST: usize = 16 << 20;

/// How engines are started, and how many more may be.
#[derive(Clone)]
struct Engines {
    launch: Launch,
    /// The games that they play.
    games: Registry,
    free: Arc<Semaphore>,
    /// It is removed once a page asks for an engine, which shows that the browser has read it.
    launcher: Launcher,
}

impl Engines {
    /// The right to run one more.
    fn permit(&self) -> Result<OwnedSemaphorePermit> {
        let permit = self.free.clone().try_acquire_owned().ok();
        permit.with_context(|| format!("{MOST_ENGINES} engines are running: close another tab"))
    }

    /// One that only keeps the rules needs no tables.
    fn referee(&self) -> Launch {
        self.launch.clone().with(["--option=Hash=1".into()].into_iter())
    }
}

async fn name_the_limit(response: Response) -> Response {
    match response.status() {
        status @ StatusCode::PAYLOAD_TOO_LARGE => {
            (status, format!("That is larger than {} MiB.", LARGEST_REQUEST >> 20)).into_response()
        }
        _ => response,
    }
}

/// A server that has its port.
pub struct Server {
    listener: TcpListener,
    url: String,
    router: Router,
}

impl Server {
    /// Listens on the loopback address. `launch` starts an engine.
    pub fn bind(
        port: u16,
        launch: Launch,
        games: &Registry,
        launcher: Launcher,
        shelf: Shelf,
    ) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .with_context(|| format!("cannot listen on port {port} (--port 0 picks a free one)"))?;
        listener.set_nonblocking(true)?;
        let secret = guard::new_secret()?;
        let url = format!("http://{}/{secret}/", listener.local_addr()?);
        let router = Router::new()
            .route("/{secret}", get(assets::redirect))
            .route("/{secret}/", get(assets::index))
            .route("/{secret}/{*path}", get(assets::file))
            .route("/{secret}/engine", get(relay::engine))
            .route("/{secret}/referee", get(relay::referee))
            .route("/{secret}/shelf", get(shelf::list).with_state(shelf.clone()))
            .route(
                "/{secret}/shelf/{id}/{version}",
                get(shelf::read).put(shelf::write).with_state(shelf),
            )
            .layer(DefaultBodyLimit::max(LARGEST_REQUEST))
            .layer(map_response(name_the_limit))
            .layer(from_fn_with_state(secret, guard::check))
            .with_state(Engines {
                launch,
                games: games.clone(),
                launcher,
                free: Arc::new(Semaphore::new(MOST_ENGINES)),
            });
        Ok(Self { listener, url, router })
    }

    /// The page's address, with the secret.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// Serves until the process ends.
    pub fn run(self) -> Result<()> {
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            // Nagle's algorithm would hold each short reply back for 40 ms.
            let listener = tokio::net::TcpListener::from_std(self.listener)?
                .tap_io(|stream| drop(stream.set_nodelay(true)));
            Ok(axum::serve(listener, self.router).await?)
        })
    }
}
