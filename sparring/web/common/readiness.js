// The first start on a machine compiles the rules. The page opens meanwhile, and says so.

import * as api from "./api.js";
import { $ } from "./dom.js";

const POLL = 400;

export async function untilReady() {
  for (let status = await api.status(); status.waiting_for; status = await api.status()) {
    $("starting").hidden = false;
    $("starting-text").textContent = status.waiting_for;
    $("starting-bar").value = status.done;
    await new Promise((resolve) => setTimeout(resolve, POLL));
  }
  $("starting").hidden = true;
}
