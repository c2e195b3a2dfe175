/* exported figure */
/* global bytesOf */
"use strict";

/** A drawing on the page as a stand-alone file: light colours, styles written out, real text. */
async function figure(svg, title, caption, png) {
  const drawing = await Figure.copyAtReportSize(svg);
  const notes = [svg.dataset.legend, caption].flatMap((text) => text?.split("\n") ?? []);
  const page = Figure.layOut(drawing, title, notes);
  // XML has no way to write control characters.
  const text = new XMLSerializer().serializeToString(page.svg).replace(/\p{Cc}|[\ufffe\uffff]/gu, " ");
  return png ? Figure.rasterize(text, page) : new Blob([text], { type: "image/svg+xml" });
}

const Figure = {
  STYLES: ["fill", "fill-opacity", "stroke", "stroke-opacity", "stroke-width", "stroke-dasharray", "stroke-linecap",
    "stroke-linejoin", "opacity", "font-size", "font-weight", "font-style", "text-anchor", "paint-order"],
  /** The attributes that mean something only on the page. */
  PAGE_ATTRIBUTES: /^(aria-|data-|class$|role$|id$|style$|tabindex$)/,
  FONT: "system-ui, Arial, sans-serif",
  CHART_SIZE: { width: 720, height: 440 },
  /** The largest canvas that an iPhone or iPad will draw. */
  MAX_PIXELS: 4096 * 4096,
  MARGIN: 16,
  LINE_HEIGHT: 16,

  /** A chart is redrawn at a report's size, whatever room it has on the page. A diagram has its own. */
  async copyAtReportSize(svg) {
    const proof = svg.closest(".proof");
    if (proof) return this.traced(proof, svg);
    const plot = svg.closest(".plot");
    if (!plot) {
      const { width, height } = svg.viewBox.baseVal;
      return { nodes: this.styledCopy(svg), width, height };
    }
    // A chart leaves one pixel of its room spare.
    const { width, height } = this.CHART_SIZE;
    plot.style.cssText = `position: fixed; width: ${width + 1}px; height: ${height + 1}px; visibility: hidden`;
    const isRedrawn = () => svg.width.baseVal.value === width && svg.height.baseVal.value === height;
    for (let frames = 0; frames < 30 && !isRedrawn(); frames++) await new Promise(requestAnimationFrame);
    const copy = { nodes: this.styledCopy(svg), width: svg.width.baseVal.value, height: svg.height.baseVal.value };
    plot.removeAttribute("style");
    return copy;
  },

  /** A proof is HTML with only its lines in SVG, so its boxes and words are traced where they lie. */
  traced(proof, lines) {
    const nodes = this.styledCopy(lines);
    const origin = proof.getBoundingClientRect(), zoom = origin.width / proof.offsetWidth;
    const place = ({ left, top, width, height }) => (
      { x: (left - origin.left) / zoom, y: (top - origin.top) / zoom, width: width / zoom, height: height / zoom });
    document.documentElement.classList.add("on-paper");
    for (const element of proof.querySelectorAll(":not(.wires, .wires *, .unseen)")) {
      if (element.getClientRects().length > 0) nodes.push(...this.tracedElement(element, place));
    }
    document.documentElement.classList.remove("on-paper");
    return { nodes, width: proof.offsetWidth, height: proof.offsetHeight };
  },

  /** An element's box, its tick or cross, and its own words. */
  tracedElement(element, place) {
    const style = getComputedStyle(element), box = place(element.getBoundingClientRect()), nodes = [];
    const write = (text, x, middle, { color, fontSize, fontWeight }) => nodes.push(this.element("text", {
      x, y: middle + parseFloat(fontSize) / 3, fill: color, "font-size": parseFloat(fontSize), "font-weight": fontWeight,
    }, text));
    if (element.matches(".fact, .pill, .failure")) {
      nodes.push(this.element("rect", {
        ...box, rx: 9,
        fill: element.matches(".unreached") ? "none" : style.backgroundColor,
        stroke: style.borderTopStyle === "none" ? "none" : style.borderTopColor,
        "stroke-dasharray": style.borderTopStyle === "dashed" ? "4 3" : "none",
      }));
    }
    const before = getComputedStyle(element, "::before"), [, mark] = before.content.match(/^"(.+?)"/) ?? [];
    if (mark) write(mark, box.x + (parseFloat(before.left) || 0), box.y + parseFloat(style.paddingTop) + 10, before);
    for (const node of element.childNodes) {
      if (node.nodeType !== Node.TEXT_NODE) continue;
      for (const { text, x, y, height } of this.linesOf(node, place)) write(text, x, y + height / 2, style);
    }
    return nodes;
  },

  /** The lines into which the browser has broken a text node, each with the place of its first word. */
  linesOf(node, place) {
    const lines = [], range = document.createRange();
    for (const { 0: word, index } of node.data.matchAll(/\S+/g)) {
      range.setStart(node, index);
      range.setEnd(node, index + 1);
      const start = place(range.getBoundingClientRect());
      if (lines.at(-1)?.y === start.y) lines.at(-1).text += ` ${word}`;
      else lines.push({ ...start, text: word });
    }
    return lines;
  },

  /** The drawing's contents, with the styles of the light theme written into each element. */
  styledCopy(svg) {
    const copy = svg.cloneNode(true);
    const copies = copy.querySelectorAll("*");
    document.documentElement.classList.add("on-paper");
    for (const [at, original] of svg.querySelectorAll("*").entries()) this.copyStyles(original, copies[at]);
    document.documentElement.classList.remove("on-paper");
    return [...copy.childNodes];
  },

  copyStyles(original, copy) {
    const style = getComputedStyle(original);
    if (original.matches(".overlay, .overlay-button, .hover, .source") || style.display === "none") return copy.remove();
    // Arrows find their markers by id.
    if (original.tagName !== "marker") {
      for (const name of copy.getAttributeNames()) if (this.PAGE_ATTRIBUTES.test(name)) copy.removeAttribute(name);
    }
    if (original.matches("g, title")) return;
    for (const name of this.STYLES) copy.setAttribute(name, style.getPropertyValue(name).replaceAll("px", ""));
    if (style.textDecorationLine !== "none") copy.setAttribute("text-decoration", style.textDecorationLine);
  },

  /** The drawing on a white page, with its title above and its notes below. */
  layOut(drawing, title, notes) {
    const { MARGIN, LINE_HEIGHT, FONT } = this;
    const ruler = document.createElement("canvas").getContext("2d");
    ruler.font = `700 16px ${FONT}`;
    // The reader's font may be a little wider than ours.
    const widthOf = (text) => Math.ceil(ruler.measureText(text).width * 1.05);
    const room = Math.max(drawing.width, widthOf(title), this.CHART_SIZE.width);
    ruler.font = `11.5px ${FONT}`;
    const lines = notes.flatMap((note) => this.wrap(note, (line) => widthOf(line) <= room));

    const top = title ? 42 : MARGIN;
    const firstLine = top + drawing.height + 20;
    const width = room + 2 * MARGIN;
    const height = firstLine + LINE_HEIGHT * lines.length;
    const group = this.element("g", { transform: `translate(${MARGIN} ${top})` });
    group.append(...drawing.nodes);
    const svg = this.element("svg", { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": FONT });
    svg.append(
      this.element("title", {}, title),
      this.element("rect", { width, height, fill: "#fff" }),
      this.element("text", { x: MARGIN, y: 28, "font-size": 16, "font-weight": 700, fill: "#1c2128" }, title),
      group,
      ...lines.map((line, at) => this.element("text", { x: MARGIN, y: firstLine + LINE_HEIGHT * at, "font-size": 11.5, fill: "#59616c" }, line)),
    );
    return { svg, width, height };
  },

  /** Breaks text between words into lines that each fit. */
  wrap(text, fits) {
    const [first, ...others] = text.split(" ");
    const lines = [first];
    for (const word of others) {
      const longer = `${lines.at(-1)} ${word}`;
      if (fits(longer)) lines[lines.length - 1] = longer;
      else lines.push(word);
    }
    return lines;
  },

  element(name, attributes, text = "") {
    const element = document.createElementNS("http://www.w3.org/2000/svg", name);
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
    element.textContent = text;
    return element;
  },

  /** A PNG at three times the size, or as near to that as a canvas allows. */
  async rasterize(svgText, { width, height }) {
    const image = new Image();
    image.src = `data:image/svg+xml,${encodeURIComponent(svgText)}`;
    await image.decode();
    const scale = Math.min(3, 8000 / Math.max(width, height), Math.sqrt(this.MAX_PIXELS / (width * height)));
    const canvas = Object.assign(document.createElement("canvas"), { width: width * scale, height: height * scale });
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    // Chromium's toBlob waits for idle time, which after a click can take a second to come.
    const [, base64] = canvas.toDataURL().split(",");
    return new Blob([bytesOf(atob(base64))], { type: "image/png" });
  },
};
