// Steps through the timelines of a page. Two runs in one timeline move together.
"use strict";
{
  const all = (root, selector) => [...root.querySelectorAll(selector)];

  // Scrolls `box` until `item` is near its middle. scrollIntoView would move the page as well.
  function reveal(box, item, slack) {
    const [outer, inner] = [box, item].map((element) => element.getBoundingClientRect());
    const off = (inner.top + inner.bottom - outer.top - outer.bottom) / 2;
    box.scrollTop += Math.sign(off) * Math.max(0, Math.abs(off) - slack * outer.height);
  }

  function showEvent(run, wanted) {
    const captions = all(run, ".captions li");
    const index = Math.min(wanted, captions.length - 1);
    if (index < 0) return;
    run.classList.toggle("over", index < wanted);
    const { file, line } = captions[index].dataset;
    const event = all(run, ".event")[index];
    const sources = all(run, ".sources figure");
    for (const source of sources) source.hidden = source.dataset.file !== file;
    const code = sources.find((source) => !source.hidden).querySelector(`[data-n="${line}"]`);

    for (const old of all(run, ".now")) old.classList.remove("now");
    for (const now of [captions[index], event, code]) now?.classList.add("now");
    reveal(run.querySelector(".lanes"), event.firstChild, 0.25);
    if (code) reveal(code.parentNode, code, 0);
  }

  function player(timeline) {
    const runs = all(timeline, ".run");
    const [left, right] = all(timeline, "select");
    let at = 0;

    function go(index) {
      if (left) {
        for (const run of runs) run.hidden = ![left.value, right.value].includes(run.dataset.name);
      }
      const shown = runs.filter((run) => !run.hidden);
      const length = Math.max(0, ...shown.map((run) => all(run, ".event").length));
      at = Math.max(0, Math.min(index, length - 1));
      timeline.classList.toggle("paired", shown.length > 1);
      timeline.querySelector("output").value = length ? `${at + 1} of ${length}` : "no events";
      for (const run of shown) {
        const isRight = left ? run.dataset.name !== left.value : run !== shown[0];
        run.classList.toggle("right", isRight);
      }
      for (const run of shown) showEvent(run, at);
    }

    function move(index) {
      go(index);
      if (!left) return;
      const choice = new URLSearchParams({ left: left.value, right: right.value, event: at + 1 });
      history.replaceState(null, "", `?${choice}`);
    }

    timeline.addEventListener("change", () => move(0));
    timeline.addEventListener("click", ({ target }) => {
      const [button, event] = [target.closest("[data-move]"), target.closest(".event")];
      if (button) move(at + Number(button.dataset.move));
      if (event) move(all(event.closest(".run"), ".event").indexOf(event));
    });

    const address = new URLSearchParams(left ? location.search : "");
    if (left) {
      left.value = address.get("left") ?? "lost_wakeup";
      right.value = address.get("right") ?? (address.has("left") ? "" : "v3-waiter");
      for (const select of [left, right]) select.selectedIndex = Math.max(0, select.selectedIndex);
    }
    go((parseInt(address.get("event"), 10) || 1) - 1);
    document.fonts.ready.then(() => go(at));

    return (key, isFocused) => {
      const anywhere = { ArrowLeft: at - 1, ArrowRight: at + 1 };
      const focused = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: Infinity };
      const index = anywhere[key] ?? (isFocused ? focused[key] : undefined);
      if (index !== undefined) move(index);
      return index !== undefined;
    };
  }

  const players = all(document, ".timeline").map((element) => ({ element, press: player(element) }));

  // The keys go to the timeline that fills most of the screen, so a presenter need not click first.
  document.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const isSideways = ["ArrowLeft", "ArrowRight"].includes(event.key);
    if (event.target.matches(isSideways ? "input" : "input, select")) return;
    const inView = ({ element }) => {
      const { top, bottom } = element.getBoundingClientRect();
      return Math.min(bottom, innerHeight) - Math.max(top, 0);
    };
    const hasFocus = ({ element }) => element.contains(event.target);
    const visible = players.filter((one) => inView(one) > 0).sort((a, b) => inView(b) - inView(a));
    const chosen = visible.find(hasFocus) ?? visible[0];
    if (!chosen?.press(event.key, hasFocus(chosen))) return;
    event.preventDefault();
    if (chosen.element.offsetHeight < innerHeight) chosen.element.scrollIntoView({ block: "nearest" });
  });
}
