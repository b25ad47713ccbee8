/** Some browsers list these zones under names that IANA has since replaced. */
const PRESENT_NAMES: Partial<Record<string, string>> = {
  'Africa/Asmera': 'Africa/Asmara',
  'America/Buenos_Aires': 'America/Argentina/Buenos_Aires',
  'America/Catamarca': 'America/Argentina/Catamarca',
  'America/Coral_Harbour': 'America/Atikokan',
  'America/Cordoba': 'America/Argentina/Cordoba',
  'America/Godthab': 'America/Nuuk',
  'America/Indianapolis': 'America/Indiana/Indianapolis',
  'America/Jujuy': 'America/Argentina/Jujuy',
  'America/Louisville': 'America/Kentucky/Louisville',
  'America/Mendoza': 'America/Argentina/Mendoza',
  'Asia/Calcutta': 'Asia/Kolkata',
  'Asia/Katmandu': 'Asia/Kathmandu',
  'Asia/Rangoon': 'Asia/Yangon',
  'Asia/Saigon': 'Asia/Ho_Chi_Minh',
  'Atlantic/Faeroe': 'Atlantic/Faroe',
  'Europe/Kiev': 'Europe/Kyiv',
  'Pacific/Enderbury': 'Pacific/Kanton',
  'Pacific/Ponape': 'Pacific/Pohnpei',
  'Pacific/Truk': 'Pacific/Chuuk',
};

function presentZoneName(zone: string): string {
  return PRESENT_NAMES[zone] ?? zone;
}

/** UTC is only the server's guess for a new tenant, so the viewer's zone is offered in its place. */
export function startingZone(tenantsZone: string): string {
  return tenantsZone === 'UTC' ? presentZoneName(new Intl.DateTimeFormat().resolvedOptions().timeZone) : tenantsZone;
}

export const TIME_ZONES = [...new Set(['UTC', ...Intl.supportedValuesOf('timeZone').map(presentZoneName).sort()])].map(
  (zone) => [zone, zone] as const,
);
