// jest.config.js puts this in the package's place.
module.exports = require('./require-natively')('openid-client');
