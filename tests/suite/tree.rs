//! `plyad tree`.

use crate::driver::{Plyad, run, scratch};

fn draw(name: &str, call: &str, position: &str) -> String {
    let file = scratch(name);
    let mut args = vec!["tree", "--output", &file, "--position", position];
    args.extend(call.split(' '));
    let result = run(&args, "");
    assert_eq!((result.status, &*result.err), (0, ""));
    std::fs::read_to_string(file).unwrap()
}

/// The lines of each node's label, the root first.
fn labels(dot: &str) -> Vec<Vec<&str>> {
    let nodes = dot.lines().filter(|line| line.starts_with("  n") && !line.contains("->"));
    nodes.filter_map(|line| Some(line.split('"').nth(1)?.split("\\l").collect())).collect()
}

#[test]
fn minimax_shows_every_node_that_it_counts() {
    let fen = "xox/1o1/1x1 o";
    let dot = draw("minimax.dot", "tictactoe --algorithm minimax --depth 9 --boards 100", fen);
    let mut engine = Plyad::engine("tictactoe", "minimax");
    engine.send(&format!("position fen {fen}"));
    let reply = engine.go("solve");
    assert_eq!(labels(&dot).len() as u64, reply.number("nodes"));
    // Of equal moves, both take the leftmost.
    engine.set("Algorithm", "alphabeta-plain");
    let reply = engine.go("solve");
    assert_eq!((labels(&dot)[0][0], labels(&dot)[1][0]), ("MAX", "MIN"));
    assert!(!dot.contains("trimmed") && !dot.contains("pruned"));
    let chosen = dot.lines().rev().filter(|line| line.contains("->") && line.contains("orange"));
    assert_eq!(
        chosen.map(|line| line.split(['"', '\\']).nth(1).unwrap()).collect::<Vec<_>>(),
        reply.after("pv")
    );
}

#[test]
fn a_watched_search_finds_what_an_unwatched_one_does() {
    for (game, depth) in [("connect4", 7), ("chess", 7), ("gomoku", 5)] {
        let moves = [("connect4", "4 4"), ("chess", "e2e4"), ("gomoku", "h8 i9")];
        let moves = moves.iter().find(|it| it.0 == game).unwrap().1;
        let call = format!("{game} --algorithm alphabeta --depth {depth} --option Hash=4");
        let dot = draw(&format!("{game}.dot"), &call, moves);
        let mut engine = Plyad::engine(game, "alphabeta");
        engine.send(&format!("position startpos moves {moves}"));
        let reply = engine.go(&format!("depth {depth}"));
        let root = &labels(&dot)[0];
        let value = root[root.iter().position(|line| line.starts_with('α')).unwrap() - 1];
        assert_eq!(format!("cp {}", value.replace('−', "-").replace('+', "")), reply.score());
        assert!(dot.contains("trimmed") && labels(&dot).len() <= 40, "{dot}");
    }
}

#[test]
fn alpha_beta_greys_what_it_prunes() {
    let svg = draw("pruned.svg", "connect4:4x4 --algorithm alphabeta --depth 2", "startpos");
    let [pruned, all] = ["<g class='pruned'>", "<g class"].map(|start| svg.matches(start).count());
    assert!(all == 1 + 4 + 16 && (1..=9).contains(&pruned), "{pruned} of {all}");
}

#[test]
fn the_visits_of_the_root_moves_add_up() {
    for algorithm in ["montecarlo", "mcts"] {
        let dot = draw(
            "games.dot",
            &format!("connect4 --algorithm {algorithm} --nodes 500 --boards 10"),
            "44",
        );
        let visits = |label: &Vec<&str>| {
            label.iter().find_map(|it| it.split_once(" / ")?.1.parse::<u32>().ok())
        };
        assert_eq!(labels(&dot).iter().filter_map(visits).sum::<u32>(), 500, "{dot}");
    }
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_the_old_picture() {
    let folder = crate::driver::folder("limited");
    let old = draw("limited/old.svg", "tictactoe --depth 1", "b2");
    let script = "ulimit -f 2; exec \"$0\" tree connect4 --output \"$1\"/old.svg";
    let result =
        crate::driver::run_program("sh", &["-c", script, crate::driver::BINARY, &folder], "");
    assert!(result.status == 1 && result.err.contains("cannot write"), "{result:?}");
    assert_eq!(std::fs::read_to_string(format!("{folder}/old.svg")).unwrap(), old);
    assert_eq!(std::fs::read_dir(folder).unwrap().count(), 1);
}

#[test]
fn what_cannot_be_drawn_is_refused_by_cause() {
    let file = scratch("refused.svg");
    for (call, status, cause) in [
        (&["--output", "tree.png"][..], 2, ".svg or .dot"),
        (&["--output", &file, "--position", "b2 b2"], 2, "b2 is occupied"),
        (&["--output", &file, "--position", "xxx/oo1/3"], 1, "the game is over"),
        (&["--output", &file, "--nodes", "1"], 1, "more nodes"),
    ] {
        let result = run(&[&["tree", "tictactoe"], call].concat(), "");
        assert!(result.status == status && result.err.contains(cause), "{result:?}");
    }
    assert!(!std::fs::exists(file).unwrap());
}
