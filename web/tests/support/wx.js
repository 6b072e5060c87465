// A strict stand-in for WeChat's mini game runtime, as a classic Worker.
//
// It takes away what WeChat lacks, and throws at anything that is not documented or not on every
// phone. The test owns the clock. It says nothing about a real phone's speed or drawing.

(() => {
  const real = { WebAssembly, OffscreenCanvas, Blob, URL, AbortController, performance };
  const { createImageBitmap, fetch, importScripts, postMessage, setTimeout } = self;
  const send = postMessage.bind(self);
  const listen = addEventListener.bind(self);

  const MISSING = `WebAssembly fetch XMLHttpRequest TextDecoder TextEncoder eval Function URL Blob
    OffscreenCanvas ImageBitmap createImageBitmap ImageData DOMMatrix FontFace performance location
    navigator importScripts postMessage addEventListener atob btoa queueMicrotask structuredClone
    AbortController FinalizationRegistry WeakRef BigInt self`.split(/\s+/);
  const UPLOADED = /\.(js|json|png|jpe?g|gif|bmp|plist|atlas|xml|bin|wasm|ttf)$/i;
  const CONTEXT = `save restore setTransform transform scale clearRect fillRect drawImage fillText
    strokeText measureText beginPath rect clip createImageData getImageData putImageData fillStyle
    strokeStyle lineWidth lineJoin font textBaseline globalAlpha globalCompositeOperation
    imageSmoothingEnabled shadowColor`.split(/\s+/);
  const UNRELIABLE = ["lighter", "copy", "source-in", "source-out", "destination-atop"];

  const files = new Map();
  const drawables = new WeakMap();
  const canvases = [];
  const listeners = { Hide: [], Show: [], WindowResize: [], TouchStart: [], TouchEnd: [] };
  const report = { logs: [], errors: [], modules: [], decoded: [], calls: 0, canvasCopies: 0 };
  let windowInfo;
  let now = 1.7e12;
  let waiting = new Map();
  let lastRequest = 0;
  let pending = 0;

  function refuse(what) {
    report.errors.push(what);
    throw new Error(what);
  }

  function inPackage(path) {
    if (typeof path !== "string" || /^\.|\/\.\.?\/|\\/.test(path)) refuse(`bad path ${path}`);
    return files.get(path.replace(/^\//, ""));
  }

  // Nested timers are held to 4 ms, which would be most of a load.
  const [channel, queued] = [new MessageChannel(), []];
  channel.port1.onmessage = () => queued.shift()();

  /** Runs `work` later, and holds back the answer to the test until it is done. */
  function later(work) {
    pending++;
    const turn = new Promise((resolve) => channel.port2.postMessage(queued.push(resolve)));
    return turn.then(work).finally(() => pending--);
  }

  function contextOf(canvas, backing) {
    const context = backing.getContext("2d");
    return new Proxy(context, {
      get(_, name) {
        if (name === "canvas") return canvas;
        // Whatever else a browser has, getTransform among it, is simply not there.
        if (!CONTEXT.includes(name)) return undefined;
        if (typeof context[name] !== "function") return context[name];
        return (first, ...rest) => {
          report.calls++;
          if (name === "drawImage") first = drawables.get(first) ?? refuse("not a loaded image");
          if (first instanceof real.OffscreenCanvas) report.canvasCopies++;
          const result = context[name](first, ...rest);
          return name === "measureText" ? { width: result.width } : result;
        };
      },
      set(_, name, value) {
        if (name === "globalCompositeOperation" && UNRELIABLE.includes(value)) refuse(value);
        if (name === "fillStyle" && /^#(.{4}|.{8})$/.test(value)) refuse(`the colour ${value}`);
        if (CONTEXT.includes(name)) context[name] = value;
        return true;
      },
    });
  }

  /** WebGL 1, which every phone has. It keeps its picture, for the test to read. */
  function glOf(canvas, backing, attributes) {
    const gl = backing.getContext("webgl", { ...attributes, preserveDrawingBuffer: true });
    return new Proxy(gl, {
      get(_, name) {
        if (name === "canvas") return canvas;
        if (typeof gl[name] !== "function") return gl[name];
        return (...args) => {
          report.calls++;
          if (name === "texImage2D" && args.length === 6) {
            args[5] = drawables.get(args[5]) ?? refuse("not a loaded image");
          }
          return gl[name](...args);
        };
      },
    });
  }

  function createCanvas() {
    const backing = new real.OffscreenCanvas(windowInfo.windowWidth, windowInfo.windowHeight);
    const contexts = {};
    const getContext = (kind, attributes) => {
      if (kind !== "2d" && kind !== "webgl") refuse(kind);
      if (Object.keys(contexts).length) return contexts[kind] ?? null;
      return (contexts[kind] = (kind === "2d" ? contextOf : glOf)(canvas, backing, attributes));
    };
    const canvas = { getContext };
    for (const side of ["width", "height"]) {
      Object.defineProperty(canvas, side, {
        get: () => backing[side],
        set(length) {
          if (!Number.isInteger(length) || length < 1 || length > 4096) refuse(`${side} ${length}`);
          backing[side] = length;
        },
      });
    }
    drawables.set(canvas, backing);
    canvases.push(backing);
    return canvas;
  }

  function createImage() {
    const image = { width: 0, height: 0, onload: null, onerror: null };
    const load = async (path) => {
      report.decoded.push(path);
      const file = new real.Blob([inPackage(path) ?? ""]);
      const bitmap = await createImageBitmap.call(globalThis, file).catch(() => undefined);
      if (!bitmap) return image.onerror({});
      drawables.set(image, bitmap);
      Object.assign(image, { width: bitmap.width, height: bitmap.height }).onload();
    };
    return Object.defineProperty(image, "src", {
      set(path) {
        later(() => load(path));
      },
    });
  }

  function readFile({ filePath, encoding, success, fail }) {
    if (encoding) refuse("this stand-in reads only bytes");
    const bytes = inPackage(filePath);
    const errMsg = `readFile:fail no such file or directory ${filePath}`;
    later(() => (bytes ? success({ data: bytes.slice().buffer }) : fail({ errMsg })));
  }

  /** The one remote host is the test's server, under another name. */
  function request({ url, responseType, success, fail }) {
    if (responseType !== "arraybuffer") refuse("this stand-in requests only bytes");
    const [stopping, listeners] = [new real.AbortController(), []];
    const answer = async () => {
      const { signal } = stopping;
      const response = await fetch.call(globalThis, new real.URL(url).pathname, { signal });
      listeners.forEach((listener) => listener({ header: Object.fromEntries(response.headers) }));
      return { statusCode: response.status, data: await response.arrayBuffer() };
    };
    later(() => answer().then(success, ({ name }) => fail({ errMsg: `request:fail ${name}` })));
    return { abort: () => stopping.abort(), onHeadersReceived: (add) => void listeners.push(add) };
  }

  const api = {
    request,
    createCanvas,
    createImage,
    getFileSystemManager: () => ({ readFile }),
    getPerformance: () => ({ now: () => real.performance.now() * 1000 }),
    getWindowInfo: () => ({ ...windowInfo }),
  };
  for (const [event, list] of Object.entries(listeners)) {
    api[`on${event}`] = (listener) => void list.push(listener);
    api[`off${event}`] = (listener) => {
      if (!list.includes(listener)) refuse(`off${event} of an unknown listener`);
      list.splice(list.indexOf(listener), 1);
    };
  }

  function instantiate(path, imports) {
    const bytes = inPackage(path);
    return later(async () => {
      if (!bytes || !path.endsWith(".wasm")) throw new Error(`no module at ${path}`);
      const result = await real.WebAssembly.instantiate(bytes, imports);
      const { exports } = result.instance;
      if (Object.values(exports).some((item) => item instanceof real.WebAssembly.Global)) {
        refuse("an exported global");
      }
      // Both forms of the result occur.
      return report.modules.push(path) % 2 ? result : result.instance;
    });
  }

  function evaluate(...parts) {
    const blob = new real.Blob(parts, { type: "text/javascript" });
    importScripts.call(globalThis, real.URL.createObjectURL(blob));
  }

  /** CommonJS. The scripts are wrapped ahead of time, since the game itself gets no `eval`. */
  const scripts = {};
  function run(path) {
    const script = scripts[path] ?? refuse(`no script ${path}`);
    if (!script.module) {
      script.module = { exports: {} };
      const require = (name) => run(new real.URL(name, `file:///${path}`).pathname.slice(1));
      script.call(undefined, require, script.module, script.module.exports);
    }
    return script.module.exports;
  }

  /** Runs the game whose files are served under /game/. */
  async function boot(paths, info) {
    windowInfo = info;
    for (const path of paths.filter((path) => UPLOADED.test(path))) {
      const response = await fetch.call(globalThis, `/game/${encodeURIComponent(path)}`);
      files.set(path, new Uint8Array(await response.arrayBuffer()));
    }
    globalThis.scripts = scripts;
    for (const [path, bytes] of [...files].filter(([path]) => path.endsWith(".js"))) {
      evaluate(`scripts["${path}"] = function (require, module, exports) {`, bytes, "\n}");
    }
    for (const name of [...MISSING, "scripts"]) {
      for (let owner = globalThis; owner; owner = Object.getPrototypeOf(owner)) delete owner[name];
    }
    Date.now = () => Math.floor(now);
    Object.assign(globalThis, {
      wx: new Proxy(api, { get: (_, name) => api[name] ?? refuse(`wx.${name}`) }),
      WXWebAssembly: { instantiate },
      console: {
        log: (value) => report.logs.push(value),
        warn: (value) => report.logs.push(value),
        error: (error) => report.errors.push(String(error?.stack ?? error)),
      },
      requestAnimationFrame: (callback) => (waiting.set(++lastRequest, callback), lastRequest),
      cancelAnimationFrame: (request) => void waiting.delete(request),
    });
    run("game.js");
  }

  const commands = {
    boot,
    /** Runs more code in the game, with the report's lists begun anew. */
    script(source) {
      report.logs.length = report.decoded.length = 0;
      evaluate(source);
    },
    /** Lets `count` frames pass at `rate` a second. */
    frames(count, rate) {
      report.calls = 0;
      for (let frame = 0, start = now; frame < count; frame++) {
        now = start + ((frame + 1) * 1000) / rate;
        const due = waiting;
        waiting = new Map();
        due.forEach((callback) => callback());
      }
    },
    emit(event, detail) {
      if (event === "WindowResize") Object.assign(windowInfo, detail);
      [...listeners[event]].forEach((listener) => listener(detail));
    },
    screen() {
      const { width, height } = canvases[0];
      const copy = new real.OffscreenCanvas(width, height).getContext("2d");
      copy.drawImage(canvases[0], 0, 0);
      return copy.getImageData(0, 0, width, height);
    },
  };

  listen("unhandledrejection", ({ reason }) => report.errors.push(String(reason?.stack)));
  listen("message", async ({ data: [command, ...args] }) => {
    let image;
    try {
      image = await commands[command](...args);
    } catch (error) {
      report.errors.push(error.stack);
    }
    do await new Promise((resolve) => setTimeout(resolve, 5));
    while (pending);
    const subscribed = Object.keys(listeners).filter((event) => listeners[event].length);
    send({ ...report, image, subscribed, framesAsked: waiting.size });
  });
})();
