// Times a page from inside. Every time, in seconds, ends once a frame has been drawn.
"use strict";

window.stopwatch = (() => {
  const PATIENCE = 60;
  const now = () => performance.now() / 1000;
  const frame = () => new Promise((go) => requestAnimationFrame(() => setTimeout(go)));
  const find = (selector) => document.querySelector(selector);
  const bytes = () => performance.getEntries().reduce((sum, x) => sum + (x.transferSize ?? 0), 0);

  async function until(condition) {
    for (const start = now(); !condition(); await frame()) {
      if (now() - start > PATIENCE) throw new Error(`It never came true that ${condition}`);
    }
    await frame();
    return now();
  }

  async function timed(act, condition) {
    await frame();
    const start = now();
    act();
    return (await until(condition)) - start;
  }

  const canAnswer = () => typeof answers === "object" && find("form.answer");
  const USABLE = {
    chapters: canAnswer,
    slides: () => find("#place")?.textContent,
    search: () => find("#search-results li") || /did not match/.test(find(".search-summary")?.textContent),
  };
  const kind = location.pathname.split(/[/.]/)[1];
  const isOurs = () => find("form.answer, #practice-problems, #place, form#search");
  let isLoaded = false;
  addEventListener("load", () => (isLoaded = true));
  // A stock chapter has nothing to answer.
  const usable = until(() => USABLE[kind]?.() || (kind === "chapters" && isLoaded && !isOurs()));

  async function visit() {
    const ready = await usable;
    const paint = () => performance.getEntriesByName("first-contentful-paint")[0];
    await until(() => paint() && (isLoaded || kind === "search"));
    await document.fonts.ready;
    return { paint: paint().startTime / 1000, ready, bytes: bytes() };
  }

  // Each question with options or with one box, answered rightly.
  async function verdicts() {
    const times = [];
    for (const form of document.querySelectorAll("form.answer")) {
      const { choices, bands } = JSON.parse(form.dataset.key);
      if (choices) form.choice.value = Object.keys(choices).find((x) => choices[x][0] === "right");
      else if (bands) {
        const [low, high] = bands.find((band) => band[2] === "right");
        form.querySelector("input").value = (low + high) / 2;
      } else continue;
      form.scrollIntoView();
      times.push(await timed(() => form.querySelector("button").click(), () => form.querySelector(".right")));
    }
    return times;
  }

  function nudge(control) {
    if (control.matches("button, [type=radio]")) return control.click();
    if (control.matches("[role=slider]")) {
      const key = control.getAttribute("aria-valuenow") === "0" ? "ArrowRight" : "ArrowLeft";
      return control.dispatchEvent(new KeyboardEvent("keydown", { key }));
    }
    control.value = control.value === "0" ? 1 : 0;
    control.dispatchEvent(new Event("input"));
  }

  // The first control of each interactive, until the interactive has changed.
  async function interactives() {
    const times = [];
    for (const widget of document.querySelectorAll("[data-json]")) {
      widget.scrollIntoView();
      await until(() => widget.shadowRoot);
      const root = widget.shadowRoot;
      const control = root.querySelector("[type=range], select, [type=radio]:not(:checked), [role=slider], button");
      let hasChanged = false;
      new MutationObserver(() => (hasChanged = true)).observe(root, { subtree: true, childList: true, attributes: true });
      await frame();
      times.push(await timed(() => ((hasChanged = false), nudge(control)), () => hasChanged));
    }
    return times;
  }

  // Our search shows results as the reader types, and then puts the query in the address.
  async function type(query) {
    const [form, before] = [find("form#search"), bytes()];
    form.q.value = query;
    const isShown = () => new URLSearchParams(location.search).get("q") === query && USABLE.search();
    const ready = await timed(() => form.dispatchEvent(new Event("input")), isShown);
    return { paint: 0, ready, bytes: bytes() - before };
  }

  return { visit, verdicts, interactives, type };
})();
