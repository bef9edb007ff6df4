// A list that grows by a page at a time.

import { actionButton } from "./toast.js";

/**
 * Loads the first page, or as many as the operator had open before they left.
 * @template Cursor
 * @param {string} label
 * @param {{ pages?: number }} memory
 * @param {(before: Cursor | undefined) => Promise<Cursor | undefined>} loadPage shows the page at
 *   that cursor, and gives the next one's, if there is one
 * @returns {Promise<HTMLElement>} the button that loads more
 */
export async function pager(label, memory, loadPage) {
  /** @type {Cursor | undefined} */
  let next;
  let pages = 0;
  const more = actionButton(label, async () => {
    await turn();
    memory.pages = pages;
  });

  async function turn() {
    next = await loadPage(next);
    pages++;
    more.hidden = next === undefined;
  }

  do await turn();
  while (next !== undefined && pages < (memory.pages ?? 1));
  return more;
}
