import { readFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';

const ROOT = resolve(import.meta.dirname, '..');

/**
 * An ESLint rule: code imports only from its own part and from the parts before it. In order, they are the `shared`
 * folders, which count as one, the features as `list` names them, that file, and `last`. All are paths from the root.
 */
export const importDirection = {
  meta: {
    type: 'problem',
    schema: [{ type: 'object', required: ['shared', 'list', 'last'] }],
    messages: {
      later: '{{from}} may not import {{to}}, which comes after it. See "Layout" in docs/contributing.md.',
      unlisted: 'Give this folder its place in the list in {{list}}.',
    },
  },
  create(context) {
    const [{ shared, list, last }] = context.options;
    const order = [shared, ...listedFeatures(list).map((folder) => [folder]), [list], [last]];
    const from = partOf(context.filename, order);
    if (!from) return { Program: (node) => context.report({ node, messageId: 'unlisted', data: { list } }) };

    function check({ source }) {
      if (typeof source?.value !== 'string' || !source.value.startsWith('.')) return;
      const to = partOf(resolve(dirname(context.filename), source.value), order);
      if (to?.place > from.place) {
        context.report({ node: source, messageId: 'later', data: { from: from.path, to: to.path } });
      }
    }
    return { 'ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration, TSImportType': check };
  },
};

/** The folder of each manifest in the array with which the file ends, in that order. */
function listedFeatures(list) {
  const text = readFileSync(join(ROOT, list), 'utf8').replace(/\/\/.*/g, '');
  const imports = text.matchAll(/import \{ (\w+) \} from '\.\/(.+)\/feature'/g);
  const folders = new Map([...imports].map(([, name, folder]) => [name, `${dirname(list)}/${folder}`]));
  const names = text.slice(text.lastIndexOf('[')).match(/\w+/g);
  return names.map((name) => folders.get(name));
}

/** An import names a file without its extension, and an index by its folder. */
function partOf(file, order) {
  const wanted = relative(ROOT, file).replaceAll(sep, '/');
  const holds = (path) =>
    wanted.startsWith(`${path}/`) || [wanted, `${wanted}.ts`, `${wanted}/index.ts`].includes(path);
  // A feature inside another's folder comes after it, so the last is the innermost.
  const place = order.findLastIndex((paths) => paths.some(holds));
  return place < 0 ? undefined : { place, path: order[place].find(holds) };
}
