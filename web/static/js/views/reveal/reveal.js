// The reveal, on the photo. It is drawn from the time alone, so every screen shows the same.

import { figureUrl } from "../../api/urls.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { between, clamp, Layout, viewBoxOf } from "../../lib/layout.js";
import { coloursOf, flockName, nameOf, playerName, signed, withSign } from "../../lib/nouns.js";
import { skipReveal } from "../../store/reveal.js";
import { state } from "../../store/state.js";
import { at, catchMarks, outlines, photoImage, pondsOf, sheepNumbers, tag, track, wayOf } from "../board/marks.js";
import { flock as sheepOf, icon, takeFocus } from "../parts.js";
import { BITE, momentOf } from "./timeline.js";

/** @typedef {ReturnType<typeof momentOf>} Moment */

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export function revealScreen() {
  const { game, reveal } = state;
  const moment = momentOf(game, reveal.share);
  const records = moment.kind === "crown" ? game.result.places.map(({ record }) => record).filter(Boolean) : [];
  return h(
    `main.reveal.at-${moment.kind}`,
    { onclick: skipReveal },
    h(
      "div.caption",
      { role: "status" },
      h("h2", { key: caption(game, moment) }, caption(game, moment)),
      records.map((text) => h("p.best-yet", icon("star"), text)),
    ),
    picture(game, moment),
    h(
      "ul.scores",
      game.seating.setup.players.map((player) => score(game, moment, player)),
    ),
    h("button.quiet", { onmount: takeFocus }, t("Skip")),
  );
}

/** @param {Game} game @param {Moment} moment */
function caption({ seating, result }, { kind, flock }) {
  if (kind === "count") {
    const name = nameOf(seating, flock.player) ?? flockName(flock.colour);
    return flock.best || flock.lost ? `${name}…` : t("{name}: no closed field", { name });
  }
  const captions = {
    start: t("Let's count the sheep!"),
    wolf: t("Here comes the wolf!"),
    fish: t("Now the fish…"),
    bonus: t("And the bonuses…"),
  };
  return Object.entries(captions).find(([each]) => each === kind)?.[1] ?? result.headline;
}

/** @param {Game} game @param {Moment} moment @param {string} player */
function score(game, { kind, flock, flocks, through, points }, player) {
  const place = game.result.places.find((each) => each.player === player);
  const { fish, leaving_bonus, moo_box, adjustment } = place.terms;
  const own = flocks.filter((each) => each.player === player);
  const terms = kind === "fish" ? [fish] : kind === "bonus" ? [leaving_bonus, moo_box, adjustment] : [];
  const gains = terms.filter(Boolean).map(withSign);
  const crowned = kind === "crown" && place.rank === 1;
  const lit =
    crowned || gains.length > 0 || flock?.player === player || (kind === "wolf" && own.some(({ lost }) => lost));
  return h(
    `li.${coloursOf(player)[0]}`,
    { class: lit && "lit" },
    crowned ? icon("crown") : gains.length > 0 && h("span.badge", gains.join(" ")),
    sheepOf(player),
    h("b", through("count", own[0]) > 0 ? signed(points(place)) : "?"),
    h("span.name", playerName(game.seating, player)),
  );
}

/** @param {Game} game @param {Moment} moment */
function picture(game, moment) {
  const { kind, flocks, through, standing } = moment;
  const layout = new Layout(game);
  const [whole, counted] = [layout.whole(), flocks.filter((each) => through("count", each) > 0)];
  const winners = game.result.places.filter(({ rank }) => rank === 1).map(({ player }) => player);
  const shown = counted
    .filter(({ player }) => kind !== "crown" || winners.includes(player))
    .map(standing)
    .filter(({ field }) => field);
  const fields = shown.map(({ field }) => field);
  const lost = kind === "wolf" ? flocks.map((each) => each.lost).filter(Boolean) : [];
  const catches = (kind === "fish" ? fields : []).flatMap((field) =>
    pondsOf(game.scan, field).flatMap((pond) =>
      field.catches[pond.id] ? [{ pond, count: field.catches[pond.id] }] : [],
    ),
  );
  /** @type {Record<string, () => RowAndColumn[]>} */
  const focuses = {
    count: () => standing(moment.flock).field?.sides,
    wolf: () => lost.flatMap(({ sides, threats }) => [...sides, ...threats[0].path]),
    fish: () => catches.flatMap(({ pond }) => pond.sides),
    crown: () => fields.flatMap(({ sides }) => sides),
  };
  const focus = focuses[kind]?.();
  const counting = moment.flock && standing(moment.flock);
  const marks = [
    outlines(layout, fields),
    h(
      "g",
      { key: moment.flock?.colour },
      counting?.field && sheepNumbers(layout, counting.field.sides.slice(0, counting.sheep)),
    ),
    shown.map(
      ({ field, sheep }) =>
        field !== counting?.field &&
        kind !== "fish" &&
        tag(
          layout,
          layout.heart(field.sides),
          field.colour,
          kind === "count" || kind === "wolf" ? sheep : field.points,
        ),
    ),
    lost.map((field) => raid(layout, field, through("wolf"))),
    catches.map(({ pond, count }) => catchMarks(layout, game.scan, pond, count)),
  ];
  const style = zoomOn(whole, focus?.length && !reducedMotion.matches ? layout.around(focus, 3.5) : whole);
  const camera = h("g.camera", { style }, photoImage(game), h("g.marks", marks));
  return h("svg", { viewBox: viewBoxOf(whole), role: "img", "aria-label": t("The table") }, camera);
}

/** A style that fills the picture with one part of it. @param {Rectangle} whole @param {Rectangle} part */
function zoomOn(whole, part) {
  const scale = Math.max(1, Math.min(whole.width / part.width, whole.height / part.height));
  const x = whole.x + whole.width / 2 - scale * (part.x + part.width / 2);
  const y = whole.y + whole.height / 2 - scale * (part.y + part.height / 2);
  return `transform: translate(${x}px, ${y}px) scale(${scale})`;
}

/** The wolf on his way into a field. @param {Layout} layout @param {Verdict} field @param {number} through his beat */
function raid(layout, { threats: [threat], sides }, through) {
  const way = [layout.centre(threat.wolf), ...wayOf(layout, threat), layout.heart(sides)];
  const along = reducedMotion.matches ? way.length - 1 : clamp(through / BITE, 0, 1) * (way.length - 1);
  const step = Math.min(Math.floor(along), way.length - 2);
  const wolf = h("image", { href: figureUrl("wolf"), x: -45, y: -45, width: 90, height: 90 });
  return [
    h("path.raided", { d: layout.area(sides), class: through >= BITE && "bitten" }),
    track(layout, threat),
    at(layout, between(way[step], way[step + 1], along - step), "wolf", wolf),
  ];
}
