//! The checker quotes docs/diagnoses.md, so the two cannot disagree.

const DIAGNOSES: &str = include_str!("../../../../docs/diagnoses.md");

pub fn section(name: &str) -> Option<&'static str> {
    let (_, rest) = DIAGNOSES.split_once(&format!("\n### {name}\n\n"))?;
    rest.split("\n#").next()
}

/// The first paragraph under that heading.
pub fn explanation(name: &str) -> String {
    let paragraph = section(name).and_then(|text| text.split("\n\n").next());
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
