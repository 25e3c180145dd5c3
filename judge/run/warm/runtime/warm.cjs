// Runs a CommonJS script once for each case in one Node.js process, and undoes what it changed in between.
// Usage: warm.cjs RUNTIME_LIBRARY [--require MODULE]... SCRIPT [ARGUMENT...]

'use strict';

const fs = require('fs');
const path = require('path');
const vm = require('vm');

/** In place of an exit status, tells Gavel that the program has to run in fresh processes. */
const UNSUPPORTED = -1;
/** Modules that keep no state apart from their own properties. */
const KNOWN_MODULES = ['assert', 'buffer', 'console', 'events', 'fs', 'os', 'path', 'process', 'readline',
  'readline/promises', 'stream', 'string_decoder', 'util'];
/** Objects of the language that programs add to, with their prototypes. */
const BUILT_INS = [Array, BigInt, Boolean, Buffer, Date, Error, Function, JSON, Map, Math, Number, Object, Promise,
  RegExp, Set, String, Symbol, Int32Array, Uint32Array, Uint8Array, Float64Array, BigInt64Array,
  Object.getPrototypeOf(Int32Array)];
/** A program with any of these may depend on the process, or change it, in a way that is not imitated here. */
const NOT_IMITATED = new RegExp(
  String.raw`\bprocess\s*\.\s*(?!(stdin|stdout|stderr|exit|exitCode|argv|on|once|env|platform|nextTick|hrtime|` +
  String.raw`memoryUsage)\b)|\bimport\s*\(|\b(setPrototypeOf|__proto__|freeze|seal|preventExtensions|unref|` +
  String.raw`uncaughtException|unhandledRejection|beforeExit|RegExp\s*\.\s*\$)|\benv\b[^;\n]*[^=!]=[^=]`);

const { defineProperty, deleteProperty, getOwnPropertyDescriptor, ownKeys } = Reflect;
const { is } = Object;
const { Map: SafeMap } = globalThis;

/** The own properties that an object had at the start. It calls no method that a program could have replaced. */
class SavedObject {
  /** @param {object} object */
  constructor(object) {
    this.object = object;
    this.keys = ownKeys(object);
    this.descriptors = this.keys.map(key => getOwnPropertyDescriptor(object, key) || {});
    /** @type {Record<string | symbol, boolean>} */
    this.known = Object.create(null);
    for (const key of this.keys) this.known[key] = true;
  }

  /** @returns {boolean} Whether the object is as it was. */
  restore() {
    let restored = true;
    const keys = ownKeys(this.object);
    for (let at = 0; at < keys.length; ++at) {
      if (!this.known[keys[at]] && !deleteProperty(this.object, keys[at])) restored = false;
    }
    for (let at = 0; at < this.keys.length; ++at) {
      const saved = this.descriptors[at];
      const now = getOwnPropertyDescriptor(this.object, this.keys[at]);
      if (now && is(now.value, saved.value) && now.get === saved.get) continue;
      if (!defineProperty(this.object, this.keys[at], saved)) restored = false;
    }
    return restored;
  }
}

/** Unwinds the program after it has called `process.exit`. */
class Exit extends Error {}

/** @type {{exports: {begin: () => number, end: (status: number) => void}}} */
const library = { exports: /** @type {any} */ ({}) };
process.dlopen(library, process.argv[2]);
const runtime = library.exports;

const words = process.argv.slice(3);
/** @type {string[]} The modules to run in each case. The last is the script. */
const files = [];
while (words[0] === '--require') files.push(words.splice(0, 2)[1]);
files.push(words[0]);

let ended = true;
let supported = true;
/** @type {any} The program's `process.stdin`, once it has asked for that. */
let input;
/** @type {Map<string, SavedObject>} The modules that the program has required. */
const modules = new SafeMap();
/** @type {SavedObject[]} */
const savedObjects = [];

/** @param {number} status */
function endOnce(status) {
  if (ended) return;
  ended = true;
  let restored = true;
  for (let at = 0; at < savedObjects.length; ++at) restored = savedObjects[at].restore() && restored;
  const outputIsOpen = !process.stdout.writableEnded && !process.stdout.writableCorked;
  runtime.end(supported && restored && outputIsOpen ? status & 255 : UNSUPPORTED);
  if (input) input.removeAllListeners().on('error', () => {}).pause();
}

/**
 * Ends the case as Node.js ends a process.
 * @param {number | undefined} status
 */
function exit(status) {
  if (status !== undefined) process.exitCode = status;
  const listeners = process.listeners('exit');
  process.removeAllListeners('exit');
  if (!ended) for (const listener of listeners) listener(Number(process.exitCode || 0));
  endOnce(Number(process.exitCode || 0));
}

/** @param {string} name */
function requireKnown(name) {
  const plain = name.replace(/^node:/, '');
  if (!KNOWN_MODULES.includes(plain)) {
    endOnce(UNSUPPORTED);
    throw new Exit();
  }
  const exported = require(plain);
  if (!modules.has(plain) && exported !== process && exported !== console) {
    modules.set(plain, new SavedObject(exported));
    savedObjects.push(/** @type {SavedObject} */ (modules.get(plain)));
  }
  return exported;
}

/** @param {string} file */
function compile(file) {
  const source = fs.readFileSync(file, 'utf8');
  try {
    if (file.endsWith('.mjs') || NOT_IMITATED.test(source)) supported = false;
    const parameters = ['exports', 'require', 'module', '__filename', '__dirname'];
    return vm.compileFunction(source.replace(/^\uFEFF?#!/, '//'), parameters, { filename: file });
  } catch (writtenAsAModule) {
    supported = false;
    return () => {};
  }
}

const programs = files.map(compile);

function runCase() {
  // A read that was under way when the last case ended has finished by now, so it cannot take this one's input.
  const seed = runtime.begin();
  ended = false;
  input = undefined;
  process.exitCode = undefined;
  process.removeAllListeners('exit');
  process.argv = [process.execPath, ...words];
  if (seed >= 0) process.argv[process.argv.length - 1] = String(seed);
  if (!supported) return endOnce(UNSUPPORTED);
  const main = { exports: {}, filename: words[0] };
  const ownRequire = Object.assign((/** @type {string} */ name) => requireKnown(name), { main });
  for (let at = 0; at < programs.length; ++at) {
    const module = at + 1 < programs.length ? { exports: {} } : main;
    programs[at].call(module.exports, module.exports, ownRequire, module, files[at], path.dirname(files[at]));
  }
}

Object.defineProperty(process, 'stdin', {
  configurable: true,
  get: () => input || (input = fs.createReadStream('', { fd: 0, autoClose: false })),
});
process.exit = (/** @type {number | undefined} */ status) => {
  exit(status);
  throw new Exit();
};
process.on('uncaughtException', () => endOnce(1));
// Node.js sends this when nothing is left to do, which is when a process would end.
process.on('beforeExit', () => {
  setImmediate(runCase);
  exit(undefined);
});
const prototypes = BUILT_INS.map(object => /** @type {any} */ (object).prototype).filter(Boolean);
for (const object of [globalThis, console, process.stdout, process.stderr, ...BUILT_INS, ...prototypes]) {
  savedObjects.push(new SavedObject(object));
}
