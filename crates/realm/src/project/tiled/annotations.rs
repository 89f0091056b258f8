//! Carrying what a modder drew and noted in Tiled over to a map that is written afresh.

use std::ops::Range;

use roxmltree::{Document, Node};

use super::{LEFTOVER, NAME, read::properties, text_property};
use crate::formats::MapKind;

/// Whether a node is one that the game's data is read from, and so is written afresh.
fn is_ours(node: Node<'_, '_>) -> bool {
    let has_text =
        || properties(node).any(|(name, ..)| MapKind::ALL.map(text_property).contains(&&*name));
    node.has_tag_name("layer")
        || (node.has_tag_name("object") && (node.has_attribute("gid") || has_text()))
}

/// Some of a text, with parts of that replaced. The parts are in order.
fn spliced(
    text: &str,
    whole: Range<usize>,
    parts: impl IntoIterator<Item = (Range<usize>, String)>,
) -> String {
    let (mut result, mut at) = (String::new(), whole.start);
    for (part, with) in parts {
        if part.start >= at {
            result.extend([&text[at..part.start], &with]);
            at = part.end;
        }
    }
    result + &text[at..whole.end]
}

/// The map `new`, with the shapes, image layers and properties of `old` that are not the game's.
/// `None` if there are none.
pub(in crate::project) fn with_annotations(old: &str, new: &str) -> Option<String> {
    let (theirs, ours) = (Document::parse(old).ok()?, Document::parse(new).ok()?);
    let (theirs, ours) = (theirs.root_element(), ours.root_element());

    let is_annotation = |node: Node<'_, '_>| {
        node.has_tag_name("imagelayer") || (node.has_tag_name("object") && !is_ours(node))
    };
    let layers: String = theirs
        .children()
        .filter(|part| !part.has_tag_name("tileset") && part.descendants().any(is_annotation))
        .map(|part| {
            let dropped = part.descendants().filter(|&node| is_ours(node));
            format!(
                " {}\n",
                spliced(
                    old,
                    part.range(),
                    dropped.map(|node| (node.range(), String::new()))
                )
            )
        })
        .collect();
    let own_properties = properties(ours)
        .next()
        .map(|(.., first)| first.range().start);
    let others: String = properties(theirs)
        .filter(|(name, ..)| {
            !name.starts_with(LEFTOVER) && (name != NAME || own_properties.is_none())
        })
        .map(|(.., node)| format!("{}\n  ", &old[node.range()]))
        .collect();
    if layers.is_empty() && others.is_empty() {
        return None;
    }

    // Their objects may refer to one another by id, so it is ours that make way.
    let number = |text: &str| text.parse::<u32>().ok().map(u64::from);
    let highest = theirs
        .descendants()
        .filter(|&node| !is_ours(node) && !node.has_tag_name("tile"));
    let highest = highest
        .filter_map(|node| number(node.attribute("id")?))
        .max()
        .unwrap_or(0);
    let ids = ours.descendants().flat_map(|node| node.attributes());
    let mut parts: Vec<_> = ids
        .filter(|attribute| matches!(attribute.name(), "id" | "nextlayerid" | "nextobjectid"))
        .filter_map(|id| {
            Some((
                id.range_value(),
                (number(id.value())? + highest).to_string(),
            ))
        })
        .collect();
    let first = ours.first_element_child()?.range().start;
    parts.push(match own_properties {
        Some(at) => (at..at, others),
        None if others.is_empty() => (first..first, others),
        None => (
            first..first,
            format!("<properties>\n  {}\n </properties>\n ", others.trim_end()),
        ),
    });
    let end = new.rfind("</map>")?;
    parts.push((end..end, layers));
    parts.sort_by_key(|(part, _)| part.start);
    Some(spliced(new, 0..new.len(), parts))
}
