// The node's readiness check, kept up to date.

import { h } from "../../shared/dom.js";
import { SECOND } from "../../shared/format.js";
import { poll } from "../data/poll.js";
import { get } from "../data/requests.js";
import { explainDetail } from "../texts/explain.js";
import { t, textFor } from "../texts/texts.js";
import { badge, failureNotice, panel, redraw, serverSays } from "../ui/parts.js";

/** @import { Readiness } from "../data/types.js" */

const TONES = /** @type {const} */ ({ ok: "good", warning: "warn", failed: "bad" });

/**
 * @param {"all" | "problems"} shown
 * @param {AbortSignal} signal
 */
export function readinessPanel(shown, signal) {
  const verdict = h("span");
  const body = h("div");

  async function refresh() {
    try {
      /** @type {Readiness} */
      const { ready, checks } = await get("/admin/check");
      const problems = checks.filter(({ status }) => status !== "ok");
      const passed = checks.length - problems.length;
      const score = t("check.passed", { passed, total: checks.length });
      redraw(verdict, verdictOn(ready, problems));
      redraw(body, shown === "all"
        ? h("ul", { class: "checks" }, checks.map((check) => row(check, true)))
        : [h("ul", { class: "checks" }, problems.map((check) => row(check, false))),
          h("a", { href: "#/system" }, score)]);
    } catch (error) {
      redraw(verdict);
      redraw(body, failureNotice(error));
    }
  }

  poll(refresh, 10 * SECOND, signal);
  return panel(t("check.title"), verdict, body);
}

/**
 * Green only if there is nothing to look at.
 * @param {boolean} isReady
 * @param {Readiness["checks"]} problems
 */
function verdictOn(isReady, problems) {
  if (!isReady) return badge("bad", t("check.notReady"));
  if (problems.some(({ name }) => name === "outbox")) return badge("bad", t("check.messagesStuck"));
  return problems.length ? badge("warn", t("check.readyBut")) : badge("good", t("check.ready"));
}

/**
 * @param {Readiness["checks"][number]} check
 * @param {boolean} isExplained
 */
function row(check, isExplained) {
  const { name, status } = check;
  return h("li", {},
    h("span", {}, textFor("checkName", name)),
    badge(TONES[status], t(`check.${status}`)),
    (isExplained || status === "failed" || name === "outbox") && findings(check));
}

/** @param {Readiness["checks"][number]} check */
function findings({ name, status, msg, details = [] }) {
  const texts = status === "ok" ? [textFor("checkPassed", name, "")] : details.map(explainDetail);
  return texts.length > 0 && texts.every(Boolean) ? h("p", {}, texts.join(" ")) : serverSays(msg);
}
