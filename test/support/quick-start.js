// Preloaded into the commands that tests start. Most of a start goes on finding and compiling three thousand modules,
// so each process leaves what it found and compiled for the next. Node 20 has no such cache of its own.
const { existsSync, readFileSync, renameSync, writeFileSync } = require('node:fs');
const Module = require('node:module');
const { cachedDataVersionTag, deserialize, serialize } = require('node:v8');
const { Script } = require('node:vm');

const CACHE = process.env.TEST_START_CACHE;
const { paths = new Map(), compiled = new Map() } = existsSync(CACHE) ? deserialize(readFileSync(CACHE)) : {};
const scripts = new Map();

const resolve = Module._resolveFilename;
Module._resolveFilename = (request, parent, isMain, options) => {
  if (options) return resolve(request, parent, isMain, options);
  const key = `${parent?.path} ${request}`;
  if (!paths.has(key)) paths.set(key, resolve(request, parent, isMain));
  return paths.get(key);
};

const load = require.extensions['.js'];
require.extensions['.js'] = (loading, file) => {
  const script = compile(file);
  if (!script) return load(loading, file);
  const requireFromFile = (request) => loading.require(request);
  requireFromFile.resolve = (...request) => Module.createRequire(file).resolve(...request);
  script.runInThisContext().call(loading.exports, loading.exports, requireFromFile, loading, file, loading.path);
};

/** Gives nothing for an ES module, or a file that imports one. Those are left to Node. */
function compile(filename) {
  const { source = Module.wrap(readFileSync(filename, 'utf8')), cachedData } = compiled.get(filename) ?? {};
  if (!cachedData && /\bimport\(/.test(source)) return undefined;
  try {
    const script = new Script(source, { filename, cachedData });
    scripts.set(filename, { source, script });
    return script;
  } catch {
    return undefined;
  }
}

// By the exit the bytecode includes every function that ran. It is of no use if V8's flags changed, as a server's do.
const tagAtStart = cachedDataVersionTag();
process.on('exit', () => {
  if (cachedDataVersionTag() !== tagAtStart || [...scripts.keys()].every((file) => compiled.has(file))) return;
  for (const [file, { source, script }] of scripts)
    compiled.set(file, { source, cachedData: script.createCachedData() });
  writeFileSync(`${CACHE}.${process.pid}`, serialize({ paths, compiled }));
  renameSync(`${CACHE}.${process.pid}`, CACHE);
});
