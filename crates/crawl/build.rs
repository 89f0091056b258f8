//! Compiles the tables in `data/` into enums and static rows, so that a launch parses nothing.
//!
//! A table names its enum, declares its `[fields]` and lists each `[[row]]`. A field's type is
//! `int`, `flag`, `char`, `text`, `Roll` or an enum, optionally as a list (`[T]`) or as something
//! that may be left out (`T?`). A misspelt field stops the build here, and a misspelt name stops it
//! in the compiler.
#![allow(clippy::disallowed_methods, reason = "a build script works on files")]

use std::{env, error::Error, fmt::Write, fs, path::Path};

use toml::{Table, Value};

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    println!("cargo::rerun-if-changed=data");
    let mut files = fs::read_dir("data")?
        .map(|entry| Ok(entry?.path()))
        .collect::<Outcome<Vec<_>>>()?;
    files.retain(|file| {
        file.extension()
            .is_some_and(|extension| extension == "toml")
    });
    files.sort();
    let mut code = String::new();
    for file in files {
        let table = fs::read_to_string(&file)?.parse::<Table>()?;
        code += &compile(&table).map_err(|cause| format!("{}: {cause}", file.display()))?;
    }
    Ok(fs::write(
        Path::new(&env::var("OUT_DIR")?).join("tables.rs"),
        code,
    )?)
}

fn text<'a>(table: &'a Table, key: &str) -> Outcome<&'a str> {
    Ok(table
        .get(key)
        .and_then(Value::as_str)
        .ok_or(format!("`{key}` must be text"))?)
}

fn compile(table: &Table) -> Outcome<String> {
    let (name, doc) = (text(table, "enum")?, text(table, "doc")?);
    let fields = table
        .get("fields")
        .and_then(Value::as_table)
        .ok_or("no [fields]")?;
    let fields = fields
        .iter()
        .map(|(key, field)| Ok((key, field.as_table().ok_or("a field must be a table")?)));
    let fields = fields.collect::<Outcome<Vec<_>>>()?;
    let rows = table
        .get("row")
        .and_then(Value::as_array)
        .ok_or("no [[row]]")?;

    let [mut members, mut variants, mut all, mut values] = [const { String::new() }; 4];
    for (key, field) in &fields {
        writeln!(
            members,
            "#[doc = {:?}] pub {key}: {},",
            text(field, "doc")?,
            rust_type(text(field, "type")?)
        )?;
    }
    for row in rows {
        let row = row.as_table().ok_or("a row must be a table")?;
        let id = text(row, "id")?;
        if let Some(key) = row
            .keys()
            .find(|&key| key != "id" && fields.iter().all(|field| field.0 != key))
        {
            return Err(format!("`{id}` has the undeclared field `{key}`").into());
        }
        writeln!(
            variants,
            "#[doc = {id:?}] #[serde(rename = {id:?})] {},",
            camel_case(id)
        )?;
        write!(all, "Self::{},", camel_case(id))?;
        write!(values, "{name}Row {{")?;
        for (key, field) in &fields {
            let value = literal(text(field, "type")?, row.get(*key).or(field.get("default")));
            write!(
                values,
                "{key}: {},",
                value.map_err(|cause| format!("`{id}.{key}`: {cause}"))?
            )?;
        }
        values += "},\n";
    }
    let count = rows.len();
    Ok(format!(
        "#[doc = {doc:?}]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum {name} {{ {variants} }}
        /// The facts about one [`{name}`].
        #[derive(Debug)]
        pub struct {name}Row {{ {members} }}
        impl {name} {{
            /// Every one, in the table's order.
            pub const ALL: [Self; {count}] = [{all}];
            /// Its row. The fields can also be read straight from the value.
            #[inline]
            pub fn row(self) -> &'static {name}Row {{
                static ROWS: [{name}Row; {count}] = [{values}];
                &ROWS[self as usize]
            }}
        }}
        impl std::ops::Deref for {name} {{
            type Target = {name}Row;
            #[inline]
            fn deref(&self) -> &{name}Row {{ self.row() }}
        }}\n"
    ))
}

fn camel_case(id: &str) -> String {
    let words = id.split('_').filter_map(|word| word.split_at_checked(1));
    words
        .map(|(first, rest)| first.to_uppercase() + rest)
        .collect()
}

fn element_of(kind: &str) -> Option<&str> {
    kind.strip_prefix('[')?.strip_suffix(']')
}

fn rust_type(kind: &str) -> String {
    match (kind, kind.strip_suffix('?'), element_of(kind)) {
        (_, Some(inner), _) => format!("Option<{}>", rust_type(inner)),
        (_, _, Some(inner)) => format!("&'static [{}]", rust_type(inner)),
        ("int", ..) => "i32".into(),
        ("flag", ..) => "bool".into(),
        ("text", ..) => "&'static str".into(),
        _ => kind.into(),
    }
}

fn literal(kind: &str, value: Option<&Value>) -> Outcome<String> {
    if let Some(inner) = kind.strip_suffix('?') {
        return Ok(match value {
            Some(_) => format!("Some({})", literal(inner, value)?),
            None => "None".into(),
        });
    }
    Ok(match (kind, value, element_of(kind)) {
        (_, None, Some(_)) => "&[]".into(),
        (_, Some(Value::Array(list)), Some(inner)) => {
            let list = list.iter().map(|value| literal(inner, Some(value)));
            format!("&[{}]", list.collect::<Outcome<Vec<_>>>()?.join(","))
        }
        ("int", None, _) => "0".into(),
        ("flag", None, _) => "false".into(),
        ("Roll", None, _) => "Roll(&[])".into(),
        ("int", Some(Value::Integer(number)), _) => number.to_string(),
        ("flag", Some(Value::Boolean(flag)), _) => flag.to_string(),
        ("text", Some(Value::String(text)), _) => format!("{text:?}"),
        ("char", Some(Value::String(text)), _) => format!("{:?}", text.parse::<char>()?),
        ("Roll", Some(Value::String(formula)), _) => roll(formula)?,
        (_, Some(Value::String(id)), None) => format!("{kind}::{}", camel_case(id)),
        _ => return Err(format!("expected {kind}").into()),
    })
}

/// Reads a formula such as `5 + 3R(4+P/23) + R(P)/80`. Spaces separate its terms.
fn roll(formula: &str) -> Outcome<String> {
    let number = |digits: &str, absent| {
        if digits.is_empty() {
            Ok(absent)
        } else {
            digits.parse::<i32>()
        }
    };
    let mut terms = String::new();
    for term in formula.split(" + ") {
        let (times, rest) = term.split_once('(').unwrap_or(("", term));
        let (size, over) = rest.split_once(')').unwrap_or((rest, ""));
        let (size, power_per_step) = match size.split_once('P') {
            Some((size, step)) => (
                size.trim_end_matches('+'),
                number(step.trim_start_matches('/'), 1)?,
            ),
            None => (size, 0),
        };
        write!(
            terms,
            "Term {{ times: {}, rolled: {}, size: {}, power_per_step: {power_per_step}, over: {} }},",
            number(times.trim_end_matches('R'), 1)?,
            times.ends_with('R'),
            number(size, 0)?,
            number(over.trim_start_matches('/'), 1)?,
        )?;
    }
    Ok(format!("Roll(&[{terms}])"))
}
