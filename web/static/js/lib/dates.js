// Dates, by this device's clock and in its own form.

import { language } from "./i18n.js";

/** @typedef {string | number | Date} Moment */

// The browser's own form, unless the page has been switched to another language.
// It comes from Intl, since navigator.language may be no valid tag, such as "C".
const own = new Intl.DateTimeFormat().resolvedOptions().locale;
const locale = document.cookie.includes("moutons-language=") && !own.startsWith(language) ? language : own;

/** @param {Moment} moment */
export const dated = (moment) => new Date(moment).toLocaleString(locale, { dateStyle: "long", timeStyle: "short" });
/** @param {Moment} moment */
export const dayOf = (moment) => new Date(moment).toLocaleDateString(locale, { dateStyle: "medium" });
/** @param {Moment} moment */
export const hourOf = (moment) => new Date(moment).toLocaleTimeString(locale, { timeStyle: "short" });

/** A date such as 2026-12-31, and a time such as 20:15:00. @param {Moment} moment */
export function localParts(moment) {
  const date = new Date(moment);
  const local = new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString();
  return { date: local.slice(0, 10), time: local.slice(11, 19) };
}

/** As a field for a date and a time holds it. @param {Moment} moment */
export const forField = (moment) => Object.values(localParts(moment)).join("T").slice(0, 16);

/** In seconds since 1970. A day need not last 24 hours, so the calendar finds the next one. @param {string} day */
export function midnight(day, daysLater = 0) {
  const date = new Date(`${day}T12:00`);
  date.setDate(date.getDate() + daysLater);
  return date.setHours(0, 0, 0, 0) / 1000;
}
