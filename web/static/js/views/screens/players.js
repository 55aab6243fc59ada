// Everyone who has been named in a game: to correct a name, merge two, or take one out.

import { h } from "../../lib/dom.js";
import { language, t, tn } from "../../lib/i18n.js";
import { isSameName, MAX_NAME_LENGTH, tidied } from "../../lib/nouns.js";
import { amend } from "../../store/navigation.js";
import { rename } from "../../store/players.js";
import { isBusy } from "../../store/scene.js";
import { state } from "../../store/state.js";
import { button, closableHeading, confirmation, figure, icon, labelledChips } from "../parts.js";

/** @param {Place["renaming"]} renaming */
const draft = (renaming) => amend({ renaming });

export function playersScreen() {
  const players = state.resources.players.reply?.slice().sort((a, b) => a.name.localeCompare(b.name, language));
  const empty = t("No players yet. Each name that you give in a game is kept here.");
  return h(
    "main.sheet.broad",
    closableHeading("players", t("Players")),
    players?.length === 0 && h("div.card.empty", figure("yellow"), h("p", empty)),
    players?.length > 0 && h("p.hint", t("Tap a name to correct it in every game, or to merge it with another.")),
    h(
      "ul.stack",
      players?.map((player) => entry(player, players)),
    ),
  );
}

/** @param {Player} player @param {Player[]} players */
function entry({ name, games }, players) {
  const { renaming } = state.place;
  if (renaming?.name !== name) {
    const count = h("small", tn("{n} game", "{n} games", games));
    const open = button("card.player", () => draft({ name, typed: name }), h("b", name), count, icon("pencil"));
    return h("li", { key: name }, open);
  }
  const others = players.map((each) => each.name).filter((each) => each !== name);
  return "to" in renaming ? h("li.card", { key: `asking ${name}` }, question(renaming)) : editor(renaming, others);
}

/** @param {Place["renaming"]} renaming @param {string[]} others */
function editor({ name, typed }, others) {
  const [wanted, ask] = [tidied(typed), (/** @type {string} */ to) => draft({ name, typed, to })];
  function save() {
    const taken = others.find((other) => other === wanted) ?? others.find((other) => isSameName(other, wanted));
    if (taken) ask(taken);
    else if (wanted === name) draft(null);
    else rename(name, wanted, false);
  }
  const field = h("input", {
    value: typed,
    "aria-label": t("New name of {name}", { name }),
    maxlength: MAX_NAME_LENGTH,
    autocomplete: "off",
    enterkeyhint: "done",
    onmount: (node) => node.focus(),
    oninput: ({ target }) => draft({ name, typed: target.value }),
    onkeydown(event) {
      if (event.key !== "Enter" || !wanted || isBusy()) return;
      event.preventDefault(); // or it would also press the button that takes the focus next
      save();
    },
  });
  const chips = others.map((other) => button("chip", () => ask(other), other));
  return h(
    "li.card.renaming",
    { key: `renaming ${name}` },
    field,
    h(
      "div.pair",
      button("plain", () => draft(null), t("Cancel")),
      button("primary", wanted && save, t("Save")),
    ),
    others.length > 0 && labelledChips(t("Same person as:"), chips),
    button("quiet", () => ask(""), t("Take this name out of every game")),
  );
}

/** @param {Place["renaming"]} renaming */
function question({ name, typed, to }) {
  const text = to
    ? t("Count every game of {name} as a game of {other}?", { name, other: to })
    : t("Take {name} out of every game? The games stay, with a colour in place of the name.", { name });
  const keep = { label: t("Cancel"), run: () => draft({ name, typed }) };
  return confirmation(text, keep, {
    label: to ? t("Merge") : t("Take it out"),
    run: () => rename(name, to, Boolean(to)),
  });
}
