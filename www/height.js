/* exported reportHeight */
"use strict";

/** Keeps telling the host how tall the page is, in each kind of host's own words. */
function reportHeight() {
  // A frame that was fitted to the page before its first drawing would shrink, and then grow again.
  if (!document.querySelector("#app .bar")) {
    setTimeout(reportHeight, 20);
    return;
  }

  // The host's answer to one report may come after the next two have been sent.
  let askedFor = [];
  const report = () => {
    const height = document.body.offsetHeight;
    if (height !== innerHeight) askedFor = [...askedFor.slice(-2), height];
    parent.postMessage({ type: "faultline:height", height }, "*");
    parent.postMessage({ subject: "lti.frameResize", height }, "*");
    parent.postMessage({ context: "h5p", action: "resize", scrollHeight: height }, "*");
  };
  new ResizeObserver(report).observe(document.body);
  // Observers wait while a frame is out of sight.
  report();

  // The page fills its frame. Once the host is seen to fit the frame to the page, that has to stop,
  // or the two would push each other taller and never shrink.
  let frameHeight = innerHeight;
  addEventListener("resize", () => {
    const wasAskedFor = askedFor.some((height) => Math.abs(innerHeight - height) <= 1);
    if (wasAskedFor && innerHeight !== frameHeight) document.documentElement.classList.add("fitted");
    frameHeight = innerHeight;
  });
}
