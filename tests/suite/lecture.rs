//! Every step of the traces, against the four algorithms written out again from their description.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::driver::{Dice, Plyad, run};

enum Tree {
    Leaf(i64),
    Fork(Vec<Tree>),
}

impl Tree {
    /// Leaves are often equal, and at different depths.
    fn random(depth: usize, dice: &mut Dice) -> Self {
        let child = |dice: &mut Dice| match depth == 1 || dice.below(6) == 0 {
            true => Self::Leaf(dice.below(11) as i64 - 5),
            false => Self::random(depth - 1, dice),
        };
        Self::Fork((0..=dice.below(4)).map(|_| child(dice)).collect())
    }

    fn text(&self) -> String {
        match self {
            Self::Leaf(score) => score.to_string(),
            Self::Fork(all) => {
                format!("({})", Vec::from_iter(all.iter().map(Self::text)).join(","))
            }
        }
    }
}

struct Walk {
    prunes: bool,
    is_reversed: bool,
    /// Each node that is entered: its move, whose it is, its window and its value.
    steps: Vec<Value>,
}

impl Walk {
    fn value(
        &mut self,
        tree: &Tree,
        mv: String,
        is_max: bool,
        [mut alpha, mut beta]: [i64; 2],
    ) -> i64 {
        let (step, window) =
            (self.steps.len(), [alpha, beta].map(|it| (it.abs() < 99).then_some(it)));
        self.steps.push(Value::Null);
        let mut best = if is_max { -99 } else { 99 };
        match tree {
            Tree::Leaf(score) => best = *score,
            Tree::Fork(children) => {
                for turn in 0..children.len() {
                    let index = if self.is_reversed { children.len() - 1 - turn } else { turn };
                    let value = self.value(
                        &children[index],
                        (index + 1).to_string(),
                        !is_max,
                        [alpha, beta],
                    );
                    best = if is_max { best.max(value) } else { best.min(value) };
                    (alpha, beta) =
                        if is_max { (alpha.max(best), beta) } else { (alpha, beta.min(best)) };
                    if self.prunes && alpha >= beta {
                        break;
                    }
                }
            }
        }
        self.steps[step] = json!([mv, is_max, self.prunes.then_some(window), best]);
        best
    }
}

/// The JSON of each line of a `kind`, and the move that was chosen.
fn trace(engine: &mut Plyad, limits: &str, kind: &str) -> (Vec<Value>, String) {
    let lines = engine.ask(&format!("go trace {limits}"), "bestmove");
    let prefix = format!("info string {kind} ");
    let items = lines.iter().filter_map(|it| it.strip_prefix(&prefix));
    let best = lines.last().unwrap().split(' ').nth(1).unwrap();
    (items.map(|it| serde_json::from_str(it).unwrap()).collect(), best.into())
}

fn entered(engine: &mut Plyad, limits: &str) -> Vec<Value> {
    trace(engine, limits, "node").0.into_iter().filter(|it| it["pruned"] == false).collect()
}

#[test]
fn minimax_and_alpha_beta_take_each_step_as_written_in_all_four_orientations() {
    let (mut engine, mut dice) = (Plyad::engine("tictactoe", "minimax"), Dice::new(1));
    for case in 0..320 {
        let [prunes, is_reversed, is_max] = [1, 2, 4].map(|bit| case & bit > 0);
        let tree = Tree::random(1 + dice.below(5), &mut dice);
        engine.set("Game", format!("tree:{}{}", if is_max { "" } else { "min" }, tree.text()));
        engine.set("Algorithm", if prunes { "alphabeta-plain" } else { "minimax" });
        engine.set("Move Order", if is_reversed { "right-to-left" } else { "left-to-right" });
        let mut walk = Walk { prunes, is_reversed, steps: Vec::new() };
        walk.value(&tree, String::new(), is_max, [-99, 99]);
        let step = |it: &Value| json!([it["move"], it["max"], it["window"], it["value"]]);
        let found = Vec::from_iter(entered(&mut engine, "depth 9").iter().map(step));
        assert_eq!(found, walk.steps, "case {case}: {}", tree.text());
    }
}

