import { randomUUID } from 'node:crypto';
import type { CreateBankRuleInput } from '../../src/features/banking/matching/api/rule.types';
import { matchBankLine } from '../../src/features/banking/matching/match-bank-line';
import { createBankRule } from '../../src/features/banking/matching/rules';
import { ignoreBankLine } from '../../src/features/banking/matching/waiting-lines';
import { present } from '../../src/platform/values/collections';
import { range } from '../load';
import { importCredits, unknownCredits } from './banking';
import type { Lines } from './line';
import type { Scene } from './scene';

const SUGGESTIONS = 'suggestions { summary reasons { text } input }';

async function aLine(scene: Scene): Promise<{ lineId: string }> {
  return { lineId: present((await importCredits(scene, unknownCredits(1))).firstLineId) };
}

async function aPayment(scene: Scene): Promise<{ lineId: string; payments: { customerId: string }[] }> {
  return { ...(await aLine(scene)), payments: [{ customerId: scene.nextCustomerId() }] };
}

function aNewRule(): CreateBankRuleInput {
  return { name: 'Fees', direction: 'OUT', text: randomUUID(), accountCode: 'disputes', isAutomatic: false };
}

async function aRule(scene: Scene): Promise<{ ruleId: string }> {
  return { ruleId: (await scene.do(createBankRule, aNewRule())).bankRule.id };
}

export const bankMatching: Lines = {
  // The newest lines, which name a customer but no invoice.
  async examples(scene) {
    const credits = range(50).map((index) => ({
      amount: 24_000n,
      payer: `Customer ${index}`,
      text: `Order ${index}/7`,
    }));
    return { payerLineId: present((await importCredits(scene, credits)).firstLineId), ...(await aRule(scene)) };
  },
  lines: [
    { query: `bankLine(id: $payerLineId) { ${SUGGESTIONS} }`, label: 'with suggestions' },
    { query: `bankLines(status: UNMATCHED) { nodes { ${SUGGESTIONS} } }`, label: 'with suggestions' },
    { query: 'unmatchedPostings(lineId: $payerLineId) { amount { amount } description }' },
    { query: 'bankRules { name text }' },
    { mutation: 'matchBankLine', input: aPayment },
    {
      mutation: 'unmatchBankLine',
      input: async (scene) => ({ lineId: (await scene.do(matchBankLine, await aPayment(scene))).bankLine.id }),
    },
    { mutation: 'ignoreBankLine', input: aLine },
    {
      mutation: 'restoreBankLine',
      input: async (scene) => ({ lineId: (await scene.do(ignoreBankLine, await aLine(scene))).bankLine.id }),
    },
    { mutation: 'createBankRule', input: aNewRule },
    { mutation: 'updateBankRule', input: ({ examples }) => ({ ruleId: examples.ruleId, name: randomUUID() }) },
    { mutation: 'deleteBankRule', input: aRule },
    { mutation: 'reexamineBankLines', grows: true, input: () => ({}) },
  ],
};
