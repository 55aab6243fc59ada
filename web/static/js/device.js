// @ts-check

export const handheld = matchMedia("(pointer: coarse)"); // a narrow window on a laptop still has its webcam
export const isHandheld = () => handheld.matches;
