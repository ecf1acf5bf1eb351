/**
 * Messages in the reader's language, from Django's catalogue. Each `{name}` is filled from `values`.
 * The catalogues are made by reading the source, so a message must be a string literal.
 */

/** @typedef {Record<string, string | number>} Values */

const { django } = /** @type {any} */ (globalThis);

/** @param {string} message @param {Values} values */
const filled = (message, values) =>
  message.replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));

/** @param {string} message @param {Values} [values] */
export const gettext = (message, values = {}) => filled(django.gettext(message), values);

/** @param {string} context @param {string} message @param {Values} [values] */
export const pgettext = (context, message, values = {}) =>
  filled(django.pgettext(context, message), values);

/** @param {string} one @param {string} many @param {number} count @param {Values} [values] */
export const ngettext = (one, many, count, values = {}) =>
  filled(django.ngettext(one, many, count), { count, ...values });
