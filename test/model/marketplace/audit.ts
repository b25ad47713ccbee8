import type { Reply } from '../../support/firm';
import { ConsolidatedAudit, readConsolidated } from '../audit-consolidated';
import { agree, plain } from '../clerk';
import { Accountant } from '../outside/accountant';
import { Facts } from '../outside/facts';
import { START } from '../scene';
import { shift } from '../units';
import type { Marketplace } from './marketplace';

/** Every account of the book on paper, parents and sub-accounts alike, with each figure in each currency. */
async function auditAccounts(
  { book, clerk, currencies }: Marketplace,
  field: string,
  argument: string,
  expected: (code: string, currency: string) => bigint,
) {
  const figures = currencies.map(
    (currency) => `${currency}: ${field}(currency: "${currency}" ${argument}) { minorUnits }`,
  );
  const { accounts } = plain(
    await clerk.firm.query(
      `{ accounts { nodes { code ${figures} subAccounts(first: 250) { nodes { code ${figures} } } } } }`,
    ),
  );
  const found = accounts.nodes.flatMap((account: Reply) => [account, ...account.subAccounts.nodes]);
  for (const code of book.accounts.keys()) {
    const account = found.find((each: Reply) => each.code === code);
    for (const currency of currencies)
      agree(`${field}(${currency} ${argument}) of ${code}`, account?.[currency], expected(code, currency));
  }
}

export function auditAvailable(place: Marketplace) {
  return auditAccounts(place, 'available', '', (code, currency) => place.book.available(code, currency));
}

export async function auditRecords(place: Marketplace) {
  const { book, clerk, dice } = place;
  await auditAccounts(place, 'balance', '', (code, currency) => book.balance(code, currency));
  const holds = book.holds.map((hold) => ({ id: hold.id, status: book.statusOf(hold) })).reverse();
  agree('The holds', await clerk.firm.list('holds', 'id status'), holds);

  const listed = async (list: string) =>
    (await clerk.firm.query(`{ list: ${list} { nodes { id } } }`)).list.nodes.map(({ id }: Reply) => id).sort();
  const wallet = dice.pick(book.codesUnder('wallets'));
  const open = book.openHolds.filter(({ legs }) => legs.some(({ code }) => code === wallet));
  agree(
    `The open holds of ${wallet}`,
    await listed(`holds(statuses: [OPEN], accountCode: "${wallet}", first: 250)`),
    open.map(({ id }) => id).sort(),
  );
  const { id, externalId } = dice.pick(book.postings.filter((posting) => posting.externalId));
  agree(`The transaction ${externalId}`, await listed(`transactions(filter: { externalId: "${externalId}" })`), [id]);
}

/** Reports know only the parents, and nothing of holds. */
export async function auditDays(place: Marketplace) {
  const { book, clerk, currencies, market, today } = place;
  const days = [];
  for (let day = START; day <= today; day = shift(day, 1)) days.push(day);
  const rates = [shift(START, -2), shift(START, -1), ...days].flatMap((day) => market.bulletin(day));
  await clerk.enter('setExchangeRates', { rates });

  const consolidated = new ConsolidatedAudit(place, new Accountant(new Facts(), market));
  for (const day of days) {
    await auditAccounts(place, 'balance', `asOf: "${day}"`, (code, currency) => book.balance(code, currency, day));
    const books = book.codesUnder().flatMap((code) =>
      currencies.map((currency) => {
        const balance = book.signOf(code) * book.balance(code, currency, day);
        return { currency, code, type: book.accounts.get(code)!.type, balance };
      }),
    );
    consolidated.check(day, await readConsolidated(place, day), books);
  }
}
