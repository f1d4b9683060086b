// The progress page: each chapter's score, and the tasks that were missed, to try again.
"use strict";

document.addEventListener("DOMContentLoaded", () => {
  const { addressOf, element, formsIn, taskOf, scoreOf } = progress;
  const part = (name) => document.getElementById(`progress-${name}`);
  const page = document.getElementById("progress");
  const tasks = JSON.parse(page.dataset.tasks);

  function adopted(html, chapter) {
    const { content } = element("template", { innerHTML: html });
    const address = addressOf(chapter.address);
    for (const name of ["href", "src"]) {
      content.querySelectorAll(`[${name}]`).forEach((x) => x.setAttribute(name, new URL(x.getAttribute(name), address)));
    }
    content.querySelectorAll(".box [id]").forEach((x) => x.removeAttribute("id"));
    answers.letKeysScroll(content);
    for (const { parentNode: box } of formsIn(content)) {
      box.hidden = true;
      const link = element("a", { href: `${address}#${box.id}` }, "See this in its chapter");
      box.append(element("p", { className: "in-chapter" }, link));
    }
    return content;
  }

  // A chapter's tasks are loaded only when they are to be shown or judged.
  function sheetFor(chapter) {
    const summary = element("summary", {});
    const fold = element("details", { hidden: true }, summary);
    const cells = [0, 1].map(() => element("td", {}));
    const cleared = new Set(); // These stay until the page is left, to show their verdict.
    let loading;

    const load = () => (loading = loading ?? new Promise((done) => {
      const script = element("script", { src: addressOf(tasks[chapter.name].script) });
      script.onload = script.onerror = () => {
        const failure = '<p role="alert">These did not load. Reload the page to try again.</p>';
        fold.append(adopted(script.tasks ?? failure, chapter));
        done(Boolean(script.tasks));
      };
      document.head.append(script);
    }));

    async function judge() {
      if (await load()) progress.rescore(chapter, formsIn(fold));
      kept.tell();
    }

    function draw() {
      const { isStarted, right, missed } = scoreOf(chapter);
      if (!isStarted) cleared.clear();
      cells[0].textContent = `${right === chapter.count ? "✓ " : ""}${right ?? (isStarted ? "…" : 0)} of ${chapter.count}`;
      cells[1].textContent = missed.length || "";
      summary.textContent = `${chapter.title} (${missed.length || "none"} left)`;
      fold.hidden = !missed.length && !cleared.size;
      for (const form of formsIn(fold)) {
        form.parentNode.hidden = !missed.includes(taskOf(form)) && !cleared.has(form);
        if (!form.parentNode.hidden) continue;
        form.reset();
        answers.show(form);
      }
      return missed.length;
    }

    fold.addEventListener("toggle", () => fold.open && judge());
    answers.onForm("submit", (form) => {
      if (!fold.contains(form) || answers.verdictOn(form, answers.entryIn(form))[0] !== "right") return;
      progress.keepEntry(form, "typed", "checked", "first", "solved");
      cleared.add(form);
      judge();
    });
    part("missed").append(fold);
    const title = element("th", { scope: "row" }, element("a", { href: addressOf(chapter.address) }, chapter.title));
    page.querySelector("#progress > table > tbody").append(element("tr", {}, title, ...cells));

    const isTried = () => scoreOf(chapter).isStarted || tasks[chapter.name].names.some((name) => kept.get(`checked/${name}`));
    return { fold, draw, catchUp: () => scoreOf(chapter).right === undefined && isTried() && judge() };
  }

  const sheets = progress.chapters.filter(({ count }) => count).map(sheetFor);

  function draw() {
    const left = sheets.reduce((sum, sheet) => sum + sheet.draw(), 0);
    const words = left ? `You have ${left} to try again.` : "You have nothing to try again.";
    if (part("count").textContent !== words) part("count").textContent = words;
  }

  async function catchUp() {
    await Promise.all(sheets.map((sheet) => sheet.catchUp()));
    draw();
    const first = sheets.find(({ fold }) => !fold.hidden);
    if (first && !location.hash && !sheets.some(({ fold }) => fold.open)) first.fold.open = true;
  }

  const isApart = location.protocol === "file:" && navigator.userAgent.includes("Firefox/");
  const WHY_APART = "Firefox keeps each page that it opens from a disk apart. Every chapter remembers its own answers, "
    + "but this page cannot show, save or erase them, and the menu ticks only the chapter that is open. To have them "
    + "together, read the course online or in another browser, or run “python -m http.server --bind 127.0.0.1” in its "
    + "folder and open the address that it prints. The answers that you have given here will not go with you.";
  const warning = !kept.canStore() ? progress.whyNotKept() : isApart ? WHY_APART : "";

  part("warning").hidden = !(part("warning").textContent = warning);
  page.classList.toggle("is-apart", isApart);
  kept.onChange(draw);
  page.addEventListener("merged", catchUp);
  catchUp();
});
