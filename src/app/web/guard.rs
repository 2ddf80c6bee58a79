//! Who may use the server: whoever has its URL, from its own page.

use anyhow::{Result, anyhow};
use axum::extract::{Request, State};
use axum::http::header::HeaderName;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use subtle::ConstantTimeEq;

/// Any other name may be a stranger's that has been pointed at the loopback address.
const HOSTS: [&str; 2] = ["127.0.0.1", "localhost"];

/// The page runs only its own files, and its URL goes nowhere else.
const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::REFERRER_POLICY, "same-origin"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-cache"),
];

/// The first segment of every path. Unlike a cookie, it is not sent to other ports.
pub fn new_secret() -> Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|error| anyhow!("cannot draw a secret: {error}"))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

pub async fn check(State(secret): State<String>, request: Request, next: Next) -> Response {
    let mut response = match objection(&request, &secret) {
        Some(text) => (StatusCode::FORBIDDEN, text).into_response(),
        None => next.run(request).await,
    };
    response
        .headers_mut()
        .extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

fn objection(request: &Request, secret: &str) -> Option<&'static str> {
    let text = |name| request.headers().get(name).map(|it| it.to_str().unwrap_or_default());
    let host = text(header::HOST).unwrap_or_default();
    // The port may be a tunnel's.
    let name = host.split_once(':').map_or(host, |(name, _)| name);
    let offered = request.uri().path().split('/').nth(1).unwrap_or_default();
    if !HOSTS.contains(&name) {
        Some("Plyad answers only to 127.0.0.1 and localhost.\n")
    } else if text(header::ORIGIN).is_some_and(|it| it.strip_prefix("http://") != Some(host)) {
        Some("Plyad answers only its own page.\n")
    } else if offered.as_bytes().ct_ne(secret.as_bytes()).into() {
        Some(
            "This URL lacks the secret. Open the one that `plyad web` printed: each run has its own.\n",
        )
    } else {
        None
    }
}
