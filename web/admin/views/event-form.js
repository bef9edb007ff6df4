// Creating or editing an event.

import { HOUR, MINUTE } from "../../shared/format.js";
import { asFailure, Failure, get, post } from "../data/requests.js";
import { t, textFor } from "../texts/texts.js";
import {
  durationField, field, fieldset, idField, input, nextId, priceFields, readDuration, readPrice,
  readStart, select, startField, STOCK_MAX, textArea,
} from "../ui/fields.js";
import { changesBetween, FieldError, form, valuesOf } from "../ui/form.js";
import { heading, linkButton } from "../ui/parts.js";
import { announce } from "../ui/toast.js";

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
  const element = form(
    {
      label: t(id ? "save" : "form.createEvent"),
      beside: linkButton(t("back"), id ? `#/events/${id}` : "#/events"),
      run: id ? change : create,
    },
    fieldsFor(draft, goods, !id),
  );
  const original = readSettings(valuesOf(element));
  /** @type {string | undefined} */
  let ownId;

  /** @param {Values} values */
  async function change(values) {
    const changes = changesBetween(original, readSettings(values));
    leave(t("saved"), await post("/setevent", { id, ...changes }));
  }

  /** @param {Values} values */
  async function create(values) {
    const settings = readSettings(values);
    // After a lost reply, the event that has this id is the one that this form made.
    if (values.id !== ownId) await refuseTakenId(values.id);
    ownId = values.id;
    leave(t("form.created", { id: ownId }), await post("/setevent", { id: ownId, ...settings }));
  }

  return [heading(id ? t("form.editEvent", { id }) : t("events.new")), element];
}

/** @returns {Promise<Draft>} */
async function blankDraft() {
  const { time, events } = await get("/admin/events");
  let id = nextId(events);
  while (await isTaken(id)) id++; // the list has only the latest of the closed events
  return { id, effectOn: Math.ceil(time / HOUR) * HOUR, duration: HOUR, batch: 100 };
}

/** @param {string | number} id */
async function isTaken(id) {
  const found = await get(`/admin/events/${id}`).catch(asFailure);
  if (found instanceof Failure && found.reason !== "no_event") throw found;
  return !(found instanceof Failure);
}

/**
 * /setevent would take the id of an existing event as a wish to change that one.
 * @param {string} id
 */
async function refuseTakenId(id) {
  if (await isTaken(id)) throw new FieldError("id", t("form.idTaken"));
}

/**
 * @param {string} news
 * @param {Sale & { warnings: string[] }} saved
 */
function leave(news, saved) {
  announce(news, saved.warnings);
  location.hash = `#/events/${saved.id}`;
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
      priceFields(draft, t("hint.price")),
      itemField(goods, draft.goods),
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
  return field(t("field.goods"), select("goods", [...names], chosen));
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
