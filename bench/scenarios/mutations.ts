import { setTimeout as sleep } from 'node:timers/promises';
import { BenchBooks, inBatches } from '../books';
import type { Figures } from '../figures';
import type { Lab } from '../lab';
import { BUSY_FEATURES } from '../lines';
import { holds } from '../lines/holds';
import { BULK_IMPORT } from '../lines/invoices';
import { type MutationLine, nameOf } from '../lines/line';
import { REFUND, SETTLE } from '../lines/payments';
import { Scene } from '../lines/scene';
import { beside, type Caller, chunks, drive, range, type Timing, within } from '../load';
import { mutate } from '../requests';

const CALLERS = 32;
const COUNT = 20 * CALLERS;
const MAX_SECONDS = 3;

/** Each mutation on invoices, payments, customers or the ledger under load, against `settleInvoice`. */
export async function mutations(lab: Lab, figures: Figures): Promise<void> {
  const books = await BenchBooks.open(lab);
  const server = await lab.serve(books.url);
  const others = BUSY_FEATURES.flatMap(({ lines }) => lines).filter(
    (line): line is MutationLine =>
      'mutation' in line && !line.grows && line !== SETTLE && lab.options.lines.test(nameOf(line)),
  );
  const rateOf = (line: MutationLine): string => `${nameOf(line)}, ${CALLERS} callers, per second`;
  async function newScene(): Promise<Scene> {
    const scene = new Scene(books, await books.newFirm(), server);
    // The wallet that the holds are on.
    await holds.examples?.(scene);
    return scene;
  }

  const first = await newScene();
  for (const line of [SETTLE, ...others]) await (await prepare(first, line, COUNT / 2))();
  await figures.repeat(async () => {
    await books.tidyUp();
    const scene = await newScene();
    // Every ratio depends on the baseline, so it is timed more often.
    for (const line of chunks(others, 7).flatMap((some) => [SETTLE, ...some])) {
      figures.record(rateOf(line), (await (await prepare(scene, line, COUNT))()).perSecond);
    }
  });
  for (const line of others) figures.compare(rateOf(line), rateOf(SETTLE), { atLeast: 0.5 });
  await Promise.all([server.stop(), books.verifyAndClose()]);
}

/** Whether small changes still get their turn while the same tenant sends large ones. */
export async function fairness(lab: Lab, figures: Figures): Promise<void> {
  const books = await BenchBooks.open(lab);
  const scene = new Scene(books, await books.newFirm(), await lab.serve(books.url), 10);
  const { firm, server } = scene;
  const [alone, crowded] = [`Refunds, ${CALLERS} callers`, 'Refunds beside two callers of `importInvoices(500)`'];

  await (
    await prepare(scene, REFUND, COUNT)
  )();
  await figures.repeat(async () => {
    record(alone, await (await prepare(scene, REFUND, 2 * COUNT))());
    const refund = await prepare(scene, REFUND, 2 * COUNT);
    const importMany = async (caller: Caller): Promise<unknown> =>
      mutate(caller, firm, BULK_IMPORT.mutation, await BULK_IMPORT.input(scene));
    record(crowded, await beside(server.url, 2, importMany, () => sleep(500).then(refund)));
  });
  figures.compare(`${crowded}, per second`, `${alone}, per second`, { atLeast: 0.3 });
  await Promise.all([server.stop(), books.verifyAndClose()]);

  function record(name: string, { perSecond, medianMs }: Timing): void {
    figures.record(`${name}, per second`, perSecond);
    figures.record(`${name}, median ms`, medianMs);
  }
}

/** Makes the inputs, and gives a function that sends them. */
async function prepare(scene: Scene, line: MutationLine, count: number): Promise<() => Promise<Timing>> {
  const { books, firm, server } = scene;
  const inputs = await inBatches(range(books.lab.scaled(count)), async () => line.input(scene));
  await books.catchUp(firm);
  return () =>
    drive([server.url], CALLERS, within(MAX_SECONDS, inputs), (caller, input) =>
      mutate(caller, firm, line.mutation, input),
    );
}
