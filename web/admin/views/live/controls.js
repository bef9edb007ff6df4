// The buttons that run a sale.

import { h } from "../../../shared/dom.js";
import { formatCount } from "../../../shared/format.js";
import { get, post } from "../../data/requests.js";
import { Reviser } from "../../data/reviser.js";
import { t } from "../../texts/texts.js";
import { ask } from "../../ui/dialog.js";
import { field, input, STOCK_MAX } from "../../ui/fields.js";
import { linkButton } from "../../ui/parts.js";
import { actionButton, announce } from "../../ui/toast.js";
import { awaitsLot, waitingIn } from "../event-parts.js";

/** @import { Sale } from "../../data/types.js" */

/**
 * They are made once and then only updated, so that they keep the keyboard's focus.
 * @param {string} id
 * @param {() => Promise<void>} refresh
 */
export function saleControls(id, refresh) {
  const route = `/admin/events/${id}`;
  let isPaused = false;
  /** @type {Sale | undefined} */
  let shown;
  const toggle = actionButton(t("control.pause"), () => (isPaused ? resume() : pause()));
  toggle.classList.add("primary");
  const element = h("div", { class: "actions" },
    toggle,
    actionButton(t("control.topUp"), topUp),
    linkButton(t("import.title"), `#/events/${id}/codes`),
    linkButton(t("edit"), `#/events/${id}/edit`),
    actionButton(t("control.close"), close));

  async function reviseShown() {
    /** @type {() => Promise<Sale>} */
    const load = () => get(route);
    return new Reviser(shown ?? (await load()), load);
  }

  // It names no version: in an emergency, a colleague's edit must not keep the sale running.
  async function pause() {
    const { warnings } = await post(`${route}/pause`);
    announce(t(shown && waitingIn(shown) > 0 ? "control.pausedLine" : "control.paused"), warnings);
    await refresh();
  }

  async function resume() {
    const reviser = await reviseShown();
    const resuming = reviser.change({
      send: ({ version }) => post(`${route}/resume`, { ifVersion: version }),
      isMade: ({ state }) => state !== "paused",
    });
    await resuming.finally(refresh);
    announce(t("control.resumed"));
  }

  async function topUp() {
    const reviser = await reviseShown();
    const units = input("units", "", { type: "number", min: 1, max: STOCK_MAX, required: true });
    await ask({
      title: t("control.topUp"),
      text: t(reviser.seen.line ? "control.topUpLineHint" : "control.topUpHint"),
      label: t("control.add"),
      field: field(t("control.units"), units),
      async run() {
        const total = () => reviser.seen.stock + units.valueAsNumber;
        const { warnings } = await reviser.change({
          send: ({ version }) => post("/setevent", { id, stock: total(), ifVersion: version }),
          isMade: ({ stock }) => stock === total(),
        });
        announce(t("control.toppedUp", { stock: formatCount(total()) }), warnings);
      },
    });
    await refresh();
  }

  async function close() {
    const reviser = await reviseShown();
    const isClosed = await ask({
      title: t("control.closeTitle", { id }),
      text: h("span", {}, closingLosses(reviser.seen), t("control.closeHint")),
      label: t("control.closeConfirm"),
      style: "danger",
      run: () => reviser.change({
        send: ({ version }) => post(`${route}/close`, { ifVersion: version }),
        isMade: ({ closed }) => closed,
        // A try that was refused may have paused the sale.
        tolerates: (name, { to }) => name === "paused" && to === 1,
      }),
    });
    if (isClosed) {
      announce(t("control.closed"));
      document.querySelector("h1")?.focus(); // the buttons are about to go
    }
    await refresh();
  }

  /** @param {Sale} sale */
  function show(sale) {
    const { state, closed, line } = (shown = sale);
    // A draw that was paused until past its end still owes its winners their orders.
    const owesWinners = state === "ended" && line?.stage === "ranked";
    element.hidden = closed;
    toggle.hidden = state === "ended" && !owesWinners;
    if (isPaused === (state === "paused" || owesWinners)) return;
    isPaused = !isPaused;
    toggle.textContent = t(isPaused ? "control.resume" : "control.pause");
  }

  return { element, show };
}

/** @param {Sale} sale */
function closingLosses(sale) {
  const waiting = waitingIn(sale);
  const key = awaitsLot(sale) ? "control.closeDraw" : "control.closeLine";
  return waiting > 0 && h("strong", { class: "losses" }, t(key, { count: formatCount(waiting) }));
}
