//! Downloads as Moodle, Canvas and GitHub Classroom make them, and the gradebook that comes of them.

use std::fs;
use std::io::{Cursor, Write};

use serde_json::json;
use zip::write::SimpleFileOptions;

use crate::{Class, Ran, write};

type Files<'a> = [(&'a str, Vec<u8>)];

/// It fails without being run, which keeps these tests quick.
const WRONG: &str = "wrong";

struct Term {
    class: Class,
    right: String,
}

fn zip(files: &Files) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn pack(student: &str, answer: &str) -> Vec<u8> {
    let pack = json!({"format": 1, "student": student, "answers": {"read-loop": answer}});
    pack.to_string().into()
}

impl Term {
    fn new() -> Self {
        let class = Class::without_folder();
        let right = class.ok(&["solution", "read-loop"]);
        Self { class, right }
    }

    fn put(&self, files: &Files) {
        for (name, bytes) in files {
            write(&self.class.scratch.path().join(name), bytes);
        }
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.class.scratch.path().join(name)).unwrap()
    }

    fn grade(&self, more: &str) -> Ran {
        let line = format!("grade --no-sandbox --only read-loop --gradebook book.csv {more}");
        self.class.run(&Vec::from_iter(line.split(' ')))
    }

    /// Each row is its ID, name and mark, and a part of its notes.
    fn expect(&self, more: &str, expected: &[(&str, &str)]) -> Ran {
        let ran = self.grade(more);
        assert_eq!(ran.code, Some(0), "{}", ran.stderr);
        let book = self.read("book.csv");
        assert!(book.starts_with("\u{feff}id,student,read-loop,total,notes\n"));
        let rows = csv::Reader::from_reader(book.as_bytes()).into_records();
        let rows = Vec::from_iter(rows.map(Result::unwrap));
        assert_eq!(rows.len(), expected.len(), "{book}");
        for (row, (cells, note)) in rows.iter().zip(expected) {
            assert_eq!([&row[0], &row[1], &row[2]].join("|"), *cells, "{book}");
            assert!(
                row[4].contains(note) && row[4].is_empty() == note.is_empty(),
                "{book}"
            );
        }
        ran
    }
}

#[test]
fn moodle_has_a_folder_for_each_student_zipped_or_not() {
    let term = Term::new();
    let right = pack("Their Name", &term.right);
    let work = zip(&[(
        "a\\work\\exercises\\read-loop.rs",
        term.right.clone().into(),
    )]);
    let files = [
        (
            "in/student-01_11_assignsubmission_file/Their_Name.answers.json",
            right.clone(),
        ),
        (
            "in/student-01_11_assignsubmission_onlinetext/Thumbs.db",
            vec![0],
        ),
        ("in/student-02_12_assignsubmission_file_/a/b/work.ZIP", work),
        ("in/student-03_13_assignsubmission_file/essay.pdf", vec![0]),
        (
            "in/student-04_14_assignsubmission_file/read_loop.rs",
            vec![0xff],
        ),
        ("in/学生五_15_assignsubmission_file_a.json", right),
        ("__MACOSX/in/._student-01_11_assignsubmission_file", vec![0]),
        ("in/.DS_Store", vec![0]),
    ];
    term.put(&files);
    term.put(&[("download.zip", zip(&files))]);
    for path in ["in", "download.zip"] {
        let ran = term.expect(
            path,
            &[
                ("11|student-01|1", ""),
                ("12|student-02|1", ""),
                ("13|student-03|", "essay.pdf is left out"),
                ("14|student-04|", "read_loop.rs: it is not UTF-8"),
                ("15|学生五|1", ""),
            ],
        );
        assert!(!ran.stdout.contains("mistakes"), "{}", ran.stdout);
    }
}

