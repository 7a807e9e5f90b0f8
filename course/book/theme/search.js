// The search of the book, and the look-up table of the pairs.
"use strict";
{
  // A pattern for each word of a query. It matches at the start of a word, so `Lock` misses `block`.
  // Names count as people write them: `asyncio.gather(*tasks)` and `tokio::select!` are their last word.
  function patterns(query) {
    // `Mutex::new(0)`, `Arc<Mutex<T>>` and `lock().await` are about the word that says most.
    const bare = query.replace(/(?<=[\w)])(::new|\.await)\b|\w+<(?=\w+<)/g, "").replace(/(?<=\w)(\([^)]*\)?|<.*>)/g, " ");
    const names = bare.replace(/\w+(\.|::)(?=\w)/g, "");
    const stem = (word) => word.replace(/(?<=[a-z]{3}[^s])(s|ing|ed)$/, "");
    const words = names.match(/[\p{L}\p{N}]+(_[\p{L}\p{N}]+)*/gu) ?? [];
    return words.map((word) => new RegExp(`(?<![\\p{L}\\p{N}&])${stem(word)}`, "giu"));
  }
  const count = (text, pattern) => text.match(pattern)?.length ?? 0;
  const hasAll = (text, wanted) => wanted.every((pattern) => count(text, pattern));
  const plain = (text) => ` ${text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ").trim()} `;

  // A heading or a definition counts most, then the words as they were typed, then how often they come.
  function score([, page, heading, text, weight], wanted, phrase) {
    if (!hasAll(`${page} ${heading} ${text}`, wanted)) return 0;
    const [title, body] = [plain(heading), plain(text)];
    const isAbout = (pattern) => count(heading, pattern) || count(text, new RegExp(`(fn|struct|const) ${pattern.source}\\b`, "u"));
    const each = wanted.map((pattern) => (isAbout(pattern) ? 6 : 0) + Math.log2(1 + count(text, pattern)));
    const whole = 8 * title.includes(phrase) + 4 * (title === phrase) + 4 * body.includes(phrase);
    // `asyncio.Event`, spelled out, beats any other event.
    const isSpelledOut = phrase.trim().split(" ").length > wanted.length && body.includes(phrase);
    return 30 * isSpelledOut + weight * (0.1 + whole + each.reduce((a, b) => a + b) / each.length);
  }

  // The index holds HTML without tags, and nothing of the query gets into the result.
  function result([address, page, heading, text], wanted) {
    const any = new RegExp(`(${wanted.map(({ source }) => source).join("|")})\\w*`, "giu");
    const from = text.lastIndexOf(" ", text.search(any) - 50) + 1;
    const teaser = text.slice(from, from + 190).replace(/(?<=.{150}) \S*$/, " …").replace(any, "<mark>$&</mark>");
    const title = heading === page ? page : `${page} › ${heading}`;
    return `<li><a href="${address}"><b>${title}</b><small>${from ? "… " : ""}${teaser}</small></a>`;
  }

  const dialog = document.getElementById("search");
  const [input, status, list] = ["input", "output", "ol"].map((tag) => dialog.querySelector(tag));
  function search() {
    const [wanted, phrase] = [patterns(input.value), plain(input.value)];
    const scored = (wanted.length && window.passages || []).map((passage) => [score(passage, wanted, phrase), passage]);
    const found = scored.filter(([points]) => points > 0).sort(([a], [b]) => b - a);
    list.innerHTML = found.slice(0, 40).map(([, passage]) => result(passage, wanted)).join("");
    list.scrollTop = 0;
    status.value = !input.value.trim() ? "" : window.passages ? `${found.length || "Nothing"} found` : "Loading …";
  }
  const index = Object.assign(document.createElement("script"), { src: "search-index.js", onload: search });
  function open() {
    if (!index.isConnected) document.head.append(index);
    dialog.showModal();
    input.select();
  }

  document.getElementById("search-button").addEventListener("click", open);
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input, select")) return;
    event.preventDefault();
    open();
  });
  input.addEventListener("input", search);
  dialog.addEventListener("click", ({ target }) => (target === dialog || target.closest("a")) && dialog.close());
  dialog.addEventListener("keydown", (event) => {
    // The page behind must not act on these keys.
    event.stopPropagation();
    const stops = [input, ...list.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) stops[stops.indexOf(event.target) + step]?.focus();
    else if (event.key === "Enter" && event.target === input) stops[1]?.click();
    else if (event.key === "Escape") dialog.close();
    else return;
    event.preventDefault();
  });

  const lookup = document.querySelector(".lookup input");
  function lookUp() {
    const wanted = patterns(lookup.value);
    const rows = [...document.querySelectorAll(".lookup tbody tr")];
    const own = (row) => [...row.cells].map((cell) => cell.textContent).join(" ");
    const pair = (row) => document.getElementById(row.lastChild.textContent)?.textContent ?? "";
    // A name that the table lacks may still be used in a pair.
    const text = rows.some((row) => hasAll(own(row), wanted)) ? own : pair;
    for (const row of rows) row.hidden = !hasAll(text(row), wanted);
    const shown = rows.filter((row) => !row.hidden).length;
    document.querySelector(".lookup output").value = wanted.length ? `${shown} of ${rows.length}` : "";
  }
  if (lookup) {
    lookup.value = new URLSearchParams(location.search).get("find") ?? "";
    lookUp();
    lookup.addEventListener("input", () => {
      lookUp();
      history.replaceState(history.state, "", `?${new URLSearchParams({ find: lookup.value })}`);
    });
  }
}
