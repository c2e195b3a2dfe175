/* exported findScormApi, packagePage */
/* global standAlone */
"use strict";

/** The platform's SCORM 1.2 API: in a window above this one, or else in or above an opener of those. */
function findScormApi() {
  const above = lineage(window);
  const openers = above.flatMap((inner) => (inner.opener ? lineage(inner.opener) : []));
  return [...above, ...openers].map(scormApiOf).find(Boolean);
}

/** A window and those that it is framed in, innermost first. */
function lineage(inner) {
  const isOutermost = !inner.parent || inner.parent === inner;
  return isOutermost ? [inner] : [inner, ...lineage(inner.parent)];
}

function scormApiOf(candidate) {
  try {
    return candidate.API?.LMSInitialize ? candidate.API : undefined;
  } catch {
    // A window of another origin refuses to be read.
    return undefined;
  }
}

/** The one-file page, marked as a package's. No other page looks for a platform. */
async function packagePage(json) {
  const page = new DOMParser().parseFromString(await (await standAlone(json)).text(), "text/html");
  page.getElementById("scenario").dataset.scorm = "";
  return `<!doctype html>\n${page.documentElement.outerHTML}`;
}
