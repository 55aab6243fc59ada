// CSV as spreadsheets open it by a double click: a French one expects semicolons and decimal commas.

const DIALECTS = { fr: { separator: ";", decimal: "," }, en: { separator: ",", decimal: "." } };
const BYTE_ORDER_MARK = "\ufeff"; // without it, Excel garbles accents

/** @typedef {keyof typeof DIALECTS} Dialect */

const MONTHS = Object.keys(DIALECTS).flatMap((locale) =>
  Array.from({ length: 12 }, (_, month) => bare(new Date(2000, month).toLocaleString(locale, { month: "long" }))),
);

/** Without accents, invisible characters or capitals, and with full-width signs as plain ones. @param {string} text */
function bare(text) {
  return text
    .normalize("NFKD")
    .replace(/[\p{M}\p{Cf}]/gu, "")
    .trim()
    .toLowerCase();
}

/** Whether a spreadsheet might take it for a formula, a number, a date or a truth value. @param {string} text */
function wouldBeConverted(text) {
  const plain = bare(text);
  const [, word] = plain.match(/^([a-z]{3,})[\s.,/-]*\d[\d\s.,/:-]*$/) ?? [];
  const isDate = Boolean(word) && MONTHS.some((month) => month.startsWith(word));
  return isDate || /^([=+\-@#'\u2212]|\P{L}*\d|(true|false|vrai|faux)$)/u.test(plain);
}

/** For what a player typed: an apostrophe keeps it text. @param {string} text */
export const asText = (text) => (wouldBeConverted(text) ? `'${text}` : text);

/**
 * Every cell is quoted, since LibreOffice may split at commas and semicolons alike. A quoted number is still a number.
 * @param {(string | number)[][]} rows @param {Dialect} dialect
 */
export function csvOf(rows, dialect) {
  const { separator, decimal } = DIALECTS[dialect];
  /** @param {string | number} value */
  const cell = (value) =>
    typeof value === "number" ? String(value).replace(".", decimal) : value.replaceAll('"', '""');
  return BYTE_ORDER_MARK + rows.map((row) => `${row.map((value) => `"${cell(value)}"`).join(separator)}\r\n`).join("");
}
