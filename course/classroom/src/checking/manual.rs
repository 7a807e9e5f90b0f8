//! The checker quotes docs/diagnoses.md, so the two cannot disagree.

use lens::Diagnosis;

const DIAGNOSES: &str = include_str!("../../../../docs/diagnoses.md");

pub fn section(name: &str) -> Option<&'static str> {
    let (_, rest) = DIAGNOSES.split_once(&format!("\n### {name}\n\n"))?;
    rest.split("\n#").next()
}

fn first_paragraph(name: &str) -> Option<&'static str> {
    section(name)?.split("\n\n").next()
}

/// The lens's words for a hang, and otherwise the first paragraph under that heading.
pub fn explanation(name: &str) -> String {
    let of_the_lens = Diagnosis::ALL.into_iter().find(|it| it.name() == name);
    let paragraph = of_the_lens
        .map(Diagnosis::explanation)
        .or(first_paragraph(name));
    textwrap::fill(&paragraph.unwrap_or_default().trim().replace('\n', " "), 80)
}

/// Points to the section, and to the part of a chapter that it links to.
pub fn reading(name: &str) -> Option<String> {
    let link = section(name)?.split_once("](");
    Some(match link.and_then(|(_, rest)| rest.split_once(')')) {
        Some((page, _)) => format!("Read docs/diagnoses.md#{name} and docs/{page}"),
        None => format!("Read docs/diagnoses.md#{name}"),
    })
}

#[test]
fn every_diagnosis_is_explained() {
    let own = [
        "crashed",
        "not-send",
        "not-unpin",
        "borrow-in-spawn",
        "missing-await",
        "changed-signature",
    ];
    for name in probe::Mistake::ALL.iter().map(|m| m.name()).chain(own) {
        assert!(!explanation(name).is_empty(), "{name}");
    }
}

#[test]
fn the_manual_has_the_same_words_for_a_hang_as_the_lens() {
    for diagnosis in Diagnosis::ALL {
        if let Some(paragraph) = first_paragraph(diagnosis.name()) {
            assert_eq!(paragraph.trim().replace('\n', " "), diagnosis.explanation());
        }
    }
}
