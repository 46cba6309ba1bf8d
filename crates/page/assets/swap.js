// Replaces the view with the one that the server renders, without loading a new page.

/**
 * Fetches a page and returns it, or throws words for the user.
 * @param {string} url
 * @param {RequestInit} [options]
 * @returns {Promise<{page: Document, url: string, ok: boolean}>}
 */
export async function load(url, options) {
  let response, text;
  try {
    response = await fetch(url, options);
    text = await response.text();
  } catch {
    throw new Error("Chalker did not answer. Is it still running, and on this network?");
  }
  if (!response.headers.get("content-type")?.startsWith("text/html")) {
    throw new Error(text || `Chalker refused this (${response.status}).`);
  }
  const page = new DOMParser().parseFromString(text, "text/html");
  return { page, url: response.url, ok: response.ok };
}

/**
 * Shows a page in place of this one, and keeps the keyboard's focus.
 * @param {Document} page
 */
export function show(page) {
  const focused = document.activeElement?.id;
  for (const part of ["header", "main"]) {
    document.querySelector(part).replaceWith(page.querySelector(part));
  }
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/**
 * Puts an error beside a field.
 * @param {string} field
 * @param {string} message
 */
export function complain(field, message) {
  document.getElementById(`${field}-error`).textContent = message;
}

/**
 * Calls `act` for every click on an element that matches, now or after a swap.
 * @param {string} selector
 * @param {(element: HTMLElement) => void} act
 */
export function onClick(selector, act) {
  document.addEventListener("click", (event) => {
    const element = event.target.closest(selector);
    if (element) act(element);
  });
}
