// English is written in the code, and is the key to the other languages' catalogues (web/translations).

export const language = document.documentElement.lang;
const catalogue = await (await fetch("/page/words")).json();
const plurals = new Intl.PluralRules(language);

const fill = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => values[name]);

export const t = (text, values = {}) => fill(Object.hasOwn(catalogue, text) ? catalogue[text] : text, values);

export function tn(one, many, n, values = {}) {
  const forms = catalogue[one] ?? [one, many];
  return fill(forms[plurals.select(n) === "one" ? 0 : 1], { n, ...values });
}

export const listed = (words) => new Intl.ListFormat(language).format(words);
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const dated = (iso) => new Date(iso).toLocaleString(language, { dateStyle: "long", timeStyle: "short" });

export function switchLanguage(other) {
  document.cookie = `moutons-language=${other}; max-age=31536000; path=/; samesite=lax`;
  location.reload();
}
