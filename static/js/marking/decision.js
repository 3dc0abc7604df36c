// Names the main button after what it will do, and shows each chosen descriptor.

import { form } from "./saving.js";
import { onEachEssay } from "./turning.js";

let criteria;

const chosen = (criterion) => criterion.querySelector(":checked, [type=number]");

function markInWords(boxes) {
  if (!boxes.every((box) => box?.value)) return "";
  if (boxes.length === 1) return boxes[0].nextElementSibling?.closest("span")?.textContent ?? boxes[0].value;
  return String(+boxes.reduce((sum, box, i) => sum + box.value * criteria[i].dataset.rate, 0).toFixed(2));
}

function describe() {
  const boxes = criteria.map(chosen);
  const accepts = boxes.every((box, i) => box?.value && box.value === criteria[i].dataset.suggested);
  const then = form.dataset.last ? "finish" : "go on";
  form.querySelector(".primary").textContent = `${accepts ? "Accept" : "Save"} ${markInWords(boxes)} and ${then}`;
  for (const box of boxes.filter((box) => box?.type === "radio")) {
    box.closest(".criterion").querySelector(".descriptor").textContent = box.dataset.words;
  }
}

onEachEssay(() => {
  criteria = [...form.querySelectorAll(".criterion")];
  for (const criterion of criteria) {
    // A click on the mark that is chosen already changes nothing, and is a choice all the same.
    criterion.addEventListener("click", ({ target }) => target.type === "radio" && target.dispatchEvent(new Event("input", { bubbles: true })));
    criterion.addEventListener("input", () => {
      form.elements.is_chosen.value = "True";
      describe();
    });
  }
  describe();
});
