/* exported SecondPart */
/* global bytesOf, compile, wasm_bindgen */
"use strict";

/**
 * The published site's module is cut in two by build/split.mjs, so that the first curve needn't wait
 * for all of it. The second part follows in the background. Until it comes, the first has a placeholder
 * for each function that it lacks. Workers run this class too.
 */
class SecondPart {
  static address;
  static #module;
  static #listeners = [];
  static #background = new AbortController();

  static isMissingFrom(module) {
    return WebAssembly.Module.imports(module).some((wanted) => wanted.module === "placeholder");
  }

  static async download(address) {
    this.address = new URL(address, location).href;
    try {
      const module = await compile(await fetch(address, { signal: this.#background.signal }));
      await wasm_bindgen();
      await WebAssembly.instantiate(module, { primary: wasm_bindgen.initSync() });
      this.#announce(module);
    } catch {
      // The first placeholder to be called will try again.
    }
  }

  static onCompiled(listener) {
    if (this.#module) listener(this.#module);
    else this.#listeners.push(listener);
  }

  /** Starting the second part puts its functions in the place of the placeholders. */
  static attach(module) {
    new WebAssembly.Instance(module, { primary: wasm_bindgen.initSync() });
    this.#announce(module);
  }

  static #announce(module) {
    this.#module = module;
    for (const listener of this.#listeners.splice(0)) listener(module);
  }

  /** Each placeholder is named by its place in the module's last table. */
  static placeholders = new Proxy({}, {
    get: (_, place) => (...values) => {
      this.attach(this.#downloadAndWait());
      const table = Object.values(wasm_bindgen.initSync()).findLast((it) => it instanceof WebAssembly.Table);
      return table.get(Number(place))(...values);
    },
  });

  /** A call from wasm can't await anything, so this request blocks. */
  static #downloadAndWait() {
    this.#background.abort();
    const request = new XMLHttpRequest();
    request.open("GET", this.address, false);
    request.overrideMimeType("text/plain; charset=x-user-defined");
    request.send();
    return new WebAssembly.Module(bytesOf(request.responseText));
  }
}
