// The script carries taps and forms to the server. It knows no rule of darts or of tiers.

import { onClick } from "./swap.js";

if (document.getElementById("leg")) await import("./leg.js");
if (document.getElementById("question")) await import("./tiers.js");
onClick("[data-do=print]", () => window.print());
document.querySelector("[aria-invalid]")?.focus();
document.body.classList.add("ready");
