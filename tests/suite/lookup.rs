//! Polyglot books, and Syzygy tables that the tests write themselves.
//!
//! Real tables are probed by `tests/clients/python_chess.py` and `benches/chess_syzygy.py`, for
//! which `.ci/run` fetches them.

use std::collections::HashSet;

use crate::driver::{Dice, Plyad, file, folder};

/// The keys that Polyglot's specification gives, after these moves.
const KEYS: [(&str, u64); 5] = [
    ("", 0x463b_9618_1691_fc9c),
    ("e2e4", 0x823c_9b50_fd11_4196),
    ("e2e4 d7d5 e4e5 f7f5", 0x22a4_8b5a_8e47_ff78),
    ("e2e4 d7d5 e4e5 f7f5 e1e2 e8f7", 0x00fd_d303_c946_bdd9),
    ("a2a4 b7b5 h2h4 b5b4 c2c4", 0x3c81_23ea_7b06_7637),
];

/// A book of entries for those positions: an index, a move and a weight.
fn book(name: &str, entries: &[(usize, &str, u16)]) -> String {
    let entry = |&(index, mv, weight): &(usize, &str, u16)| {
        let square =
            |at: usize| u16::from(mv.as_bytes()[at] - b'a' + 8 * (mv.as_bytes()[at + 1] - b'1'));
        let rest = [square(0) << 6 | square(2), weight, 0, 0].map(u16::to_be_bytes);
        [KEYS[index].1.to_be_bytes(), rest.concat().try_into().unwrap()].concat()
    };
    let mut entries = Vec::from_iter(entries.iter().map(entry));
    entries.sort();
    file(name, entries.concat())
}

fn with_book(path: &str) -> Plyad {
    Plyad::start(&["--option", &format!("BookFile={path}"), "--option", "OwnBook=true"])
}

#[test]
fn a_book_is_followed_only_where_it_is_wanted() {
    let moves = ["h2h4", "a7a5", "e5f6", "h2h3", "b4c3"];
    let entries = Vec::from_iter(moves.iter().enumerate().map(|(index, &mv)| (index, mv, 1)));
    let mut engine = with_book(&book("followed.bin", &entries));
    for ((played, _), mv) in KEYS.iter().zip(moves) {
        engine.send(&format!("position startpos moves {played}"));
        let reply = engine.go("depth 5");
        assert_eq!((reply.best(), reply.number("nodes")), (mv, 0));
    }
    engine.send("position startpos moves d2d4");
    assert_eq!(engine.go("depth 5").number("depth"), 5);
    engine.send("position startpos");
    assert_eq!(engine.go("depth 5 searchmoves e2e4 a2a3").number("depth"), 5);
    engine.set("OwnBook", false);
    assert_ne!(engine.go("depth 5").best(), "h2h4");
}

#[test]
fn book_moves_come_by_their_weights() {
    let entries = [(0, "e2e4", 9), (0, "g2g4", 1), (0, "a2a3", 0), (0, "e2e5", 100)];
    let mut engine = with_book(&book("weights.bin", &entries));
    let choose = |seed| {
        engine.set("Seed", seed);
        engine.go("depth 1").best().to_owned()
    };
    let moves = Vec::from_iter((1..=200).map(choose));
    let count = |mv| moves.iter().filter(|&it| it == mv).count();
    assert!((8..35).contains(&count("g2g4")) && count("e2e4") + count("g2g4") == 200, "{moves:?}");
}

#[test]
fn without_a_book_the_seed_chooses_among_sound_openings() {
    let mut engine = Plyad::engine("chess", "auto");
    let choose = |seed| {
        engine.set("Seed", seed);
        engine.send("ucinewgame");
        engine.go("depth 9").best().to_owned()
    };
    let moves: HashSet<String> = (1..=24).map(choose).collect();
    let sound = ["e2e4", "d2d4", "c2c4", "g1f3", "b1c3", "e2e3", "g2g3", "c2c3", "d2d3"];
    assert!(moves.len() >= 3 && moves.iter().all(|it| sound.contains(&&**it)), "{moves:?}");
}

