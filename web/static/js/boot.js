// Sees to it that the page is never blank. It is no module, and keeps to the syntax that any old browser reads.

(function () {
  var SLOW_MS = 3000;
  var STALLED_MS = 30000;
  // The newest things that the scripts use. Any browser that has them also reads the scripts' syntax.
  var recent = "structuredClone" in window && "at" in Array.prototype && "ListFormat" in (window.Intl || {});
  var broken = false;
  var started = Date.now();

  /** A browser never asks twice for a script that failed, so the page is loaded again once the computer answers. */
  function reloadIfInReach() {
    var request = new XMLHttpRequest();
    request.open("GET", "/page/pulse");
    request.timeout = SLOW_MS;
    request.onload = function () {
      location.reload();
    };
    request.send();
  }

  function watch() {
    var blank = !document.getElementById("app").firstChild;
    if (blank) document.getElementById("not-loaded").hidden = false;
    if (broken || (blank && Date.now() - started > STALLED_MS)) reloadIfInReach();
    if (broken || blank) setTimeout(watch, SLOW_MS);
  }

  /** @param {Event} event */
  function noteFailure(event) {
    var file = event.target;
    var address = file instanceof HTMLScriptElement ? file.src : file instanceof HTMLLinkElement ? file.href : "";
    if (address.indexOf(location.origin + "/static/") === 0) broken = true; // and not a browser extension's
  }

  addEventListener("error", noteFailure, true);
  document.addEventListener("readystatechange", function () {
    if (document.readyState !== "interactive") return;
    if (recent) setTimeout(watch, SLOW_MS);
    else {
      document.getElementById("app").hidden = true;
      document.getElementById("too-old").hidden = false;
    }
  });
})();
