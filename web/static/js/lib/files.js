// Files that the page hands to the device.

import { localParts } from "./dates.js";

const KEPT_MS = 60000; // a phone may ask before it downloads

/** To the second, so that an evening's files keep their order. @param {string | Date} moment @param {string} ending */
export function fileName(moment, ending) {
  const { date, time } = localParts(moment);
  return `moutons-${date}-${time.replaceAll(":", "")}${ending}`;
}

/** @param {string} href @param {string} name */
export const download = (href, name) => Object.assign(document.createElement("a"), { href, download: name }).click();

/** @param {File} file */
export function save(file) {
  const href = URL.createObjectURL(file);
  download(href, file.name);
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

/** For a button that saves a file and stays as it is: a double tap saves one. @param {() => unknown} act */
export const once = (act) => (/** @type {MouseEvent} */ click) => click.detail > 1 || act();
