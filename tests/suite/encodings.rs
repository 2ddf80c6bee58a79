//! Records in the encodings that people's files have, whole or damaged.

use encoding_rs::Encoding;

use crate::driver::run;
use crate::records::{assert_reads, heading, reprinted};

/// An encoding, a name and a comment. In the first three, the comment ends in the byte of a backslash.
const TEXTS: [(&str, &str, &str); 6] = [
    ("shift_jis", "黒番の対局者", "天元からはじめるのは、よくある打ち方です。変化は別表"),
    ("big5", "黑棋的對局者", "從天元開始下棋，這是一種很常見的下法，沒有什麼成功"),
    ("gbk", "黑棋的对局者", "从天元开始下棋，这是一种很常见的下法，我们都很真誠"),
    ("euc-kr", "흑을 잡은 대국자", "천원에서 시작하는 것은 흔한 수법입니다"),
    ("windows-1252", "Jürgen Müller", "Eröffnung über die Mitte, schön gespielt"),
    ("utf-8", "😀", "é"),
];

fn encode(label: &str, text: &str) -> Vec<u8> {
    Encoding::for_label(label.as_bytes()).unwrap().encode(text).0.into()
}

#[test]
fn an_undeclared_encoding_loses_no_move_and_no_name() {
    for (label, name, comment) in TEXTS {
        let bytes = encode(label, &format!("(;SZ[9]PB[{name}];B[ee]C[{comment}];W[cc];B[gg])"));
        assert!(reprinted("encoded.sgf", &bytes).ends_with(";B[ee];W[cc];B[gg])"), "{label}");
        assert!(heading(&bytes).contains(name), "{label}");
    }
    let wide = "\u{feff}[Event \"é\"]\r\n\r\n1. e4 *".encode_utf16().flat_map(u16::to_le_bytes);
    assert_reads(Vec::from_iter(wide), &["e2e4"]);
}

#[test]
fn each_game_of_a_file_has_the_encoding_that_it_declares() {
    // The last two names end in the byte of a bracket.
    let games = [
        ("GB2312", "黑棋"),
        ("UTF-8", "흑"),
        ("ISO-8859-2", "Łoś"),
        ("Big5", "也"),
        ("SJIS", "余評"),
    ];
    let file =
        games.map(|(label, name)| encode(label, &format!("(;PB[{name}]CA[{label}]SZ[9];B[ee])\n")));
    let out = run(&["review", "-", "--nodes", "1"], file.concat()).out;
    for ((_, name), number) in games.iter().zip(1..) {
        assert!(out.contains(&format!("Game {number}: {name} - White (go:9")), "{name} in {out}");
    }
    for (label, declaration, name) in [
        ("gbk", "CA [CP936]", "黑棋"),
        ("big5", "CA[BIG-5]", "黑棋"),
        ("euc-kr", "CA[EUC_KR]", "흑"),
        ("iso-2022-jp", "CA[ISO-2022-JP]", "黒"),
    ] {
        assert!(
            heading(encode(label, &format!("(;{declaration}PB[{name}];B[ee])"))).contains(name),
            "{label}"
        );
    }
    assert!(
        heading("\u{feff}(;CA[GB2312]PB[黑棋];B[ee])").contains("黑棋"),
        "a byte-order mark is believed first"
    );
}

#[test]
fn a_cut_character_costs_only_itself() {
    for (label, name, _) in TEXTS.into_iter().filter(|it| it.0 != "windows-1252") {
        let (last, whole) = (name.char_indices().last().unwrap().0, encode(label, name));
        let cut = &whole[..whole.len() - 1];
        let parts = [
            &format!("(;CA[{label}]PB["),
            "]KM[6.5]PW[",
            "]SZ[9]EV[",
            "];B[ee]C[",
            "]\n;W[cc]C[",
            "])",
        ];
        let bytes = parts.map(str::as_bytes).join(cut);
        let name = format!("{}\u{fffd}", &name[..last]);
        assert_eq!(
            heading(&bytes),
            format!("Game 1: {name} - {name} (go:9, japanese rules, komi 6.5)")
        );
        assert_reads(bytes, &["E5 C7"]);
    }
    assert!(heading(b"(;CA[GBK]PB[\xba\xda\xc6]KoMi[6.5];B[ee])").contains("komi 6.5"));
    let undeclared = ["[White \"Müller\"]\n[Black \"R".as_bytes(), b"\xc3\"]\n1. e4 *"].concat();
    assert!(heading(undeclared).contains("Müller - R\u{fffd} "));
    let comment = encode("gbk", TEXTS[2].2);
    let pgn = [b"1. e4 {", &comment[..], b"\xba} e5 2. Nf3 {", &comment, b"} Nc6 *"].concat();
    assert_reads(pgn, &["e2e4 e7e5 g1f3 b8c6"]);
}

#[test]
fn games_in_latin_1_may_come_late_and_among_others() {
    let game = |name: &str| format!("[Event \"a\"]\n[White \"{name}\"]\n1. e4 *\n");
    let long = format!("[Event \"a\"]\n1. e4 {{{}}} *\n", "long ".repeat(600_000)).repeat(3);
    let file = [
        long.into(),
        game("Ståhlberg").into(),
        encode("latin1", &game("Jürgen Müller")),
        game("Réti").into(),
    ];
    let out = run(&["review", "-", "--nodes", "1"], file.concat()).out;
    assert!(
        ["4: Ståhlberg", "5: Jürgen Müller", "6: Réti"].iter().all(|it| out.contains(it)),
        "{out}"
    );
}

#[test]
fn an_escaped_bracket_may_follow_any_character() {
    for comment in
        ["[좋아요\\]\nAB[5k\\]: hi", "[別表\\] W[aa\\] も", "見る\\]", "[表\\]", "圖\\];W[aa\\]"]
    {
        assert_reads(format!("(;CA[UTF-8]SZ[9];B[ee]C[{comment}];W[cc])"), &["E5 C7"]);
    }
}
