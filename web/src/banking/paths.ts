export function bankAccountPath(id: string): string {
  return `/banking/accounts/${id}`;
}

export function importPath(bankAccountId: string): string {
  return `${bankAccountPath(bankAccountId)}/import`;
}

export function matchingPath(bankAccountId: string): string {
  return `${bankAccountPath(bankAccountId)}/match`;
}

export function linePath(bankAccountId: string, lineId: string): string {
  return `${matchingPath(bankAccountId)}?line=${lineId}`;
}
