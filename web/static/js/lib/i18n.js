// The page's own labels are written in English, which is the key to the catalogue. All else arrives translated.

export const language = document.documentElement.lang;
export const words = await loadWords();
const plurals = new Intl.PluralRules(language);

/** Nothing can be drawn without them. Meanwhile boot.js says so, and loads the page again if this stalls. @returns {Promise<Words>} */
async function loadWords() {
  for (;;) {
    const loaded = await fetch("/page/words")
      .then((reply) => reply.ok && reply.json())
      .catch(() => false);
    if (loaded) return loaded;
    await new Promise((resolve) => setTimeout(resolve, 1000));
  }
}

/** @param {string} one @param {string} many @param {number} n @param {Record<string, unknown>} values */
export function tn(one, many, n, values = {}) {
  const form = [words.catalogue[one] ?? [one, many]].flat().at(plurals.select(n) === "one" ? 0 : -1);
  return form.replace(/\{(\w+)\}/g, (_, name) => String(values[name] ?? n));
}

/** @param {string} text @param {Record<string, unknown>} values */
export const t = (text, values = {}) => tn(text, text, 1, values);
/** @param {string[]} items */
export const listed = (items) => new Intl.ListFormat(language === "en" ? "en-GB" : language).format(items);
/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} other */
export function switchLanguage(other) {
  document.cookie = `moutons-language=${other}; max-age=31536000; path=/; samesite=lax`;
  location.reload();
}
