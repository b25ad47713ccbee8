import { areBothIn, countryOf, electronicAddressOf, EMAIL_SCHEME, isTaxedIn, registrationOf } from '../details';
import {
  isAustralianNumber,
  isBelgianNumber,
  isGlobalLocationNumber,
  isNorwegianNumber,
  isSwedishNumber,
} from './check-digits';
import { PEPPOL_ADDRESS_SCHEMES } from './code-lists';
import {
  type Candidate,
  type Finding,
  type Findings,
  requireField,
  requireInAddress,
  type Side,
  sidesOf,
} from './rule';

const DUTCH_VAT_ID = /^NL\d{9}B\d\d$/;
const CHECKED_SCHEMES: Partial<Record<string, (id: string) => boolean>> = {
  '0007': isSwedishNumber,
  '0088': isGlobalLocationNumber,
  '0096': (id) => /^\d{10}$/.test(id),
  '0106': (id) => /^\d{8}$/.test(id),
  '0151': isAustralianNumber,
  '0184': (id) => /^(DK)?\d{8}$/.test(id),
  '0190': (id) => /^\d{20}$/.test(id),
  '0192': isNorwegianNumber,
  '0198': (id) => /^DK\d{8}$/.test(id),
  '0208': isBelgianNumber,
  '9944': (id) => DUTCH_VAT_ID.test(id),
};
const SWEDISH_RATES = ['0', '6', '12', '25'];

/** Peppol's own rules, and those that it has for sellers in some countries. Germany's are apart. */
export function checkPeppol(candidate: Candidate): Findings {
  const [seller, buyer] = sidesOf(candidate);
  const country = countryOf(seller.party);
  return [
    ...[seller, buyer].flatMap((side) => [checkElectronicAddress(side), checkDutchVatId(side)]),
    !candidate.buyerReference &&
      !candidate.purchaseOrder && {
        field: ['invoice', 'buyerReference'],
        needs: 'a buyer reference, or a purchase order in its place',
      },
    ...(country === 'DK' ? checkDenmark(candidate) : []),
    isTaxedIn(seller.party, 'GR', 'EL') && {
      field: ['tenant', 'postalAddress', 'country'],
      cannot: "be made for a Greek seller: it needs a MARK number from the tax office's platform",
    },
    ...(country === 'IS' ? checkIceland(candidate) : []),
    ...(isTaxedIn(seller.party, 'IT') ? requireStreetAddress(seller) : []),
    ...(country === 'NL' ? checkNetherlands(candidate) : []),
    checkNorway(seller),
    ...(country === 'SE' ? checkSweden(candidate) : []),
  ];
}

function checkElectronicAddress({ owner, role, party }: Side): Finding | false {
  const { scheme = EMAIL_SCHEME, id = '' } = electronicAddressOf(party, 'PEPPOL_UBL') ?? {};
  const needing = (needs: string): Finding => ({ field: [owner, 'electronicAddress'], needs });
  if (scheme === EMAIL_SCHEME) return needing(`the ${role}'s address in its network, such as 9930:DE123456789`);
  if (!PEPPOL_ADDRESS_SCHEMES.includes(scheme)) {
    return needing(`the ${role}'s electronic address in a scheme of its network, which ${scheme} is not`);
  }
  return (
    CHECKED_SCHEMES[scheme]?.(id) === false &&
    needing(`the ${role}'s electronic address to have the length and check digits of scheme ${scheme}`)
  );
}

/** It holds for either party, wherever the seller is. */
function checkDutchVatId({ owner, party: { vatId } }: Side): Finding | false {
  if (!vatId?.startsWith('NL') || DUTCH_VAT_ID.test(vatId)) return false;
  return { field: [owner, 'vatId'], needs: 'a Dutch VAT id to be NL, 9 digits, B and 2 digits' };
}

function requireStreetAddress(side: Side): Findings {
  return [requireInAddress(side, 'lines'), requireInAddress(side, 'postalCode')];
}

function requireRegistration({ owner, role, party }: Side, what: string): Finding | false {
  return !registrationOf(party)?.scheme && { field: [owner, 'registrationId'], needs: `the ${role}'s ${what}` };
}

/** A country's rules bind the buyer too if it is in the same country. */
function sidesIn(candidate: Candidate, country: string): Side[] {
  return sidesOf(candidate).slice(0, areBothIn(candidate, country) ? 2 : 1);
}

/** A buyer need not have a registration id. */
function checkDenmark(candidate: Candidate): Findings {
  return sidesIn(candidate, 'DK')
    .filter(({ role, party }) => role === 'seller' || party.registrationId)
    .map((side) => requireRegistration(side, 'CVR number of 8 digits'));
}

function checkIceland(candidate: Candidate): Findings {
  return sidesIn(candidate, 'IS').flatMap((side) => [
    ...requireStreetAddress(side),
    requireRegistration(side, 'kennitala of 10 digits'),
  ]);
}

function checkNetherlands(candidate: Candidate): Findings {
  const [seller] = sidesOf(candidate);
  return [
    ...sidesIn(candidate, 'NL').flatMap((side) => [
      ...requireStreetAddress(side),
      !!side.party.registrationId && requireRegistration(side, 'registration id to be a KvK number or an OIN'),
    ]),
    candidate.kind === 'invoice' && requireField(seller, 'bankDetails', 'bank account'),
  ];
}

function checkNorway({ party: { vatId } }: Side): Finding | false {
  if (!vatId?.startsWith('NO') || (vatId.endsWith('MVA') && isNorwegianNumber(vatId.slice(2, -3)))) return false;
  return { field: ['tenant', 'vatId'], needs: 'a Norwegian VAT id to be NO, a valid organisation number and MVA' };
}

function checkSweden({ seller, taxes }: Candidate): Findings {
  const registration = registrationOf(seller);
  const vatId = seller.vatId?.startsWith('SE') ? seller.vatId : null;
  const foreign = taxes.find(({ percent }) => !SWEDISH_RATES.includes(percent));
  return [
    registration &&
      !isSwedishNumber(registration.id) && {
        field: ['tenant', 'registrationId'],
        needs: "the seller's registration id to be a valid Swedish organisation number",
      },
    vatId !== null &&
      !/^SE\d{12}$/.test(vatId) && { field: ['tenant', 'vatId'], needs: 'a Swedish VAT id to be SE and 12 digits' },
    vatId !== null &&
      foreign && {
        field: ['invoice', 'lines'],
        cannot: `carry tax at ${foreign.percent}% from a Swedish seller: it allows 6, 12 and 25%`,
      },
  ];
}
