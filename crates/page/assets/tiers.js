// Posts the form in place, because a browser forgets a chosen file when it loads a new page.

import { complain, on } from "./dom.js";
import { currentRoute, load, onShown, show } from "./view.js";

/** @param {string} id */
const byId = (id) => document.getElementById(id);

/** @returns {boolean} Whether the chosen file is within the server's limit. */
function checkFile() {
  const { files, dataset } = byId("file");
  const fits = !(files[0]?.size > Number(dataset.limit));
  complain("file", fits ? "" : dataset.tooLarge);
  byId("file").ariaInvalid = fits ? null : "true";
  return fits;
}

/** @param {SubmitEvent} event */
async function ask(event) {
  event.preventDefault();
  const body = new FormData(event.target, event.submitter);
  if (body.get("ask") === "history") body.delete("file");
  else if (!checkFile()) return byId("file").focus();
  if (document.body.ariaBusy) return;
  document.body.ariaBusy = "true";
  try {
    const { page } = await load("/tiers", { body });
    const { files } = byId("file");
    show(page);
    byId("file").files = files;
    const refused = document.querySelector("[aria-invalid]");
    (refused ?? byId("answer")).focus({ preventScroll: true });
    (refused ?? byId("answer")).scrollIntoView({ block: refused ? "center" : "start" });
  } catch (error) {
    complain("request", error.message);
  }
  document.body.ariaBusy = null;
}

on("submit", "#question", (_, event) => ask(event));

on("change", "#question", (_, { target }) => {
  if (target.id === "program") byId("rules").value = target.selectedOptions[0].dataset.rules;
  if (target.id === "rules") byId("program").selectedOptions[0].dataset.rules = target.value;
  if (target.id === "file") checkFile();
});

on("click", "[data-do=remove-file]", () => {
  byId("file").value = "";
  checkFile();
});

onShown(() => currentRoute().includes("?") && byId("answer")?.scrollIntoView());
