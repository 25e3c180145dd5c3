// node browser.js PAGE.html[#PLACE] SCRIPT.js PROFILE
// Opens a page in headless Chromium from file://, runs the script in it with the functions of probe.js, and
// prints what the script noted. It speaks the DevTools protocol over a pipe, and the browser has no network.

const { spawn } = require("node:child_process");
const fs = require("node:fs");
const { pathToFileURL } = require("node:url");

const [address, script, profile] = process.argv.slice(2);
const [page, place = ""] = address.split(/(?=#)/);
const flags = [
  "--headless",
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-extensions",
  "--disable-sync",
  "--host-resolver-rules=MAP * ~NOTFOUND",
  "--remote-debugging-pipe",
  `--user-data-dir=${profile}`,
  ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
];
// Chromium ends when its pipe closes, so it never outlives this program.
const chromium = spawn("chromium", [...flags, "about:blank"], { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });
setTimeout(() => {
  throw new Error("the script did not finish");
}, 120_000).unref();

const pending = new Map();
const listeners = {};
let lastId = 0;
let sessionId;

function send(method, params = {}) {
  chromium.stdio[3].write(`${JSON.stringify({ id: ++lastId, method, params, sessionId })}\0`);
  return new Promise((resolve, reject) => pending.set(lastId, { resolve, reject }));
}

let unread = "";
chromium.stdio[4].setEncoding("utf8").on("data", (text) => {
  const messages = (unread + text).split("\0");
  unread = messages.pop();
  for (const { id, result, error, method, params } of messages.map((message) => JSON.parse(message))) {
    if (error) pending.get(id).reject(new Error(error.message));
    else if (id) pending.get(id).resolve(result);
    else listeners[method]?.(params);
  }
});

async function main() {
  const { targetId } = await send("Target.createTarget", { url: "about:blank" });
  ({ sessionId } = await send("Target.attachToTarget", { targetId, flatten: true }));
  const exceptions = [];
  listeners["Runtime.exceptionThrown"] = ({ exceptionDetails }) => exceptions.push(exceptionDetails);
  // The script asks for what only the browser can do, such as a real key or printing.
  listeners["Runtime.bindingCalled"] = async ({ payload }) => {
    const { method, params, file } = JSON.parse(payload);
    const { data } = await send(method, params);
    if (file) fs.writeFileSync(file, data, "base64");
    await send("Runtime.evaluate", { expression: "browserHasAnswered()" });
  };
  await send("Page.enable");
  await send("Runtime.enable");
  await send("Runtime.addBinding", { name: "askBrowser" });
  await send("Emulation.setDeviceMetricsOverride", { width: 1400, height: 900, deviceScaleFactor: 1, mobile: false });
  const loaded = new Promise((resolve) => (listeners["Page.loadEventFired"] = resolve));
  await send("Page.navigate", { url: pathToFileURL(page).href + place });
  await loaded;

  const source = [`${__dirname}/probe.js`, script].map((file) => fs.readFileSync(file, "utf8")).join("\n");
  const { result, exceptionDetails } = await send("Runtime.evaluate", {
    expression: `(async () => {${source}\nreturn notes; })()`,
    awaitPromise: true,
    returnByValue: true,
  });
  if (exceptionDetails) exceptions.push(exceptionDetails);
  if (exceptions.length > 0) throw new Error(exceptions.map((one) => one.exception.description).join("\n"));
  console.log(JSON.stringify(result.value));
  sessionId = undefined;
  send("Browser.close");
}

main();
