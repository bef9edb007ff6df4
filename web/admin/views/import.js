// Importing a file of codes: always a dry run first.

import { fill, h } from "../../shared/dom.js";
import { formatCount } from "../../shared/format.js";
import { get, upload } from "../data/requests.js";
import { t } from "../texts/texts.js";
import { field, input } from "../ui/fields.js";
import { form } from "../ui/form.js";
import {
  facts, failureNotice, heading, linkButton, notice, panel, serverSays,
} from "../ui/parts.js";
import { announce } from "../ui/toast.js";
import { titleOf } from "./event-parts.js";

/** @import { Import } from "../data/types.js" */

const FILE_SIZE_MAX = 64 * 1024 * 1024;

/** @type {import("../router.js").View} */
export async function importView({ id, signal }) {
  const sale = await get(`/admin/events/${id}`);
  const outcome = h("div", { "aria-live": "polite" });
  const columnChoice = h("div", { class: "inline-form" });

  /**
   * @param {File} file
   * @param {string} column
   * @param {boolean} isDryRun
   * @param {HTMLElement} place where the progress is shown
   * @returns {Promise<Import>}
   */
  function send(file, column, isDryRun, place) {
    const params = { column: column || undefined, dryRun: Number(isDryRun) };
    const progress = progressBar(t(isDryRun ? "import.checking" : "import.storing"));
    place.prepend(progress.element);
    return upload(`/admin/events/${id}/codes`, params, file, progress.show)
      .finally(() => progress.element.remove());
  }

  /**
   * @param {File} file
   * @param {string} column
   */
  async function rehearse(file, column) {
    // Each dry run has its own place, so a slow one cannot be shown for a later file.
    const place = h("div");
    fill(outcome, place);
    if (file.size > FILE_SIZE_MAX) return fill(place, notice("bad", t("import.tooLarge")));
    try {
      const dryRun = await send(file, column, true, place);
      fill(place, report(file, dryRun, confirmation(file, column)));
    } catch (error) {
      fill(place, failureNotice(error));
    }
  }

  /**
   * @param {File} file
   * @param {string} column
   */
  function confirmation(file, column) {
    const element = form({ label: t("import.confirm"), run });
    async function run() {
      const { added, stock } = await send(file, column, false, element);
      announce(t("import.done", { added: formatCount(added), stock: formatCount(stock) }));
      if (!signal.aborted) location.hash = `#/events/${id}`;
    }
    return element;
  }

  /** @param {File} file */
  function choose(file) {
    fill(columnChoice, form(
      { label: t("import.recheck"), style: "", run: ({ column }) => rehearse(file, column) },
      field(t("import.column"), input("column"), { hint: t("import.columnHint") }),
    ));
    rehearse(file, "");
  }

  return [
    heading(t("import.title"), linkButton(t("back"), `#/events/${id}`)),
    h("p", { class: "subtitle" }, titleOf(sale)),
    dropZone(choose),
    outcome,
    columnChoice,
  ];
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
    dryRun.warnings.length > 0 && notice("warn", dryRun.warnings.map(serverSays)),
    dryRun.added > 0 ? confirmation : notice("info", t("import.nothing")),
  );
}
