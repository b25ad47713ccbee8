export function bankAccountPath(id: string): string {
  return `/banking/accounts/${id}`;
}

export function importPath(bankAccountId: string): string {
  return `${bankAccountPath(bankAccountId)}/import`;
}
