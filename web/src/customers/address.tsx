import type { ResultOf } from 'gql.tada';
import type { ReactNode } from 'react';
import { COUNTRIES } from '../../../src/platform/values/country';
import { graphql, type Named } from '../api/graphql';
import type { Values } from '../commands/command';
import { Conflict } from '../forms/conflict';
import { Field, LongTextField, type Options, SelectField, TextField } from '../forms/fields';
import { useForm } from '../forms/form-context';
import type { FormReader } from '../forms/form-reader';
import { readTexts, textValues } from '../forms/text-values';

export const AddressParts = graphql(`
  fragment AddressParts on PostalAddress {
    lines
    city
    postalCode
    region
    country
  }
`);

interface Addressed {
  address: string | null;
  postalAddress: ResultOf<typeof AddressParts> | null;
}

const PREFIX = 'postalAddress.';
const PARTS = ['postalCode', 'city', 'region', 'country'] as const;

const countryNames = new Intl.DisplayNames('en', { type: 'region' });
const countryName = (code: string): string => countryNames.of(code) ?? code;
export const COUNTRY_OPTIONS: Options = [
  ['', 'None'],
  ...COUNTRIES.map((code) => [code, countryName(code)] as const).sort(([, left], [, right]) =>
    left.localeCompare(right),
  ),
];

export function formatAddress({ address, postalAddress }: Addressed): string | null {
  if (!postalAddress) return address;
  const { lines, postalCode, city, region, country } = postalAddress;
  return [...lines, [postalCode, city].join(' ').trim(), region, countryName(country)].filter(Boolean).join('\n');
}

export function addressValues({ address, postalAddress }: Addressed): Values {
  return {
    address: address ?? '',
    [`${PREFIX}lines`]: postalAddress?.lines.join('\n') ?? '',
    ...textValues(postalAddress, PARTS, PREFIX),
  };
}

export function readAddress(read: FormReader): {
  address: string | null;
  postalAddress: Named<'PostalAddressInput'> | null;
} {
  const { lines, ...parts } = readTexts(read, ['lines', ...PARTS], PREFIX);
  const address = read.optional('address');
  if (!lines && !Object.values(parts).some(Boolean)) return { address, postalAddress: null };
  const city = parts.city ?? read.refuse(`${PREFIX}city`, 'An address needs a city.');
  const country = parts.country ?? read.refuse(`${PREFIX}country`, 'An address needs a country.');
  return { address, postalAddress: { ...parts, city, country, lines: lines?.split('\n') ?? [] } };
}

export function AddressFields(): ReactNode {
  const { saved } = useForm();
  return (
    <>
      {saved.address && (
        <LongTextField name="address" label="Address as text" hint="Printed until the parts below are filled in." />
      )}
      <Field name={`${PREFIX}lines`} label="Street" isOptional>
        {(control) => <textarea rows={2} {...control} />}
      </Field>
      <div className="side-by-side">
        <TextField name={`${PREFIX}postalCode`} label="Postcode" isOptional />
        <TextField name={`${PREFIX}city`} label="City" isOptional />
      </div>
      <div className="side-by-side">
        <TextField name={`${PREFIX}region`} label="State or region" isOptional />
        <SelectField name={`${PREFIX}country`} label="Country" isOptional options={COUNTRY_OPTIONS} />
      </div>
      <Conflict
        part="postalAddress"
        describe={(values) =>
          ['lines', ...PARTS]
            .map((part) => values[PREFIX + part])
            .join(' ')
            .trim()
        }
      />
    </>
  );
}
