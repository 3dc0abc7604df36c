// Puts a reusable comment into a box, and a box's comment into the bank.

import { post } from "./saving.js";
import { onEachEssay } from "./turning.js";

function connect(bank) {
  const [box, list, button] = [document.getElementById(bank.dataset.box), bank.querySelector("select"), bank.querySelector(".keep")];
  // Arrow keys change a closed list's value, so choosing and using are two steps.
  bank.querySelector(".use").addEventListener("click", () => {
    const joined = `${box.value.trimEnd()} ${list.value}`.trim();
    if (joined.length > box.maxLength) return alert("That would make this comment too long.");
    box.value = joined;
    box.dispatchEvent(new Event("input", { bubbles: true }));
    box.focus();
  });
  box.addEventListener("input", () => (button.textContent = "Keep in my bank"));
  button.addEventListener("click", async () => {
    const text = (box.value.slice(box.selectionStart, box.selectionEnd) || box.value).trim();
    const response = await post(bank.dataset.url, { text });
    if (response?.status === 400) alert(await response.text());
    if (response?.status !== 204) return;
    button.textContent = "Kept";
    for (const each of document.querySelectorAll(".bank select")) {
      if (![...each.options].some((option) => option.value === text)) each.add(new Option(text.slice(0, 80), text));
      each.parentElement.hidden = false;
    }
  });
}

onEachEssay(() => document.querySelectorAll(".bank").forEach(connect));