#[test]
fn a_file_that_cannot_be_used_is_named_and_play_goes_on() {
    let table = |name: &str, file_name: &str, contents: &[u8]| {
        let path = folder(name);
        std::fs::write(format!("{path}/{file_name}"), contents).unwrap();
        path
    };
    let ([results, distances], large) = (simple_files(), four_queens());
    let altered = [&results[..4], &[7; 268]].concat();
    let cases = [
        ("BookFile", "no-such.bin".into(), "cannot use the book 'no-such.bin'"),
        ("BookFile", folder("book-folder"), "it is not a file"),
        ("BookFile", file("empty.bin", ""), "it is empty"),
        ("BookFile", file("short.bin", [1; 20]), "is cut short"),
        ("BookFile", file("text.bin", "[Event \"a game\"]1. e4 e5 2. Nf3 "), "no Polyglot book"),
        ("SyzygyPath", "./syzygy/".into(), "cannot read './syzygy/'"),
        ("SyzygyPath", folder("no-tables"), "no .rtbw files"),
        ("SyzygyPath", table("empty", "KQvK.rtbw", &[]), "is damaged: it has not the size"),
        ("SyzygyPath", table("cut", "KQvK.rtbw", &altered[..100]), "it has not the size"),
        ("SyzygyPath", table("zeros", "KQvK.rtbw", &[0; 272]), "it does not begin"),
        ("SyzygyPath", table("altered", "KQvK.rtbw", &altered), "its checksum is wrong"),
        ("SyzygyPath", table("rook", "KRvK.rtbw", &results), "not the table of KRvK"),
        ("SyzygyPath", table("more", "KQvKR.rtbw", &results), "not the table of KQvKR"),
        ("SyzygyPath", table("kind", "KQvK.rtbw", &distances), "it is an .rtbz file"),
        ("SyzygyPath", table("sides", "KQQvKQQ.rtbw", &large), "not the table of KQQvKQQ"),
        ("SyzygyPath", table("short", FOUR_QUEENS, &large[..large.len() - 64]), "cut short"),
        ("SyzygyPath", table("long", FOUR_QUEENS, &[&large[..], &[0; 64]].concat()), "is longer"),
    ];
    let mut engine = Plyad::engine("chess", "auto");
    engine.send("position fen 7k/8/5K2/8/8/8/8/6Q1 w");
    for (option, path, cause) in cases {
        engine.set(option, path);
        let lines = engine.ask("isready", "readyok");
        assert!(lines.len() == 2 && lines[0].contains(cause), "{cause}: {lines:?}");
        assert_eq!(engine.go("depth 3").score(), "mate 1");
    }
}

/// Tables for king and queen against king that have one value each: the queen wins, a ply from progress.
fn simple_files() -> [Vec<u8>; 2] {
    let wdl = [0x71, 0xe8, 0x23, 0x5d, 0x31, 0, 0xee, 0x66, 0x55, 0, 0x80, 4, 0x80];
    let dtz = [0xd7, 0x66, 0x0c, 0xa5, 0x31, 0, 0x0e, 0x06, 0x05, 0, 0x80, 0, 0];
    [
        (wdl, 0xa68a_9940_6edb_25b4_5231_8563_ec68_50b8_u128),
        (dtz, 0xb8df_fc0e_9f0e_7902_2d96_1c16_28bc_5129),
    ]
    .map(|(head, sum)| [&head[..], &[0; 51], &sum.to_be_bytes()].concat())
}

const FOUR_QUEENS: &str = "KQQQQvK.rtbw";

/// A compressed table of results in which the queens always win. With six men its checksum is not
/// read, so damage to it reaches the parser.
fn four_queens() -> Vec<u8> {
    // Two kings in 462 ways, and four queens on the other 62 squares. A block is 256 codes of one
    // bit, and each stands for 256 values.
    let values = 462 * 557_845_u32;
    let (blocks, signposts) = (values.div_ceil(1 << 16), values.div_ceil(1 << 20));
    let mut file = vec![0x71, 0xe8, 0x23, 0x5d, 0x61, 0, 0x66, 0xee, 0x55, 0x55, 0x55, 0x55];
    for result in [4, 0] {
        file.extend([[0, 5, 20, 16], blocks.to_le_bytes(), [1, 1, 8, 0]].concat());
        // Symbol 0 is the result, and each of eight more is the one before it twice.
        file.extend([9, 0, result, 0xf0, 0xff]);
        file.extend((0..8).flat_map(|symbol| [symbol, symbol << 4, 0]).chain([0]));
    }
    let signpost = |number: u32| (16 * number + 8).to_le_bytes().into_iter().chain([0, 0]);
    file.extend((0..signposts).chain(0..signposts).flat_map(signpost));
    file.resize(file.len() + 2 * 2 * (blocks as usize + 16), 0xff);
    for bytes in [32 * blocks as usize, 32 * blocks as usize, 16] {
        file.resize(file.len().next_multiple_of(64) + bytes, 0);
    }
    file
}

fn simple_tables(name: &str, has_distances: bool) -> Plyad {
    let (path, count) = (folder(name), 1 + usize::from(has_distances));
    for (extension, bytes) in ["rtbw", "rtbz"].into_iter().zip(simple_files()).take(count) {
        std::fs::write(format!("{path}/KQvK.{extension}"), bytes).unwrap();
    }
    Plyad::start(&["--option", &format!("SyzygyPath={path}")])
}

