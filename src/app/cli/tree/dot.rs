//! A figure in Graphviz's language.

use super::figure::{Figure, Node, Role, Shape, level_name};

pub fn render(figure: &Figure) -> String {
    let heading = figure.heading();
    let heading = [figure.title.as_str(), ""].into_iter().chain(heading.iter().map(String::as_str));
    let mut lines = vec![
        "digraph search {".into(),
        format!("  graph [label={}, labelloc=t, labeljust=l, ordering=out];", label(heading)),
        "  node [shape=box, style=rounded, fontname=monospace];".into(),
    ];
    add(&mut lines, figure, &figure.root, 0);
    lines.join("\n") + "\n}\n"
}

/// Adds the statements for a node and all below it. A node's number is that of its line.
fn add(lines: &mut Vec<String>, figure: &Figure, node: &Node, ply: usize) -> usize {
    let id = lines.len();
    let level = (figure.has_levels && !matches!(node.shape, Shape::Leaf(_)))
        .then(|| level_name(figure, ply));
    let diagram = match &node.shape {
        Shape::Board(board, _) => board.diagram(),
        Shape::Diagram(rows) => rows.clone(),
        Shape::Leaf(score) => vec![score.clone()],
        Shape::Branch => Vec::new(),
    };
    let rows = diagram.iter().chain(&node.captions).map(String::as_str);
    lines.push(format!("  n{id} [label={}{}];", label(level.into_iter().chain(rows)), style(node)));
    for child in &node.children {
        let to = add(lines, figure, child, ply + 1);
        lines.push(format!("  n{id} -> n{to} [label={}{}];", label([&*child.name]), style(child)));
    }
    id
}

fn style(node: &Node) -> &'static str {
    match node.role {
        Role::Chosen => ", color=darkorange, penwidth=2.5",
        Role::Searched => "",
        Role::Pruned => ", color=gray70, fontcolor=gray60, style=dashed",
    }
}

/// A quoted string of lines set to the left, in which no text can be taken for an escape.
fn label<'a>(rows: impl IntoIterator<Item = &'a str>) -> String {
    let escaped = |row: &str| {
        let row = row.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
        row.replace(char::is_control, " ") + "\\l"
    };
    format!("\"{}\"", rows.into_iter().map(escaped).collect::<String>())
}

#[test]
fn text_stays_text() {
    assert_eq!(label(["a\"]; b [\\N &lt;\n"]), r#""a\"]; b [\\N &amp;lt; \l""#);
}
