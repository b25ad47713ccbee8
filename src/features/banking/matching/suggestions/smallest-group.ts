import { getOrCreate } from '../../../../platform/values/collections';

const MAX_GROUP = 5;
/** With more to choose from, some group adds up by chance. */
export const MAX_TO_CHOOSE_FROM = 25;

/** The fewest of the first items, up to five, whose amounts add up to the total. Of several such groups, the earliest. */
export function smallestGroup<Item>(all: Item[], amountOf: (item: Item) => bigint, total: bigint): Item[] | undefined {
  const items = all.slice(0, MAX_TO_CHOOSE_FROM);
  const amounts = items.map(amountOf);
  if (amounts.includes(total)) return items.filter((_, index) => index === amounts.indexOf(total));

  // The last two of a group are looked up by their sum, which leaves at most three to try.
  const pairs = new Map<bigint, [number, number][]>();
  amounts.forEach((first, from) => {
    amounts.forEach((second, to) => to > from && getOrCreate(pairs, first + second, () => []).push([from, to]));
  });
  function choose(count: number, from: number, left: bigint): number[] | undefined {
    if (count === 2) return pairs.get(left)?.find(([first]) => first >= from);
    for (let index = from; index < amounts.length; index++) {
      const rest = choose(count - 1, index + 1, left - (amounts[index] ?? 0n));
      if (rest) return [index, ...rest];
    }
    return undefined;
  }
  for (let count = 2; count <= MAX_GROUP; count++) {
    const chosen = choose(count, 0, total);
    if (chosen) return items.filter((_, index) => chosen.includes(index));
  }
  return undefined;
}
