//! The algorithms as students meet them: typed trees, plain alpha-beta, traces and `plyad compare`.

use crate::driver::{Dice, Plyad, run};

/// From Russell and Norvig's *Artificial Intelligence: A Modern Approach*.
const EXERCISE: &str = "tree:((3,12,8),(2,4,6),(14,5,2))";

enum Tree {
    Leaf(i32),
    Branch(Vec<Tree>),
}

impl Tree {
    fn random(depth: usize, dice: &mut Dice) -> Self {
        let child = |dice: &mut Dice| match depth == 1 || dice.below(5) == 0 {
            true => Self::Leaf(dice.below(19) as i32 - 9),
            false => Self::random(depth - 1, dice),
        };
        Self::Branch((0..=dice.below(4)).map(|_| child(dice)).collect())
    }

    fn text(&self) -> String {
        match self {
            Self::Leaf(score) => score.to_string(),
            Self::Branch(all) => {
                format!("({})", Vec::from_iter(all.iter().map(Self::text)).join(","))
            }
        }
    }

    /// The value for the side whose scores have this `sign`. It notes the way to each node entered.
    fn negamax(
        &self,
        sign: i32,
        window: Option<[i32; 2]>,
        path: &str,
        seen: &mut Vec<String>,
    ) -> i32 {
        seen.push(path.into());
        let children = match self {
            Self::Leaf(score) => return sign * score,
            Self::Branch(children) => children,
        };
        let mut best = -99;
        for (child, number) in children.iter().zip(1..) {
            if window.is_none_or(|[_, beta]| best < beta) {
                let window = window.map(|[alpha, beta]| [-beta, -alpha.max(best)]);
                best = best.max(-child.negamax(-sign, window, &format!("{path}/{number}"), seen));
            }
        }
        best
    }
}

fn output(args: &[&str]) -> String {
    let result = run(args, "");
    assert_eq!((result.status, &*result.err), (0, ""), "{args:?}");
    result.out
}

#[test]
fn random_trees_are_searched_as_by_hand() {
    let (mut dice, mut engine) = (Dice::new(1), Plyad::engine("tictactoe", "auto"));
    for round in 0..200 {
        let tree = Tree::random(1 + round % 5, &mut dice);
        let (game, mut all, mut entered) =
            (format!("tree:{}", tree.text()), Vec::new(), Vec::new());
        let value = tree.negamax(1, None, "", &mut all);
        tree.negamax(1, Some([-99, 99]), "", &mut entered);
        engine.set("Game", &game);
        for algorithm in ["minimax", "alphabeta", "auto", "alphabeta-plain"] {
            engine.set("Algorithm", algorithm);
            assert_eq!(
                engine.go("depth 5").score(),
                format!("cp {}", 100 * value),
                "{algorithm} {game}"
            );
            assert_eq!(engine.go("solve margin").verdict(), format!("solved margin {value:+}"));
        }
        assert_eq!(engine.go("depth 5").number("nodes"), entered.len() as u64, "{game}");
        if round % 7 == 0 {
            let is_leaf = |path: &&String| !all.contains(&format!("{path}/1"));
            let pruned = all.iter().filter(|path| !entered.contains(path)).filter(is_leaf);
            let text = output(&["tree", &game]);
            let named = text.lines().last().unwrap().split([' ', ',', '.']);
            assert!(named.filter(|word| word.starts_with('/')).eq(pruned), "{text}");
        }
    }
}

#[test]
fn plain_alpha_beta_equals_minimax_in_every_game() {
    let mut dice = Dice::new(2);
    for (game, depth) in [
        ("tictactoe", 9),
        ("connect4", 5),
        ("chess", 3),
        ("othello", 4),
        ("gomoku:7", 3),
        ("go:4", 4),
    ] {
        let mut engines = ["minimax", "alphabeta-plain"].map(|name| Plyad::engine(game, name));
        for round in 0..12 {
            let position = engines[0].wander(2 + 2 * round, &mut dice);
            let [truth, pruned] = engines.each_mut().map(|engine| {
                engine.set("MultiPV", 1 + round % 2);
                engine.send(&position);
                engine.go(&format!("depth {}", depth - round % 3))
            });
            assert_eq!(pruned.score(), truth.score(), "{game}, {position}");
        }
    }
}

#[test]
fn plain_alpha_beta_walks_once_if_it_has_a_depth() {
    let mut engine = Plyad::engine("connect4", "alphabeta-plain");
    assert_eq!(engine.go("depth 4").0.len(), 2);
    assert!(engine.go("nodes 5000").0.len() > 4);
}

#[test]
fn the_exercise_comes_out_as_in_the_book() {
    let text = output(&["tree", EXERCISE]);
    for line in
        ["├─ 2:  MIN  ≤ 2  α 3  β +∞", "Value: 3. Nodes: 11.", "leaves: 4 at /2/2, 6 at /2/3."]
    {
        assert!(text.contains(line), "{text}");
    }
    let spaced = output(&["tree", "tree:[[3, 12, 8], [2 4 6], [14, +5, 2]]"]);
    assert!(spaced.lines().skip(1).eq(text.lines().skip(1)));

    let table = output(&["compare", EXERCISE]);
    let rows = Vec::from_iter(table.lines().map(|row| Vec::from_iter(row.split_whitespace())));
    assert_eq!(rows[1][..5], ["minimax", "1", "3", "2", "13"]);
    assert_eq!(rows[2][..5], ["alphabeta-plain", "1", "3", "2", "11"]);
    assert_eq!(rows.len(), 9);
}

