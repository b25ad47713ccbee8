// Imported before any library. Otherwise graphql-js looks for a second copy of itself at each test of a type, and it
// makes several for every value of a request.
process.env.NODE_ENV ??= 'production';
