import { useWorld } from '../support/world';

const world = useWorld();

test('a rate applies from its day, until a later one or for 35 days', async () => {
  const firm = await world.newFirm({ currency: 'EUR' });
  const rates = [
    { currency: 'USD', on: '2024-01-01', rate: '1.10' },
    { currency: 'USD', on: '2024-01-10', rate: '1.05' },
  ];
  expect((await firm.mutate('setExchangeRates', { rates })).changed).toBe(2);
  const days = ['2023-12-31', '2024-01-01', '2024-01-09', '2024-01-10', '2024-02-14', '2024-02-15'];
  const found = await firm.query(`{ ${days.map((on, n) => `d${n}: exchangeRate(currency: "USD", on: "${on}")`)} }`);
  expect(Object.values(found)).toEqual([null, '1.1', '1.1', '1.05', '1.05', null]);
});
