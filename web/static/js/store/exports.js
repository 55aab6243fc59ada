// Files that take a request before they are handed to the device.

import * as routes from "../api/routes.js";
import { testCaseUrl } from "../api/urls.js";
import { download, fileName } from "../lib/files.js";
import { t } from "../lib/i18n.js";
import { amend } from "./navigation.js";
import { notify } from "./notices.js";
import { submit } from "./queue.js";
import { seasonSpan } from "./resources.js";

/** It asks first, since a link that fails would say nothing on the page. @param {Game} game @param {number} version */
export const saveTestCase = (game, version) =>
  submit(async (send) => {
    const now = await send(routes.caseOffer(game.id));
    if (now.version !== version || now.obstacle) return notify(t("This game has just changed. Check it again."));
    download(testCaseUrl(game, version), fileName(game.created, "-test-case.zip"));
    amend({ saved: version });
  });

/** @param {(games: SeatedGame[]) => unknown} save */
export const withSeasonGames = (save) =>
  submit(async (send) => save((await send(routes.seasonGames(seasonSpan()))).games));
