const { runInThisContext } = require('node:vm');

// Node's own `require` loads a package that has only ES modules, and Jest's does not.
const { createRequire } = runInThisContext('process').getBuiltinModule('node:module');

module.exports = createRequire(__filename);
