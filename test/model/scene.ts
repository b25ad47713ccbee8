import type { Account } from '../stripe/account';
import { Clerk } from './clerk';
import { Dice } from './dice';
import { Bank, type BankLine, type BankRefund, type Transfer } from './outside/bank';
import { Facts, type Party } from './outside/facts';
import { Market } from './outside/market';
import { type Charge, Stripe } from './outside/stripe';
import { TaxOffice } from './outside/tax-office';
import { DECIMALS, most, shift } from './units';

export const FIRST_DAY = '2024-02-20';
export const MAX_BACKDATING_DAYS = 6;
/** Before anything in the books. */
export const START = shift(FIRST_DAY, -MAX_BACKDATING_DAYS - 1);

/** A transfer as the clerk typed it. */
export interface Entry extends Party {
  paymentId: string;
  accountCode: string;
  amount: bigint;
  day: string;
  line: BankLine;
  invoiceIds: string[];
  /** Later than `day` if that was closed. */
  postedOn: string;
  reversedOn?: string;
}

/** One firm, and the world around it. */
export class Scene {
  today = FIRST_DAY;
  readonly lastDayOfYear = '2024-02-29';
  /** Whether the books have any. */
  hasRates = false;
  /** What the reports said when this day was closed. */
  filed?: { day: string; isConsolidated: boolean; reports: unknown };
  readonly dice: Dice;
  /** For how a sale is priced and taxed, so that those choices leave the order of events alone. */
  readonly pricingDice: Dice;
  readonly clerk: Clerk;
  readonly facts = new Facts();
  readonly market: Market;
  readonly bank: Bank;
  readonly taxOffice: TaxOffice;
  readonly stripe: Stripe;
  readonly entries = new Map<Transfer, Entry>();
  readonly refundIds = new Map<BankRefund, string>();
  /** Those of which the books may not know everything yet. */
  readonly openCharges = new Set<Charge>();
  readonly deliveredEvents: object[] = [];
  /** Those that the clerk entered with another amount, and the payment that this made. */
  readonly mistypedCharges = new Map<Charge, string>();
  /** The payments that the clerk entered for a charge without its id. */
  readonly unlabelledPayments = new Map<string, Charge>();
  /** The invoices that a sweep has found unpaid after their due date. */
  readonly overdueIds = new Set<string>();
  /** With the rate that each really had. */
  readonly importsWithoutRate = new Map<string, string>();

  constructor(
    seed: string,
    currency: string,
    readonly webhook: Account,
    readonly customerIds: string[],
  ) {
    this.dice = new Dice(seed);
    this.pricingDice = new Dice(`${seed} pricing`);
    this.market = new Market(currency, new Dice(`${seed} market`));
    this.bank = new Bank(this.facts, this.market, new Dice(`${seed} bank`));
    this.taxOffice = new TaxOffice(this.facts, this.market);
    this.clerk = new Clerk(webhook.firm, this.dice, () => this.today);
    this.stripe = new Stripe(this.facts, this.dice, () => this.today);
  }

  party(): Party {
    return {
      customerId: this.dice.pick(this.customerIds),
      currency: this.dice.pick(['USD', 'USD', ...Object.keys(DECIMALS)]),
    };
  }

  referenceOf({ id, externalId }: { id: string; externalId: string }) {
    return this.unlabelledPayments.get(id)?.id ?? externalId;
  }

  /** Today, or a few days ago. */
  day(earliest = '') {
    return most(earliest, shift(this.today, this.dice.chance(55) ? 0 : -this.dice.below(MAX_BACKDATING_DAYS + 1)));
  }

  /** Such a day that is not closed. */
  openDay() {
    return this.day(this.clerk.closedThrough && shift(this.clerk.closedThrough, 1));
  }
}

export function isSameParty(left: Party, right: Party) {
  return left.customerId === right.customerId && left.currency === right.currency;
}
