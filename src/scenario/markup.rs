//! The HTML that embeds a scenario in a course page, and users' text made safe for HTML and XML.

use super::Scenario;

/// Fits each of these frames to what is in it. It finds a frame by the message's source, so it does
/// not matter where an editor moves the script, or how many copies a page has.
const FIT_THE_FRAME: &str = r#"<script>
addEventListener("message", function ({ source, data }) {
  if (data?.type !== "faultline:height") return;
  for (const frame of document.querySelectorAll("iframe.faultline")) {
    if (frame.contentWindow === source) frame.style.height = Number(data.height) + "px";
  }
});
</script>"#;

/// A frame that opens a `link`. Where a platform strips the script, it keeps its first height.
pub fn snippet(scenario: &Scenario, link: &str) -> String {
    let link = escaped(link);
    let title = format!("Faultline: {}", scenario.title);
    let title = escaped(title.trim_end_matches(": "));
    format!(
        r#"<iframe class="faultline" src="{link}" title="{title}" width="100%" height="680" style="border: 0" allow="clipboard-write"></iframe>
{FIT_THE_FRAME}"#
    )
}

/// Text as the content of an element or an attribute, on one line. XML forbids most control
/// characters, even when they are escaped.
pub(super) fn escaped(text: &str) -> String {
    let is_forbidden = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.replace(is_forbidden, " ")
        .replace('&', "&amp;")
        .replace('"', "&quot;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
