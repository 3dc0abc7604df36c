// Comments on words, relabelled parts and edited notes. Each lives in a hidden field, and the server draws it.

import { changed, form, post } from "./saving.js";
import { annotated, select, selectedStretch, wordsOf } from "./selecting.js";
import { onEachEssay } from "./turning.js";

let toolbar, editor, undo, box;
const listed = (name) => JSON.parse(form.elements[name].value || "[]") ?? [];
const without = (name, [start, end]) => listed(name).filter((one) => one[0] !== start || one[1] !== end);
const draftedPattern = () => annotated.querySelector(".essay").dataset.pattern;
let [selected, editing, drawings] = [null, null, 0];

function store(name, list) {
  form.elements[name].value = JSON.stringify(list);
  if (undo) undo.hidden = !listed("relabelled").length;
  changed();
}

async function redraw(stretch, more = []) {
  const [drawing, pattern] = [++drawings, draftedPattern()];
  const response = await post(annotated.dataset.url, [...new FormData(form), ...more]);
  if (response?.status === 400) alert(await response.text());
  const html = response?.ok && (await response.text());
  if (!html || drawing !== drawings) return;
  const hadFocus = annotated.contains(document.activeElement) || document.activeElement === document.body;
  annotated.innerHTML = html;
  // A drafted pattern that the teacher has not touched follows the notes.
  if (form.elements.pattern.value === pattern && pattern !== draftedPattern()) {
    form.elements.pattern.value = draftedPattern();
    changed();
  }
  if (hadFocus) annotated.querySelector(".essay").focus({ preventScroll: true });
  if (hadFocus && stretch && annotated.querySelector(".essay:focus-visible")) select(stretch);
}

function edit(name, stretch, text, word = "") {
  editing = { name, stretch, word };
  box.value = text;
  editor.querySelector("blockquote").textContent = wordsOf(stretch);
  editor.dataset.edits = name;
  editor.querySelector("[value=word]").hidden = !word;
  editor.querySelector("[value=word] q").textContent = word;
  editor.returnValue = "";
  editor.showModal();
}

export function comment() {
  const same = selected && listed("remarks").find(([start, end]) => start === selected[0] && end === selected[1]);
  if (selected) edit("remarks", selected, same?.[2] ?? "");
}

function followSelection() {
  if (!toolbar || toolbar.contains(document.activeElement) || editor.open) return;
  selected = selectedStretch();
  toolbar.hidden = !selected;
}

function open(target) {
  const note = target.closest(".note[data-start], [data-remark]");
  if (!note) return;
  const stretch = [Number(note.dataset.start), Number(note.dataset.end)];
  if ("remark" in note.dataset) edit("remarks", stretch, note.dataset.remark);
  else edit("edited_notes", stretch, note.dataset.note, note.matches(".spelling") ? note.textContent : "");
}

// The browser tells of a new selection a moment late, and a quick key can come first.
for (const type of ["selectionchange", "keydown"]) document.addEventListener(type, followSelection, true);

onEachEssay(() => {
  [toolbar, editor, undo, box] = ["labels", "editor", "undo-label", "editor-text"].map((id) => document.getElementById(id));
  selected = null;
  drawings++; // one that is still on its way is of the last essay
  if (!annotated) return;
  const write = (text) => store(editing.name, [...without(editing.name, editing.stretch), [...editing.stretch, text]]);
  box.addEventListener("input", () => write(box.value));
  editor.addEventListener("close", () => {
    if (editor.returnValue === "remove") write("");
    redraw(editing.stretch, editor.returnValue === "word" ? [["word", editing.word]] : []);
  });

  annotated.addEventListener("click", ({ target }) => {
    if (target.matches("[data-restore]")) {
      store("edited_notes", without("edited_notes", [Number(target.dataset.start), Number(target.dataset.end)]));
      redraw();
    } else if (target.matches("button") || getSelection().isCollapsed) open(target);
  });
  annotated.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.ctrlKey || event.metaKey || !event.target.closest(".essay")) return;
    event.preventDefault();
    event.target.matches(".note") ? open(event.target) : comment();
  });

  toolbar.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the selection
  toolbar.addEventListener("click", ({ target }) => {
    if (!selected || !target.matches("button")) return;
    if (target.id === "comment") return comment();
    const stretch = selected;
    store("relabelled", [...listed("relabelled"), [...stretch, target.value]]);
    toolbar.hidden = true;
    target.blur();
    redraw(stretch);
  });
  undo?.addEventListener("click", () => {
    store("relabelled", listed("relabelled").slice(0, -1));
    redraw();
  });
  if (undo) undo.hidden = !listed("relabelled").length;
});
