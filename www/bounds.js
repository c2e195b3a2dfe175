/* exported screenBounds */
"use strict";

/**
 * Where an element is in the window, in the same pixels as a pointer's position. Large type zooms
 * the page, and Safari leaves that zoom out of an element's bounds.
 */
function screenBounds(element) {
  const app = document.getElementById("app");
  const zoom = Number(getComputedStyle(app).zoom ?? 1);
  const reportedZoom = app.getBoundingClientRect().width / app.offsetWidth;
  // `offsetWidth` is rounded, so the two are never quite equal.
  const missingZoom = Math.abs(zoom - reportedZoom) < 0.01 ? 1 : zoom;
  const { x, y, width, height } = element.getBoundingClientRect();
  return new DOMRect(...[x, y, width, height].map((length) => length * missingZoom));
}