#[test]
fn a_tables_win_is_no_mate_and_heeds_the_fifty_moves() {
    let mut engine = simple_tables("whole-tables", true);
    for (fen, expected) in [
        ("8/8/8/3k4/8/8/8/KQ6 w - - 0 1", "cp 1999"),
        ("8/8/8/3k4/8/8/8/KQ6 b - - 0 1", "cp -1999"),
        ("8/8/8/3k4/8/8/8/KQ6 w - - 99 80", "cp 0"),
        ("8/8/8/3k4/8/8/1r6/KQ6 w - - 0 1", "cp 1999"),
        ("7k/8/5K2/8/8/8/8/6Q1 w - - 0 1", "mate 1"),
    ] {
        engine.send(&format!("position fen {fen}"));
        let reply = engine.go("depth 4");
        assert!(reply.score().starts_with(expected) && reply.number("tbhits") > 0, "{reply:?}");
    }
    engine.set("SyzygyPath", "no-such-folder");
    engine.ask("position fen 8/8/8/3k4/8/8/1r6/KQ6 w\nisready", "readyok");
    assert_eq!(engine.go("depth 4").score(), "cp 19999", "the old tables stay");
    engine.set("SyzygyPath", "<empty>");
    assert!(engine.go("depth 4").after("tbhits").is_empty());
}

#[test]
fn the_root_keeps_a_win_with_or_without_distances() {
    for has_distances in [true, false] {
        let mut engine = simple_tables("root-tables", has_distances);
        engine.set("MultiPV", 50);
        engine.send("position fen 8/8/8/8/8/3k4/8/K1Q5 w");
        let reply = engine.go("nodes 1");
        let is_draw = |line: &&String| line.contains(" score cp 0 ");
        let draws = reply.0.iter().filter(is_draw).filter_map(|it| it.split(' ').next_back());
        let expected = HashSet::from(["c1c2", "c1c3", "c1c4", "c1d2", "c1e3"]);
        assert_eq!(HashSet::from_iter(draws), expected, "the king takes the queen there");
        assert!(!expected.contains(reply.best()));
    }
}

#[test]
fn without_distances_a_win_late_in_the_fifty_moves_is_left_to_the_search() {
    let mut engine = simple_tables("late-tables", false);
    for (clock, is_sure) in [(10, true), (92, false)] {
        engine.send(&format!("position fen 8/8/8/3k4/8/8/8/KQ6 w - - {clock} 90"));
        let reply = engine.go("depth 4");
        assert_eq!(reply.score().starts_with("cp 1999"), is_sure, "{reply:?}");
    }
}

#[test]
fn the_probe_limit_counts_the_kings() {
    let mut engine = simple_tables("limited-tables", true);
    engine.send("position fen 8/8/8/3k4/8/8/1r6/KQ6 w");
    for (limit, probes) in [(2, false), (3, true), (0, false), (7, true)] {
        engine.set("SyzygyProbeLimit", limit);
        let reply = engine.go("depth 4");
        assert_eq!((reply.number("tbhits") > 0, reply.score() == "cp 19999"), (probes, probes));
    }
}

#[test]
fn a_table_that_is_spoiled_before_its_first_use_counts_as_missing() {
    let mut engine = simple_tables("spoiled-tables", false);
    engine.ask("position fen 8/8/8/3k4/8/8/8/KQ6 w\nisready", "readyok");
    file("spoiled-tables/KQvK.rtbw", [0; 80]);
    assert_eq!(engine.go("depth 4").number("tbhits"), 0);
}

#[test]
fn a_mutated_table_is_refused_or_survived() {
    let (sound, mut dice) = (four_queens(), Dice::new(27));
    let mut engine = Plyad::engine("chess", "auto");
    engine.send("position fen 8/8/8/4k3/8/8/QQ6/KQQ5 b");
    let (mut refused, mut probed) = (0, 0);
    for round in 0..400 {
        // The header and the signposts come first. The first round changes nothing.
        let (mut bytes, reach) = (sound.clone(), dice.pick(&[100, 100, 3000, sound.len()]));
        for _ in 0..round.min(1 + dice.below(reach / 50)) {
            bytes[dice.below(reach)] = dice.below(256) as u8;
        }
        let path = folder("mutated-tables");
        std::fs::write(format!("{path}/{FOUR_QUEENS}"), bytes).unwrap();
        engine.set("SyzygyPath", path);
        if let [refusal, _] = &engine.ask("isready", "readyok")[..] {
            assert!(round > 0 && refusal.contains("is damaged: it"), "{refusal}");
            refused += 1;
        } else {
            let reply = engine.go("depth 1");
            assert!(round > 0 || reply.score() == "cp -19998", "{reply:?}");
            probed += usize::from(reply.number("tbhits") > 0);
        }
        engine.ask("setoption name SyzygyPath value <empty>\nisready", "readyok");
    }
    assert!(refused > 100 && probed > 100, "{refused} refused, {probed} probed");
}
