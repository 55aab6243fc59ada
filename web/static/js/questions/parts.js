// What the kinds of question share.

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { choice, group, icon } from "../parts.js";
import { state } from "../state.js";
import { amendReply, reply } from "./replies.js";

/** The same button answers for those that were left out, which is another meaning. */
export function answerButton(onclick, look, props = {}) {
  const round = Object.keys(reply().settled ?? {}).length;
  return h("button.answer", { onclick, "data-about": `${state.asking} ${round}`, ...props }, look);
}

export const answers = (buttons) => group("answers", t("Answers"), buttons);

/**
 * One answer for several things that look alike. Those that the players leave out are asked about next, and all are
 * sent together: left unanswered, they would be taken for their look-alikes.
 */
export function lookalikes(things, send) {
  const { settled = {}, leftOut = [] } = reply();
  const open = [...things.keys()].filter((index) => !(index in settled));
  const meant = open.filter((index) => !leftOut.includes(index));

  function settle(value) {
    const now = { ...settled, ...Object.fromEntries(meant.map((index) => [index, value])) };
    if (!leftOut.length) return send(things.map((thing, index) => ({ ...thing, ...now[index] })));
    amendReply({ settled: now, leftOut: [] });
  }

  function toggle(index) {
    if (!meant.includes(index)) amendReply({ leftOut: leftOut.filter((each) => each !== index) });
    else if (meant.length > 1) amendReply({ leftOut: [...leftOut, index] });
  }

  const option = (picture) => (index) => {
    const crossed = !meant.includes(index) && h("span.left-out", icon("close"));
    return choice("alike", !crossed, () => toggle(index), picture(things[index]), crossed);
  };
  const layout = open.length > 12 ? "lookalikes.many" : "lookalikes";
  return {
    open: open.map((index) => things[index]),
    again: open.length < things.length,
    settle,
    gallery: (picture) => group(layout, t("Those that look alike"), open.map(option(picture))),
  };
}
