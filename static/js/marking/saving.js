// Keeps what is typed on the server, and lets nothing leave the page until that is done.

import { onEachEssay, turnTo } from "./turning.js";

const [PAUSE_MS, RETRY_MS, GIVE_UP_MS, MOST_KEPT_ALIVE] = [400, 3000, 15_000, 60_000];
export let form;
let status, warning, main, revision, to, kept, isChanged, isLeaving, timer, patience;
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
  const [own, typed] = [form, new FormData(form)];
  const response = await (lastSent = lastSent.then(() => post(own.dataset.keep, typed)));
  if (own !== form) return false; // the page has turned, and what follows would be about another essay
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
  patience = setTimeout(stay, GIVE_UP_MS, focused); // the browser's Stop button tells a page nothing
}

function stay(focused) {
  isLeaving = main.inert = false;
  to.value = "";
  for (const pressed of document.querySelectorAll("[data-pressed]")) pressed.remove();
  focused.focus();
}

async function send(target, submitter, isToAnEssay) {
  const pressed = Object.assign(document.createElement("input"), { type: "hidden", name: submitter?.name ?? "", value: submitter?.value });
  pressed.dataset.pressed = "";
  target.append(pressed);
  const request = { method: "POST", body: new URLSearchParams(new FormData(target)) };
  if (!(isToAnEssay && (await turnTo(target.getAttribute("action"), request)))) target.submit();
}

document.addEventListener("input", ({ target }) => target.form === form && changed());

window.addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method === "dialog") return;
  event.preventDefault();
  const goesOn = event.target === form && event.submitter?.value === "next" && !form.dataset.last;
  leave(() => send(event.target, event.submitter, goesOn));
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([target], [download], [href^='#'])");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const isToAnEssay = link.matches("[rel=next], [rel=prev]");
  leave(async () => {
    to.value = link.pathname + link.search;
    if (isChanged) send(form, null, isToAnEssay);
    else if (!(isToAnEssay && (await turnTo(link.href)))) location.assign(link.href);
  });
});

window.addEventListener("beforeunload", (event) => !isKept() && !warning.hidden && event.preventDefault());
document.addEventListener("visibilitychange", () => !isKept() && !isLeaving && keep());
window.addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
window.addEventListener("popstate", () => location.pathname !== form.getAttribute("action") && leave(() => location.reload()));

async function recover(own, unsent) {
  const response = await post(own.dataset.keep, unsent);
  if (response?.status !== 204 || isChanged || own !== form) return;
  sessionStorage.removeItem(own.dataset.stash);
  location.reload();
}

onEachEssay(() => {
  [timer, patience].forEach(clearTimeout);
  [form, status, warning] = ["mark", "kept", "not-kept"].map((id) => document.getElementById(id));
  main = document.querySelector("main");
  ({ revision, to } = form.elements);
  [kept, isChanged, isLeaving] = [Number(revision.value), false, false];
  const unsent = sessionStorage.getItem(form.dataset.stash);
  if (unsent) recover(form, unsent);
  else if ("unsaved" in form.dataset) {
    changed();
    isChanged = false; // a refused save is kept, and is not tried again by following a link
  }
});
