// Names the main button after what it will do, shows each chosen descriptor, and warns before unsaved work is left.

const form = document.getElementById("mark");
const criteria = [...form.querySelectorAll(".criterion")];
let unsaved = "unsaved" in form.dataset;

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

document.addEventListener("input", ({ target }) => {
  unsaved ||= target.form === form;
  describe();
});
form.addEventListener("submit", () => (unsaved = false));
window.addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
describe();
