// The buttons that run a sale.

import { h } from "../../../shared/dom.js";
import { formatCount } from "../../../shared/format.js";
import { get, post } from "../../data/requests.js";
import { t } from "../../texts/texts.js";
import { ask } from "../../ui/dialog.js";
import { field, input, STOCK_MAX } from "../../ui/fields.js";
import { linkButton } from "../../ui/parts.js";
import { actionButton, announce } from "../../ui/toast.js";

/**
 * They are made once and then only updated, so that they keep the keyboard's focus.
 * @param {string} id
 * @param {() => Promise<void>} refresh
 */
export function saleControls(id, refresh) {
  const route = `/admin/events/${id}`;
  let isPaused = false;
  const toggle = actionButton(t("control.pause"), pauseOrResume);
  toggle.classList.add("primary");
  const element = h("div", { class: "actions" },
    toggle,
    actionButton(t("control.topUp"), topUp),
    linkButton(t("import.title"), `#/events/${id}/codes`),
    linkButton(t("edit"), `#/events/${id}/edit`),
    actionButton(t("control.close"), close));

  async function pauseOrResume() {
    const action = isPaused ? "resume" : "pause";
    const { warnings } = await post(`${route}/${action}`);
    announce(t(`control.${action}d`), warnings);
    await refresh();
  }

  async function topUp() {
    /** @type {number | undefined} */
    let stockBefore;
    const units = input("units", "", { type: "number", min: 1, max: STOCK_MAX, required: true });
    await ask({
      title: t("control.topUp"),
      text: t("control.topUpHint"),
      label: t("control.add"),
      field: field(t("control.units"), units),
      async run() {
        // Read once, so that trying again after a lost reply does not add the units twice.
        stockBefore ??= Number((await get(route)).stock);
        const stock = stockBefore + units.valueAsNumber;
        const { warnings } = await post("/setevent", { id, stock });
        announce(t("control.toppedUp", { stock: formatCount(stock) }), warnings);
      },
    });
    await refresh();
  }

  async function close() {
    const isClosed = await ask({
      title: t("control.closeTitle", { id }),
      text: t("control.closeHint"),
      label: t("control.closeConfirm"),
      style: "danger",
      run: () => post(`${route}/close`),
    });
    if (isClosed) {
      announce(t("control.closed"));
      document.querySelector("h1")?.focus(); // the buttons are about to go
    }
    await refresh();
  }

  /** @param {import("../../data/types.js").Sale} sale */
  function show({ state, closed }) {
    element.hidden = closed;
    toggle.hidden = state === "ended";
    if (isPaused === (state === "paused")) return;
    isPaused = !isPaused;
    toggle.textContent = t(isPaused ? "control.resume" : "control.pause");
  }

  return { element, show };
}
