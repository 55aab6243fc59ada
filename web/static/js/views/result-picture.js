// The result as one picture to share. The browser draws it, since only it has fonts for every name.

import { figureUrl, photoUrl } from "../api/urls.js";
import { dated } from "../lib/dates.js";
import { t } from "../lib/i18n.js";
import { Layout } from "../lib/layout.js";
import { coloursOf, playerName, signed } from "../lib/nouns.js";
import { bestEnclosures } from "./board/marks.js";

const [WIDTH, MARGIN, TITLE, ROW, TOTAL, TALLEST_PHOTO] = [1200, 48, 190, 104, 170, 1100];
const [LINE, BADGE] = [56, 280]; // of a headline that is wrapped; of "Provisional"

/** @param {string} name */
const styled = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

/** @param {string} src */
async function load(src) {
  const image = Object.assign(new Image(), { src });
  await image.decode();
  return image;
}

/** The names of a shared win may need several lines. @param {string} text @param {string} font */
function linesOf(text, font) {
  const pen = Object.assign(document.createElement("canvas").getContext("2d"), { font });
  /** @type {string[]} */
  const lines = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && pen.measureText(longer).width <= WIDTH - 2 * MARGIN) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/** @param {Game} game @returns {Promise<Blob>} */
export async function resultPicture(game) {
  const layout = new Layout(game);
  const box = layout.whole();
  const scale = Math.min(WIDTH / box.width, TALLEST_PHOTO / box.height);
  const { final, headline, places, tie_break } = game.result;
  const smaller = `bold 46px ${styled("display")}`;
  const lines = linesOf(headline, smaller);
  const title = TITLE + (lines.length - 1) * LINE;
  const top = title + box.height * scale + MARGIN / 2;
  const height = top + places.length * ROW + (tie_break ? ROW : 0) + MARGIN / 2;
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height });
  const pen = canvas.getContext("2d");
  /**
   * A long text gets smaller letters, and is squeezed only past half their size.
   * @param {string} text @param {number} x @param {number} y @param {string} font @param {string} colour
   */
  function write(text, x, y, font, colour, textAlign = "left", room = WIDTH - 2 * MARGIN) {
    Object.assign(pen, { font, fillStyle: styled(colour), textAlign });
    const share = Math.max(0.5, Math.min(1, room / pen.measureText(text).width));
    pen.font = font.replace(/\d+(?=px)/, (size) => String(Math.floor(Number(size) * share)));
    pen.fillText(text, x, y, room);
  }

  pen.fillStyle = styled("paper");
  pen.fillRect(0, 0, canvas.width, canvas.height);
  const font = lines.length > 1 ? smaller : `bold 64px ${styled("display")}`;
  lines.forEach((line, index) => write(line, MARGIN, 96 + index * LINE, font, "ink"));
  const caption = `La guerre des moutons · ${dated(game.created)}`;
  write(caption, MARGIN, title - 40, `30px ${styled("text")}`, "soft", "left", WIDTH - 3 * MARGIN - BADGE);
  if (!final) {
    Object.assign(pen, { fillStyle: styled("amber") }).fillRect(WIDTH - MARGIN - BADGE, title - 78, BADGE, 54);
    write(t("Provisional"), WIDTH - MARGIN - BADGE / 2, title - 39, `bold 34px ${styled("text")}`, "ink", "center");
  }
  await drawTable(pen, game, layout, box, scale, title);
  for (const [index, { player, total, sum }] of places.entries()) {
    const y = top + index * ROW;
    const flocks = await Promise.all(coloursOf(player).map((colour) => load(figureUrl(colour))));
    flocks.forEach((figure, each) => pen.drawImage(figure, MARGIN + each * 84, y + 8, 84, 84));
    const x = MARGIN + flocks.length * 84 + 24;
    const room = WIDTH - MARGIN - TOTAL - x;
    write(playerName(game.seating, player), x, y + 46, `bold 38px ${styled("text")}`, "ink", "left", room);
    const reasons = game.seating.setup.adjustments.filter((each) => each.player === player).map(({ reason }) => reason);
    write([sum, ...reasons].filter(Boolean).join(" · "), x, y + 84, `28px ${styled("text")}`, "soft", "left", room);
    write(signed(total), WIDTH - MARGIN, y + 72, `bold 62px ${styled("display")}`, "ink", "right");
  }
  if (tie_break) write(tie_break.text, MARGIN, height - MARGIN - 16, `30px ${styled("text")}`, "ink");
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.9));
}

/**
 * @param {CanvasRenderingContext2D} pen @param {Game} game @param {Layout} layout
 * @param {Rectangle} box @param {number} scale @param {number} top
 */
async function drawTable(pen, game, layout, box, scale, top) {
  const photo = await load(photoUrl(game.photo));
  pen.save();
  pen.rect(0, top, WIDTH, box.height * scale);
  pen.clip();
  pen.setTransform(scale, 0, 0, scale, (WIDTH - box.width * scale) / 2 - box.x * scale, top - box.y * scale);
  pen.drawImage(photo, 0, 0, ...game.photo.size);
  const fields = bestEnclosures(game);
  /** @type {(sides: Edge[], strokeStyle: string, width: number) => void} */
  const stroke = (sides, strokeStyle, width) =>
    Object.assign(pen, { strokeStyle, lineWidth: layout.unit * width, lineCap: "round" }).stroke(
      new Path2D(layout.fences(sides)),
    );
  // Each colour keeps to its own side of a fence, since two fields may share one.
  for (const { sides, colour } of fields) {
    pen.save();
    pen.clip(new Path2D(layout.area(sides)));
    stroke(sides, styled(colour), 0.2);
    pen.restore();
  }
  for (const { sides } of fields) stroke(sides, "#fff", 0.04);
  pen.restore();
}
