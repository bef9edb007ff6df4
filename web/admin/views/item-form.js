// Creating or editing an item of the catalogue.

import { Failure, get, post } from "../data/requests.js";
import { t } from "../texts/texts.js";
import {
  field, fieldset, idField, input, nextId, priceFields, readPrice, textArea,
} from "../ui/fields.js";
import { changesBetween, FieldError, form, valuesOf } from "../ui/form.js";
import { heading, linkButton } from "../ui/parts.js";
import { announce } from "../ui/toast.js";

/** @import { Item } from "../data/types.js" */
/** @import { Values } from "../ui/form.js" */

/** @type {import("../router.js").View} */
export async function itemFormView({ id }) {
  const goods = await loadGoods();
  /** @type {(Partial<Item> & { id: number }) | undefined} */
  const draft = id ? goods.find(hasId(id)) : { id: nextId(goods) };
  if (!draft) throw new Failure("not_found");
  const element = form(
    { label: t(id ? "save" : "goods.create"), beside: linkButton(t("back"), "#/goods"), run: save },
    fieldset(t("form.what"),
      field(t("field.name"), input("name", draft.name, { required: true })),
      idField(draft.id, !id),
      field(t("field.desc"), textArea("desc", draft.desc), { wide: true }),
      field(t("field.image"), input("image", draft.image), { wide: true, hint: t("hint.image") }),
      priceFields(draft, t("hint.listPrice"))),
  );
  const original = readSettings(valuesOf(element));
  let ownId = id;

  /** @param {Values} values */
  async function save(values) {
    const changes = changesBetween(original, readSettings(values));
    // The same call creates and changes, so a taken id would overwrite another item.
    if (values.id !== ownId && (await loadGoods()).some(hasId(values.id)))
      throw new FieldError("id", t("form.idTaken"));
    ownId = values.id;
    await post("/admin/goods", { id: ownId, ...changes });
    announce(t("saved"));
    location.hash = "#/goods";
  }

  return [heading(id ? t("goods.edit", { id }) : t("goods.new")), element];
}

/** @returns {Promise<Item[]>} */
async function loadGoods() {
  return (await get("/admin/goods")).goods;
}

/** @param {string} id */
function hasId(id) {
  return (/** @type {Item} */ item) => item.id === Number(id);
}

/** @param {Values} values */
function readSettings(values) {
  return { name: values.name, desc: values.desc, image: values.image, ...readPrice(values) };
}
