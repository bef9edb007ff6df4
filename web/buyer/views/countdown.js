// A sale's state and the time that it has left.

import { h } from "../../shared/dom.js";
import { formatDuration, splitDuration } from "../../shared/format.js";
import { onTick, serverNow } from "../clock.js";
import { phaseOf } from "../sale/terms.js";
import { t } from "../texts/index.js";
import { setText } from "./parts.js";

/** @typedef {import("../sale/catalogue.js").Terms} Terms */

const TONES = {
  scheduled: "info", open: "good", draw: "good", drawing: "info", waitlist: "warn", paused: "warn",
  sold_out: "", ended: "",
};

/**
 * @param {AbortSignal} signal
 * @param {Terms} terms
 */
export function stateBadge(signal, terms) {
  const badge = h("span");
  onTick(signal, () => {
    const state = phaseOf(terms);
    badge.className = `badge ${TONES[state]}`;
    setText(badge, t(`sale_${state}`));
  });
  return badge;
}

/**
 * To the start, and then to the draw or the end. Hidden when there is nothing to wait for.
 * @param {AbortSignal} signal
 * @param {Terms} terms
 */
export function countdown(signal, terms) {
  const [label, days, time] = [h("span"), h("b"), h("b")];
  const timer = h("p", { class: "countdown", role: "timer" }, label, " ", days, " ", time);
  onTick(signal, () => {
    const state = phaseOf(terms);
    const isComing = state === "scheduled" || serverNow() < terms.effectOn;
    const drawOn = !isComing && serverNow() < (terms.drawOn ?? 0) && terms.drawOn;
    const leftMs = (drawOn || terms.effectOn + (isComing ? 0 : terms.duration)) - serverNow();
    const left = splitDuration(leftMs);
    timer.hidden = leftMs <= 0 || ["drawing", "waitlist", "sold_out", "ended"].includes(state);
    days.hidden = left.days === 0;
    setText(label, t(isComing ? "startsIn" : drawOn ? "drawIn" : "endsIn"));
    setText(days, t("days", left));
    setText(time, [left.hours, left.minutes, left.seconds].map(twoDigits).join(":"));
  });
  return timer;
}

/**
 * @param {AbortSignal} signal
 * @param {number} payBy
 */
export function timeToPay(signal, payBy) {
  const time = h("b");
  onTick(signal, () => setText(time, formatDuration(payBy - serverNow())));
  return h("p", { class: "countdown", role: "timer" }, h("span", {}, t("timeToPay")), " ", time);
}

/** @param {number} number */
function twoDigits(number) {
  return `${number}`.padStart(2, "0");
}
