// The first script of a built page: scripts/build-pages calls start() with what it has made.

import { language } from "./i18n.js";

const RETRY_WAITS_MS = [100, 200, 400, 800, 1600, 3200];

/**
 * @param {object} page
 * @param {Record<string, string>} page.bundles for each language, the address of all the modules
 * @param {string} page.styles
 * @param {string[]} page.stylesheets the sources of `styles`
 */
export function start({ bundles, styles, stylesheets }) {
  if ("adoptedStyleSheets" in document && "CSSLayerBlockRule" in globalThis) adopt(styles);
  else document.head.prepend(...stylesheets.map(linkTo));
  load(bundles[language]);
}

/**
 * This saves a request, and the policy allows it. The layer lets a shop's own stylesheet win.
 * @param {string} styles
 */
function adopt(styles) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`@layer seckill {${styles}}`);
  document.adoptedStyleSheets = [sheet];
}

/** @param {string} href */
function linkTo(href) {
  return Object.assign(document.createElement("link"), { rel: "stylesheet", href });
}

/**
 * During an upgrade, the request may reach a node of another release, and a cache may keep that
 * node's 404. So each retry has a new address. If no node has the file, this page is outdated.
 * @param {string} bundle
 */
async function load(bundle) {
  let query = "";
  for (const waitMs of RETRY_WAITS_MS) {
    try {
      return await import(bundle + query);
    } catch (error) {
      // A failed fetch is a TypeError. Loading again would not mend any other error.
      if (!(error instanceof TypeError)) throw error;
      console.error(error.message); // eslint-disable-line no-console
      await new Promise((resolve) => setTimeout(resolve, waitMs));
      query = `?retry=${Date.now()}`;
    }
  }
  location.reload();
}
