//! A figure as text, with a line for each node.

use super::figure::{Figure, Node, Role, Shape};

const CHOSEN: &str = "A * marks the line that the search chose.";

/// `trace` tells how the tree grew, if that is known.
pub fn render(figure: &Figure, trace: &[String]) -> String {
    let mut lines = vec![figure.title.clone()];
    lines.extend(figure.legend.iter().chain([&CHOSEN]).map(|&line| line.into()));
    lines.push(String::new());
    match &figure.root.shape {
        Shape::Board(board, _) => lines.extend(board.diagram().into_iter().chain([String::new()])),
        Shape::Diagram(rows) => lines.extend(rows.iter().cloned().chain([String::new()])),
        Shape::Branch | Shape::Leaf(_) => {}
    }
    lines.extend_from_slice(trace);
    add(&mut lines, figure, &figure.root, ["", ""]);
    lines.push(String::new());
    lines.extend_from_slice(&figure.findings);
    lines.iter().map(|line| line.replace(char::is_control, " ") + "\n").collect()
}

/// Adds a node, which follows `own`, and the nodes below it, which follow `below`.
fn add(lines: &mut Vec<String>, figure: &Figure, node: &Node, [own, below]: [&str; 2]) {
    let mark = if node.role == Role::Chosen { "*" } else { "" };
    let name = if node.name.is_empty() { "root".into() } else { format!("{}{mark}:", node.name) };
    let kind = match &node.shape {
        Shape::Leaf(score) => Some(score.as_str()),
        _ if node.children.is_empty() || !figure.has_levels => None,
        _ => Some(if node.is_max { "MAX" } else { "MIN" }),
    };
    let words = kind.into_iter().chain(node.captions.iter().map(String::as_str));
    lines.push(format!("{own}{name}  {}", Vec::from_iter(words).join("  ")));
    for (child, number) in node.children.iter().zip(1..) {
        let twigs =
            if number == node.children.len() { ["└─ ", "   "] } else { ["├─ ", "│  "] };
        let [own, below] = twigs.map(|twig| format!("{below}{twig}"));
        add(lines, figure, child, [&own, &below]);
    }
}
