// Drives the system's Firefox and WebKitGTK, which Playwright cannot, each on a display of its own.
//
// Both take WebDriver's commands: WebKitGTK over HTTP, and Firefox over its Marionette socket.
// FIREFOX and WEBKIT_DRIVER name other programs than Debian's.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";

const HOST = "127.0.0.1";
const TIMEOUTS = { script: 300_000, pageLoad: 300_000 };

/** Each command's path in WebDriver, and its name in Marionette. */
const COMMANDS = {
  navigate: ["POST url", "Navigate"],
  execute: ["POST execute/async", "ExecuteAsyncScript"],
  actions: ["POST actions", "PerformActions"],
  resize: ["POST window/rect", "SetWindowRect"],
  screenshot: ["GET screenshot", "TakeScreenshot"],
};

/**
 * Each opens `url`, a page on the test's own server, and resolves to a `Page`, which must be closed.
 * Firefox also takes `preferences`.
 */
export const BROWSERS = { Firefox: openFirefox, WebKit: openWebKit };

/** A browser's one window. */
class Page {
  constructor(send, close) {
    this.send = send;
    this.close = close;
  }

  goto(url) {
    return this.send("navigate", { url });
  }

  /** Calls `action` in the page, and awaits it. Its arguments and its result go as JSON. */
  async evaluate(action, ...args) {
    // Only the window's own `eval` shares the page's globals and modules in Firefox.
    const script = `window.eval(arguments[0]).then(arguments[1])`;
    const source = `(async () => ({ value: await (${action})(...${JSON.stringify(args)}) }))()
      .catch((error) => ({ failure: error + "\\n" + error?.stack })).then(JSON.stringify)`;
    const { value, failure } = JSON.parse(await this.send("execute", { script, args: [source] }));
    if (failure) throw new Error(failure);
    return value;
  }

  /** Clicks at a point of the viewport, as a user does. */
  click(x, y) {
    const press = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
    const actions = [{ type: "pointerMove", x, y }, ...press];
    return this.send("actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  }

  /** Sizes the window, whose viewport is lower by its bars. */
  resize(width, height) {
    return this.send("resize", { width, height });
  }

  /** The viewport, as a PNG file. */
  async screenshot() {
    return Buffer.from(await this.send("screenshot", { full: false }), "base64");
  }
}

async function openWebKit(url) {
  const [home, port] = [newHome(), await freePort()];
  const program = process.env.WEBKIT_DRIVER ?? "WebKitWebDriver";
  return start(url, home, port, [program, `--host=${HOST}`, `--port=${port}`], async (socket) => {
    socket.destroy();
    const call = async (method, path, body) => {
      const sent = request({ host: HOST, port, method, path });
      sent.end(method === "POST" ? JSON.stringify(body) : undefined);
      const { value } = await json((await once(sent, "response"))[0]);
      if (value?.error) throw new Error(`${value.error}: ${value.message}`);
      return value;
    };
    const capabilities = { alwaysMatch: { timeouts: TIMEOUTS } };
    const { sessionId } = await call("POST", "/session", { capabilities });
    return (command, body) => {
      const [method, path] = COMMANDS[command][0].split(" ");
      return call(method, `/session/${sessionId}/${path}`, body);
    };
  });
}

async function openFirefox(url, preferences = {}) {
  const [home, port] = [newHome(), await freePort()];
  const all = { "marionette.port": port, "webgl.force-enabled": true, ...preferences };
  // With the test's server as its proxy, Firefox's own services reach no network.
  all["network.proxy.type"] = 1;
  for (const scheme of ["http", "ssl"]) {
    all[`network.proxy.${scheme}`] = HOST;
    all[`network.proxy.${scheme}_port`] = +new URL(url).port;
  }
  const line = (pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`;
  writeFileSync(join(home, "user.js"), Object.entries(all).map(line).join(""));
  const program = process.env.FIREFOX ?? "firefox-esr";
  const args = [program, "--marionette", "--no-remote", "--profile", home];
  return start(url, home, port, args, async (socket) => {
    const replies = messagesOf(socket);
    await replies.next();
    const call = async (name, body) => {
      const message = JSON.stringify([0, 1, `WebDriver:${name}`, body]);
      socket.write(`${Buffer.byteLength(message)}:${message}`);
      const [, , error, result] = (await replies.next()).value;
      if (error) throw new Error(`${error.error}: ${error.message}`);
      return result?.value;
    };
    await call("NewSession", { timeouts: TIMEOUTS });
    return (command, body) => call(COMMANDS[command][1], body);
  });
}

/** Marionette's messages: each is its length in bytes, a colon, and JSON. */
async function* messagesOf(socket) {
  let bytes = Buffer.alloc(0);
  for await (const chunk of socket) {
    bytes = Buffer.concat([bytes, chunk]);
    const start = bytes.indexOf(":") + 1;
    const end = start + parseInt(bytes.subarray(0, start));
    if (!(bytes.length >= end)) continue;
    yield JSON.parse(bytes.subarray(start, end));
    bytes = bytes.subarray(end);
  }
  throw new Error("Firefox has gone");
}

/** Runs `command` until the page is closed. `begin` gets a socket to its `port`, and gives `send`. */
async function start(url, home, port, command, begin) {
  const args = ["--auto-servernum", "--server-args=-screen 0 2048x2560x24", ...command];
  const env = { ...process.env, HOME: home, TMPDIR: home, NO_AT_BRIDGE: "1" };
  const child = spawn("xvfb-run", args, { env, detached: true, stdio: "ignore" });
  await once(child, "spawn");
  const exited = once(child, "exit");
  const kill = () => child.exitCode ?? child.signalCode ?? process.kill(-child.pid);
  process.on("exit", kill);
  const close = async () => {
    process.off("exit", kill);
    kill();
    await exited;
    rmSync(home, { recursive: true, force: true, maxRetries: 10 });
  };
  try {
    let socket;
    while (!(socket = await connected(port))) {
      if (child.exitCode !== null) throw new Error(`${command[0]} did not start; is it installed?`);
      await sleep(100);
    }
    const page = new Page(await begin(socket), () => (socket.destroy(), close()));
    await page.goto(url);
    return page;
  } catch (error) {
    await close();
    throw error;
  }
}

async function connected(port) {
  const socket = connect(port, HOST);
  return once(socket, "connect").then(
    () => socket,
    () => undefined,
  );
}

const newHome = () => mkdtempSync(join(tmpdir(), "crankie-browser-"));

async function freePort() {
  const server = createServer().listen(0, HOST);
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}
