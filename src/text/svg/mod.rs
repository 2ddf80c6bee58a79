//! What the pictures share.

pub mod chart;

/// Text that cannot be taken for markup.
pub fn escaped(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    text.replace(
        |symbol: char| symbol.is_control() || matches!(symbol, '\u{fffe}' | '\u{ffff}'),
        " ",
    )
}

#[test]
fn text_stays_text() {
    assert_eq!(escaped("</text><script>&\0"), "&lt;/text&gt;&lt;script&gt;&amp; ");
}
