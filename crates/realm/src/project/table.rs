//! The monster table as CSV, with columns found by their headings.

use crate::{
    formats::{Monster, Monsters},
    world::Slip,
};

/// Indexes into [`Monster::FIELDS`], in the order that reads best.
const COLUMNS: [usize; 10] = [9, 8, 0, 1, 4, 2, 3, 7, 5, 6];
/// The fields that are text, where a leading sign would make a spreadsheet see a formula.
const TEXTS: [usize; 5] = [2, 3, 7, 8, 9];
const QUOTED: [char; 7] = ['=', '+', '-', '@', '\t', '\r', '\''];

pub(super) fn write(table: &Monsters) -> String {
    let mut csv = csv::Writer::from_writer(Vec::new());
    let headings = COLUMNS.map(|field| Monster::FIELDS[field].to_owned());
    let rows = table.0.iter().map(|monster| {
        let fields = monster.fields();
        COLUMNS.map(|i| match &fields[i] {
            text if TEXTS.contains(&i) && text.starts_with(QUOTED) => format!("'{text}"),
            text => text.clone(),
        })
    });
    for row in std::iter::once(headings).chain(rows) {
        csv.write_record(row).expect("memory takes any row");
    }
    let bytes = csv.into_inner().expect("memory takes any row");
    String::from_utf8_lossy(&bytes).into_owned()
}

fn heading(cell: &str) -> String {
    cell.trim().to_lowercase().replace([' ', '-'], "_")
}

pub(crate) fn read(text: &str) -> Result<Monsters, Slip> {
    let is_heading = |row: &csv::StringRecord| row.iter().any(|cell| heading(cell) == "hit_dice");
    let found = b",;\t|".iter().find_map(|&delimiter| {
        let mut options = csv::ReaderBuilder::new();
        options
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true);
        let reader = options.trim(csv::Trim::All).from_reader(text.as_bytes());
        let mut rows = reader.into_records().map_while(Result::ok);
        rows.find(is_heading).map(|headings| (headings, rows))
    });
    let missing = || {
        Slip::new(
            1,
            format!("no row has the headings {}", Monster::FIELDS.join(", ")),
        )
    };
    let (headings, rows) = found.ok_or_else(missing)?;
    // The reader counts a row from the empty lines before it.
    let line = |row: &csv::StringRecord| {
        let (line, at) = row.position().map_or((1, 0), |at| (at.line(), at.byte()));
        let rest = text.bytes().skip(at as usize);
        line as usize + rest.take_while(|&byte| byte == b'\n').count()
    };
    let mut columns = [0; 10];
    for (column, field) in columns.iter_mut().zip(Monster::FIELDS) {
        let mut headed = (0..headings.len()).filter(|&i| heading(&headings[i]) == field);
        *column = match (headed.next(), headed.next()) {
            (Some(column), None) => column,
            _ => {
                return Err(Slip::new(
                    line(&headings),
                    format!("there must be one column headed {field}"),
                ));
            }
        };
    }
    let mut monsters = Vec::new();
    for row in rows.filter(|row| row.iter().any(|cell| !cell.is_empty()) && !is_heading(row)) {
        if row.iter().skip(headings.len()).any(|cell| !cell.is_empty()) {
            return Err(Slip::new(
                line(&row),
                "this row has more cells than there are headings",
            ));
        }
        let fields = columns.map(|column| {
            let cell = row.get(column).unwrap_or_default();
            cell.strip_prefix('\'')
                .filter(|rest| rest.starts_with(QUOTED))
                .unwrap_or(cell)
        });
        if ["total", "totals", "sum"].contains(&heading(fields[COLUMNS[0]]).as_str()) {
            return Err(Slip::new(
                line(&row),
                "this is a row of totals, not a monster: delete it",
            ));
        }
        let monster = Monster::from_fields(fields);
        monsters.push(monster.map_err(|(_, problem)| Slip::new(line(&row), problem))?);
    }
    if monsters.is_empty() {
        return Err(Slip::new(
            line(&headings),
            "there are no monsters below the headings",
        ));
    }
    Ok(Monsters(monsters))
}
