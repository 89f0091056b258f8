//! Carrying what a modder drew and noted in Tiled over to a map that is written afresh.

use std::ops::Range;

use roxmltree::{Document, Node};

use super::{
    LEFTOVER, NAME, ROLE,
    read::{middle, properties},
    text_property,
};
use crate::formats::MapKind;

fn is_text(name: &str) -> bool {
    MapKind::ALL.map(text_property).contains(&name)
}

/// What a speaker says, or a trove holds.
fn words<'a>(object: Node<'a, '_>) -> Option<&'a str> {
    properties(object).find_map(|(name, value, _)| is_text(&name).then_some(value))
}

/// Whether a node is one that the game's data is read from, and so is written afresh.
fn is_ours(node: Node<'_, '_>) -> bool {
    node.has_tag_name("layer")
        || (node.has_tag_name("object") && (node.has_attribute("gid") || words(node).is_some()))
}

/// Each speaker or trove of the old map with the one that it has become. An edit may have moved it
/// or changed its words.
fn successors<'a, 'i>(theirs: Node<'a, 'i>, ours: Node<'a, 'i>) -> Vec<[Node<'a, 'i>; 2]> {
    let [mut old, mut new] = [theirs, ours].map(|map| {
        let holders = map
            .descendants()
            .filter(|&node| node.has_tag_name("object") && is_ours(node));
        holders
            .map(|node| (node, words(node), middle(node)))
            .collect::<Vec<_>>()
    });
    let mut pairs = Vec::new();
    for (by_words, by_cell) in [(true, true), (true, false), (false, true)] {
        new.retain(|after| {
            let same = (old.iter()).position(|before| {
                (!by_words || before.1 == after.1) && (!by_cell || before.2 == after.2)
            });
            pairs.extend(same.map(|index| [old.swap_remove(index).0, after.0]));
            same.is_none()
        });
    }
    pairs
}

/// What to put into the new map so that its speakers and troves keep their names and other properties.
fn notes_on_holders(
    old: &str,
    theirs: Node<'_, '_>,
    ours: Node<'_, '_>,
) -> Vec<(Range<usize>, String)> {
    let mut notes = Vec::new();
    for [before, after] in successors(theirs, ours) {
        let at = after.range().start + "<object".len();
        let labels =
            (before.attributes()).filter(|label| matches!(label.name(), "name" | "type" | "class"));
        notes.extend(labels.map(|label| (at..at, format!(" {}", &old[label.range()]))));
        if let Some((.., first)) = properties(after).next() {
            let at = first.range().start;
            let others = properties(before).filter(|(name, ..)| name != ROLE && !is_text(name));
            notes
                .extend(others.map(|(.., node)| (at..at, format!("{}\n    ", &old[node.range()]))));
        }
    }
    notes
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
    let notes = notes_on_holders(old, theirs, ours);
    if layers.is_empty() && others.is_empty() && notes.is_empty() {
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
    parts.extend(notes);
    parts.sort_by_key(|(part, _)| part.start);
    Some(spliced(new, 0..new.len(), parts))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn town(speakers: &[(&str, u32, &str, &str)]) -> String {
        let object = |&(label, x, says, more): &(&str, u32, &str, &str)| {
            format!(
                r#"<object{label} gid="30" x="{x}" y="24"><properties>{more}<property name="says" value="{says}"/></properties></object>"#
            )
        };
        let objects: String = speakers.iter().map(object).collect();
        format!("<map><objectgroup>{objects}</objectgroup></map>")
    }

    #[test]
    fn notes_follow_a_speaker_that_is_moved_or_reworded() {
        let mood = r#"<property name="mood" value="sour"/>"#;
        let old = town(&[
            (r#" name="Ann""#, 14, "HI", ""),
            (r#" name="Bo""#, 28, "GO", mood),
        ]);
        let new = town(&[
            ("", 14, "NEW", ""),
            ("", 28, "BEGONE", ""),
            ("", 70, "HI", ""),
        ]);
        let kept = with_annotations(&old, &new).unwrap();
        let wanted = town(&[
            ("", 14, "NEW", ""),
            (r#" name="Bo""#, 28, "BEGONE", mood),
            (r#" name="Ann""#, 70, "HI", ""),
        ]);
        assert_eq!(kept.replace("\n    ", ""), wanted);
    }
}
