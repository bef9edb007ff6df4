// Importing a file of codes: always a dry run first.

import { fill, h } from "../../shared/dom.js";
import { formatCount } from "../../shared/format.js";
import { asFailure, get, upload } from "../data/requests.js";
import { t } from "../texts/texts.js";
import { ask } from "../ui/dialog.js";
import { field, input, select } from "../ui/fields.js";
import { form, valuesOf } from "../ui/form.js";
import { facts, failureNotice, heading, linkButton, notice, panel } from "../ui/parts.js";
import { announce } from "../ui/toast.js";
import { titleOf } from "./event-parts.js";

/** @import { Import } from "../data/types.js" */
/** @import { Values } from "../ui/form.js" */

const FILE_SIZE_MAX = 64 * 1024 * 1024;
const CHARSETS = /** @type {const} */ ([
  "UTF-8", "GB18030", "Big5", "CP932", "CP949", "CP874", "CP1250", "CP1251", "CP1252", "CP1253",
  "CP1254", "CP1255", "CP1256", "CP1257", "CP1258",
]);

/** @type {import("../router.js").View} */
export async function importView({ id, signal }) {
  const sale = await get(`/admin/events/${id}`);
  const work = h("div", { class: "stack" });

  /** @param {Import} result */
  function finish({ added, stock, delayed }) {
    const counts = { added: formatCount(added), stock: formatCount(stock) };
    if (delayed) return fill(work, notice("warn", t("import.delayed", counts)));
    announce(t("import.done", counts));
    if (!signal.aborted) location.hash = `#/events/${id}`;
  }

  return [
    heading(t("import.title"), linkButton(t("back"), `#/events/${id}`)),
    h("p", { class: "subtitle" }, titleOf(sale)),
    dropZone((file) => fill(work, importer(`/admin/events/${id}/codes`, file, finish))),
    work,
  ];
}

/**
 * One file's dry runs, the options with which it is read, and its import.
 * @param {string} route
 * @param {File} file
 * @param {(result: Import) => void} onImported
 */
function importer(route, file, onImported) {
  if (file.size > FILE_SIZE_MAX) return notice("bad", t("import.tooLarge"));
  const outcome = h("div", { class: "stack", "aria-live": "polite" });
  const options = optionsForm(() => rehearse());

  /**
   * @param {Values} reading the options
   * @param {{ dryRun: 1 } | { ifVersion: number }} purpose
   * @param {HTMLElement} place where the progress is shown
   * @returns {Promise<Import>}
   */
  function send({ column, charset }, purpose, place) {
    const params = { column: column || undefined, charset: charset || undefined, ...purpose };
    const progress = progressBar(t("dryRun" in purpose ? "import.checking" : "import.storing"));
    place.prepend(progress.element);
    return upload(route, params, file, progress.show).finally(() => progress.element.remove());
  }

  /** @param {string} [why] this dry run is needed, if the operator did not ask for it */
  async function rehearse(why) {
    // Each dry run has its own place, so a slow one cannot be shown for later options.
    const place = h("div");
    const reading = valuesOf(options);
    fill(outcome, why && notice("warn", why), place);
    try {
      const dryRun = await send(reading, { dryRun: 1 }, place);
      fill(place, report(file, dryRun, confirmation(reading, dryRun)));
    } catch (error) {
      fill(place, failureNotice(error));
    }
  }

  /**
   * @param {Values} reading
   * @param {Import} dryRun
   */
  function confirmation(reading, dryRun) {
    const element = form({ label: t("import.confirm"), run });
    async function run() {
      const { column, charset } = valuesOf(options);
      if (column !== reading.column || charset !== reading.charset)
        return rehearse(t("import.optionsChanged"));
      if (dryRun.overlaps.length > 0 && !(await acceptsOverlaps(dryRun))) return;
      try {
        onImported(await send(reading, { ifVersion: dryRun.version }, element));
      } catch (error) {
        const { reason } = asFailure(error);
        if (reason === "conflict") return rehearse(t("import.eventChanged"));
        // The codes may be stored, and then the dry run on the screen is no longer true.
        if (reason === "no_reply" || reason === "unavailable") return rehearse(t("import.unknown"));
        throw error;
      }
    }
    return element;
  }

  rehearse();
  return [outcome, h("div", { class: "inline-form" }, options)];
}

