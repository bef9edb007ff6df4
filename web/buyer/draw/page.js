// "Check this draw": repeats the lot in the browser, and says what that shows.

import { call, urlOf } from "../../shared/api.js";
import { fill, h } from "../../shared/dom.js";
import { SECOND, formatCount, formatInstant } from "../../shared/format.js";
import { recall, remember } from "../memory.js";
import { insist, pauseBetweenPolls } from "../server.js";
import { field, form, input } from "../views/forms.js";
import { backLink, setText } from "../views/parts.js";
import { ENTRY_ID, Lot, judge } from "./lot.js";
import { t } from "./texts/index.js";

/** @typedef {import("./lot.js").Draw} Draw */

const POLL_MS = 5 * SECOND;
const STALL_MS = 30 * SECOND;
const DOWNLOAD_TRIES = 4;
const VALUES = /** @type {const} */ (["commitment", "entriesHash", "secret", "beacon", "seed"]);

/**
 * @param {AbortSignal} signal
 * @param {string} id
 * @param {string} [entry]
 */
export function drawPage(signal, id, entry = "") {
  const status = h("p", { role: "status" });
  const body = h("div", { class: "stack" });

  /**
   * @param {string} tone
   * @param {string} text
   */
  function say(tone, text) {
    status.className = `notice ${tone}`;
    setText(status, text);
  }

  async function follow() {
    for (let shown = ""; ; await pauseBetweenPolls(signal, POLL_MS)) {
      const reply = await insist(signal, () => call("GET", `/draws/${id}`),
        () => say("warn", t("lotUnreachable")));
      if (!reply.ok) return say("warn", t("lotNone"));
      /** @type {Draw} */
      const draw = reply.body;
      const hasChanged = Boolean(entry) && !agreesWithMemory(`draw:${id}:${entry}`, draw);
      if (draw.seed) return check(draw, hasChanged);
      if (hasChanged) say("bad", t("lotChanged"));
      else say("info", whyNotYet(draw));
      if (shown !== JSON.stringify(draw)) fill(body, values(draw), limits(draw));
      shown = JSON.stringify(draw);
    }
  }

  /**
   * @param {Draw} draw
   * @param {boolean} hasChanged
   */
  async function check(draw, hasChanged) {
    const progress = h("progress", { "aria-label": t("lotWorking") });
    say("info", t("lotWorking"));
    fill(body, progress);
    const list = await download(`/draws/${id}/entries.txt`, signal);
    const skipped = list && await download(`/draws/${id}/skipped.txt`, signal);
    if (!list || !skipped) {
      say("warn", t("lotNoList"));
      const onclick = () => check(draw, hasChanged);
      return fill(body, h("button", { class: "button", onclick }, t("lotRetry")));
    }
    const lot = new Lot(list, draw.seed ?? "");
    await lot.work(new Set(new TextDecoder().decode(skipped).split("\n")), signal,
      (share) => (progress.value = share));
    const findings = judge(draw, lot);
    const isSound = !hasChanged && findings.every(([, holds]) => holds);
    say(isSound ? "good" : "bad", t(isSound ? "lotSound" : "lotUnsound"));
    fill(body,
      hasChanged && h("p", { class: "notice bad" }, t("lotChanged")),
      isSound && lookUp(lot, entry),
      card(t("lotChecks"), h("ul", { class: "stack" }, findings.map(finding))),
      isSound && lot.count > 0 && leaders(lot),
      limits(draw),
      values(draw));
  }

  say("info", t("lotWorking"));
  follow();
  return h("div", { class: "narrow stack" },
    backLink(`#/sale/${id}`, t("lotBack")), h("h1", {}, t("lotTitle")), status, body);
}

/**
 * What is published must never change, so the first sight of each value is kept.
 * @param {string} key
 * @param {Draw} draw
 */
function agreesWithMemory(key, draw) {
  const now = Object.entries(draw).filter(([name]) => name !== "chain" && name !== "roundOn");
  const first = { ...Object.fromEntries(now), ...recall(key) };
  remember(key, first);
  return now.every(([name, value]) => first[name] === value);
}

