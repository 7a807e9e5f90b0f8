//! Links in the finished site: those that it adds, those that it cannot keep, and dead ones.

use std::collections::{BTreeMap, HashSet};
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::course::Course;
use crate::html::pattern;

/// Every file of the site, by its path.
pub type Files = BTreeMap<String, Vec<u8>>;

static OUTSIDE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r##"(?s)<a href="\.\./([^"#]*)[^>]*>(.*?)</a>"##));

/// A page in docs/ may link to a file elsewhere in the repository. The site does not hold that
/// file, so the link becomes plain text there. Returns the page, and the links to missing files.
pub fn unlink_repository(course: &Course, page: &str) -> (String, Vec<String>) {
    let mut missing = Vec::new();
    let page = OUTSIDE.replace_all(page, |link: &Captures| {
        // mdBook has turned every `.md` into `.html`.
        let path = link[1].replace(".html", ".md");
        if !course.root.join(&path).exists() {
            missing.push(format!("dead link to ../{path}"));
        }
        format!(
            "<span title=\"{path} in the repository\">{}</span>",
            &link[2]
        )
    });
    (page.into_owned(), missing)
}

/// mdBook turns a link to `page.md?query` into one to `page.html`, but leaves this form alone.
pub fn keep_queries(markdown: &str) -> String {
    let link = pattern(r"(\]\(|\]: +)([\w./-]+)\.md\?");
    link.replace_all(markdown, "${1}${2}.html?").into_owned()
}

/// Links each name of a diagnosis to its entry, and each exercise in a table that has a column of
/// exercises to its row in a chapter. The names come from the pages, so the links follow them.
pub fn add(files: &mut Files) {
    let (mut diagnoses, mut exercises) = (BTreeMap::new(), BTreeMap::new());
    let entry = pattern(r#"<h3 id="([\w-]+)""#);
    for (name, page) in pages(files).filter(|(name, _)| *name != "print.html") {
        for id in values(page, " id=\"").filter_map(|id| id.strip_prefix("exercise-")) {
            exercises.insert(id.to_owned(), format!("{name}#exercise-{id}"));
        }
        for id in entry
            .captures_iter(page)
            .filter(|_| name == "diagnoses.html")
        {
            diagnoses.insert(id[1].to_owned(), format!("{name}#{}", &id[1]));
        }
    }
    // Links and timelines are matched only to be passed over.
    let code = pattern(
        r#"(?s)<a .*?</a>|<section class="run".*?</section>|<tr id=.*?</tr>|<code>([\w-]+)</code>"#,
    );
    let link = |html: &str, targets: &BTreeMap<String, String>| {
        let linked = code.replace_all(html, |found: &Captures| {
            match found.get(1).and_then(|name| targets.get(name.as_str())) {
                Some(target) => format!("<a href=\"{target}\">{}</a>", &found[0]),
                None => found[0].to_owned(),
            }
        });
        linked.into_owned()
    };
    // A plain word, such as `panic`, more often means something else.
    diagnoses.retain(|name, _| name.contains('-') || name == "deadlock");
    let table = pattern(r"(?s)>Exercises?\b[^<]*</th>.*?</table>");
    let linked = pages(files).map(|(name, page)| {
        let page = table.replace_all(page, |table: &Captures| link(&table[0], &exercises));
        (name.to_owned(), link(&page, &diagnoses).into_bytes())
    });
    files.extend(linked.collect::<Vec<_>>());
}

/// The HTML files, by name.
pub fn pages(files: &Files) -> impl Iterator<Item = (&str, &str)> {
    let pages = files.iter().filter(|(name, _)| name.ends_with(".html"));
    pages.filter_map(|(name, bytes)| Some((&name[..], str::from_utf8(bytes).ok()?)))
}

/// The values of an attribute. Text cannot pass for one, because all text is inside `>` and `<`.
fn values<'a>(page: &'a str, attribute: &'a str) -> impl Iterator<Item = &'a str> {
    page.match_indices(attribute).filter_map(move |(at, _)| {
        let is_in_tag = page[..at]
            .rfind(['<', '>'])
            .is_some_and(|i| page.as_bytes()[i] == b'<');
        page[at + attribute.len()..]
            .split('"')
            .next()
            .filter(|_| is_in_tag)
    })
}

/// One line for each link that leads to no file of the site, or to no heading in it.
pub fn dead(files: &Files) -> Vec<String> {
    let pages: BTreeMap<_, _> = pages(files).collect();
    let ids = pages
        .iter()
        .flat_map(|(&name, page)| values(page, " id=\"").map(move |id| (name, id)));
    let ids: HashSet<_> = ids.collect();

    let mut dead = Vec::new();
    for (&name, page) in &pages {
        for link in values(page, " href=\"").chain(values(page, " src=\"")) {
            let (path, fragment) = link.split_once('#').unwrap_or((link, ""));
            let path = path
                .split('?')
                .next()
                .filter(|path| !path.is_empty())
                .unwrap_or(name);
            let path = path.trim_start_matches("./");
            let is_external = path.contains(':');
            let has_heading = fragment.is_empty() || ids.contains(&(path, fragment));
            if !(is_external || files.contains_key(path) && has_heading) {
                dead.push(format!("{name}: dead link to {link}"));
            }
        }
    }
    dead
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_page_heading_or_picture_is_dead() {
        let page = r##"<h2 id="here"></h2><a href="#here"></a><a href="b.html#there"></a>
            <a href="https://example.com/"></a><code>a href="only-text.html"</code>
            <a href="gone.html"></a><a href="b.html#gone"></a><img src="gone.svg">"##;
        let files = [("a.html", page), ("b.html", r#"<p id="there">"#)];
        let files = files
            .map(|(name, page)| (name.to_owned(), page.into()))
            .into();
        let links = ["gone.html", "b.html#gone", "gone.svg"];
        assert_eq!(
            dead(&files),
            links.map(|link| format!("a.html: dead link to {link}"))
        );
    }
}
