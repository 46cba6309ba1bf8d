// Fetches the aim for the leg that is shown, and again while a table is being solved.

import { load, onClick } from "./swap.js";

const POLL_MS = 700;
const RETRY_MS = 3000;

let current = new AbortController();

/** @param {Element | null} oldMap Stays, dimmed, until the new one comes. */
export async function fetchAim(oldMap) {
  current.abort();
  const { signal } = (current = new AbortController());
  const source = document.getElementById("aim")?.dataset.source;
  if (!source) return;
  if (oldMap) {
    oldMap.ariaExpanded = "false";
    oldMap.classList.add("stale");
    document.getElementById("map").append(oldMap);
  }
  while (!signal.aborted) {
    let pause = POLL_MS;
    try {
      const { page } = await load(source, { signal });
      const isSolving = page.querySelector("progress") !== null;
      if (!signal.aborted) [...page.body.children].forEach(place);
      if (!isSolving) return;
    } catch (error) {
      if (!signal.aborted) document.getElementById("aim").textContent = error.message;
      pause = RETRY_MS;
    }
    await new Promise((wake) => setTimeout(wake, pause));
  }
}

/**
 * Replaces the element with the same id. An enlarged map stays so, and keeps the focus.
 * @param {Element} part
 */
function place(part) {
  const old = document.getElementById(part.id);
  const [was, now] = [old, part].map((one) => one.querySelector("#enlarge"));
  const hadFocus = was !== null && was === document.activeElement;
  if (was && now) now.ariaExpanded = was.ariaExpanded;
  if (old.isEqualNode(part)) return;
  old.replaceWith(part);
  if (hadFocus) now?.focus({ preventScroll: true });
}

onClick("[data-do=enlarge]", (map) => {
  map.ariaExpanded = String(map.ariaExpanded !== "true");
});
