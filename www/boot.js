/* exported boot, standAlone, startWorker */
/* global reportHeight, site, SecondPart, wasm_bindgen */
"use strict";

let compiled, workerUrl, ownHtml;

/** Compiles and starts the wasm module, which is on its way or, in faultline.html, is given in base64. */
async function boot(base64) {
  if (base64) ownHtml = document.documentElement.outerHTML;
  document.documentElement.classList.toggle("framed", parent !== self);
  const say = (text) => (document.getElementById("status").textContent = text);
  if (typeof WebAssembly !== "object") {
    return say("This laboratory needs WebAssembly, which is switched off in this browser. Switch it on for this site, or try another browser.");
  }
  say("Loading…");
  const response = base64 ? new Response(bytesOf(atob(base64))) : await site.response;
  // Sandboxed frames and file:// can't fetch. The one-file page has no need to.
  if (!response?.ok) return location.replace(`faultline.html${location.search}${location.hash}`);
  try {
    compiled = await compile(response);
  } catch (error) {
    if (error instanceof TypeError) return say("The laboratory could not be downloaded. Check the connection, and reload the page.");
    return say(`This laboratory needs WebAssembly with SIMD, which this browser lacks or this site forbids (${error.message}).`);
  }
  if (SecondPart.isMissingFrom(compiled)) SecondPart.download(site.wasm.replace(/\.wasm$/, "-2.wasm"));
  await wasm_bindgen({ module_or_path: compiled });
  if (parent !== self) reportHeight();
}

async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(response.statusText);
  return response;
}

/** Compiles a module while it downloads. Not every host says that the file is WebAssembly. */
function compile(response) {
  return WebAssembly.compileStreaming(new Response(response.body, { headers: { "content-type": "application/wasm" } }));
}

/** The bytes of a text that has one character for each. */
function bytesOf(text) {
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** A classic Blob worker, the one kind that starts in sandboxes too, running the page's module. */
function startWorker() {
  const script = [document.getElementById("glue").textContent, bytesOf, SecondPart, `(${inWorker})()`].join(";\n");
  workerUrl ??= URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const worker = new Worker(workerUrl);
  worker.postMessage({ firstPart: compiled, secondAddress: SecondPart.address });
  SecondPart.onCompiled((secondPart) => worker.postMessage({ secondPart }));
  return worker;
}

/** Takes the module's parts from the page. Any other message is for the module itself. */
function inWorker() {
  addEventListener("message", (event) => {
    const { firstPart, secondAddress, secondPart } = event.data;
    if (firstPart || secondPart) event.stopImmediatePropagation();
    if (secondPart) SecondPart.attach(secondPart);
    if (firstPart) {
      SecondPart.address = secondAddress;
      wasm_bindgen.initSync({ module: firstPart });
    }
  });
}

/** The one-file page, with a scenario to open on. */
async function standAlone(json) {
  const page = new DOMParser().parseFromString(ownHtml ?? await (await download("faultline.html")).text(), "text/html");
  page.getElementById("scenario")?.remove();
  // With no "<" in it, nothing in the scenario can end its element.
  page.head.append(Object.assign(page.createElement("script"), { id: "scenario", type: "application/json", text: json.replaceAll("<", "\\u003c") }));
  return new Blob(["<!doctype html>\n", page.documentElement.outerHTML], { type: "text/html" });
}

addEventListener("error", ({ error }) => rescue(error));
addEventListener("unhandledrejection", ({ reason }) => rescue(reason));

/** An error from inside the module leaves the page unusable, so offer the scenario's text instead. */
function rescue(error) {
  const json = /wasm-function/.test(error?.stack) && wasm_bindgen.lastScenario();
  if (!json) return;
  const rescue = document.getElementById("rescue").content.cloneNode(true);
  rescue.querySelector("textarea").value = json;
  rescue.querySelector("a").href = URL.createObjectURL(new Blob([json], { type: "application/json" }));
  document.body.replaceChildren(rescue);
}