#[test]
fn canvas_has_a_file_for_each_upload_and_the_latest_counts() {
    let term = Term::new();
    let (right, wrong) = (pack("x", &term.right), pack("x", WRONG));
    let nested = (0..3).fold(right.clone(), |inner, _| zip(&[("a.zip", inner)]));
    let files = [
        ("student01_101_999_x.answers.json", wrong.clone()),
        ("student01_LATE_101_1000_x.answers-1.JSON", right.clone()),
        ("student02_102_20_x.json.txt", right.clone()),
        ("student02_102_21_read_loop-1.rs", WRONG.into()),
        (
            "student03_103_30_work.zip",
            zip(&[("../../exercises/read-loop.rs", term.right.clone().into())]),
        ),
        ("student04_104_40_work.zip", "cut short".into()),
        ("student05_105_50_work.rar", vec![0]),
        ("student06_106_text.html", vec![0]),
        ("student07_107_70_deep.zip", nested),
        (
            "student08_108_80_big.zip",
            zip(&[("read-loop.rs", vec![b' '; 300 << 10])]),
        ),
    ];
    term.put(&[("submissions.zip", zip(&files))]);
    let roster = "Student,ID\n Points Possible,\n\"09, Student\",109\n\"One, Student\",101\n";
    term.put(&[("roster.csv", roster.into())]);
    let ran = term.expect(
        "submissions.zip --roster roster.csv",
        &[
            (
                "109|09, Student|0",
                "nothing was handed in, unless as student02",
            ),
            ("101|One, Student|1", "answers-1.JSON counts, as the latest"),
            ("102|student02|0", "read_loop-1.rs counts, as the latest"),
            ("103|student03|1", "nobody on the roster"),
            ("104|student04|", "it is not a whole zip"),
            ("105|student05|", "not a zip"),
            ("106|student06|", "holds no packed file"),
            ("107|student07|", "nested more than 3 deep"),
            ("108|student08|", "larger than 256 KiB"),
        ],
    );
    assert!(ran.stdout.contains("One, Student: Canvas marks it as late"));
    assert!(
        ran.stdout.contains("1 of 9: compile-error"),
        "{}",
        ran.stdout
    );
}

#[test]
fn github_classroom_has_a_clone_for_each_student() {
    let term = Term::new();
    let right = || Vec::from(term.right.clone());
    let solutions = zip(&[("work/exercises/read-loop.rs", right())]);
    term.put(&[
        (
            "all/hw-submissions/hw-student-01/exercises/read-loop.rs",
            right(),
        ),
        (
            "all/hw-submissions/hw-student-01/exercises/moves.rs",
            right(),
        ),
        (
            "all/hw-submissions/hw-student-01/exercises/extra.rs",
            right(),
        ),
        (
            "all/hw-submissions/hw-student-01/old.answers.json",
            pack("old", WRONG),
        ),
        (
            "all/hw-submissions/hw-student-02/rust/work/exercises/read-loop.rs",
            right(),
        ),
        ("all/hw-submissions/hw-student-02/.git/HEAD", vec![]),
        (
            "all/hw-submissions/hw-student-02/a/read_loop.rs",
            WRONG.into(),
        ),
        (
            "all/hw-submissions/hw-student-02/renovate.json",
            "{}".into(),
        ),
        (
            "all/hw-submissions/hw-student-03/course/stored.zip",
            solutions,
        ),
        (
            "all/hw-submissions/hw-student-03/test-server/Cargo.toml",
            vec![],
        ),
        ("all/hw-submissions/renovate.json", "{}".into()),
        (
            "roster.csv",
            "identifier,github_username\n007,student-01\n008,student-02\n009,Student-03".into(),
        ),
    ]);
    let ran = term.expect(
        "all --roster roster.csv",
        &[
            (
                "007|007|1",
                "in place of all/hw-submissions/hw-student-01/old.answers.json",
            ),
            ("008|008|1", ""),
            ("009|009|", "which git ignores"),
        ],
    );
    for warning in [
        "renovate.json is left out",
        "`moves`, which --only",
        "`extra`, which needs",
    ] {
        assert!(ran.stderr.contains(warning), "{}", ran.stderr);
    }
}

