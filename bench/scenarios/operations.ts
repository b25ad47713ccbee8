import { present } from '../../src/platform/values/collections';
import { BenchBooks } from '../books';
import { type Figures, format, markdownTable, verdict } from '../figures';
import type { Lab } from '../lab';
import { FEATURES } from '../lines';
import { type Line, type Lines, nameOf } from '../lines/line';
import { Scene } from '../lines/scene';
import { Caller, percentile, range, within } from '../load';
import { download, mutate } from '../requests';
import { skewedFirm } from '../skewed-books';
import { stopAndWeigh } from './settling';

const USUAL_INVOICES = 3_000;
const SAMPLES = 15;
const SECONDS_FOR_A_LINE = 1;
/** How much longer a line may take at ten times the size. */
const ALLOWED = { ifJobGrows: 12, otherwise: 2 };

interface Row {
  /** The share of the allowed growth that it takes. */
  badness: number;
  cells: string[];
}

/** Every mutation, list, report and file, with one caller, on skewed books of a usual size and of ten times that. */
export function operations(lab: Lab, figures: Figures): Promise<void> {
  return atTwoSizes(lab, figures, USUAL_INVOICES, FEATURES);
}

export async function atTwoSizes(lab: Lab, figures: Figures, usualInvoices: number, features: Lines[]): Promise<void> {
  const count = lab.scaled(usualInvoices);
  const scenes = await Promise.all([sceneOf(lab, features, count, 1), sceneOf(lab, features, count, 10)]);

  const all = features.flatMap(({ lines }) => lines).filter((line) => lab.options.lines.test(nameOf(line)));
  const rows: Row[] = [];
  const failures: string[] = [];
  // Reads come first, so that their pages hold the skewed books and not what the mutations add.
  for (const line of all.toSorted((left, right) => Number('mutation' in left) - Number('mutation' in right))) {
    console.error(`  ${nameOf(line)}`);
    await compare(scenes, line).then(
      (row) => rows.push(row),
      (error: unknown) => failures.push(`${nameOf(line)}: ${String(error)}`),
    );
  }
  figures.attach(
    markdownTable(
      ['Median ms', `${format(count)} invoices:`, `${format(10 * count)} invoices:`, 'Ratio:', 'Target'],
      rows.sort((left, right) => right.badness - left.badness).map(({ cells }) => cells),
    ),
  );

  await stopAndWeigh(scenes[1].server, figures);
  await Promise.all([scenes[0].server.stop(), ...scenes.map(({ books }) => books.verifyAndClose())]);
  if (failures.length > 0) throw new Error(failures.join('\n'));
}

async function sceneOf(lab: Lab, features: Lines[], usualCount: number, times: number): Promise<Scene> {
  const books = await BenchBooks.open(lab);
  const firm = await skewedFirm(books, usualCount * times);
  // A failed webhook is a dead letter at once.
  const server = await lab.serve(books.url, { QUITTANCE_WEBHOOK_RETRY_SECONDS: '0' });
  const scene = new Scene(books, { ...firm, customerIds: firm.customerIds.slice(0, 1) }, server, times);
  for (const feature of features) Object.assign(scene.examples, await feature.examples?.(scene));
  await books.catchUp(firm);
  await books.tidyUp();
  return scene;
}

async function compare(scenes: [Scene, Scene], line: Line): Promise<Row> {
  const [usualMs = NaN, largeMs = NaN] = await mediansMs(scenes, line);
  const ratio = largeMs / usualMs;
  const atMost = line.grows ? ALLOWED.ifJobGrows : ALLOWED.otherwise;
  return {
    badness: ratio / atMost,
    cells: [nameOf(line), format(usualMs), format(largeMs), format(ratio), verdict(ratio, { atMost })],
  };
}

async function mediansMs(scenes: [Scene, Scene], line: Line): Promise<number[]> {
  const sides = scenes.map((scene) => ({ scene, caller: new Caller(scene.server.url), samplesMs: Array<number>() }));
  // The first request pays for what starts only once, such as the thread that prints.
  for (const { scene, caller } of sides) await timeMs(scene, caller, line);
  for (const turn of within(SECONDS_FOR_A_LINE, range(scenes[0].books.lab.scaled(SAMPLES)))) {
    for (const { scene, caller, samplesMs } of sides) samplesMs[turn] = await timeMs(scene, caller, line);
  }
  for (const { caller } of sides) caller.close();
  return sides.map(({ samplesMs }) => percentile(samplesMs, 0.5));
}

async function timeMs(scene: Scene, caller: Caller, line: Line): Promise<number> {
  const send = await requestFor(scene, line);
  const start = performance.now();
  await send(caller);
  return performance.now() - start;
}

async function requestFor(scene: Scene, line: Line): Promise<(caller: Caller) => Promise<unknown>> {
  const { firm, server, examples } = scene;
  const filled = (text: string, quote: string): string =>
    text.replaceAll(/\$(\w+)/g, (_match, name: string) => `${quote}${present(examples[name])}${quote}`);
  if ('path' in line) {
    const apiKey = (await line.secret?.(scene)) ?? firm.apiKey;
    return () => download(server, { apiKey }, filled(line.path, ''));
  }
  if ('query' in line) return (caller) => caller.send(firm.apiKey, `{ ${filled(line.query, '"')} }`);
  const input = await line.input(scene);
  return (caller) => mutate(caller, firm, line.mutation, input);
}
