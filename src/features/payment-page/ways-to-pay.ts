import type { Principal } from '../../platform/access/principal';
import type { Transaction } from '../../platform/database/transaction';
import { declared } from '../../platform/features';
import type { Services } from '../../platform/services';
import type { Invoice } from '../invoices/invoice.entity';

export interface PayRequest {
  /** The link's. */
  principal: Principal;
  /** As its customer sees it, so what was written off is due. */
  invoice: Invoice;
  /** A BCP 47 tag. */
  language: string;
  /** These two lead back to the page, and do not hold its link. They never change for an invoice. */
  successUrl: string;
  cancelUrl: string;
}

/** What is behind the page's Pay button. */
export interface WayToPay {
  /** Asked whenever the page is read while something is due, so it calls no other service. */
  stateOf(transaction: Transaction, invoice: Invoice): Promise<'unavailable' | 'offered' | 'confirming'>;
  /**
   * Where the visitor pays, or undefined if there is nothing to pay now. However often it is called, and however many
   * calls overlap, only one payment may be possible.
   */
  start(services: Services, request: PayRequest): Promise<string | undefined>;
  /** The visitor claims to have paid. Once this returns, `stateOf` must say `confirming` if they have. */
  noticeReturn(services: Services, request: PayRequest): Promise<void>;
}

declare module '../../platform/features' {
  interface Feature {
    waysToPay?: WayToPay[];
  }
}

export interface OnlinePayment {
  isConfirming: boolean;
  /** None while a payment is being confirmed, so that nobody pays again. */
  offered?: WayToPay;
}

export async function findOnlinePayment(transaction: Transaction, invoice: Invoice): Promise<OnlinePayment> {
  const ways = invoice.amountDue > 0n ? declared('waysToPay') : [];
  const states = await Promise.all(ways.map((way) => way.stateOf(transaction, invoice)));
  if (states.includes('confirming')) return { isConfirming: true };
  return { isConfirming: false, offered: ways.find((_, index) => states[index] === 'offered') };
}
