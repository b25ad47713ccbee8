import { decimalsOf } from '../../../platform/values/currency';
import { abs, divideRounded, MAX_PLACES, scale, sum } from '../../../platform/values/decimal';
import { describeMoney } from '../../../platform/values/money';
import type { TaxAtRate } from '../../invoices/tax-categories';
import { countryOf, electronicAddressOf, taxNumberOf } from '../details';
import { ADDRESS_SCHEMES, UNLISTED_CURRENCIES, UNLISTED_VAT_PREFIXES } from './code-lists';
import { type Candidate, type Findings, hasCategory, requireField, type Side, sidesOf } from './rule';

const PERCENT = 10n ** BigInt(MAX_PLACES);
/** The rules for CII add in floating point, and lose a cent on sums not far above this. */
const MAX_FLOAT_MINOR_UNITS = 10n ** 14n;

/** What every format needs. The rules' own names are given. */
export function checkEn16931(candidate: Candidate): Findings {
  return [
    ...checkAmounts(candidate),
    ...sidesOf(candidate).flatMap((side) => checkParty(side, candidate)),
    ...checkTaxDetails(candidate),
  ];
}

function checkAmounts({ currency, taxes, format }: Candidate): Findings {
  const decimals = decimalsOf(currency);
  const field = ['invoice', 'currency'];
  if (decimals > 2) return [{ field, cannot: `carry ${currency}, which has ${decimals} decimals: it allows 2` }];
  if (UNLISTED_CURRENCIES.includes(currency)) {
    return [{ field, cannot: `carry ${currency}, which its list of currencies lacks` }];
  }
  if (format === 'FACTUR_X' && sum(taxes, ({ base }) => abs(BigInt(base))) >= MAX_FLOAT_MINOR_UNITS) {
    const limit = describeMoney(MAX_FLOAT_MINOR_UNITS, currency);
    return [{ field: ['invoice', 'lines'], cannot: `carry ${limit} or more: its rules cannot add that up exactly` }];
  }
  return taxes.map((tax) => checkTax(tax, 10n ** BigInt(2 - decimals)));
}

/** BR-CO-17 and BR-S-09, which count in hundredths whatever the currency. */
function checkTax({ percent, base, amount }: TaxAtRate, hundredthsPerUnit: bigint): Findings[number] {
  const field = ['invoice', 'lines'];
  const rate = scale(percent, MAX_PLACES);
  const charged = abs(BigInt(amount)) * hundredthsPerUnit;
  const expected = divideRounded(abs(BigInt(base)) * hundredthsPerUnit * rate, 100n * PERCENT);
  if (2n * rate < PERCENT && charged >= 50n) {
    return { field, cannot: `carry tax at ${percent}%: its rules take a rate below 0.5% for none` };
  }
  return (
    abs(charged - expected) >= 100n && {
      field,
      cannot: `carry this tax at ${percent}%: rounding has put it a whole unit of the currency from its base times its rate`,
    }
  );
}

function checkParty(side: Side, { format }: Candidate): Findings {
  const { owner, role, party } = side;
  const { scheme } = electronicAddressOf(party, format) ?? {};
  return [
    // BR-08 to BR-11.
    requireField(side, 'postalAddress', 'address in parts, with its country'),
    // BR-CL-14.
    format === 'FACTUR_X' &&
      countryOf(party) === 'SS' && {
        field: [owner, 'postalAddress', 'country'],
        cannot: 'name South Sudan, which its list of countries lacks',
      },
    // BR-CO-09.
    UNLISTED_VAT_PREFIXES.some((prefix) => party.vatId?.startsWith(prefix)) && {
      field: [owner, 'vatId'],
      needs: `the ${role}'s VAT id to start with the code of a country that it lists`,
    },
    // BR-CL-25.
    scheme !== undefined &&
      !ADDRESS_SCHEMES.includes(scheme) && {
        field: [owner, 'electronicAddress'],
        needs: `the ${role}'s electronic address in a scheme of the EAS list, which ${scheme} is not`,
      },
  ];
}

function checkTaxDetails(candidate: Candidate): Findings {
  const [seller, buyer] = sidesOf(candidate);
  const { registrationId, taxId } = seller.party;
  // BR-CO-26.
  if (hasCategory(candidate, 'OUT_OF_SCOPE')) {
    return [!registrationId && !taxId && requireField(seller, 'vatId', 'VAT id, tax id or registration id')];
  }
  const isIntraCommunity = hasCategory(candidate, 'INTRA_COMMUNITY');
  return [
    // BR-IC-02 and BR-G-02.
    hasCategory(candidate, 'INTRA_COMMUNITY', 'EXPORT') && requireField(seller, 'vatId', 'VAT id on goods sent abroad'),
    // BR-S-02, BR-Z-02 and BR-E-02.
    !taxNumberOf(seller.party, candidate.format) && requireField(seller, 'vatId', 'VAT id'),
    // BR-IC-02, BR-IC-11 and BR-AE-02.
    isIntraCommunity && requireField(buyer, 'vatId', 'VAT id on an intra-community supply'),
    isIntraCommunity &&
      !candidate.servicePeriod && {
        field: ['invoice', 'servicePeriod'],
        needs: 'the day or period of delivery of an intra-community supply',
      },
    hasCategory(candidate, 'REVERSE_CHARGE') &&
      !buyer.party.registrationId &&
      requireField(buyer, 'vatId', 'VAT id under reverse charge'),
  ];
}
