// Goes from one essay to the next without loading a page, since starting Plotly again takes longer than all the rest.

// Shorter than the page waits before it takes typing again, which a late answer would otherwise wipe out.
const GIVE_UP_MS = 10_000;
const starters = [];

export function onEachEssay(start) {
  starters.push(start);
  start();
}

// False when the server could not be reached or refused, so that the caller can let the browser show why.
export async function turnTo(url, options) {
  const response = await fetch(url, { ...options, signal: AbortSignal.timeout(GIVE_UP_MS) }).catch(() => null);
  const html = response?.ok && (await response.text().catch(() => ""));
  if (!html) return false;
  const page = new DOMParser().parseFromString(html, "text/html");
  if (!page.getElementById("mark")) {
    location.assign(response.url);
    return true;
  }
  if (response.url !== location.href) history.pushState(null, "", response.url);
  document.title = page.title;
  document.body.replaceWith(page.body);
  for (const start of starters) start();
  scrollTo(0, 0);
  document.querySelector("h1").focus({ preventScroll: true }); // a screen reader then says whose essay it is
  return true;
}
