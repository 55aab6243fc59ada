// The page's own labels are written in English, which is the key to the catalogue. All else arrives translated.

export const language = document.documentElement.lang;
export const words = await (await fetch("/page/words")).json();
const plurals = new Intl.PluralRules(language);

export function tn(one, many, n, values = {}) {
  const form = (words.catalogue[one] ?? [one, many]).at(plurals.select(n) === "one" ? 0 : -1);
  return form.replace(/\{(\w+)\}/g, (_, name) => ({ n, ...values })[name]);
}

export const t = (text, values = {}) => tn(text, text, 1, values);
export const listed = (words) => new Intl.ListFormat(language).format(words);
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const dated = (iso) => new Date(iso).toLocaleString(language, { dateStyle: "long", timeStyle: "short" });

export function switchLanguage(other) {
  document.cookie = `moutons-language=${other}; max-age=31536000; path=/; samesite=lax`;
  location.reload();
}