#[test]
fn the_best_order_visits_the_leaves_that_knuth_and_moore_count() {
    let mut engine = Plyad::engine("tictactoe", "alphabeta-plain");
    for (depth, branching) in [(2, 3), (3, 3), (4, 2), (5, 3u32)] {
        for root in ["max", "min"] {
            let [best, typed, worst] = ["best", "", "worst"].map(|order| {
                engine.set("Game", format!("tree:{root} {order} random({depth},{branching},5)"));
                let nodes = entered(&mut engine, "depth 9");
                (
                    nodes[0]["value"].clone(),
                    nodes.iter().filter(|it| it["over"] == true).count() as u32,
                )
            });
            assert!(best.0 == typed.0 && worst.0 == typed.0 && worst.1 > best.1);
            assert_eq!(best.1, branching.pow(depth / 2) + branching.pow(depth.div_ceil(2)) - 1);
        }
    }
    for (text, cause) in
        [("random(9,9)", "the limit"), ("random(0,2)", "at least 1"), ("random(3)", "a depth")]
    {
        let refused = run(&["tree", &format!("tree:{text}")], "");
        assert!(refused.status == 2 && refused.err.contains(cause), "{refused:?}");
    }
}

/// Wins and visits, by the moves from the root.
type Tally = HashMap<Vec<String>, (f64, f64)>;

/// Checks one simulation's `path` against the `tally` before it, and then counts it.
fn follow(engine: &mut Plyad, tally: &mut Tally, path: &[String], result: &Value, weight: f64) {
    let (mut winners, mut is_new) = (Vec::new(), false);
    for ply in 0..path.len() {
        assert!(!is_new, "it goes on below a new node");
        engine.send(&format!("position startpos moves {}", path[..ply].join(" ")));
        let (legal, total) = (engine.moves(), tally.get(&path[..ply]).map_or(0.0, |it| it.1));
        let score =
            |mv: &String| match tally.get(&[&path[..ply], std::slice::from_ref(mv)].concat()) {
                Some((wins, visits)) => wins / visits + weight * (total.ln() / visits).sqrt(),
                None => f64::INFINITY,
            };
        assert!(
            legal.contains(&path[ply])
                && legal.iter().all(|it| score(it) <= score(&path[ply]) + 1e-12)
        );
        is_new = score(&path[ply]).is_infinite();
        winners.push(if engine.query("p1turn") == "true" { "p1win" } else { "p2win" });
    }
    engine.send(&format!("position startpos moves {}", path.join(" ")));
    assert!(is_new || engine.query("result") == *result);
    tally.entry(Vec::new()).or_default().1 += 1.0;
    for (ply, winner) in winners.into_iter().enumerate() {
        let entry = tally.entry(path[..=ply].into()).or_default();
        entry.0 += if result == "draw" { 0.5 } else { f64::from(result == winner) };
        entry.1 += 1.0;
    }
}

