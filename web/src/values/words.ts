/** "WRITTEN_OFF" and "invoice.written_off" as people write them. */
export function inWords(name: string): string {
  const words = name.replace(/[._]/g, ' ').toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}
