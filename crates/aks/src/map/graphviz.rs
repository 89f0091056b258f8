//! A map in Graphviz's language, with each room pinned to its square.

use html_escape::encode_double_quoted_attribute as escape;

use super::{Atlas, drawing::End};
use crate::Adventure;

const HEAD: &str = "digraph adventure {
  layout=neato; splines=true
  node [shape=box, style=\"rounded,filled\", fillcolor=\"#fdfaf2\", fontname=Helvetica, fontsize=10, width=2, height=1]
  edge [fontname=Helvetica, fontsize=8]
";

impl Atlas {
    /// The whole game as a Graphviz graph.
    pub fn to_graphviz(&self, adventure: &Adventure) -> String {
        let plots = self.plots(adventure);
        let mut dot = HEAD.to_owned();
        for plot in &plots {
            let objects = plot
                .objects
                .iter()
                .map(|line| format!("<i>{}</i>", text(line)));
            let label = plot
                .name
                .iter()
                .map(|line| text(line))
                .chain(objects)
                .collect::<Vec<_>>()
                .join("<br/>");
            let start = if plot.is_start {
                ", fillcolor=\"#e2f3dc\", penwidth=2.5"
            } else {
                ""
            };
            let (x, y) = (3 * plot.square.0, -2 * plot.square.1);
            dot += &format!(
                "  r{} [label=<{label}>, pos=\"{x},{y}!\"{start}]\n",
                plot.number
            );
        }
        for link in self.links(adventure) {
            let [tail, head] = link
                .ends
                .each_ref()
                .map(|end| format!("r{}{}", plots[end.plot].number, port(end)));
            let mut looks = vec![
                if link.is_one_way {
                    "dir=forward"
                } else {
                    "dir=none"
                }
                .to_owned(),
            ];
            looks.extend(
                link.is_locked
                    .then(|| "style=dashed, color=\"#c0392b\"".into()),
            );
            looks.extend(
                link.is_by_trigger
                    .then(|| "style=dotted, color=\"#7d3cb5\"".into()),
            );
            let labelled = link
                .ends
                .iter()
                .zip(["tail", "head"])
                .filter(|(end, _)| !end.label.is_empty());
            looks.extend(labelled.map(|(end, name)| format!("{name}label=<{}>", text(&end.label))));
            dot += &format!("  {tail} -> {head} [{}]\n", looks.join(", "));
        }
        dot + "}\n"
    }
}

fn port(end: &End) -> String {
    let level = end.heading.filter(|heading| heading.is_level());
    level
        .map(|heading| format!(":{}", heading.name().to_lowercase()))
        .unwrap_or_default()
}

/// Even inside an HTML label, Graphviz takes `\N` for the node's name.
fn text(line: &str) -> String {
    escape(line).replace('\\', "\\\\")
}
