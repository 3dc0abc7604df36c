// Keeps what is typed on the server, and lets nothing leave the page until that is done.

export const form = document.getElementById("mark");
const [status, warning] = [document.getElementById("kept"), document.getElementById("not-kept")];
const main = document.querySelector("main");
const [PAUSE_MS, RETRY_MS, GIVE_UP_MS, MOST_KEPT_ALIVE] = [400, 3000, 15_000, 60_000];
const { revision, to } = form.elements;
let [kept, isChanged, isLeaving, timer] = [Number(revision.value), false, false, null];
let lastSent = Promise.resolve();

// Signing in again, in another tab, changes the token.
function token() {
  const current = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  for (const field of current ? document.querySelectorAll("[name=csrfmiddlewaretoken]") : []) field.value = current;
  return form.elements.csrfmiddlewaretoken.value;
}

export function post(url, fields) {
  const body = new URLSearchParams(fields);
  body.set("csrfmiddlewaretoken", token());
  const keepalive = String(body).length < MOST_KEPT_ALIVE;
  return fetch(url, { method: "POST", body, redirect: "manual", keepalive }).catch(() => null);
}

const isKept = () => kept === Number(revision.value);

async function keep() {
  clearTimeout(timer);
  const sent = Number(revision.value);
  // One at a time, so that none can arrive after the mark and bring old typing back.
  const typed = new FormData(form);
  const response = await (lastSent = lastSent.then(() => post(form.dataset.keep, typed)));
  warning.hidden = response?.status === 204;
  if (!warning.hidden) {
    status.textContent = "";
    timer = setTimeout(keep, RETRY_MS);
    return false;
  }
  kept = Math.max(kept, sent);
  if (isKept()) {
    sessionStorage.removeItem(form.dataset.stash);
    status.textContent = "Your typing is kept.";
  }
  return true;
}

export function changed() {
  isChanged = true;
  revision.value++;
  // This outlives a reload and a sign-in, and goes when the tab does, so a shared computer keeps nothing.
  sessionStorage.setItem(form.dataset.stash, new URLSearchParams(new FormData(form)));
  status.textContent = "Keeping…";
  clearTimeout(timer);
  timer = setTimeout(keep, PAUSE_MS);
}

// The page takes no typing while it waits, since that would be meant for the next student.
async function leave(go) {
  if (isLeaving) return;
  const focused = document.activeElement;
  isLeaving = main.inert = true;
  const isSafe = (isKept() && !isChanged) || (await keep());
  if (!isSafe) return stay(focused);
  token();
  go();
  setTimeout(stay, GIVE_UP_MS, focused); // the browser's Stop button tells a page nothing
}

function stay(focused) {
  isLeaving = main.inert = false;
  to.value = "";
  for (const pressed of document.querySelectorAll("[data-pressed]")) pressed.remove();
  focused.focus();
}

function send(target, submitter) {
  const pressed = Object.assign(document.createElement("input"), { type: "hidden", name: submitter?.name ?? "", value: submitter?.value });
  pressed.dataset.pressed = "";
  target.append(pressed);
  target.submit();
}

document.addEventListener("input", ({ target }) => target.form === form && changed());

window.addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method === "dialog") return;
  event.preventDefault();
  leave(() => send(event.target, event.submitter));
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([target], [download], [href^='#'])");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  leave(() => {
    to.value = link.pathname + link.search;
    isChanged ? form.submit() : location.assign(link.href);
  });
});

window.addEventListener("beforeunload", (event) => !isKept() && !warning.hidden && event.preventDefault());
document.addEventListener("visibilitychange", () => !isKept() && !isLeaving && keep());
window.addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

const unsent = sessionStorage.getItem(form.dataset.stash);
if (unsent) {
  post(form.dataset.keep, unsent).then((response) => {
    if (response?.status !== 204 || isChanged) return;
    sessionStorage.removeItem(form.dataset.stash);
    location.reload();
  });
} else if ("unsaved" in form.dataset) {
  changed();
  isChanged = false; // a refused save is kept, and is not tried again by following a link
}
