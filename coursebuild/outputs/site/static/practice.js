// Loads the chosen chapter's problems, and swaps in the versions that Python stored.
"use strict";

(() => {
  const picker = document.getElementById("practice-chapter");
  if (!picker) return;
  const problems = document.getElementById("practice-problems");

  function start(problem) {
    const versions = problem.querySelectorAll("template");
    let at = Math.floor(Math.random() * versions.length);
    // The button is outside what is swapped, so it keeps the focus and its place.
    function showNext() {
      problem.querySelector(".version").innerHTML = versions[at++ % versions.length].innerHTML;
      answers.letKeysScroll(problem);
    }
    problem.querySelector(".problem-head button").addEventListener("click", showNext);
    showNext();
  }

  let latest;
  function load() {
    const chosen = picker.selectedOptions[0].dataset;
    const script = (latest = document.createElement("script"));
    picker.parentNode.querySelector("a").href = chosen.chapter;
    problems.textContent = "";
    script.src = chosen.script;
    script.onload = script.onerror = () => {
      script.remove();
      if (script !== latest) return; // Another chapter has been chosen since.
      problems.innerHTML = script.problems ?? '<p role="alert">These problems did not load. Reload the page to try again.</p>';
      problems.querySelectorAll(".problem").forEach(start);
    };
    document.head.append(script);
  }

  // The address names the chapter, so that it can be linked to, kept and reloaded.
  function followAddress() {
    const named = [...picker.options].find((option) => `#${option.value}` === location.hash);
    if (named) named.selected = true;
    if (named || !latest) load();
  }
  picker.addEventListener("change", () => {
    history.replaceState(null, "", `#${picker.value}`);
    load();
  });
  addEventListener("hashchange", followAddress);
  followAddress();
})();
