//! Putting new values into a TOML file that a person has written in, and changing nothing else.

use cresset_core::text;
use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table, TableLike, Value};
use toml_parser::lexer::TokenKind;

/// The file `old` with the values of `new`, unless it cannot be read. If they agree, it is byte for
/// byte as it was.
pub(super) fn merge(old: &[u8], new: &str) -> Option<Vec<u8>> {
    let decoded = text::decode(old);
    let before = text::tidy(decoded.trim_end_matches('\x1a'));
    let mut document: DocumentMut = before.parse().ok()?;
    let unchanged = document.to_string();
    merge_table(
        document.as_table_mut(),
        new.parse::<DocumentMut>().ok()?.as_table(),
    );
    let mut after = document.to_string();
    if after == unchanged {
        return Some(old.to_vec());
    }
    // A comment whose entry has gone may still say something, so it moves to the end.
    let merged = after.clone();
    let mut kept = comments(&merged);
    for comment in comments(&before) {
        match kept.iter().position(|other| *other == comment) {
            Some(at) => drop(kept.remove(at)),
            None => after += &format!("{comment}\n"),
        }
    }
    if decoded.contains("\r\n") {
        after = after.replace('\n', "\r\n");
    }
    Some(after.into_bytes())
}

fn comments(text: &str) -> Vec<&str> {
    let tokens = toml_parser::Source::new(text).lex();
    tokens
        .filter(|token| token.kind() == TokenKind::Comment)
        .map(|token| &text[token.span().start()..token.span().end()])
        .collect()
}

fn merge_table(old: &mut dyn TableLike, new: &dyn TableLike) {
    let gone: Vec<String> = old
        .iter()
        .map(|(key, _)| key.to_owned())
        .filter(|key| !new.contains_key(key))
        .collect();
    for key in gone {
        old.remove(&key);
    }
    for (key, item) in new.iter() {
        match old.get_mut(key) {
            Some(place) => merge_item(place, item),
            None => drop(old.insert(key, unplaced(item))),
        }
    }
}

fn merge_item(old: &mut Item, new: &Item) {
    if let (Some(old), Some(new)) = (old.as_table_like_mut(), new.as_table_like()) {
        return merge_table(old, new);
    }
    match (old, new) {
        (Item::ArrayOfTables(old), Item::ArrayOfTables(new)) => merge_entries(old, new),
        (Item::Value(old), new) => new
            .clone()
            .into_value()
            .iter()
            .for_each(|new| merge_value(old, new)),
        (old, new) => *old = unplaced(new),
    }
}

/// Entries are known by their `number`, and may be in any order.
fn merge_entries(old: &mut ArrayOfTables, new: &ArrayOfTables) {
    let number = |entry: &Table| entry.get("number").and_then(Item::as_integer);
    old.retain(|entry| new.iter().any(|wanted| number(wanted) == number(entry)));
    for wanted in new {
        let found = old.iter_mut().find(|entry| number(entry) == number(wanted));
        match found {
            Some(entry) => merge_table(entry, wanted),
            None => old.push(unplaced_table(wanted)),
        }
    }
}

fn merge_value(old: &mut Value, new: &Value) {
    match (&mut *old, new) {
        (Value::Array(old), Value::Array(new)) => merge_array(old, new),
        (Value::InlineTable(old), Value::InlineTable(new)) => merge_table(old, new),
        (Value::Integer(old), Value::Integer(new)) if old.value() == new.value() => {}
        (Value::String(old), Value::String(new)) if old.value() == new.value() => {}
        _ => {
            let decor = old.decor().clone();
            *old = new.clone();
            *old.decor_mut() = decor;
        }
    }
}

fn merge_array(old: &mut Array, new: &Array) {
    while old.len() > new.len() {
        old.remove(new.len());
    }
    for (at, value) in new.iter().enumerate() {
        match old.get_mut(at) {
            Some(place) => merge_value(place, value),
            None => old.push_formatted(value.clone()),
        }
    }
}

/// A copy that goes after its neighbours, and not where it stood in its own file.
fn unplaced(item: &Item) -> Item {
    match item {
        Item::Table(table) => Item::Table(unplaced_table(table)),
        Item::ArrayOfTables(entries) => {
            Item::ArrayOfTables(entries.iter().map(unplaced_table).collect())
        }
        other => other.clone(),
    }
}

fn unplaced_table(table: &Table) -> Table {
    let mut copy: Table = table
        .iter()
        .map(|(key, item)| (key, unplaced(item)))
        .collect();
    copy.set_dotted(table.is_dotted());
    copy.set_implicit(table.is_implicit());
    copy
}
