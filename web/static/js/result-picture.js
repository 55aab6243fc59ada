// The result as one picture to share. The browser draws it, since only it has fonts for every name.

import { boxAround, Layout } from "./board/layout.js";
import { bestEnclosures } from "./board/marks.js";
import { dated, t } from "./i18n.js";
import { coloursOf, playerName, signed } from "./nouns.js";
import { figureUrl, photoUrl } from "./server.js";

const [WIDTH, MARGIN, TITLE, ROW, TOTAL, TALLEST_PHOTO] = [1200, 48, 190, 104, 170, 1100];

const styled = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

async function load(src) {
  const image = Object.assign(new Image(), { src });
  await image.decode();
  return image;
}

export async function resultPicture(game) {
  const layout = new Layout(game, false);
  const box = boxAround(layout.tileCorners, layout.unit * 0.4);
  const scale = Math.min(WIDTH / box.width, TALLEST_PHOTO / box.height);
  const { final, headline, places, tie_break } = game.result;
  const top = TITLE + box.height * scale + MARGIN / 2;
  const height = top + places.length * ROW + (tie_break ? ROW : 0) + MARGIN / 2;
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height });
  const pen = canvas.getContext("2d");
  // A long text gets smaller letters, and is squeezed only past half their size.
  function write(text, x, y, font, colour, textAlign = "left", room = WIDTH - 2 * MARGIN) {
    Object.assign(pen, { font, fillStyle: styled(colour), textAlign });
    const share = Math.max(0.5, Math.min(1, room / pen.measureText(text).width));
    pen.font = font.replace(/\d+(?=px)/, (size) => Math.floor(size * share));
    pen.fillText(text, x, y, room);
  }

  pen.fillStyle = styled("paper");
  pen.fillRect(0, 0, canvas.width, canvas.height);
  const caption = ["La guerre des moutons", dated(game.created), !final && t("Provisional")];
  write(headline, MARGIN, 96, `bold 64px ${styled("display")}`, "ink");
  write(caption.filter(Boolean).join(" · "), MARGIN, 150, `30px ${styled("text")}`, "soft");
  await drawTable(pen, game, layout, box, scale);
  for (const [index, { player, total, sum }] of places.entries()) {
    const y = top + index * ROW;
    const flocks = await Promise.all(coloursOf(player).map((colour) => load(figureUrl(colour))));
    flocks.forEach((figure, each) => pen.drawImage(figure, MARGIN + each * 84, y + 8, 84, 84));
    const x = MARGIN + flocks.length * 84 + 24;
    const room = WIDTH - MARGIN - TOTAL - x;
    write(playerName(game, player), x, y + 46, `bold 38px ${styled("text")}`, "ink", "left", room);
    write(sum, x, y + 84, `28px ${styled("text")}`, "soft", "left", room);
    write(signed(total), WIDTH - MARGIN, y + 72, `bold 62px ${styled("display")}`, "ink", "right");
  }
  if (tie_break) write(tie_break, MARGIN, height - MARGIN - 16, `30px ${styled("text")}`, "ink");
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.9));
}

async function drawTable(pen, game, layout, box, scale) {
  const photo = await load(photoUrl(game.photo));
  pen.save();
  pen.rect(0, TITLE, WIDTH, box.height * scale);
  pen.clip();
  pen.setTransform(scale, 0, 0, scale, (WIDTH - box.width * scale) / 2 - box.x * scale, TITLE - box.y * scale);
  pen.drawImage(photo, 0, 0, ...game.photo.size);
  for (const verdict of bestEnclosures(game)) {
    const fences = new Path2D(layout.fences(verdict.sides));
    Object.assign(pen, { strokeStyle: "#fff", lineWidth: layout.unit * 0.13, lineCap: "round" }).stroke(fences);
    Object.assign(pen, { strokeStyle: styled(verdict.colour), lineWidth: layout.unit * 0.07 }).stroke(fences);
  }
  pen.restore();
}
