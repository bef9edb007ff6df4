// Loading the parts that a plain sale does not need. Each is a file of its own in the built page.

import { SECOND } from "../shared/format.js";
import { askState, insist, jitter, pause } from "./server.js";

/**
 * A browser remembers that a module has failed, and after an upgrade the file is gone. So the page
 * is loaded anew, once the shop answers. The same goes for a page that start.js got under another
 * address, which a part would import and run a second time.
 * @template Part
 * @param {AbortSignal} signal
 * @param {() => Promise<Part>} load
 * @returns {Promise<Part>}
 */
export async function loadPart(signal, load) {
  try {
    if (!import.meta.url.includes("?")) return await load();
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
  }
  for (;;) {
    await pause(signal, jitter(4 * SECOND));
    await insist(signal, () => askState({}));
    if (!signal.aborted) location.reload();
  }
}
