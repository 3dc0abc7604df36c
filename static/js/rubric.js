// Adds criteria and levels to the rubric editor, and warns before unsaved work is left.

const criteria = document.getElementById("criteria");
const count = document.querySelector("[name=criteria-TOTAL_FORMS]");

document.getElementById("add-criterion").addEventListener("click", () => {
  const blank = document.getElementById("new-criterion").innerHTML;
  criteria.insertAdjacentHTML("beforeend", blank.replaceAll("__prefix__", count.value++));
  criteria.lastElementChild.querySelector("[type=text]").focus();
});

criteria.addEventListener("click", ({ target }) => {
  const levels = target.closest(".add-level")?.closest(".criterion").querySelector(".levels");
  if (levels) {
    const row = levels.appendChild(levels.lastElementChild.cloneNode(true));
    for (const box of row.children) box.value = "";
    row.firstElementChild.focus();
  }
});

criteria.addEventListener("change", ({ target }) => {
  if (target.name.endsWith("-marked_in") && target.value === "percent") {
    for (const [end, value] of Object.entries({ low: 0, high: 100 })) {
      target.form.elements[target.name.replace("marked_in", end)].value = value;
    }
  }
});

const rubric = document.getElementById("rubric");
let unsaved = Boolean(document.querySelector(".notice:is(.success, .error), .errorlist"));
rubric.addEventListener("input", () => (unsaved = true));
rubric.addEventListener("submit", () => (unsaved = false));
window.addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
