//! What the name of a file or a folder says: whose it is, and which copy.

/// What Moodle or Canvas has put in front of an upload's own name.
#[derive(Debug, Default, PartialEq)]
pub struct Label {
    pub student: String,
    pub id: String,
    pub is_moodle: bool,
    pub late: bool,
    /// Canvas counts uploads.
    pub upload: u64,
    pub original: String,
}

impl Label {
    pub fn of(name: &str) -> Option<Self> {
        moodle(name).or_else(|| canvas(name))
    }
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// `NAME_ID_assignsubmission_KIND`, and `_ORIGINAL` in a download without folders.
fn moodle(name: &str) -> Option<Label> {
    let (whose, rest) = name.split_once("_assignsubmission_")?;
    let (student, id) = whose.rsplit_once('_').filter(|(_, id)| is_number(id))?;
    Some(Label {
        student: student.into(),
        id: id.into(),
        is_moodle: true,
        original: rest.split_once('_').unwrap_or_default().1.into(),
        ..Label::default()
    })
}

/// `NAME_[LATE_]ID_UPLOAD_ORIGINAL`, or `NAME_[LATE_]ID_text.html` for what was typed into the page.
fn canvas(name: &str) -> Option<Label> {
    let words = Vec::from_iter(name.split('_'));
    let is_id = |word: &str| is_number(word) && !word.starts_with('0');
    (0..words.len()).find_map(|at| {
        let (id, upload, original) = match &words[at..] {
            [id, page @ ("text.html" | "link.html")] => (id, 0, page.to_string()),
            [id, upload, rest @ ..] if is_id(upload) && !rest.is_empty() => {
                (id, upload.parse().ok()?, rest.join("_"))
            }
            _ => return None,
        };
        let late = at > 0 && words[at - 1].eq_ignore_ascii_case("late");
        is_id(id).then(|| Label {
            student: words[..at - usize::from(late)].join("_"),
            id: id.to_string(),
            is_moodle: false,
            late,
            upload,
            original,
        })
    })
}

/// A file's name without its endings, and the number that a browser or Canvas gives a second copy.
pub fn stem_and_copy(name: &str) -> (String, u64) {
    let (mut stem, mut copy) = (name.to_lowercase(), 0);
    loop {
        let ending = [".txt", ".json", ".answers", ".zip", ".rs", " "]
            .iter()
            .find_map(|ending| stem.strip_suffix(ending));
        // One digit, since `student-12` is not a copy of `student`.
        let dashed = stem.rsplit_once(['-', ' ']).filter(|(_, n)| n.len() == 1);
        let marked = bracketed(&stem).or(dashed.filter(|(_, n)| is_number(n) && copy == 0));
        stem = match (ending, marked) {
            (Some(rest), _) => rest.into(),
            (_, Some((rest, number))) => {
                copy = number.parse().unwrap_or(u64::MAX);
                rest.into()
            }
            _ => return (stem, copy),
        };
    }
}

/// Whether `text` is what Canvas adds to a name that it has already: a number, or a UUID.
pub fn is_serial(text: &str) -> bool {
    is_number(text) || text.len() == 36 && text.chars().all(|c| c == '-' || c.is_ascii_hexdigit())
}

/// Takes `name (2)` apart.
pub fn bracketed(stem: &str) -> Option<(&str, &str)> {
    let (rest, number) = stem.strip_suffix(')')?.rsplit_once('(')?;
    (is_number(number) && number.len() < 3).then_some((rest.trim_end(), number))
}

#[test]
fn labels_are_taken_apart() {
    let parts = |name| Label::of(name).map(|it| (it.student, it.id, it.late, it.original));
    for (name, student, id, late, original) in [
        ("A_1 B_123_assignsubmission_file", "A_1 B", "123", false, ""),
        (
            "A_12_assignsubmission_file_a_b.rs",
            "A",
            "12",
            false,
            "a_b.rs",
        ),
        (
            "student_01_LATE_7_8_1_2_a.rs",
            "student_01",
            "7",
            true,
            "1_2_a.rs",
        ),
        ("student_01_70_80_a.rs", "student_01", "70", false, "a.rs"),
        ("_70_text.html", "", "70", false, "text.html"),
    ] {
        assert_eq!(
            parts(name),
            Some((student.into(), id.into(), late, original.into()))
        );
    }
    assert_eq!(Label::of("70_80_a.rs").unwrap().id, "70");
    assert_eq!(parts("student_20231234.answers.json"), None);
}

#[test]
fn copies_are_counted() {
    for (name, stem, copy) in [
        ("student-12.answers.json", "student-12", 0),
        ("student-12.answers-1.JSON", "student-12", 1),
        ("student-12.answers (2).json.txt", "student-12", 2),
        ("part-1-2.rs", "part-1", 2),
    ] {
        assert_eq!(stem_and_copy(name), (stem.into(), copy));
    }
}