#[test]
fn without_ids_only_copies_and_spellings_of_a_name_are_one_student() {
    let term = Term::new();
    let packed = |name| pack(name, &term.right);
    term.put(&[
        ("in/a.json", packed("20231234")),
        ("in/b.json", packed("=1;@2")),
        ("in/c.json", packed("student-\u{e9}")),
        ("in/d.json", packed("student-e\u{301}")),
        ("in/e (1).json", packed("student-05")),
        ("in/e.json", pack("student-05", WRONG)),
        ("in/f.json", packed("student-06")),
        ("in/g.json", packed("student-06")),
    ]);
    term.expect(
        "in --feedback told",
        &[
            ("20231234|20231234|1", ""),
            ("'=1;'@2|'=1;'@2|1", ""),
            ("student-é|student-é|1", ""),
            ("student-05|student-05|1", "e (1).json counts"),
            ("student-06 (in/f.json)|student-06 (in/f.json)|1", ""),
            ("student-06 (in/g.json)|student-06 (in/g.json)|1", ""),
        ],
    );
    assert_eq!(
        crate::count_files(&term.class.scratch.path().join("told")),
        6
    );
    assert!(
        term.read("told/20231234-feedback.txt")
            .starts_with("20231234: 1 of 1 passed")
    );

    // Neither of two namesakes gets the other's mark, or a 0.
    term.put(&[("roster.csv", "ID,Name\n1,student-05\n2,student-05".into())]);
    term.expect(
        "in/e.json --roster roster.csv",
        &[
            ("1|student-05 (1)|", "cannot tell whose"),
            ("2|student-05 (2)|", "cannot tell whose"),
            (
                "student-05 (in/e.json)|student-05 (in/e.json)|0",
                "nobody on the roster",
            ),
        ],
    );
}

#[test]
fn a_failed_run_overwrites_nothing() {
    let term = Term::new();
    term.put(&[
        ("book.csv", "ID\nlast week".into()),
        ("a.json", pack("student-01", &term.right)),
        ("photos/summer/a.png", vec![0]),
        ("cut.zip", "PK".into()),
        ("other.csv", "Name\nstudent-02".into()),
    ]);
    for (more, cause) in [
        ("a.json no-such-folder", "cannot read no-such-folder"),
        ("photos", "there is no packed file"),
        ("a.json cut.zip", "not a whole zip"),
        ("a.json --only v9", "no exercise has `v9`"),
        ("a.json --roster book.csv", "a file of its own"),
        ("a.json --roster a.json", "a row of headings"),
        ("a.json --roster other.csv", "nobody on the roster fits"),
        ("a.json --feedback a.json", "cannot write"),
    ] {
        let ran = term.grade(more);
        assert!(
            ran.code == Some(2) && ran.stderr.contains(cause),
            "{more}: {}",
            ran.stderr
        );
        assert_eq!(term.read("book.csv"), "ID\nlast week");
    }
}

#[test]
fn the_roster_is_matched_however_a_name_is_written() {
    let term = Term::new();
    for (folder, typed) in [
        ("一 学生_1", "x"),
        ("Stúdent Two_3", "x"),
        ("20230003学生_2", "x"),
        ("Participant_9", "20230004"),
    ] {
        let file = format!("in/{folder}_assignsubmission_file/a.json");
        term.put(&[(&file, pack(typed, &term.right))]);
    }
    let roster = "ID,Name\n3,学生一\n1,\"Two, Student\"\n20230003,student-03\n20230004,student-04\n2,student-05";
    term.put(&[("roster.csv", roster.into())]);
    term.expect(
        "in --roster roster.csv",
        &[
            ("3|学生一|1", ""),
            ("1|Two, Student|1", ""),
            ("20230003|student-03|1", ""),
            ("20230004|student-04|1", "the download says Participant"),
            ("2|student-05|0", "nothing was handed in"),
        ],
    );
}

#[test]
fn a_try_at_handing_in_never_earns_a_zero() {
    let term = Term::new();
    let right = || Vec::from(term.right.clone());
    term.put(&[
        (
            "in/11_21_read_loop-01234567-89ab-cdef-0123-456789abcdef.rs",
            right(),
        ),
        ("in/student-02.pdf", vec![0]),
        ("in/student-03.tar.gz", vec![0]),
        ("in/student-04/exercises/read_loop_final.rs", right()),
        ("in/student05_15_25_read_loop.rs", right()),
        ("in/student05_15_26_read_loop-1.rs", vec![0xff]),
    ]);
    let roster = String::from_iter((1..=5).map(|n| format!("1{n},student-0{n}\n")));
    term.put(&[("roster.csv", format!("ID,Name\n{roster}").into())]);
    term.expect(
        "in --roster roster.csv --feedback told",
        &[
            ("11|student-01|1", ""),
            ("12|student-02|", "student-02.pdf is left out"),
            ("13|student-03|", "not a zip"),
            ("14|student-04|", "is not called read-loop.rs"),
            ("15|student-05|1", "read_loop-1.rs: it is not UTF-8"),
        ],
    );
    let told = term.read("told/14-student-04-feedback.txt");
    assert!(
        told.contains("  student-04/exercises/read_loop_final.rs"),
        "{told}"
    );
}
