import type { Reply } from '../support/firm';
import { CREDIT, RECEIVABLE, type Rules } from './billing-rules';
import { type Journal, total } from './model';
import { shift, toMinor } from './units';

export const ledgerRules: Rules = {
  postTransaction(model, input, made) {
    const day = model.postingDay(input.effectiveOn);
    const entries: Journal['entries'] = input.entries.map(({ accountCode, direction, amount }: Reply) => ({
      accountCode,
      currency: amount.currency,
      amount: direction === 'DEBIT' ? toMinor(amount) : -toMinor(amount),
    }));
    for (const { accountCode, currency, amount } of entries) {
      const inCurrency = entries.filter((entry) => entry.currency === currency);
      model.refuseIf(total(inCurrency.map((entry) => entry.amount)) !== 0n, 'UNBALANCED_TRANSACTION');
      model.refuseIf([RECEIVABLE, CREDIT].includes(accountCode), 'CONTROL_ACCOUNT');
      model.add(`${currency} ${accountCode}`, amount, day);
    }
    const { id } = model.keep(model.journals, { id: made.transaction?.id, entries });
    model.add(`standing ${id}`, 1n, day);
  },

  reverseTransaction(model, { transactionId, effectiveOn }) {
    if (model.refuseIf(model.amount(`standing ${transactionId}`) === 0n, 'ALREADY_REVERSED')) return;
    const day = model.postingDay(effectiveOn);
    model.take(`standing ${transactionId}`, 1n, day);
    for (const { accountCode, currency, amount } of model.journals.find(({ id }) => id === transactionId)!.entries)
      model.add(`${currency} ${accountCode}`, -amount, day);
  },

  closePeriod(model, { through }) {
    model.refuseIf(through >= model.today, 'FUTURE_DATE');
    model.refuseIf(through < model.closedThrough, 'PERIOD_CLOSED');
    model.set(model, { closedThrough: through });
  },

  reopenPeriod(model, { from }) {
    model.refuseIf(!model.closedThrough || from > model.closedThrough, 'INVALID_INPUT');
    model.set(model, { closedThrough: from ? shift(from, -1) : '' });
  },
};
