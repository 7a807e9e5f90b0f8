// The menu, the light and dark switch, and the look-up table.
"use strict";

// mdBook's search asks this before it takes a key for its shortcut.
window.mdbook_something_else_has_focus = ({ target }) => target.matches("input, select");

{
  const page = document.body.dataset.page.replace(/^index\./, "welcome.").replace(/\.md$/, ".html");
  for (const link of document.querySelectorAll(`:is(#contents, .bar nav) [href="${page}"]`)) {
    link.setAttribute("aria-current", "page");
  }
  const contents = document.getElementById("contents");
  const here = contents.querySelector("[aria-current]");
  if (here?.offsetTop > contents.clientHeight - 60) contents.scrollTop = here.offsetTop / 2;

  const menu = document.getElementById("menu");
  // The button hides the contents where they have a column, and shows them as a drawer elsewhere.
  const toggleMenu = (toggled) => {
    document.body.classList.toggle("menu-toggled", toggled);
    menu.setAttribute("aria-expanded", contents.clientWidth > 0);
  };
  const closeDrawer = () => contents.clientWidth > 0 && toggleMenu(false);
  toggleMenu(false);
  menu.addEventListener("click", () => toggleMenu());
  document.querySelector(".page").addEventListener("click", closeDrawer);
  addEventListener("keydown", ({ key }) => key === "Escape" && closeDrawer());

  document.getElementById("scheme").addEventListener("click", () => {
    const root = document.documentElement.dataset;
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.scheme = (root.scheme || system) === "dark" ? "light" : "dark";
    try { localStorage.scheme = root.scheme; } catch {}
  });

  // A link to a folded file or pair unfolds it.
  const unfold = (hash) => {
    const target = document.getElementById(hash.slice(1));
    if (target instanceof HTMLDetailsElement) target.open = true;
  };
  addEventListener("click", ({ target }) => unfold(target.closest("a")?.hash ?? ""));
  addEventListener("hashchange", () => unfold(location.hash));
  unfold(location.hash);

  const lookup = document.querySelector(".lookup");
  lookup?.addEventListener("input", ({ target }) => {
    const words = target.value.toLowerCase().split(/\s+/);
    const rows = [...lookup.querySelectorAll("tbody tr")];
    for (const row of rows) row.hidden = !words.every((word) => row.textContent.toLowerCase().includes(word));
    lookup.querySelector("output").value = `${rows.filter((row) => !row.hidden).length} of ${rows.length}`;
  });
}
