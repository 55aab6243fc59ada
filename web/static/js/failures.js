// What to tell the players when something fails.

import { t } from "./i18n.js";

const BY_CAUSE = {
  "no-grid": t("No tiles were found from there. Put the four handles on the corners of one whole tile."),
  grey: t("This photo is in black and white. Moutons needs colour to tell the flocks apart."),
  "bad-corners": t("These are not the four corners of one tile. Move the handles and try again."),
  empty: t("This file is empty. Choose the photo again."),
  truncated: t("Only part of this photo arrived. Send it again."),
  "not-a-picture": t("This file is not a photo. Send a JPEG, HEIC or PNG."),
  video: t("This is a video. Take a still photo of the table."),
  pdf: t("This is a PDF. Send the photo itself."),
  raw: t("This is a camera's raw file. Send it as a JPEG."),
  "too-many-pixels": t("This picture has too many pixels. Send a smaller one."),
  "too-many-bytes": t("This file is over 50 MB. Send the photo as a JPEG."),
};

/** The server's other refusals are in the catalogue under their English text. */
export function failureText(failure) {
  if (!failure.text)
    return BY_CAUSE[failure.cause] ?? t("The computer did not answer. Check the Wi-Fi, then try again.");
  return BY_CAUSE[failure.cause] ?? t(failure.text);
}
