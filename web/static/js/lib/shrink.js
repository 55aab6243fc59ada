// A phone sends only the pixels that the scanner would use: the wait that players feel is the Wi-Fi.

const QUALITY = 0.85;
const LARGEST_CANVAS = 4096; // pixels a side, on an iPhone
const WORTH_BYTES = 1_000_000;
const PROBE = [200, 60, 110, 255];

/**
 * Upright and in sRGB, as the browser shows it. Gives the original whenever that cannot be done or trusted.
 * @param {Blob} photo @param {number} side the least that the scanner wants of the long side @returns {Promise<Blob>}
 */
export async function shrunk(photo, side) {
  if (photo.size < WORTH_BYTES) return photo;
  try {
    const image = await createImageBitmap(photo, { imageOrientation: "from-image" });
    const canvas = reduced(image, Math.max(1, Math.floor(Math.max(image.width, image.height) / side)));
    image.close();
    if (!isHonest() || endsEarly(canvas)) return photo;
    /** @type {Blob | null} */
    const small = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", QUALITY));
    return small?.type === "image/jpeg" && small.size < photo.size / 1.5 ? small : photo;
  } catch {
    return photo; // such as a HEIC, outside Safari
  }
}

/** By halves, since some browsers skip pixels in a larger step. @param {ImageBitmap} image @param {number} factor */
function reduced(image, factor) {
  let by = Math.min(factor, Math.max(2, Math.max(image.width, image.height) / LARGEST_CANVAS));
  let canvas = drawn(image, image.width / by, image.height / by);
  while (by < factor) {
    by = Math.min(factor, 2 * by);
    canvas = drawn(canvas, image.width / by, image.height / by);
  }
  return canvas;
}

/** @param {CanvasImageSource} source @param {number} width @param {number} height */
export function drawn(source, width, height) {
  const canvas = document.createElement("canvas");
  Object.assign(canvas, { width: Math.round(width), height: Math.round(height) });
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  pen.imageSmoothingQuality = "medium";
  pen.drawImage(source, 0, 0, canvas.width, canvas.height);
  return canvas;
}

/** To foil tracking, some browsers give a canvas back as noise. */
function isHonest() {
  const pen = document.createElement("canvas").getContext("2d");
  pen.fillStyle = `rgb(${PROBE.slice(0, 3)})`;
  pen.fillRect(0, 0, 4, 4);
  return pen.getImageData(0, 0, 4, 4).data.every((value, n) => Math.abs(value - PROBE[n % 4]) < 4);
}

/** A browser fills the rest of a file that is cut short with one colour. The computer can say so. @param {HTMLCanvasElement} canvas */
function endsEarly(canvas) {
  const { width, height } = canvas;
  const edges = [0, 1].flatMap((far) => [
    [far * (width - 1), 0, 1, height],
    [0, far * (height - 1), width, 1],
  ]);
  return edges.some(([x, y, across, down]) => {
    const { data } = canvas.getContext("2d").getImageData(x, y, across, down);
    return data.every((value, n) => value === data[n % 4]) && (data[3] < 255 || data[0] < 200);
  });
}

/** So that one which is too long is not sent at all. NaN if the browser cannot tell. @param {Blob} video @returns {Promise<number>} */
export function secondsOf(video) {
  const player = Object.assign(document.createElement("video"), {
    preload: "metadata",
    src: URL.createObjectURL(video),
  });
  return new Promise((resolve) => {
    player.onloadedmetadata = player.onerror = () => resolve(Number.isFinite(player.duration) ? player.duration : NaN);
    setTimeout(resolve, 1500, NaN);
  }).finally(() => URL.revokeObjectURL(player.src));
}
