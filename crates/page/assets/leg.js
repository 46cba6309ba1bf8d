// Sends each tap to the server in order, and keeps the leg in the address.

import { fetchAim } from "./aim.js";
import { complain, load, onClick, show } from "./swap.js";

const PATIENCE_MS = 10_000;

/** @type {Array<[string, string]>} Fields to send, oldest first. */
const taps = [];

/** @returns {HTMLInputElement | null} The field, which a finished leg lacks. */
const field = () => document.getElementById("enter");

/**
 * @param {string} name
 * @param {string} value
 */
async function send(name, value) {
  if (taps.push([name, value]) > 1) return;
  document.body.ariaBusy = "true";
  try {
    while (taps.length > 0 && (await apply(...taps[0]))) taps.shift();
  } catch (error) {
    complain("enter", error.message);
    if (taps[0][0] === "enter" && field()) field().value = taps[0][1];
  }
  // Taps that followed a refused one would be scored in its place.
  taps.length = 0;
  document.body.ariaBusy = null;
}

/**
 * @param {string} name
 * @param {string} value
 * @returns {Promise<boolean>} Whether the server took it.
 */
async function apply(name, value) {
  const address = new URL(location.href);
  address.searchParams.delete("enter");
  address.searchParams.set(name, value);
  const { page, url, ok } = await load(address.href, { signal: AbortSignal.timeout(PATIENCE_MS) });
  const typedMeanwhile = field()?.value ?? "";
  const oldMap = document.querySelector("#map > *");
  show(page);
  fetchAim(oldMap);
  if (ok) {
    history.replaceState(null, "", url);
    if (field()) field().value = typedMeanwhile;
  } else {
    field()?.select();
  }
  announce();
  return ok;
}

const announcer = document.body.appendChild(document.createElement("p"));
announcer.className = "spoken";
announcer.role = "status";

/** Tells a screen reader who is up, on what, and the route. */
function announce() {
  const parts = document.querySelectorAll(".up .name, .up .remaining, #route .darts, .game-shot h1");
  announcer.textContent = [...parts].map((part) => part.textContent).join(", ");
}

/** @param {(typed: string) => string} change */
function edit(change) {
  const input = field();
  input.value = change(input.ariaInvalid ? "" : input.value);
  input.ariaInvalid = null;
  complain("enter", "");
}

onClick("[data-enter]", (target) => {
  edit(() => "");
  send("enter", target.dataset.enter);
});
onClick("[data-pad]", (button) => send("pad", button.dataset.pad));
onClick("[data-do=undo]", () => send("undo", "1"));
onClick("[data-digit]", (key) => edit((typed) => typed + key.dataset.digit));
onClick("[data-do=erase]", () => edit((typed) => typed.slice(0, -1)));

document.addEventListener("submit", (event) => {
  if (event.target.id !== "entry") return;
  event.preventDefault();
  const typed = field().value.trim();
  field().value = "";
  if (typed) send("enter", typed);
});

document.addEventListener("keydown", (event) => {
  const isChord = event.ctrlKey || event.metaKey || event.altKey;
  if (isChord && event.key === "z" && !field()?.value) {
    event.preventDefault();
    send("undo", "1");
  } else if (!isChord && /^\w$/.test(event.key)) {
    field()?.focus({ preventScroll: true });
  }
});

fetchAim(null);
