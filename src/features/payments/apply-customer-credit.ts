import { pluck, present } from '../../platform/values/collections';
import { min, sum } from '../../platform/values/decimal';
import { describeMoney, type Money, money, toMinorUnits, toMinorUnitsIn } from '../../platform/values/money';
import { Refusal } from '../../platform/values/refusal';
import { STORED_LIST_SIZE } from '../../platform/values/sizes';
import type { Operation } from '../../platform/writer/operation';
import { Invoice } from '../invoices/invoice.entity';
import { announceAmounts } from '../invoices/post-movements';
import { postingDate, refuseBefore } from '../ledger/posting-date';
import { ApplyCustomerCreditInput } from './api/credit.types';
import { creditHolders, loadCreditHolders } from './credit-holders';
import { LoadedPayments } from './loaded-payments';
import { amountPayable, applyCredit } from './money-in';
import { takeUpTo } from './money-out';
import { refuseBeforePayable, refuseBeyondPayable, requirePayable } from './shares';

interface Applied {
  invoice: Invoice;
  amountApplied: Money;
}

export const applyCustomerCredit: Operation<ApplyCustomerCreditInput, Applied, LoadedPayments> = {
  name: 'applyCustomerCredit',
  input: ApplyCustomerCreditInput,
  returns: { invoice: Invoice },
  size: () => STORED_LIST_SIZE,

  check({ amount }) {
    if (amount) toMinorUnits(amount, ['amount', 'amount']);
  },

  async load(transaction, inputs) {
    const loaded = new LoadedPayments(transaction);
    const invoiceIds = pluck(inputs, 'invoiceId');
    await loaded.loadInvoices(invoiceIds);
    await loadCreditHolders(
      loaded,
      invoiceIds.flatMap((id) => loaded.invoices.get(id) ?? []),
    );
    return loaded;
  },

  decide(books, input, loaded) {
    const invoice = loaded.invoice(input.invoiceId);
    requirePayable(invoice);
    const holders = creditHolders(loaded, invoice);
    const amount = amountToApply(
      input,
      invoice,
      sum(holders, (holder) => holder.amount),
    );

    const parts = takeUpTo(holders, amount);
    const effectiveOn = postingDate(books, input.effectiveOn, 'effectiveOn');
    const { lastUnappliedOn } = loaded.standingOf(present(parts.at(-1)).payment);
    refuseBefore(lastUnappliedOn, effectiveOn, 'effectiveOn', 'some of this money became credit');
    refuseBeforePayable({ invoice, amount }, effectiveOn, 'effectiveOn');

    for (const { payment, amount: part } of parts) {
      applyCredit(books, loaded, payment, [{ invoice, amount: part }], effectiveOn);
      loaded.announce(books, 'payment.allocated', payment);
    }
    announceAmounts(books, [invoice]);
    return { invoice, amountApplied: money(amount, invoice.currency) };
  },
};

/** Exactly what was asked for, or else as much as there is to give and to pay. */
function amountToApply({ amount }: ApplyCustomerCreditInput, invoice: Invoice, credit: bigint): bigint {
  const { currency } = invoice;
  const asked = amount && toMinorUnitsIn(currency, amount, ['amount']);
  if (credit === 0n) throw new Refusal('AMOUNT_TOO_LARGE', ['invoiceId'], `The customer has no credit in ${currency}.`);

  const wanted = asked ?? min(credit, amountPayable(invoice));
  refuseBeyondPayable({ invoice, amount: wanted }, ['amount', 'amount']);
  if (wanted > credit) {
    const message = `Only ${describeMoney(credit, currency)} of credit can be applied.`;
    throw new Refusal('AMOUNT_TOO_LARGE', ['amount', 'amount'], message);
  }
  return wanted;
}