#[test]
fn an_algorithm_that_cannot_reach_the_depth_says_so() {
    let table = output(&["compare", "connect4", "--depth", "6", "--nodes", "50000"]);
    assert_eq!(
        Vec::from_iter(table.lines().map(|row| row.contains("gave up")))[1..3],
        [true, false]
    );
}

#[test]
fn a_malformed_tree_gets_its_position_and_cause() {
    let (deep, wide) = ("(".repeat(5000), format!("({}1)", "1,".repeat(10_000)));
    for (tree, place, cause) in [
        ("((1,2)", 7, "expected ',' or ')', but found the end"),
        ("(1,)", 4, "expected a number or a bracket"),
        ("()", 2, "expected a number or a bracket"),
        ("[1,2)", 5, "expected ',' or ']'"),
        ("(1,2))", 6, "expected the end"),
        ("(−1,2.5)", 5, "whole number"),
        ("(10001)", 2, "whole number"),
        ("(1-2)", 3, "found '-'"),
        ("7", 1, "expected a tree"),
        (&deep, 66, "64 plies"),
        (&wide, 20_000, "10000 nodes"),
    ] {
        let result = run(&["tree", &format!("tree:{tree}")], "");
        let is_placed = result.err.contains(&format!("at character {place} "));
        assert!(result.status == 2 && is_placed && result.err.contains(cause), "{result:?}");
    }
}

#[test]
fn a_trace_of_mcts_can_be_checked_with_a_pencil() {
    let text = output(&["tree", "connect4", "--algorithm", "mcts", "--nodes", "60"]);
    let selections = Vec::from_iter(text.split("  select ").skip(1));
    assert!(text.matches("Simulation ").count() == 60 && selections.len() > 100);
    for selection in selections {
        let visits: f64 =
            selection.lines().next().unwrap().rsplit(' ').next().unwrap().parse().unwrap();
        let rows = selection.lines().filter(|row| row.contains("UCB"));
        let child = |row: &str| {
            let words = Vec::from_iter(row.split([' ', '/']).filter(|it| !it.is_empty()));
            let [name, w, n, shown] = [0, 1, 2, 8].map(|at| words[at].parse::<f64>().unwrap());
            assert!((w / n + (visits.ln() / n).sqrt() - shown).abs() < 1e-3, "{row}");
            (name, shown, row.ends_with('←'))
        };
        let children = Vec::from_iter(rows.map(child));
        assert!(children.is_sorted_by_key(|it| it.0), "{selection}");
        match children.iter().find(|it| it.2) {
            Some(chosen) => {
                assert!(children.len() == 7 && children.iter().all(|it| it.1 <= chosen.1))
            }
            None => assert!(selection.contains("untried"), "{selection}"),
        }
    }
}

#[test]
fn random_plays_each_legal_move_by_its_seed() {
    let mut engine = Plyad::engine("connect4", "random");
    engine.send("position startpos moves 1 7 1 7 1 7");
    let mut play = |seed| {
        engine.set("Seed", seed);
        engine.go("nodes 1").best().to_owned()
    };
    let mut moves = Vec::from_iter((0..60).map(&mut play));
    assert_eq!(moves[7], play(7));
    moves.sort();
    moves.dedup();
    assert_eq!(moves.concat(), "1234567");
}

#[test]
fn a_trace_has_each_node_that_is_counted_or_says_why_not() {
    let mut plyad = Plyad::engine("connect4", "alphabeta-plain");
    let reply = plyad.go("trace depth 4");
    let entered = reply.0.iter().filter(|it| it.contains(r#""pruned":false"#)).count();
    assert_eq!(entered as u64, reply.number("nodes"));
    for (algorithm, limits, cause) in [
        ("minimax", "depth 6", "within 20000 nodes"),
        ("minimax", "movetime 5", "no limit but depth and nodes"),
        ("mcts", "nodes 1001", "up to 1000 simulations"),
        ("auto", "", "not auto"),
    ] {
        plyad.set("Algorithm", algorithm);
        let lines = plyad.ask(&format!("go trace {limits}"), "bestmove");
        assert!(lines.len() == 2 && lines[0].contains(cause), "{lines:?}");
    }
    // An earlier search's tree is not gone on with.
    plyad.set("Algorithm", "mcts");
    let steps = |plyad: &mut Plyad| plyad.go("trace nodes 50").0[..50].to_vec();
    let first = steps(&mut plyad);
    plyad.go("nodes 500");
    assert_eq!(steps(&mut plyad), first);
}

#[test]
fn a_traced_rollout_sees_a_five_that_the_tree_began() {
    let mut plyad = Plyad::engine("gomoku:5", "mcts");
    plyad.send("position startpos moves a1 a2 b1 b2 c1 c2");
    let mut fives = 0;
    for line in &plyad.go("trace nodes 1000").0[..1000] {
        let json = line.strip_prefix("info string simulation ").unwrap();
        let simulation: serde_json::Value = serde_json::from_str(json).unwrap();
        let path = simulation["path"].as_array().unwrap().iter().map(|it| &it["chosen"]["move"]);
        let moves = Vec::from_iter(path.chain(simulation["rollout"].as_array().unwrap()));
        let ply_of = |cell| moves.iter().position(|&mv| mv == cell).filter(|ply| ply % 2 == 0);
        if let (Some(one), Some(other)) = (ply_of("d1"), ply_of("e1")) {
            assert_eq!(moves.len(), one.max(other) + 1, "{line}");
            fives += 1;
        }
    }
    assert!(fives > 50, "{fives}");
}
