//! The asyncio-to-tokio pairs of course/rosetta: a look-up table, then each pair in two columns.

use anyhow::{Context, Result};
use lens::timeline::highlight::{self, Language};
use serde::Deserialize;

use crate::course::Course;
use crate::html::{escape, inline};

const INDEX: &str = "course/rosetta/pairs.toml";

#[derive(Deserialize)]
struct Index {
    pair: Vec<Pair>,
    idiom: Vec<Idiom>,
}

#[derive(Deserialize)]
struct Pair {
    name: String,
    title: String,
    group: String,
    feature: Option<String>,
}

#[derive(Deserialize)]
struct Idiom {
    python: String,
    rust: String,
    bites: String,
    pair: Option<String>,
}

pub fn render(course: &Course) -> Result<String> {
    let index: Index =
        toml::from_str(&course.read(INDEX)?).with_context(|| format!("in {INDEX}"))?;
    let mut html = format!(
        "<div class=\"lookup wide\" id=\"look-up\"><label>Look up <input type=\"search\" \
         placeholder=\"gather, spawn, cancel …\"></label> <output></output><table><thead><tr>\
         <th>Python</th><th>Rust</th><th>What bites</th><th>Pair</th></tr></thead>\
         <tbody>{}</tbody></table></div>",
        index.idiom.iter().map(row).collect::<String>(),
    );
    for group in index.pair.chunk_by(|a, b| a.group == b.group) {
        html += &format!("<h2>{}</h2>", inline(&group[0].group));
        for pair in group {
            html += &columns(course, pair)?;
        }
    }
    Ok(html)
}

fn row(idiom: &Idiom) -> String {
    let link = |name: &String| format!("<a href=\"#{0}\">{0}</a>", escape(name));
    format!(
        "<tr><td>{}</td><td>{}</td><td>{}</td><td>{}</td></tr>",
        inline(&idiom.python),
        inline(&idiom.rust),
        inline(&idiom.bites),
        idiom.pair.as_ref().map(link).unwrap_or_default(),
    )
}

fn columns(course: &Course, pair: &Pair) -> Result<String> {
    let read = |file: &str| course.read(&format!("course/rosetta/pairs/{}/{file}", pair.name));
    let code = |label: &str, file: &str| {
        let code = highlight::block(
            &format!("{}-{label}-", pair.name),
            &read(file)?,
            Language::of(file),
        );
        anyhow::Ok(format!("<div data-label=\"{label}\">{code}</div>"))
    };
    let output = |label: &str, text: String| {
        let text = escape(text.trim_end());
        format!("<div class=\"output\" data-label=\"{label}\"><pre><samp>{text}</samp></pre></div>")
    };
    let outputs = match read("output.txt") {
        Ok(same) => output("Both print", same),
        Err(_) => {
            output("Python prints", read("python.txt")?) + &output("Rust prints", read("rust.txt")?)
        }
    };
    Ok(format!(
        "<details class=\"file\" id=\"{name}\"><summary><b>{}</b> \
         <small><code>cargo run -p rosetta {features}-- {name}</code></small></summary>\
         <div class=\"two\">{}{}{outputs}</div>\
         <a class=\"back\" href=\"#look-up\">↑ Back to the table</a></details>",
        inline(&pair.title),
        code("Python", "main.py")?,
        code("Rust", "main.rs")?,
        name = escape(&pair.name),
        features = pair
            .feature
            .as_ref()
            .map(|f| format!("--features {f} "))
            .unwrap_or_default(),
    ))
}
