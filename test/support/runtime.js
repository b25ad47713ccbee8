// Jest would load the server and its libraries again for each test file, into a sandbox where they run slowly.
// Here Node loads them, once for each worker. Only the tests' own modules start afresh with each file.
const { readdirSync } = require('node:fs');
const { join, sep } = require('node:path');
const { default: JestRuntime } = require('jest-runtime');

// As the command does. Otherwise graphql-js looks for a second copy of itself at each test of a type.
process.env.NODE_ENV = 'production';

// Node's `fetch` and the undici package share the agent of whichever loads first. That must not vary between workers.
void globalThis.Headers;

const SERVER = ['src', 'migrations'].map((folder) => join(__dirname, '../..', folder, sep));
/** `Firm` parses the whole schema as it loads. */
const LOADED_ONCE = [...SERVER, join(__dirname, 'firm.ts')];
/** Matchers stay in the sandbox, and must know the tests' strings, dates and errors for what they are. */
const CLASSES = 'Array BigInt Boolean Date Error Function Map Number Object RegExp Set String'.split(' ');

const sourceMaps = new Map();

/**
 * Jest notes which test is running in an AsyncLocalStorage for each file, and never disables it. Each would slow every
 * promise of every later file. Our tests run one at a time, so a field will do.
 */
class RunningTest {
  #test;

  getStore() {
    return this.#test;
  }

  run(test, work) {
    const outer = this.#test;
    this.#test = test;
    return work().finally(() => (this.#test = outer));
  }
}

module.exports = class Runtime extends JestRuntime {
  #transformer;
  #coverage;
  #testPath;

  constructor(config, environment, resolver, transformer, files, coverage, testPath, globalConfig) {
    super(config, environment, resolver, transformer, files, coverage, testPath, globalConfig);
    this.#transformer = transformer;
    this.#coverage = coverage;
    this.#testPath = testPath;
    for (const name of CLASSES) environment.global[name] = globalThis[name];
  }

  requireModule(from, name, ...rest) {
    if (from !== this.#testPath || name) return super.requireModule(from, name, ...rest);
    Object.assign(globalThis, this.requireModuleOrMock(from, '@jest/globals'));
    if (sourceMaps.size === 0) this.#compileServer();
    require.extensions['.ts'] = (loading, file) => loading._compile(this.#compile(file), file);
    return require(from);
  }

  requireInternalModule(from, name) {
    return name === 'node:async_hooks' ? { AsyncLocalStorage: RunningTest } : super.requireInternalModule(from, name);
  }

  getSourceMaps() {
    return sourceMaps;
  }

  teardown() {
    super.teardown();
    for (const file of Object.keys(require.cache)) {
      if (file.endsWith('.ts') && !LOADED_ONCE.some((path) => file.startsWith(path))) delete require.cache[file];
    }
    module.children = [];
  }

  /** In an order of its own, so that workers which start together share the work, through Jest's cache. */
  #compileServer() {
    const files = SERVER.flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => folder + name));
    for (const file of files.sort(() => Math.random() - 0.5)) if (file.endsWith('.ts')) this.#compile(file);
  }

  #compile(file) {
    const { code, sourceMapPath } = this.#transformer.transform(file, this.#coverage);
    sourceMaps.set(file, sourceMapPath);
    return code;
  }
};
