// The part of a sale's page where the buyer acts: it shows one step at a time, from the button to
// the outcome.

import { fill, h } from "../../shared/dom.js";
import { onTick } from "../clock.js";
import { askResult, claim, resume, ticketFor } from "../sale/claim.js";
import { fetchSalt, noteRefusal, stateNow } from "../sale/terms.js";
import { ask, isUndecided } from "../server.js";
import { t } from "../texts/index.js";
import { captchaForm, entryForm } from "./entry.js";
import { explain } from "./forms.js";
import { orderView } from "./order.js";
import { browseLink, statement } from "./parts.js";

/** @typedef {import("../server.js").Reply} Reply */

const CLOSED_EMBLEMS = /** @type {const} */ ({ paused: "pause", sold_out: "bag", ended: "flag" });

export class Counter {
  element = h("section", { class: "counter card" });
  #visit;
  #sale;
  #step = new AbortController();
  #needsLogin = false;
  /** @type {string | undefined} */
  #waitingFor;

  /**
   * @param {AbortSignal} visit
   * @param {import("../sale/catalogue.js").Sale} sale
   */
  constructor(visit, sale) {
    this.#visit = visit;
    this.#sale = sale;
    visit.addEventListener("abort", () => this.#step.abort());
  }

  /** Ends when there is something to show. Nothing is offered before an earlier claim is known. */
  async open() {
    const ticket = ticketFor(this.#sale.id);
    if (ticket) {
      this.#resume(ticket);
    } else if (this.#sale.buyer === "phone") {
      this.#offer();
    } else {
      await this.#recognise();
    }
  }

  /** @param {import("../sale/claim.js").Ticket} ticket */
  async #resume(ticket) {
    this.#wait("checking");
    this.#conclude(await resume(this.#visit, ticket, this.#onUndecided));
  }

  /** A buyer with a login may have claimed on another device. */
  async #recognise() {
    const result = await askResult({ sale: this.#sale });
    if (isUndecided(result)) {
      this.#resume({ sale: this.#sale });
    } else if (result.ok || result.reason === "login_required") {
      this.#conclude(result);
    } else {
      this.#offer();
    }
  }

  /**
   * Follows the sale's state until the buyer acts.
   * @param {string} [error]
   */
  #offer(error) {
    const sale = this.#sale;
    const closedAs = () => {
      const state = stateNow(sale);
      return state === "scheduled" || state === "open" ? undefined : state;
    };
    const shown = closedAs();
    this.#show((step) => {
      onTick(step, () => closedAs() !== shown && this.#offer());
      if (shown) return closedNotice(shown);
      if (this.#needsLogin) return loginNotice(sale);
      const submit = (/** @type {string=} */ phone) =>
        sale.guard === "captcha" ? this.#challenge(phone) : this.#claim(phone);
      return entryForm(step, sale, { error, submit });
    });
  }

  /**
   * @param {string} [phone]
   * @param {string} [error]
   */
  #challenge(phone, error) {
    this.#show((step) => captchaForm(this.#sale, {
      phone,
      error,
      submit: (answer) => this.#claim(phone, answer),
      // An <img> cannot read a refusal, and /path refuses for the same reasons.
      onRefused: async () => {
        const reply = await ask("POST", "/path", { id: this.#sale.id, phone });
        if (step.aborted) return;
        if (reply.ok || reply.reason === "queued") this.#claim(phone);
        else this.#conclude(reply);
      },
    }));
  }

  /**
   * @param {string} [phone]
   * @param {string} [captcha]
   */
  async #claim(phone, captcha) {
    this.#wait("claiming");
    if (!this.#sale.salt) await fetchSalt(this.#visit, this.#sale);
    const reply = await claim(this.#visit, this.#sale, { phone, captcha }, this.#onUndecided);
    if (reply.reason === "bad_captcha") this.#challenge(phone, t("badCaptcha"));
    else this.#conclude(reply);
  }

  /** @param {Reply} reply */
  #onUndecided = (reply) => this.#wait(reply.reason === "queued" ? "queued" : "checking");

  /** @param {"claiming" | "queued" | "checking"} what */
  #wait(what) {
    if (what === this.#waitingFor) return;
    const [title, text] = [t(`${what}Title`), t(`${what}Text`)];
    this.#show(() => statement({ emblem: "spinner", tone: "info", title, text }));
    this.#waitingFor = what;
  }

  /** @param {Reply} reply */
  async #conclude(reply) {
    const { reason } = reply;
    const startOver = () => this.#offer();
    switch (reason) {
      case "ok":
        return this.#show((step) =>
          orderView(step, { ...reply.body, event: this.#sale.id }, startOver));
      case "already_won":
        return this.#show(() => wonElsewhereNotice(startOver));
      case "login_required":
        this.#needsLogin = true;
        // Even if the sale is over: this buyer may have an order in it.
        return ticketFor(this.#sale.id) ? this.#show(() => loginNotice(this.#sale)) : startOver();
      case "paused":
      case "sold_out":
      case "ended":
        noteRefusal(this.#sale, reason);
        return startOver();
      case "no_order":
        return startOver();
      case "bad_salt":
      case "bad_path":
      case "not_started":
        await fetchSalt(this.#visit, this.#sale);
    }
    return this.#offer(explain(reply));
  }

  /** @param {(step: AbortSignal) => HTMLElement} build its timers end with the step */
  #show(build) {
    if (this.#visit.aborted) return;
    const focused = document.activeElement;
    const takesFocus = this.element.contains(focused) || focused === document.body;
    this.#step.abort();
    this.#step = new AbortController();
    this.#waitingFor = undefined;
    const { signal } = this.#step;
    const view = build(signal);
    // The step's first tick may already have moved on to the next step.
    if (signal.aborted) return;
    fill(this.element, view);
    const first = this.element.querySelector("h2, input") ?? this.element.querySelector("button");
    if (!takesFocus || !(first instanceof HTMLElement)) return;
    first.focus({ preventScroll: true });
    this.element.scrollIntoView({ block: "nearest" });
  }
}

/** @param {keyof typeof CLOSED_EMBLEMS} state */
function closedNotice(state) {
  const [title, text] = [t(`${state}Title`), t(`${state}Text`)];
  const tone = state === "paused" ? "warn" : "";
  return statement({ emblem: CLOSED_EMBLEMS[state], tone, title, text },
    state !== "paused" && browseLink());
}

/** @param {import("../sale/catalogue.js").Sale} sale */
function loginNotice({ id, buyer }) {
  const title = t("membersTitle");
  if (buyer === "apache") return statement({ emblem: "person", title, text: t("siteLoginText") });
  return h("div", { class: "stack" },
    h("a", { class: "button primary large", href: `#/login/sale/${id}` }, t("logInToJoin")),
    h("a", { class: "button", href: `#/register/sale/${id}` }, t("register")),
    h("p", { class: "fine" }, t("membersText")));
}

/** @param {() => void} startOver */
function wonElsewhereNotice(startOver) {
  const [title, text] = [t("elsewhereTitle"), t("elsewhereText")];
  return statement({ emblem: "person", tone: "info", title, text },
    h("button", { class: "button", onclick: startOver }, t("anotherNumber")));
}
