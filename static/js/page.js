// Small behaviours that any teacher's page may ask for.

const drop = document.querySelector(".drop");
if (drop) {
  const MOST_BYTES = 1000 * 2 ** 20;
  const prompt = drop.querySelector("strong");
  drop.addEventListener("dragenter", () => drop.classList.add("over"));
  drop.addEventListener("dragleave", () => drop.classList.remove("over"));
  drop.addEventListener("change", ({ target: { files } }) => {
    if ([...files].reduce((total, file) => total + file.size, 0) > MOST_BYTES) {
      prompt.textContent = "That is over 1 GB. Upload it in parts.";
    } else if (files.length) {
      prompt.textContent = `Uploading ${files.length} file${files.length > 1 ? "s" : ""}…`;
      drop.submit();
    }
  });
}

document.querySelector("[data-print]")?.addEventListener("click", () => window.print());

for (const button of document.querySelectorAll("[data-copy]")) {
  button.addEventListener("click", () => {
    document.getElementById(button.dataset.copy).select();
    // Browsers offer the newer clipboard only over HTTPS, which a school's own server may not have.
    button.textContent = document.execCommand("copy") ? "Copied" : "Now press Ctrl+C";
  });
}

for (const link of document.querySelectorAll("input.link")) {
  link.addEventListener("focus", () => link.select());
}

document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// A poll that is sent to the sign-in page must not be swapped into the list of essays.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (new URL(detail.xhr.responseURL).pathname !== location.pathname) {
    detail.shouldSwap = false;
    location.reload();
  }
});
