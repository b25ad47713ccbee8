import { dirname, relative, resolve, sep } from 'node:path';

const SOURCE = resolve(import.meta.dirname, '../src');

/** An ESLint rule. Its option lists the folders of src/ from highest to lowest. */
export const importDirection = {
  meta: {
    type: 'problem',
    schema: [{ type: 'array', items: { type: 'string' } }],
    messages: {
      upward: '{{from}}/ may not import {{to}}/, which is above it. Effects travel upward as events.',
      unlisted: 'Give src/{{from}} its place among the layers in eslint.config.mjs.',
    },
  },
  create(context) {
    const [layers] = context.options;
    const from = layerOf(context.filename);
    if (!layers.includes(from)) {
      return { Program: (node) => context.report({ node, messageId: 'unlisted', data: { from } }) };
    }
    const above = layers.slice(0, layers.indexOf(from));
    function check({ source }) {
      if (typeof source?.value !== 'string' || !source.value.startsWith('.')) return;
      const to = layerOf(resolve(dirname(context.filename), source.value));
      if (above.includes(to)) context.report({ node: source, messageId: 'upward', data: { from, to } });
    }
    return { 'ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration, TSImportType': check };
  },
};

function layerOf(path) {
  return relative(SOURCE, path).split(sep)[0];
}
