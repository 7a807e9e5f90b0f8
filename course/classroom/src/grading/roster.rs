//! Reads a list of students, as a spreadsheet, Moodle, Canvas or GitHub Classroom saves it.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::checking::answer::read_bytes;
use crate::grading::text::{self, key};

const LARGEST_ROSTER: usize = 16 << 20;

// Headings, as `text::key` leaves them. The first ID that a student has goes into the gradebook.
const IDS: &str = "id studentid studentnumber studentno studentidnumber idnumber matrikelnummer \
    matriculationnumber 学号 學號 学籍番号 학번 sisuserid userid canvasuserid identifier id编号 \
    username githubusername github login loginid sisloginid netid email emailaddress 邮箱";
const NAMES: &str = "fullname name studentname student 姓名 学生姓名 氏名 이름 nom nombre";
const FIRST_NAMES: &str = "firstname first givenname forename vorname prénom 名 名字";
const LAST_NAMES: &str = "lastname last surname familyname nachname apellidos 姓 姓氏";
/// Rows that Canvas or a spreadsheet adds.
const NOT_STUDENTS: &str = "pointspossible studenttest teststudent total totals 合计";

pub struct Entry {
    pub name: String,
    /// Numbers, user names and addresses.
    pub ids: Vec<String>,
}

pub fn read(path: &Path) -> Result<Vec<Entry>> {
    let entries = read_bytes(path, LARGEST_ROSTER).and_then(|bytes| parse(&bytes));
    entries.with_context(|| format!("cannot read the roster {}", path.display()))
}

/// The cells of each row, and the line that it starts on.
fn rows(text: &str, separator: u8) -> Vec<(u64, Vec<String>)> {
    let mut reader = csv::ReaderBuilder::new();
    reader
        .delimiter(separator)
        .has_headers(false)
        .flexible(true);
    let records = reader.from_reader(text.as_bytes()).into_records().flatten();
    let line = |record: &csv::StringRecord| record.position().map_or(0, csv::Position::line);
    records
        .map(|it| (line(&it), it.iter().map(cell).collect()))
        .collect()
}

/// `="007"` and `'007` are how one keeps the zeros in a spreadsheet.
fn cell(text: &str) -> String {
    let text = text::line(text);
    let quoted = text.trim_start_matches('=').strip_prefix('"');
    let inner = quoted.and_then(|rest| rest.strip_suffix('"'));
    let marked = text
        .strip_prefix('\'')
        .filter(|it| it.starts_with(|c: char| c.is_ascii_digit()));
    inner.or(marked).unwrap_or(&text).to_owned()
}

fn columns(headings: &[String], known: &str) -> Vec<usize> {
    let headings = Vec::from_iter(headings.iter().map(|heading| key(heading)));
    let find = |wanted| headings.iter().position(|heading| heading == wanted);
    known.split_whitespace().filter_map(find).collect()
}

