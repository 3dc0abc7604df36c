// Marking by keyboard. Single keys can be turned off, since speech input types them by accident.

import "./bank.js";
import "./decision.js";
import { comment } from "./annotating.js";
import { form } from "./saving.js";
import { selectedStretch } from "./selecting.js";
import { onEachEssay } from "./turning.js";

let singleKeys;
const find = (selector) => document.querySelector(selector);
const saveAndGoOn = () => form.requestSubmit(form.querySelector(".primary"));

const KEYS = {
  a: saveAndGoOn,
  n: () => find("[rel=next]")?.click(),
  p: () => find("[rel=prev]")?.click(),
  c: () => (selectedStretch() ? comment() : form.elements.comment.focus()),
  e: () => find(".essay")?.focus(),
  l: () => find("#labels:not([hidden]) button[value]")?.focus(),
  m: () => (find(".criterion :checked") ?? find(".criterion input")).focus(),
};

const ONE_NUMBER_MS = 1500;
let [typed, typedAt] = ["", 0];

// Keys in quick succession spell one mark, such as 10 or 3.5, where the scale has it.
function choose(event) {
  const criterion = document.activeElement.closest(".criterion") ?? find(".criterion");
  const buttons = [...criterion.querySelectorAll("[type=radio]")];
  if (!buttons.length) return /\d/.test(event.key) && Object.assign(criterion.querySelector("input"), { value: "" }).focus();
  const key = event.key.replace(",", ".");
  const goesOn = event.timeStamp - typedAt < ONE_NUMBER_MS && buttons.some(({ value }) => value.startsWith(typed + key));
  [typed, typedAt] = [goesOn ? typed + key : key, event.timeStamp];
  const button = buttons.find(({ value }) => value === typed);
  button?.focus();
  button?.click();
}

document.addEventListener("keydown", (event) => {
  const { key, target, ctrlKey, metaKey, altKey, repeat } = event;
  if (find("main").inert) return; // it is meant for the next essay
  const dialog = find("dialog[open]");
  if (key === "Enter" && (ctrlKey || metaKey) && !repeat) return dialog ? dialog.close() : saveAndGoOn();
  const isTyping = target.matches("textarea, select");
  if (key === "Escape" && isTyping && !dialog) target.blur();
  if (!singleKeys.checked || isTyping || dialog || ctrlKey || metaKey || altKey || repeat) return;
  if (key in KEYS) {
    event.preventDefault();
    KEYS[key]();
  } else if (/^[\d.,]$/.test(key) && !target.matches("[type=number]")) choose(event);
});

onEachEssay(() => {
  [singleKeys, typed] = [document.getElementById("single-keys"), ""];
  singleKeys.checked = localStorage.getItem("single keys") !== "off";
  singleKeys.addEventListener("change", () => localStorage.setItem("single keys", singleKeys.checked ? "on" : "off"));
});
