// Line icons on a 24-unit grid.

const SVG = "http://www.w3.org/2000/svg";

const PATHS = {
  back: "M14 6l-6 6 6 6",
  bag: "M5 8h14l1 12H4zM9 11V7a3 3 0 0 1 6 0v4",
  bolt: "M14 3 6 14h5l-1 7 8-11h-5z",
  check: "M5 13l5 4 9-10",
  clock: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 8v4l3 2",
  cross: "M7 7l10 10M17 7 7 17",
  flag: "M6 21V4h12l-3 4 3 4H6",
  pause: "M9 6v12M15 6v12",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M5 20c1-6 13-6 14 0",
  spinner: "M12 3a9 9 0 1 0 9 9",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", `icon icon-${name}`);
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", PATHS[name]);
  return svg;
}
