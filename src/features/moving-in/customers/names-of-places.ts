// Countries and languages by their names, in the languages of our documents.
import { COUNTRIES, readCountry } from '../../../platform/values/country';
import { LANGUAGES, readLanguage } from '../../../platform/values/language';
import { plainWords } from '../spelling';

/** Formal, older and everyday names that `Intl` does not give, and the three-letter codes that are met most often. */
const OTHER_NAMES = {
  AE: 'UAE, ARE',
  AT: 'AUT, Oesterreich',
  AU: 'AUS',
  BE: 'BEL',
  BR: 'BRA',
  CA: 'CAN',
  CD: 'Democratic Republic of the Congo',
  CH: 'CHE',
  CI: 'Ivory Coast',
  CN: "CHN, People's Republic of China",
  CZ: 'CZE, Czech Republic, Tschechische Republik, République tchèque, Repubblica Ceca, República Checa',
  DE: 'DEU, BRD, Bundesrepublik Deutschland',
  DK: 'DNK',
  ES: 'ESP',
  FI: 'FIN',
  FR: 'FRA',
  GB: 'GBR, Great Britain, England, Scotland, Wales, Northern Ireland, Großbritannien, Grande-Bretagne, Gran Bretaña, Gran Bretagna, Groot-Brittannië',
  IE: 'IRL, Republic of Ireland',
  IN: 'IND',
  IT: 'ITA',
  JP: 'JPN',
  KR: 'KOR, Republic of Korea, Korea Republic of',
  LU: 'LUX',
  MM: 'Myanmar',
  MX: 'MEX',
  NL: 'NLD, The Netherlands, Holland',
  NO: 'NOR',
  NZ: 'NZL',
  PL: 'POL',
  PT: 'PRT',
  RU: 'RUS, Russian Federation',
  SE: 'SWE',
  SG: 'SGP',
  TR: 'TUR, Turkey',
  US: 'USA, U.S.A., United States of America, Vereinigte Staaten von Amerika',
  VN: 'Viet Nam',
  ZA: 'ZAF',
};

let countries: Map<string, string> | undefined;
let languages: Map<string, string> | undefined;

export function countryNamed(text: string): string | undefined {
  countries ??= new Map([
    ...codesByName('region', COUNTRIES),
    ...Object.entries(OTHER_NAMES).flatMap(([code, names]) =>
      names.split(', ').map((name) => [spelled(name), code] as const),
    ),
  ]);
  return readCountry(text) ?? countries.get(spelled(text));
}

export function languageNamed(text: string): string | undefined {
  languages ??= new Map(codesByName('language', LANGUAGES));
  return readLanguage(text) ?? languages.get(spelled(text));
}

function codesByName(type: 'region' | 'language', codes: readonly string[]): [name: string, code: string][] {
  const namers = LANGUAGES.flatMap((language) =>
    (['long', 'short'] as const).map((style) => new Intl.DisplayNames(language, { type, style })),
  );
  return namers.flatMap((namer) => codes.map((code): [string, string] => [spelled(namer.of(code) ?? code), code]));
}

/** `Intl` writes "St. Kitts & Nevis". */
function spelled(name: string): string {
  return plainWords(name)
    .replace(/\band /g, '')
    .replace(/^saint /, 'st ');
}
