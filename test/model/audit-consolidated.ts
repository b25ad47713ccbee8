import type { Reply } from '../support/firm';
import { agree, money, plain } from './clerk';
import type { Accountant, Balances } from './outside/accountant';
import { EXCHANGED } from './outside/facts';
import { type Scene, START } from './scene';
import { DECIMALS, total } from './units';

const SECTION = `{ rows { account { code } ${money('amount')} } }`;

const CONSOLIDATED = `query ($start: Date!, $day: Date!) {
  sheet: balanceSheet(asOf: $day, consolidated: true) {
    assets ${SECTION} liabilities ${SECTION} equity ${SECTION}
    ${money('earningsToDate', 'retainedEarnings', 'currentYearEarnings')}
  }
  soFar: incomeStatement(from: $start, through: $day, consolidated: true) { ...Income }
  ofDay: incomeStatement(from: $day, through: $day, consolidated: true) { ...Income }
  taxReport(from: $start, through: $day, consolidated: true) { total { net { ${money('tax')} } } }
  trialBalance(asOf: $day, consolidated: true) { rows { account { code } ${money('debit', 'credit')} } }
  aging(asOf: $day, consolidated: true) { ${money('notDue', 'days1To30', 'days31To60', 'days61To90', 'over90Days', 'total')} }
}
fragment Income on IncomeStatement { revenue ${SECTION} expenses ${SECTION} ${money('exchangeGain', 'netIncome')} }`;

/** Those that are not zero, by code, so that an account which is made later changes nothing. */
function used(balances: Balances) {
  return Object.fromEntries(
    Object.entries(balances)
      .filter(([, amount]) => amount !== 0n)
      .sort(([left], [right]) => left.localeCompare(right)),
  );
}

function netDebits(debitSections: Reply[], creditSections: Reply[]) {
  const rows = (sections: Reply[], sign: bigint) =>
    sections.flatMap(({ rows }) => rows.map(({ account, amount }: Reply) => [account.code, sign * amount]));
  return used(Object.fromEntries([...rows(debitSections, 1n), ...rows(creditSections, -1n)]));
}

export async function readConsolidated({ clerk }: Pick<Scene, 'clerk'>, day: string) {
  const { sheet, soFar, ofDay, taxReport, trialBalance, aging } = plain(
    await clerk.firm.query(CONSOLIDATED, { start: START, day }),
  );
  const { assets, liabilities, equity, ...earnings } = sheet;
  const income = ({ revenue, expenses, ...totals }: Reply) => ({
    accounts: netDebits([expenses], [revenue]),
    ...totals,
  });
  return {
    sheet: { accounts: netDebits([assets], [liabilities, equity]), ...earnings },
    soFar: income(soFar),
    ofDay: income(ofDay),
    trial: used(
      Object.fromEntries(trialBalance.rows.map(({ account, debit, credit }: Reply) => [account.code, debit - credit])),
    ),
    tax: taxReport.total.net.tax,
    aging,
  };
}

/** Follows the consolidated reports from the first day, beside an accountant who works them out alone. */
export class ConsolidatedAudit {
  private readonly days: Reply[] = [];
  private retained = 0n;

  constructor(
    private readonly scene: Pick<Scene, 'clerk' | 'lastDayOfYear'>,
    private readonly accountant: Accountant,
  ) {}

  check(day: string, reports: Reply, books: Parameters<Accountant['consolidate']>[1]) {
    const { sheet, soFar, ofDay, tax, trial, aging } = reports;
    const { balances, gain } = this.accountant.consolidate(day, books);
    const tie = (what: string, found: unknown, expected: unknown) =>
      agree(`Consolidated ${what} on ${day}`, found, expected);

    tie('accounts', used({ ...sheet.accounts, ...soFar.accounts }), used(balances));
    tie('trial balance', trial, used({ ...balances, [EXCHANGED]: -gain }));
    tie('tax report', -tax, balances['tax-payable']);
    tie('gain', soFar.exchangeGain, gain);
    tie(
      'net assets and net income',
      [total(Object.values(sheet.accounts)), sheet.earningsToDate],
      [soFar.netIncome, soFar.netIncome],
    );

    this.days.push(ofDay);
    const added = (figure: (income: Reply) => bigint | undefined) => total(this.days.map((each) => figure(each) ?? 0n));
    tie(
      'gains of the days so far',
      added(({ exchangeGain }) => exchangeGain),
      gain,
    );
    for (const [code, amount] of Object.entries(soFar.accounts))
      tie(
        `${code} of the days so far`,
        added(({ accounts }) => accounts[code]),
        amount,
      );

    tie(
      'earnings of earlier years and of this one',
      [sheet.retainedEarnings, sheet.currentYearEarnings],
      [this.retained, soFar.netIncome - this.retained],
    );
    if (day === this.scene.lastDayOfYear) this.retained = soFar.netIncome;

    const { total: due, ...bands } = aging;
    tie('ageing and its bands', [due, total(Object.values(bands))], Array(2).fill(balances['accounts-receivable']));
    this.scene.clerk.note('an exchange gain', ofDay.exchangeGain > 0n);
    this.scene.clerk.note('an exchange loss', ofDay.exchangeGain < 0n);
    this.scene.clerk.note('retained earnings', sheet.retainedEarnings);
  }
}

const BALANCES = `query ($day: Date!) { accounts { nodes { code
  ${Object.keys(DECIMALS).map((currency) => `${currency}: balance(currency: "${currency}", asOf: $day) { minorUnits }`)}
} } }`;

async function readClosed(scene: Scene, day: string, isConsolidated: boolean) {
  const { accounts } = plain(await scene.clerk.firm.query(BALANCES, { day }));
  const balances = accounts.nodes.flatMap(({ code, ...amounts }: Reply) =>
    Object.entries(amounts).map(([currency, amount]) => [`${code} ${currency}`, amount]),
  );
  return [used(Object.fromEntries(balances)), isConsolidated && (await readConsolidated(scene, day))];
}

/** Prints the reports of the last closed day, to hold against the books for as long as it stays closed. */
export async function fileClosedReports(scene: Scene) {
  const { closedThrough: day } = scene.clerk;
  const isConsolidated = scene.hasRates && day >= START;
  if (scene.filed?.day === day && scene.filed.isConsolidated === isConsolidated) return;
  await auditClosedReports(scene);
  scene.filed = day ? { day, isConsolidated, reports: await readClosed(scene, day, isConsolidated) } : undefined;
}

export async function auditClosedReports(scene: Scene) {
  if (!scene.filed) return;
  const { day, isConsolidated, reports } = scene.filed;
  agree(`The reports of ${day}, which is closed`, await readClosed(scene, day, isConsolidated), reports);
  scene.clerk.note('consolidated reports of a closed period', isConsolidated);
}
