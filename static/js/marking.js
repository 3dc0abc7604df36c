// Names the main button after what it will do, and warns before unsaved work is left.

const form = document.getElementById("mark");
let unsaved = "unsaved" in form.dataset;

function nameButton() {
  const value = form.elements.value.value;
  const verb = value && value === form.dataset.suggested ? "Accept" : "Save";
  form.querySelector(".primary").textContent = `${verb} ${value} and ${form.dataset.last ? "finish" : "go on"}`;
}

document.addEventListener("input", () => {
  unsaved = true;
  nameButton();
});
form.addEventListener("submit", () => (unsaved = false));
window.addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
nameButton();
