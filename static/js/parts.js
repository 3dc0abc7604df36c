// Ticks the parts that are usual in the chosen kind of writing. Stories and summaries have none to tick.

const usual = JSON.parse(document.getElementById("usual-parts").textContent);
const [kind, parts] = [document.getElementById("id_kind"), document.getElementById("parts")];
const show = () => (parts.hidden = !usual[kind.value].length);

kind.addEventListener("change", () => {
  for (const box of parts.querySelectorAll("[type=checkbox]")) box.checked = usual[kind.value].includes(box.value);
  show();
});
show();
