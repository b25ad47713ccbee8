import type { Scene } from '../scene';
import * as banking from './banking';
import * as billing from './billing';
import * as cards from './cards';
import * as currencies from './currencies';
import * as office from './office';
import * as returns from './returns';

/** Something that happens, and what the clerk does about it. It does nothing if no record suits it. */
type Act = (scene: Scene) => Promise<unknown>;

const WEIGHTS: [Act, number][] = [
  [billing.sell, 12],
  [billing.importSale, 3],
  [billing.cancel, 2],
  [billing.credit, 11],
  [billing.writeOff, 4],
  [billing.undoWriteOff, 2],
  [banking.transfer, 12],
  [banking.settle, 4],
  [banking.noticeSlip, 3],
  [banking.refund, 8],
  [banking.refundForOneInvoice, 3],
  [banking.failRefund, 3],
  [banking.bounce, 3],
  [banking.allocate, 5],
  [banking.payFromCredit, 4],
  [banking.unallocate, 3],
  [cards.payByCard, 7],
  [cards.refundCard, 5],
  [cards.failCardRefund, 2],
  [cards.dispute, 4],
  [cards.deliver, 10],
  [cards.deliverAgain, 2],
  [cards.reverseCardPaymentByMistake, 1],
  [returns.takeBackSale, 6],
  [currencies.sellCurrency, 3],
  [currencies.reviseRates, 3],
  [office.moveOwnMoney, 3],
  [office.closePeriod, 2],
  [office.reopenPeriod, 2],
  [office.markOverdue, 1],
  [office.nextDay, 9],
  [office.repeatRequest, 6],
];

export const ACTS = WEIGHTS.flatMap(([act, weight]) => Array<Act>(weight).fill(act));
