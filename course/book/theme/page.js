// The menu and the colours, and whatever keeps the reader's place.
"use strict";
{
  const all = (selector) => [...document.querySelectorAll(selector)];
  const root = document.documentElement;
  // The page's head reads these back before the first paint. A browser may refuse storage.
  const choose = (setting, value) => {
    root.dataset[setting] = value;
    try { localStorage[setting] = value; } catch {}
  };

  const page = document.body.dataset.page.replace(/^index\./, "welcome.").replace(/\.md$/, ".html");
  for (const link of all(`:is(#contents, .bar nav) [href="${page}"]`)) link.setAttribute("aria-current", "page");
  const contents = document.getElementById("contents");
  const here = contents.querySelector("[aria-current]");
  if (here?.offsetTop > contents.clientHeight - 60) contents.scrollTop = here.offsetTop / 2;

  // Where the contents have a column, the button hides them for good. Elsewhere they are a drawer.
  const menu = document.getElementById("menu");
  const setDrawer = (isOpen) => {
    root.classList.toggle("drawer", isOpen);
    menu.setAttribute("aria-expanded", contents.clientWidth > 0);
  };
  setDrawer(false);
  menu.addEventListener("click", () => {
    const [hasColumn, isShown] = [getComputedStyle(contents).getPropertyValue("--column"), contents.clientWidth > 0];
    if (hasColumn) choose("contents", isShown ? "hidden" : "");
    setDrawer(!hasColumn && !isShown);
  });
  document.querySelector(".page").addEventListener("click", () => setDrawer(false));
  addEventListener("keydown", ({ key }) => key === "Escape" && setDrawer(false));

  document.getElementById("scheme").addEventListener("click", () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    choose("scheme", (root.dataset.scheme || system) === "dark" ? "light" : "dark");
  });

  // A link into a folded file or pair unfolds it.
  const folds = all("details");
  const target = (hash) => document.getElementById(hash.slice(1));
  const unfold = (hash) => folds.filter((fold) => fold.contains(target(hash))).forEach((fold) => (fold.open = true));
  addEventListener("click", (event) => unfold(event.target.closest("a")?.hash ?? ""));
  addEventListener("hashchange", () => unfold(location.hash));
  addEventListener("beforeprint", () => all("details.answer").forEach((fold) => (fold.open = true)));
  // After a reload or Back the browser scrolls as far down as before, so the folds must be as before.
  const keepFolds = () => history.replaceState(folds.map((fold) => fold.open), "");
  addEventListener("click", (event) => event.target.closest("summary, a[href^='#']") && setTimeout(keepFolds));
  if (history.state?.length === folds.length) folds.forEach((fold, index) => (fold.open = history.state[index]));
  else unfold(location.hash);

  // Another choice of steps opens at the same file: the one in the address, or else the one in view.
  document.querySelector(".picker")?.addEventListener("click", (event) => {
    const { bottom } = event.currentTarget.getBoundingClientRect();
    const box = (file) => file.getBoundingClientRect();
    const reach = scrollY + innerHeight > root.scrollHeight - 2 ? innerHeight : innerHeight / 2;
    const inView = all(".file").filter((file) => box(file).bottom > bottom + 40 && box(file).top < reach);
    const isPastTheTop = box(document.querySelector(".files")).bottom < bottom;
    const named = target(location.hash)?.closest(".file");
    const file = isPastTheTop && !inView.includes(named) ? inView[0] : named;
    const link = event.target.closest("a[href]");
    if (link) link.hash = file?.id ?? "";
  });

  // The rows of two columns alternate in the page, so a drag would select both. Keep it to one.
  addEventListener("pointerdown", ({ target, shiftKey, button }) => {
    if (shiftKey || button > 0) return;
    const cell = target.closest(":is(.same, .changed, .twin .two) > *");
    root.dataset.selecting = !cell ? "" : cell.previousElementSibling ? "right" : "left";
  });
}
