// Shows the verdict that Python stored for what the reader typed or chose.
// An entry is what a form holds: the text of each of its fields, by name.
"use strict";

const answers = (() => {
  const LONGEST = 200;
  const PLAIN_DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)$/;
  const distinct = (texts) => [...new Set(texts)];
  const askAgain = (words) => ["blank", words];
  const isWithin = (value, [low, high]) => low <= value && value <= high;

  function shown(value) {
    const [rounded, full] = [6, 12].map((digits) => Number(value.toPrecision(digits)));
    const words = rounded === full || Number.isInteger(full) ? `${full}` : `about ${rounded}`;
    return words.replace(/^(about )?-/, "$1−");
  }

  function lookUpNumber([value], key) {
    return key.bands.find((band) => isWithin(value, band))?.slice(2) ?? key.otherwise;
  }

  function lookUpTable(values, key) {
    const fits = (numbers, box) => numbers.map((x, at) => box[at].some((range) => isWithin(x, range)));
    const first = (numbers, rules) => rules.find(([box]) => fits(numbers, box).every(Boolean))?.slice(1);
    const total = values.reduce((sum, x) => sum + x);
    const known = first(values, key.boxes) ?? (total > 0 && first(values.map((x) => x / total), key.rescaled));
    const close = fits(values, key.close);
    return known || ["wrong", key.off[close.indexOf(false)] + key.counts[close.filter((x) => !x).length]];
  }

  function whyUnread(typed) {
    if (typed.length > LONGEST) return `Type a number, or a calculation of up to ${LONGEST} characters.`;
    const unit = /[a-z]/i.test(typed) ? " Leave out any words." : "";
    return `Type a number, as a decimal, a percentage, a fraction or a calculation with + − * / ^ and brackets.${unit}`;
  }

  function verdictOnNumbers(texts, key) {
    const about = (at, words) => askAgain(key.fields ? `${key.fields[at]}: ${words}` : words);
    const readings = texts.map((typed) => (typed.length > LONGEST ? [] : distinct(readingsOf(typed, key.units))));
    const unread = readings.findIndex((values) => !values.length);
    if (unread >= 0) return about(unread, whyUnread(texts[unread]));
    const meanings = readings.reduce((some, values) => some.flatMap((so) => values.map((x) => [...so, x])), [[]]);
    const verdicts = meanings.map((values) => (key.fields ? lookUpTable : lookUpNumber)(values, key));
    const read = readings.map((values) => distinct(values.map(shown)).join(" or "));
    if (distinct(verdicts.map(String)).length > 1) {
      const unsure = readings.findIndex((values) => values.length > 1);
      return about(unsure, `Is that ${read[unsure]}? Type the one that you mean.`);
    }
    const isPlain = texts.every((typed) => PLAIN_DECIMAL.test(typed));
    return isPlain ? verdicts[0] : [...verdicts[0], `Your answer was read as ${read.join("; ")}.`];
  }

  const entryIn = (form) => Object.fromEntries(new FormData(form));

  function verdictOn(form, entry) {
    const key = JSON.parse(form.dataset.key);
    if (key.choices) return new Map(Object.entries(key.choices)).get(entry.choice) ?? askAgain("Choose one option first.");
    return verdictOnNumbers([...form.querySelectorAll("input")].map(({ name }) => (entry[name] ?? "").trim()), key);
  }

  function show(form, [outcome, words, reading] = ["", ""]) {
    const status = form.querySelector("[role=status]");
    [status.className, status.textContent] = [outcome, words];
    if (reading) status.append(" ", Object.assign(document.createElement("small"), { textContent: reading }));
    return status;
  }

  function bringIntoView(status) {
    status.scrollIntoView({ block: "nearest" });
    // A phone's keyboard covers the foot of the page.
    const { offsetTop = 0, height = innerHeight } = window.visualViewport ?? {};
    scrollBy(0, Math.max(0, status.getBoundingClientRect().bottom + 16 - offsetTop - height));
  }

  // The document listens, because some pages bring their forms in after they have loaded.
  function onForm(kind, respond) {
    document.addEventListener(kind, (event) => {
      const form = event.target.closest("form.answer");
      if (form) respond(form, event);
    });
  }

  onForm("submit", (form, event) => {
    event.preventDefault();
    bringIntoView(show(form, verdictOn(form, entryIn(form))));
  });
  // A verdict must never stand beside an answer that it was not given for.
  onForm("input", (form) => show(form));

  // For tasks that arrive after the theme has done this for the page.
  function letKeysScroll(root) {
    const mayScroll = "div.math, pre, .text_html, .pst-scrollable-table-container";
    root.querySelectorAll(mayScroll).forEach((wide) => (wide.tabIndex = 0));
  }

  return { entryIn, verdictOn, show, onForm, letKeysScroll };
})();
