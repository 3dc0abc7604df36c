// Lets the teacher select words and say which part of the argument they are. It is saved with the mark.

const annotated = document.getElementById("annotated");
const labels = document.getElementById("labels");
const undo = document.getElementById("undo-label");
const field = document.querySelector("[name=relabelled]");
const corrections = () => JSON.parse(field.value || "[]") ?? [];
let selected = null;

// The server counts code points, and knows nothing of the labels printed in the text.
function offsetIn(paragraph, node, offset) {
  const before = new Range();
  before.selectNodeContents(paragraph);
  if (paragraph.contains(node)) before.setEnd(node, offset);
  const words = before.cloneContents();
  for (const label of words.querySelectorAll(".label")) label.remove();
  return Number(paragraph.dataset.at) + [...words.textContent].length;
}

function selectedStretch() {
  const range = getSelection().isCollapsed ? null : getSelection().getRangeAt(0);
  const paragraphs = [...annotated.querySelectorAll(".essay p")].filter((one) => range?.intersectsNode(one));
  if (!paragraphs.length) return null;
  const [first, last] = [paragraphs[0], paragraphs.at(-1)];
  const start = first.contains(range.startContainer) ? offsetIn(first, range.startContainer, range.startOffset) : Number(first.dataset.at);
  return [start, offsetIn(last, range.endContainer, range.endOffset)];
}

async function show(listed) {
  const body = new FormData(field.form);
  body.set("relabelled", JSON.stringify(listed));
  const response = await fetch(annotated.dataset.url, { method: "POST", body }).catch(() => null);
  if (!response?.ok || response.redirected) {
    alert(response?.status === 400 ? await response.text() : "That could not be relabelled. Are you still signed in?");
    return;
  }
  annotated.innerHTML = await response.text();
  field.value = body.get("relabelled");
  field.dispatchEvent(new Event("input", { bubbles: true }));
  undo.hidden = !listed.length;
  labels.hidden = true;
}

document.addEventListener("selectionchange", () => {
  selected = selectedStretch();
  labels.hidden = !selected;
});
labels.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the selection
labels.addEventListener("click", ({ target }) => {
  if (selected && target.matches("button")) show([...corrections(), [...selected, target.value]]);
});
undo.addEventListener("click", () => show(corrections().slice(0, -1)));
undo.hidden = !corrections().length;
