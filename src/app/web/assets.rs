//! The page's files, which are part of the binary.

use axum::extract::Path;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{Html, IntoResponse, Redirect, Response};

macro_rules! embedded {
    ($($path:literal)*) => { &[$(($path, include_str!(concat!("page/", $path)))),*] };
}

const FILES: &[(&str, &str)] = embedded! {
    "app.js" "dom.js" "engine.js" "host.js" "icon.svg" "icons.js" "language.js" "link.js"
    "main.js" "migration.js" "particles.js" "preferences.js" "referee.js" "search.js" "shelf.js"
    "state.js" "study.js"
    "analyse/graph.js" "analyse/lines.js" "analyse/live.js" "analyse/notes.js" "analyse/retry.js"
    "analyse/review.js" "analyse/screen.js" "analyse/tags.js" "analyse/values.js"
    "board/board.js" "board/chessmen.js" "board/figures.js" "board/geometry.js" "board/input.js"
    "board/looks.js" "board/marks.js" "board/routes.js"
    "learn/canvas.js" "learn/convergence.js" "learn/depth-first.js" "learn/drawing.js"
    "learn/exercise.js" "learn/figures.js" "learn/handouts.js" "learn/layout.js" "learn/lesson.js"
    "learn/link.js" "learn/practice.js" "learn/pseudocode.js" "learn/screen.js" "learn/settings.js"
    "learn/simulations.js" "learn/tracing.js"
    "phrases/errors.js" "phrases/game.js" "phrases/learn.js" "phrases/page.js" "phrases/study.js"
    "play/clock.js" "play/screen.js" "play/sound.js"
    "style/base.css" "style/board.css" "style/panel.css" "style/study.css" "style/tree.css"
    "widgets/banner.js" "widgets/board-pane.js" "widgets/dialog.js" "widgets/editor.js"
    "widgets/header.js" "widgets/listing.js" "widgets/moves.js" "widgets/new-game.js"
    "widgets/open.js" "widgets/save.js" "widgets/starts.js" "widgets/status.js"
};

pub async fn index() -> Html<&'static str> {
    Html(include_str!("page/index.html"))
}

/// The page's links are relative, so its URL must end in a slash.
pub async fn redirect(Path(secret): Path<String>) -> Redirect {
    Redirect::temporary(&format!("/{secret}/"))
}

pub async fn file(Path((_, path)): Path<(String, String)>) -> Response {
    let kind = match path.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    let found = FILES.iter().find(|(name, _)| *name == path).ok_or(StatusCode::NOT_FOUND);
    found.map(|&(_, text)| ([(CONTENT_TYPE, kind)], text)).into_response()
}