fn parse(bytes: &[u8]) -> Result<Vec<Entry>> {
    ensure!(
        !bytes.starts_with(b"PK\x03\x04"),
        "it is a workbook; save it as CSV"
    );
    let text = text::decode(bytes);
    // A title may stand above the headings, so they are the row in which we know the most.
    let tables = [b',', b';', b'\t', b'|'].map(|separator| rows(&text, separator));
    let known = |row: &[String]| [IDS, NAMES, FIRST_NAMES, LAST_NAMES].map(|it| columns(row, it));
    let starts = tables
        .iter()
        .flat_map(|rows| (0..rows.len().min(20)).map(|at| &rows[at..]));
    let count = |rows: &&[(u64, Vec<String>)]| known(&rows[0].1).concat().len();
    let table = starts
        .filter(|rows| count(rows) > 0)
        .rev()
        .max_by_key(count);
    let ((_, headings), rows) = table
        .and_then(<[_]>::split_first)
        .context("it needs a row of headings, with a column called ID, Name, Username or Email")?;
    let [ids, names, firsts, lasts] = known(headings);

    let mut entries: Vec<Entry> = Vec::new();
    let mut seen = BTreeMap::new();
    for (line, row) in rows.iter().filter(|(_, row)| row != headings) {
        let cells = |columns: &[usize]| {
            let cells = columns.iter().filter_map(|column| row.get(*column));
            Vec::from_iter(cells.filter(|cell| !cell.is_empty()).cloned())
        };
        let first_of = |columns: &[usize]| cells(columns).into_iter().next();
        // Beside `Vorname`, `Name` is the last name.
        let parts = [first_of(&firsts), first_of(&lasts).or(first_of(&names))];
        let name = match first_of(&names) {
            Some(name) if firsts.is_empty() || !lasts.is_empty() => name,
            _ => Vec::from_iter(parts.into_iter().flatten()).join(" "),
        };
        let ids = cells(&ids);
        let name = Some(name)
            .filter(|it| !it.is_empty())
            .or(ids.first().cloned());
        let is_student = |name: &String| {
            let name = key(name);
            !name.is_empty() && !NOT_STUDENTS.split(' ').any(|it| it == name)
        };
        let Some(name) = name.filter(is_student) else {
            continue;
        };
        let entry = Entry { name, ids };
        if let Some(id) = entry.ids.first() {
            ensure!(
                !(id.to_uppercase().contains("E+") && id.replace(',', ".").parse::<f64>().is_ok()),
                "on line {line} the spreadsheet has rounded an ID to {id}; format the column as text"
            );
            if let Some(&(other, index)) = seen.get(id) {
                let earlier: &Entry = &entries[index];
                ensure!(
                    earlier.name == entry.name,
                    "lines {other} and {line} have the same ID, {id}"
                );
                continue;
            }
            seen.insert(id.clone(), (line, entries.len()));
        }
        entries.push(entry);
    }
    ensure!(!entries.is_empty(), "it has no students");
    Ok(entries)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Vec<String> {
        let entries = parse(bytes).unwrap().into_iter();
        entries
            .map(|it| format!("{}={}", it.ids[0], it.name))
            .collect()
    }

    #[test]
    fn spreadsheets_save_it_in_many_ways() {
        let wide = "\u{feff}学号\t姓名\r\n007\t学生一\r\n".encode_utf16();
        for bytes in [
            "\u{feff}Name,Student ID\r\n学生一,007\r\n,\r\n".as_bytes(),
            "sep=;\nStudents\n\nID;Name\n=\"007\"; 学生一 \n007;学生一\n".as_bytes(),
            b"\xd1\xa7\xba\xc5,\xd0\xd5\xc3\xfb\r\n007,\xd1\xa7\xc9\xfa\xd2\xbb\r\n",
            &Vec::from_iter(wide.flat_map(u16::to_le_bytes)),
        ] {
            assert_eq!(read(bytes), ["007=学生一"]);
        }
    }

    #[test]
    fn each_platform_has_its_own_columns() {
        let canvas = "Student,ID,SIS User ID\n    Points Possible,,\n\"01, Student\",7,s1\n\"Student, Test\",9,";
        assert_eq!(read(canvas.as_bytes()), ["7=01, Student"]);
        let moodle = "\"First name\",\"Last name\",\"ID number\",\"Email address\"\nStudent,01,7,a@example.com";
        assert_eq!(read(moodle.as_bytes()), ["7=Student 01"]);
        let github = "identifier,github_username,github_id,name\n7,student-01,99,";
        assert_eq!(read(github.as_bytes()), ["7=7"]);
    }

    #[test]
    fn what_would_give_wrong_rows_is_refused() {
        for (roster, cause) in [
            ("7,student-01", "a row of headings"),
            (
                "ID,Name\n2.02312E+11,student-01",
                "line 2 the spreadsheet has rounded",
            ),
            ("ID,Name\n7,student-01\n7,student-02", "lines 2 and 3"),
        ] {
            let error = parse(roster.as_bytes()).err().unwrap().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
