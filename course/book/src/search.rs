//! Ways to find a passage: the index that theme/search.js reads, and a page's list of its entries.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;
use serde_json::json;

use crate::html::{escape, pattern};
use crate::links::{self, Files};

/// What begins a passage: a heading, a folded file or pair, or a listing. A listing has no title,
/// and the address of its first line.
static START: LazyLock<Regex> = LazyLock::new(|| {
    let heading = r#"<h[1-4] id="([^"]*)">(.*?)</h[1-4]>"#;
    let file = r#"<details class="file[^"]*" id="([^"]*)"[^>]*><summary>(.*?)(?:<small|<span)"#;
    let listing = r#"<figure class="listing"><figcaption>[^<]*</figcaption><pre[^>]*><span[^>]*><a id="([^"]*)"[^>]*>()"#;
    pattern(&[heading, file, listing].join("|"))
});
/// A timeline repeats whole files, and a picker says the same on every page.
static NOISE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"(?s)<div class="timeline.*?</section></div></div>|<nav .*?</nav>"#)
});
static INLINE_TAG: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"</?(span|a|code|wbr|em|strong|ins|del)\b[^>]*>"));
static TAG: LazyLock<Regex> = LazyLock::new(|| pattern("<[^>]*>"));

/// A script that sets `passages` to a list of `[address, page, heading, text, weight]`. It is made
/// from the finished pages, so it has all that a reader sees. The texts are HTML without tags.
pub fn index(files: &Files) -> String {
    let (mut passages, mut seen) = (Vec::new(), HashSet::new());
    for (name, page) in links::pages(files) {
        // Of the comparisons, the six beside Python have every line of the steps.
        let is_source = name.ends_with("-python.html");
        let is_copy = ["404.", "compare", "index.", "print."]
            .iter()
            .any(|it| name.starts_with(it));
        let Some(main) = inside(page, "<main", "</main>").filter(|_| is_source || !is_copy) else {
            continue;
        };
        // Pages that show their code at work teach. The others are for looking things up.
        let teaches = main.contains("class=\"listing\"");
        let weight = if is_source {
            0.2
        } else if teaches {
            2.0
        } else {
            1.0
        };
        let title = inside(page, "<title>", " - ").unwrap_or_default();
        let main = NOISE.replace_all(main, " ");
        let mut add = |id: &str, heading: &str, html: &str, weight: f64| {
            let text = text(html);
            if seen.insert((heading.to_owned(), text.clone())) {
                passages.push(json!([
                    format!("{name}#{id}"),
                    title,
                    heading,
                    text,
                    weight
                ]));
            }
        };
        let starts: Vec<_> = START.captures_iter(&main).collect();
        let (mut section, mut prose) = (("", String::new()), String::new());
        for (index, start) in starts.iter().enumerate() {
            let end = starts
                .get(index + 1)
                .map_or(main.len(), |next| next.get_match().start());
            let (html, (_, [id, heading])) = (&main[start.get_match().end()..end], start.extract());
            if heading.is_empty() {
                let (code, rest) = html.split_once("</figure>").unwrap_or((html, ""));
                add(
                    id,
                    id.rsplit_once("-L").unwrap_or_default().0,
                    code,
                    weight * 0.6,
                );
                prose += rest;
            } else {
                add(section.0, &section.1, &prose, weight);
                (section, prose) = ((id, text(heading)), html.to_owned());
            }
        }
        add(section.0, &section.1, &prose, weight);
    }
    format!("window.passages = {};\n", json!(passages))
}

fn inside<'a>(text: &'a str, from: &str, to: &str) -> Option<&'a str> {
    Some(text.split_once(from)?.1.split_once(to)?.0)
}

fn text(html: &str) -> String {
    let html = INLINE_TAG.replace_all(html, "");
    Vec::from_iter(TAG.replace_all(&html, " ").split_whitespace()).join(" ")
}

/// Links to the `###` headings of a page, each of which is a name, under their `##` headings.
pub fn headings(markdown: &str) -> String {
    let link = |name: &str| {
        format!(
            "<a href=\"#{0}\"><code>{0}</code></a> ",
            escape(name.trim())
        )
    };
    let group = |section: &str| {
        let names = section.lines().filter_map(|line| line.strip_prefix("### "));
        let links = Some(names.map(link).collect::<String>()).filter(|it| !it.is_empty())?;
        Some(format!(
            "<p><b>{}</b> {links}</p>",
            escape(section.lines().next()?)
        ))
    };
    let groups: String = markdown.split("\n## ").skip(1).filter_map(group).collect();
    format!("<nav class=\"index\" aria-label=\"On this page\">{groups}</nav>")
}
