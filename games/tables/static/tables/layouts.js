/** Each game's part of the table is a folder named as its `layout`, fetched only when it is needed. */

/** @import { Layout } from "./table.js" */

/**
 * @param {string} name a view's `layout`
 * @returns {Promise<Layout>} once its styles are in force
 */
export async function loadLayout(name) {
  /** @type {{layout: Layout}} */
  const { layout } = await import(`./${name}/layout.js`);
  await Promise.all(layout.styles.map(link));
  return layout;
}

/** @param {string} href */
function link(href) {
  if ([...document.styleSheets].some((sheet) => sheet.href === href)) return;
  return new Promise((onload, onerror) => {
    const properties = { rel: "stylesheet", href, onload, onerror };
    document.head.append(Object.assign(document.createElement("link"), properties));
  });
}
