import { EMAIL_SCHEME } from '../details';

/** Peppol accepts only the Electronic Address Schemes that its network routes by. */
export const PEPPOL_ADDRESS_SCHEMES = codesIn(`
  0002 0007 0009 0060 0088 0096 0097 0106 0130 0135 0142 0151 0158 0183 0184 0188 0190 0191 0192 0195 0196 0198 0199
  0200 0201 0204 0208 0209 0210 0211 0216 0218 0221 0225 0230 0235 0240 0242 0244 0245 0246 0248 9910 9913 9914 9915
  9918 9919 9920 9922 9923 9924 9925 9926 9927 9928 9929 9930 9931 9932 9933 9934 9935 9936 9937 9938 9939 9940 9941
  9942 9943 9944 9945 9946 9947 9948 9949 9950 9951 9952 9953 9957 9959`);

export const ADDRESS_SCHEMES = [
  EMAIL_SCHEME,
  ...PEPPOL_ADDRESS_SCHEMES,
  ...codesIn('0037 0147 0154 0170 0177 0193 0194 0202 0203 0205 0212 0213 0215 0217'),
];

/** Currencies that we can bill in, and that are too old or too new for the rules. */
export const UNLISTED_CURRENCIES = ['ANG', 'BGN', 'STN', 'XAD'];

export const UNLISTED_VAT_PREFIXES = ['EU', 'SS', 'XK'];

function codesIn(list: string): string[] {
  return list.trim().split(/\s+/);
}
