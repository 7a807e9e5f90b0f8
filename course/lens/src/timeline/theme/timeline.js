// Steps through the timelines of a page. Two runs in one timeline move together.
"use strict";
{
  const all = (root, selector) => [...root.querySelectorAll(selector)];
  const clamp = (number, most) => Math.max(0, Math.min(number, most));

  // Scrolls `box` until `item` is near its middle. scrollIntoView would move the page as well.
  function reveal(box, item, slack) {
    const [outer, inner] = [box, item].map((element) => element.getBoundingClientRect());
    const excess = (off, room) => Math.sign(off) * Math.max(0, Math.abs(off) - room);
    box.scrollTop += excess((inner.top + inner.bottom - outer.top - outer.bottom) / 2, slack * outer.height);
    box.scrollLeft += excess((inner.left + inner.right - outer.left - outer.right) / 2, (outer.width - inner.width) / 2);
  }

  function showEvent(run, wanted) {
    const captions = all(run, ".captions li");
    const index = clamp(wanted, captions.length - 1);
    const { file, line } = captions[index].dataset;
    const event = all(run, ".event")[index];
    for (const source of all(run, ".sources figure")) source.hidden = source.dataset.file !== file;
    const code = run.querySelector(`.sources figure:not([hidden]) [data-n="${line}"]`);

    for (const old of all(run, ".now")) old.classList.remove("now");
    for (const now of [captions[index], event, code]) now?.classList.add("now");
    reveal(run.querySelector(".lanes"), event.lastChild, 0.1);
    if (code) reveal(run.querySelector(".sources"), code, 0);
  }

  function player(timeline) {
    const runs = all(timeline, ".run");
    const selects = all(timeline, "select");
    const notice = timeline.querySelector(".notice");
    // The page of all runs has one timeline, so its address can say just `event`.
    const key = selects.length ? "event" : timeline.id;
    const start = Math.max(...runs.map((run) => run.dataset.start));
    let at = start;
    let timer;

    function go(index) {
      const names = selects.map((select) => select.value);
      for (const run of runs) run.hidden = names.length > 0 && !names.includes(run.dataset.name);
      const shown = runs.filter((run) => !run.hidden);
      // A run with fewer events before its start sets off later, so that the starts meet.
      const delay = (run) => start - run.dataset.start;
      const length = Math.max(...shown.map((run) => delay(run) + all(run, ".event").length));
      at = clamp(index, length - 1);
      timeline.classList.toggle("paired", shown.length > 1);
      timeline.querySelector("output").value = `${at + 1} of ${length}`;
      for (const run of shown) run.style.order = names.indexOf(run.dataset.name);
      for (const run of shown) showEvent(run, at - delay(run));
    }

    function remember() {
      const address = new URL(location);
      for (const { name, value } of selects) address.searchParams.set(name, value);
      address.searchParams.set(key, at + 1);
      history.replaceState(history.state, "", address);
    }

    function move(index, isKeyHeld) {
      notice.hidden = true;
      go(index);
      // Browsers refuse to change the address as often as a held key repeats.
      clearTimeout(timer);
      if (isKeyHeld) timer = setTimeout(remember, 100);
      else remember();
    }

    function followAddress() {
      const address = new URLSearchParams(location.search);
      const isChosen = selects.some(({ name }) => address.get(name));
      const unknown = selects.flatMap((select) => {
        const wanted = isChosen ? address.get(select.name) ?? "" : select.dataset.first;
        // `v4` is short for `v4-reader`, as on the command line.
        const option = [...select.options].find(({ value }) => [value, value.split("-")[0]].includes(wanted));
        select.selectedIndex = option?.index ?? 0;
        return option || !wanted ? [] : [`“${wanted}”`];
      });
      notice.hidden = unknown.length === 0;
      notice.textContent = `There is no run named ${unknown.join(" or ")}. Pick one from the lists above.`;
      go((parseInt(address.get(key), 10) || start + 1) - 1);
    }

    timeline.addEventListener("change", () => move(0));
    timeline.addEventListener("click", ({ target }) => {
      const [button, event, run] = ["[data-move]", ".event", ".run"].map((it) => target.closest(it));
      if (button) move(at + Number(button.dataset.move));
      if (event) move(all(run, ".event").indexOf(event) + start - run.dataset.start);
    });
    addEventListener("popstate", followAddress);
    followAddress();
    // Fonts, a turned phone or an opened fold all move the current row.
    new ResizeObserver(() => go(at)).observe(timeline);
    document.fonts.ready.then(() => go(at));

    return ({ key, target, repeat }) => {
      const anywhere = { ArrowLeft: at - 1, ArrowRight: at + 1 };
      const focused = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: Infinity };
      // In the source, and in a list, those keys have a job already.
      const isFree = timeline.contains(target) && !target.matches(".sources, select");
      const index = anywhere[key] ?? (isFree ? focused[key] : undefined);
      if (index !== undefined) move(index, repeat);
      return index !== undefined;
    };
  }

  const players = all(document, ".timeline").map((element) => ({ element, press: player(element) }));

  // The keys go to the timeline that fills most of the screen, so a presenter need not click first.
  document.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (event.target.matches("input")) return;
    const inView = ({ element }) => {
      const { top, bottom } = element.getBoundingClientRect();
      return Math.min(bottom, innerHeight) - Math.max(top, 0);
    };
    const visible = players.filter((one) => inView(one) > 0).sort((a, b) => inView(b) - inView(a));
    const chosen = visible.find(({ element }) => element.contains(event.target)) ?? visible[0];
    if (!chosen?.press(event)) return;
    event.preventDefault();
    if (chosen.element.offsetHeight < innerHeight) chosen.element.scrollIntoView({ block: "nearest" });
  });
}