/** @param {() => Promise<unknown>} recheck */
function optionsForm(recheck) {
  /** @type {[string, string][]} */
  const named = CHARSETS.map((name) => [name, `${t(`charset.${name}`)} (${name})`]);
  const charset = select("charset", [["", t("import.anyCharset")], ...named]);
  charset.addEventListener("change", recheck);
  return form(
    { label: t("import.recheck"), style: "", run: recheck },
    field(t("import.column"), input("column"), { hint: t("import.columnHint") }),
    field(t("import.encoding"), charset, { hint: t("import.charsetHint") }),
  );
}

/** @param {Import} dryRun */
function describeOverlaps({ overlaps }) {
  return overlaps.map(({ event, sold, onSale }) =>
    t("rule.overlap", { event, sold: formatCount(sold), onSale: formatCount(onSale) }));
}

/** @param {Import} dryRun */
function acceptsOverlaps(dryRun) {
  return ask({
    title: t("import.overlapTitle"),
    text: describeOverlaps(dryRun).join(" "),
    label: t("import.anyway"),
    style: "danger",
    run: async () => {},
  });
}

/**
 * The file input lies unseen over the whole zone, so the browser handles the drop itself.
 * @param {(file: File) => void} onFile
 */
function dropZone(onFile) {
  const picker = h("input", { type: "file" });
  const zone = h("label", { class: "drop-zone" },
    h("strong", {}, t("import.drop")), h("small", {}, t("import.formats")), picker);
  for (const type of ["dragenter", "dragleave", "drop"])
    picker.addEventListener(type, () => zone.classList.toggle("hovered", type === "dragenter"));
  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    picker.value = ""; // or the same file, once corrected, could not be chosen again
    if (file) onFile(file);
  });
  return zone;
}

/** @param {string} afterUpload what the server does once it has the file, for an unknown time */
function progressBar(afterUpload) {
  const text = h("span");
  const bar = h("progress");
  /** @param {number} fraction */
  function show(fraction) {
    const percent = Math.floor(fraction * 100);
    fill(text, fraction < 1 ? t("import.uploading", { percent }) : afterUpload);
    if (fraction < 1) bar.value = fraction;
    else bar.removeAttribute("value");
  }
  show(0);
  return { element: h("label", { class: "progress" }, text, bar), show };
}

/**
 * @param {File} file
 * @param {Import} dryRun
 * @param {HTMLElement} confirmation
 */
function report(file, dryRun, confirmation) {
  const figures = /** @type {const} */ (["added", "known", "stock"]).map((name) =>
    h("div", {}, h("dt", {}, t(`import.${name}`)), h("dd", {}, formatCount(dryRun[name]))));
  // The last warnings are the overlaps, which are graver than the rest.
  const ofFile = dryRun.warnings.slice(0, dryRun.warnings.length - dryRun.overlaps.length);
  return panel(
    t("import.dryRun"),
    null,
    h("dl", { class: "figures" }, figures),
    facts(
      [t("import.file"), file.name],
      [t("import.encoding"), dryRun.encoding],
      [t("import.column"), [dryRun.column, dryRun.header].filter(Boolean).join(" · ")],
      [t("import.sample"), dryRun.sample.map((code) => h("code", {}, code))],
    ),
    ofFile.length > 0 && notice("warn", ofFile.map((text) => h("p", {}, text))),
    describeOverlaps(dryRun).map((text) => notice("bad", text)),
    dryRun.added > 0 ? confirmation : notice("info", t("import.nothing")),
  );
}