/** @param {Draw} draw */
function whyNotYet({ entriesHash, round, roundOn }) {
  if (!entriesHash) return t("lotOpen");
  if (!round || !roundOn) return t("lotListed");
  return t("lotAwaitsRound", { round, when: formatInstant(roundOn) });
}

/**
 * A node may be busy, or a second behind the one that has shown the seed.
 * @param {string} route
 * @param {AbortSignal} signal
 */
async function download(route, signal) {
  for (let tries = 1; ; tries++) {
    const bytes = await downloadOnce(route, signal);
    if (bytes || tries === DOWNLOAD_TRIES) return bytes;
    await pauseBetweenPolls(signal, 2 * tries * SECOND);
  }
}

/**
 * Undefined if it fails or stalls. A large list may take minutes, so only silence is timed.
 * @param {string} route
 * @param {AbortSignal} signal
 */
async function downloadOnce(route, signal) {
  const stall = new AbortController(), chunks = [];
  let timer = setTimeout(() => stall.abort(), STALL_MS);
  try {
    const response = await fetch(urlOf(route), { signal: stall.signal });
    if (!response.ok || !response.body) return undefined;
    for (const reader = response.body.getReader(); !signal.aborted;) {
      const { value } = await reader.read();
      if (!value) return new Uint8Array(await new Blob(chunks).arrayBuffer());
      chunks.push(value);
      clearTimeout(timer);
      timer = setTimeout(() => stall.abort(), STALL_MS);
    }
    stall.abort();
  } catch {
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @param {string} title
 * @param {import("../../shared/dom.js").Children[]} children
 */
function card(title, ...children) {
  return h("section", { class: "counter card stack" }, h("h2", {}, title), ...children);
}

/** @param {ReturnType<typeof judge>[number]} finding */
function finding([name, holds]) {
  return h("li", { class: `notice ${holds ? "good" : "bad"}` },
    holds ? t(`lotRight_${name}`) : t(`lotWrong_${name}`));
}

/**
 * @param {Lot} lot
 * @param {string} entry
 */
function lookUp(lot, entry) {
  const typed = input({ value: entry, autocomplete: "off", autocapitalize: "none" });
  const answer = h("p", { role: "status" });

  function find() {
    const id = typed.value.normalize("NFKC").replace(/\s/g, "").toLowerCase();
    const standing = lot.standingOf(id);
    answer.className = `notice ${standing ? "info" : "warn"}`;
    if (!standing) return fill(answer, t(ENTRY_ID.test(id) ? "lotAbsent" : "lotBadId"));
    const { rank, skippedAhead, isSkipped } = standing;
    fill(answer, [
      t("lotRank", { rank: formatCount(rank), count: formatCount(lot.count) }),
      skippedAhead > 0 && t("lotSkippedAhead", { count: formatCount(skippedAhead) }),
      isSkipped && t("lotIsSkipped"),
    ].filter(Boolean).join(" "));
  }

  if (entry) find();
  return card(t("lotFindTitle"),
    form(find, field(t("lotEntryId"), typed), answer, h("button", { class: "button" }, t("lotFind"))));
}

/** @param {Lot} lot */
function leaders(lot) {
  const rows = lot.leaders.map((line) => h("li", {},
    h("small", {}, h("code", {}, lot.idAt(line))), " ",
    lot.skippedLines.includes(line) && h("span", { class: "badge" }, t("lotSkipped"))));
  return card(t("lotLeaders"), h("ol", {}, rows));
}

/** @param {Draw} draw */
function limits({ chain, round, seed }) {
  return card(t("lotProves"),
    h("p", {}, t(chain ? "lotWithBeacon" : "lotWithoutBeacon")),
    Boolean(seed) && /^https?:\/\//.test(chain)
      && h("a", { href: `${chain}/public/${round}` }, t("lotRoundLink", { round: round ?? 0 })),
    h("p", {}, t("lotLimits")));
}

/** @param {Draw} draw */
function values(draw) {
  return card(t("lotValues"), VALUES.filter((name) => draw[name]).map((name) =>
    h("p", { class: "field" }, h("span", {}, t(`lotValue_${name}`)), h("code", {}, draw[name]))));
}
