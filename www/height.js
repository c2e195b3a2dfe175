/* exported reportHeight */
"use strict";

/** Keeps telling the host how tall the page is, in each kind of host's own words. */
function reportHeight() {
  let height;
  const report = () => {
    height = document.body.offsetHeight;
    parent.postMessage({ type: "faultline:height", height }, "*");
    parent.postMessage({ subject: "lti.frameResize", height }, "*");
    parent.postMessage({ context: "h5p", action: "resize", scrollHeight: height }, "*");
  };
  new ResizeObserver(report).observe(document.body);
  // Observers wait while a frame is out of sight.
  setTimeout(report);

  // The page fills its frame. Once the host is seen to fit the frame to the page, that has to stop,
  // or the two would push each other taller and never shrink.
  let frameHeight = innerHeight;
  addEventListener("resize", () => {
    const hasFollowed = innerHeight !== frameHeight && Math.abs(innerHeight - height) <= 1;
    if (hasFollowed) document.documentElement.classList.add("fitted");
    frameHeight = innerHeight;
  });
}
