// Creating or editing an event.

import { formatCount, HOUR, MINUTE } from "../../shared/format.js";
import { toMajorUnits } from "../data/prices.js";
import { asFailure, Failure, get } from "../data/requests.js";
import { t, textFor } from "../texts/texts.js";
import { ask } from "../ui/dialog.js";
import {
  durationField, field, fieldset, idField, input, nextId, priceFields, readDuration, readPrice,
  readStart, select, startField, STOCK_MAX, textArea,
} from "../ui/fields.js";
import { setValues, valuesOf } from "../ui/form.js";
import { heading, linkButton } from "../ui/parts.js";
import { announce } from "../ui/toast.js";
import { creationForm, editForm } from "./editor.js";

/** @import { Params } from "../../shared/api.js" */
/** @import { Item, Sale } from "../data/types.js" */
/** @import { Values } from "../ui/form.js" */
/** @typedef {Partial<Sale> & Pick<Sale, "id" | "effectOn" | "duration">} Draft */

const CHOICES = {
  buyer: ["phone", "account", "apache"],
  guard: ["none", "path", "captcha"],
  reveal: ["reply", "sms"],
};

/** @type {import("../router.js").View} */
export async function eventFormView({ id }) {
  const [draft, goods] = await Promise.all([
    id ? get(`/admin/events/${id}`) : blankDraft(),
    get("/admin/goods").then((reply) => reply.goods),
  ]);
  /** @type {import("./editor.js").Kind<Sale>} */
  const kind = {
    route: "/setevent",
    find,
    fieldsFor: (sale) => fieldsFor(sale, goods, false),
    readSettings,
    back: linkButton(t("back"), id ? `#/events/${id}` : "#/events"),
    leave(saved) {
      announce(id ? t("saved") : t("form.created", { id: saved.id }), saved.warnings);
      location.hash = `#/events/${saved.id}`;
    },
  };
  if (id) return [heading(t("form.editEvent", { id })), editForm(kind, draft, confirmWithdrawal)];
  const fields = fieldsFor(draft, goods, true);
  return [heading(t("events.new")), creationForm(kind, t("form.createEvent"), fields)];
}

/** @returns {Promise<Draft>} */
async function blankDraft() {
  const { time, events } = await get("/admin/events");
  let id = nextId(events);
  while (await find(id)) id++; // the list has only the latest of the closed events
  return { id, effectOn: Math.ceil(time / HOUR) * HOUR, duration: HOUR, batch: 100 };
}

/**
 * @param {string | number} id
 * @returns {Promise<Sale | undefined>}
 */
async function find(id) {
  const found = await get(`/admin/events/${id}`).catch(asFailure);
  if (!(found instanceof Failure)) return found;
  if (found.reason !== "no_event") throw found;
  return undefined;
}

/**
 * @param {Params} changes
 * @param {Sale} seen
 */
async function confirmWithdrawal({ stock }, seen) {
  const withdrawn = seen.stock - Number(stock ?? seen.stock);
  if (withdrawn <= 0) return true;
  const totals = { from: formatCount(seen.stock), to: formatCount(Number(stock)) };
  return ask({
    title: t("form.withdrawTitle", totals),
    text: t("form.withdrawHint", { count: formatCount(withdrawn) }),
    label: t("form.withdraw"),
    style: "danger",
    run: async () => {},
  });
}

/**
 * @param {Draft} draft
 * @param {Item[]} goods
 * @param {boolean} isNew
 */
function fieldsFor(draft, goods, isNew) {
  const stock = input("stock", draft.stock || "", { type: "number", min: 0, max: STOCK_MAX });
  const batch = input("batch", draft.batch, { type: "number", min: 1, required: true });
  return [
    fieldset(t("form.what"),
      field(t("field.desc"), textArea("desc", draft.desc), { wide: true }),
      field(t("field.image"), input("image", draft.image), { wide: true, hint: t("hint.image") }),
      idField(draft.id, isNew),
      field(t("field.cid"), input("cid", draft.cid), { hint: t("hint.cid") })),
    fieldset(t("form.when"),
      startField(draft.effectOn),
      durationField("duration", draft.duration),
      field(t("field.stock"), stock, { hint: t("hint.stock") }),
      field(t("field.batch"), batch, { hint: t("hint.batch") })),
    fieldset(t("form.payment"),
      itemField(goods, draft.goods),
      priceFields(draft, t("hint.price")),
      durationField("payWithin", draft.payWithin ?? 15 * MINUTE)),
    fieldset(t("form.access"),
      choiceField("buyer", draft), choiceField("guard", draft), choiceField("reveal", draft)),
  ];
}

/**
 * @param {Item[]} goods
 * @param {number} [chosen]
 */
function itemField(goods, chosen = 0) {
  const names = new Map([[0, t("goods.noItem")]]);
  for (const { id, name } of goods) names.set(id, name);
  if (!names.has(chosen)) names.set(chosen, t("goods.name", { id: chosen }));
  const control = select("goods", [...names], chosen);
  let suggested = "";

  // A price that the operator has typed, or that the event had, is not replaced.
  control.addEventListener("change", () => {
    const form = /** @type {HTMLFormElement} */ (control.form);
    const shown = valuesOf(form);
    if (shown.price !== "" && shown.price !== suggested) return;
    const { price, currency } = goods.find(({ id }) => `${id}` === control.value) ?? {};
    suggested = price && currency ? toMajorUnits(price, currency) : "";
    setValues(form, { price: suggested, currency: currency || shown.currency });
  });
  return field(t("field.goods"), control);
}

/**
 * @param {keyof CHOICES} name
 * @param {Draft} draft
 */
function choiceField(name, draft) {
  const values = CHOICES[name];
  const control = select(name, values.map((each) => [each, textFor(name, each)]), draft[name]);
  return field(t(`field.${name}`), control);
}

/**
 * As the parameters of /setevent.
 * @param {Values} values
 */
function readSettings(values) {
  const { desc, image, cid, stock, batch, goods, buyer, guard, reveal } = values;
  return {
    desc, image, cid, batch, goods, buyer, guard, reveal,
    stock: stock || undefined,
    effectOn: readStart(values),
    duration: readDuration(values, "duration"),
    payWithin: readDuration(values, "payWithin"),
    ...readPrice(values),
  };
}
