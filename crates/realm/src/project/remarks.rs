//! Keeping a modder's `#` comments in a text file that is written afresh.

/// Each comment stays with its line. If that has changed or gone, it keeps its place among the rest.
pub(super) fn with_remarks(old: &str, new: &str) -> String {
    let new: Vec<&str> = new.lines().collect();
    let (mut rest, mut merged) = (&new[..], Vec::<&str>::new());
    for line in old.lines() {
        let (code, remark) = line.split_at(line.find('#').unwrap_or(line.len()));
        let found = rest
            .iter()
            .position(|new| *new == line || (!code.trim().is_empty() && *new == code.trim()));
        match found.filter(|&at| at == 0 || !line.trim().is_empty()) {
            Some(at) => {
                merged.extend(&rest[..at]);
                merged.push(line);
                rest = &rest[at + 1..];
            }
            None => merged.extend(Some(remark).filter(|remark| !remark.is_empty())),
        }
    }
    merged
        .iter()
        .chain(rest)
        .flat_map(|line| [*line, "\n"])
        .collect()
}

#[test]
fn comments_outlast_added_moved_and_deleted_lines() {
    let old = "# ours\n# the head\nline a # left eye\nline b # right eye\n\n# the tail\nline c\n";
    assert_eq!(
        with_remarks(old, "# ours\nline a\nline d\nline c\nline e\n"),
        "# ours\n# the head\nline a # left eye\n# right eye\n# the tail\nline d\nline c\nline e\n"
    );
}
