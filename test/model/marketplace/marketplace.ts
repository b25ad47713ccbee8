import type { Firm, Reply } from '../../support/firm';
import { agree, Clerk } from '../clerk';
import { Dice } from '../dice';
import { Market } from '../outside/market';
import { type Account, type Leg, type Objection, WalletBook } from '../outside/wallet-book';
import { FIRST_DAY, MAX_BACKDATING_DAYS } from '../scene';
import { shift, toMoney } from '../units';

/** What is asked of the server, and what the book on paper makes of it once the requests before it are through. */
export interface Request {
  input: object;
  objections: () => Objection[];
  onAccepted: (payload: Reply) => void;
}

/** One platform, its clock, and its own account of every wallet. */
export class Marketplace {
  now = new Date(`${FIRST_DAY}T08:00:00Z`);
  readonly lastDayOfYear = '2024-12-31';
  readonly book = new WalletBook(() => this.now);
  readonly dice: Dice;
  readonly clerk: Clerk;
  readonly market: Market;
  /** The firm's own, and one more. */
  readonly currencies: string[];
  /** What customers have paid into the escrow account, and has not bounced. */
  readonly payments: { id: string; legs: Leg[] }[] = [];

  constructor(
    seed: string,
    currency: string,
    firm: Firm,
    readonly customerId: string,
  ) {
    this.dice = new Dice(seed);
    this.clerk = new Clerk(firm, this.dice, () => this.today);
    this.market = new Market(currency, new Dice(`${seed} market`));
    this.currencies = [currency, this.market.foreign[0]!];
  }

  get today() {
    return this.now.toISOString().slice(0, 10);
  }

  day() {
    return shift(this.today, this.dice.chance(70) ? 0 : -this.dice.below(MAX_BACKDATING_DAYS + 1));
  }

  currency() {
    return this.currencies[this.dice.chance(75) ? 0 : 1]!;
  }

  /** Now and then an archived one, or their parent by mistake. */
  wallet() {
    if (this.dice.chance(2)) return 'wallets';
    const codes = this.book.codesUnder('wallets');
    return this.dice.pick(
      this.dice.chance(10) ? codes : codes.filter((code) => !this.book.accounts.get(code)!.isArchived),
    );
  }

  /** Often all that is available, or the least bit more. */
  amountFrom(code: string, currency: string) {
    const available = this.book.available(code, currency);
    if (available <= 0n) return this.dice.amount();
    return this.dice.chance(15) ? available + 1n : this.dice.upTo(available);
  }

  /** Now and then one that is taken, as when a program retries under a new key. */
  externalId(records: { externalId?: string }[]) {
    if (this.dice.chance(8)) return this.dice.recent(records)?.externalId;
    return this.dice.chance(60) ? this.dice.name('order-') : undefined;
  }

  async open(code: string, account: Account) {
    await this.clerk.enter('createAccount', { code, name: code, ...account });
    this.book.accounts.set(code, account);
  }

  /** Several go in one bulk mutation, where each must meet the books as those before it left them. */
  async send(mutation: string, requests: Request[]) {
    const inputs = requests.map(({ input }) => input);
    const payloads =
      inputs.length === 1
        ? [await this.clerk.attempt(mutation, inputs[0])]
        : await this.clerk.attemptAll(mutation, inputs);
    for (const [index, { objections, onAccepted }] of requests.entries()) {
      const payload = payloads[index];
      const [reasons, [error]] = [objections(), payload.userErrors];
      const what = `The refusal of item ${index + 1} of ${mutation}`;
      if (!error) agree(what, [], reasons);
      else if (!reasons.some((reason) => explains(reason, error))) agree(what, error, reasons);
      this.clerk.note(`${mutation} ${error?.code ?? 'accepted'}`);
      this.clerk.note('a refusal in the midst of a batch', !error && payloads[index - 1]?.refusal);
      if (!error) onAccepted(payload);
    }
  }
}

function explains({ code, conflictingId, shortOf }: Objection, error: Reply) {
  if (error.code !== code || (conflictingId && error.conflictingId !== conflictingId)) return false;
  if (!shortOf) return true;
  const words = error.message.replaceAll(',', '').split(' ');
  return words.includes(shortOf.code) && words.includes(toMoney(shortOf.amount, shortOf.currency).amount);
}