#[test]
fn uct_takes_each_step_as_written_and_plays_the_best_win_rate() {
    let mut dice = Dice::new(2);
    let trees = (0..12)
        .map(|it| format!("tree:{}{}", ["min", ""][it % 2], Tree::random(4, &mut dice).text()));
    let text = |it: &Value| String::from(it.as_str().unwrap());
    for (game, count) in trees.map(|it| (it, 80)).chain([("tictactoe".into(), 1100)]) {
        let (mut engine, weight) = (Plyad::engine(&game, "uct"), [1.0, 1.5, 0.0][game.len() % 3]);
        engine.set("Exploration", 100.0 * weight);
        let (full, best) = trace(&mut engine, &format!("nodes {count}"), "simulation");
        let brief = trace(&mut engine, &format!("nodes {count}"), "brief").0;
        assert_eq!((full.len(), full.len() + brief.len()), (count.min(100), count));
        let mut tally = Tally::new();
        for simulation in &full {
            let choices = simulation["path"].as_array().unwrap();
            let path = Vec::from_iter(choices.iter().map(|it| text(&it["chosen"]["move"])));
            for (ply, choice) in choices.iter().enumerate() {
                let total = tally.get(&path[..ply]).map_or(0.0, |it| it.1);
                assert_eq!(choice["visits"].as_f64(), Some(total));
                for child in choice["children"].as_array().unwrap() {
                    let (wins, visits) = tally[&[&path[..ply], &[text(&child["move"])]].concat()];
                    assert_eq!(
                        [&child["wins"], &child["visits"]].map(Value::as_f64),
                        [wins, visits].map(Some)
                    );
                    assert!(
                        (child["bonus"].as_f64().unwrap() - weight * (total.ln() / visits).sqrt())
                            .abs()
                            < 1e-6
                    );
                }
            }
            follow(&mut engine, &mut tally, &path, &simulation["result"], weight);
            let rollout = simulation["rollout"].as_array().unwrap().iter().map(text);
            let moves = Vec::from_iter(path.into_iter().chain(rollout)).join(" ");
            engine.send(&format!("position startpos moves {moves}"));
            assert_eq!(engine.query("result"), simulation["result"]);
        }
        for simulation in &brief {
            let path = Vec::from_iter(
                simulation["path"].as_array().unwrap().iter().map(|it| text(&it[1])),
            );
            follow(&mut engine, &mut tally, &path, &simulation["result"], weight);
        }
        let rate = |it: &(f64, f64)| it.0 / it.1;
        assert!(
            tally
                .iter()
                .all(|(path, it)| path.len() != 1 || rate(it) <= rate(&tally[&vec![best.clone()]]))
        );
    }
}

#[test]
fn uct_goes_on_past_a_sure_win_and_keeps_nothing() {
    let mut engine = Plyad::engine("tictactoe", "uct");
    engine.send("position startpos moves a1 b1 a2 b2");
    let [first, second] = [(); 2].map(|()| trace(&mut engine, "nodes 100", "simulation"));
    assert_eq!(first, second);
    assert_eq!((first.0.len(), first.1.as_str()), (100, "a3"));
    // A full tree stops growing, and the search does not.
    engine.set("Game", "connect4");
    engine.set("Hash", 1);
    assert_eq!(engine.go("nodes 30000").number("nodes"), 30_000);
}

#[test]
fn solved_leaves_give_tic_tac_toe_its_known_values() {
    let mut engine = Plyad::engine("tictactoe", "minimax");
    let nodes = entered(&mut engine, "solve depth 2");
    let values = |ply: u64| {
        nodes.iter().filter(move |it| it["ply"] == ply).map(|it| it["value"].as_i64().unwrap())
    };
    assert!(values(0).chain(values(1)).all(|it| it == 0));
    // One reply holds a corner, four hold an edge, and four the centre.
    assert_eq!([1, 0, -1].map(|value| values(2).filter(|&it| it == value).count()), [48, 24, 0]);
    engine.set("Game", "chess");
    assert!(engine.ask("go trace solve", "info string error")[0].contains("plies of the end"));
}

#[test]
fn the_commands_show_min_at_the_root_and_terms_that_add_up() {
    let game = "tree:min((3,12,8),(2,4,6),(14,5,2))";
    let text = run(&["tree", game, "--option", "MoveOrder=right-to-left"], "").out;
    assert!(
        text.contains("root  MIN  6") && text.contains("leaves: 3 at /1/1, 12 at /1/2."),
        "{text}"
    );
    assert!(
        run(&["compare", game], "").out.lines().nth(1).unwrap().split_whitespace().nth(2)
            == Some("6")
    );
    let text = run(&["tree", "tictactoe", "--algorithm", "uct", "--nodes", "90"], "").out;
    let sums = Vec::from_iter(text.lines().skip(9).filter_map(|it| it.split_once(" UCB ")));
    assert!(sums.len() > 700);
    for (_, sum) in sums {
        let terms = Vec::from_iter(sum.split(' ').filter_map(|it| it.parse::<f64>().ok()));
        assert!((terms[0] + terms[1] - terms[2]).abs() < 1e-9, "{sum}");
    }
}
