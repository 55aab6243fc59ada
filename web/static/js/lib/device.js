// What kind of device this is, and its name.

/** Whether this is the computer that runs Moutons, which may have a touch screen. */
export const isComputer = document.documentElement.dataset.computer === "1";
export const handheld = matchMedia("(pointer: coarse)"); // a narrow window on a laptop still has its webcam
export const isHandheld = () => handheld.matches && !isComputer;
export const isApple = navigator.vendor.startsWith("Apple"); // Safari, and every browser on an iPhone

/** randomUUID is kept from pages on plain HTTP. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// The server keeps each browser on its own game. A cookie, unlike storage, also outlives a change of port.
const name = document.cookie.match(/moutons-screen=\w+-([\d-]+)/)?.[1] ?? newKey();
document.cookie = `moutons-screen=${isHandheld() ? "small" : "big"}-${name}; max-age=31536000; path=/; samesite=lax`;
