// The script carries taps, forms and what is stored to the host. It knows no rule of darts or of tiers.

import "./advice.js";
import "./double-tap.js";
import "./keys.js";
import "./past.js";
import "./setup.js";
import "./stored-darts.js";
import "./tiers.js";
import { alarm, on } from "./dom.js";
import { routeOf } from "./host.js";
import { currentRoute, go, routeOfForm, start } from "./view.js";

on("click", "a[href]:not([download])", (link, event) => {
  const { href, origin } = /** @type {HTMLAnchorElement} */ (link);
  if (origin !== location.origin || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(routeOf(href));
});

on("submit", "form:not([method=post], #entry)", (form, event) => {
  event.preventDefault();
  const route = routeOfForm(/** @type {HTMLFormElement} */ (form), event.submitter);
  go(route, { replace: route.split("?")[0] === currentRoute().split("?")[0] });
});

addEventListener("popstate", () => go(currentRoute(), { replace: true }));
on("click", "[data-do=print]", () => print());
on("click", "#alarm", () => alarm(""));

await start();
document.body.classList.add("ready");
