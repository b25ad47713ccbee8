import type { ReactNode } from 'react';
import { Bar, BarChart, CartesianGrid, Legend, Tooltip, XAxis, YAxis } from 'recharts';
import { Facts } from '../ui/facts';
import { Empty } from '../ui/states';
import { formatMoney, isZero, type Money } from '../values/money';

interface Group {
  label: string;
  /** One for each series. */
  amounts: Money[];
}

const COLORS = ['var(--accent)', 'var(--chart-second)'];
const AXIS = { axisLine: false, tickLine: false, tick: { fill: 'var(--muted)', fontSize: 12 } };

/** Amounts become floats only to size the bars and mark the axis. The tooltip shows them exactly. */
export function MoneyChart({ series, groups }: { series: string[]; groups: Group[] }): ReactNode {
  const amounts = groups.flatMap((group) => group.amounts);
  if (amounts.every(isZero)) return <Empty title="Nothing to chart yet" />;
  const scale = new Intl.NumberFormat(undefined, {
    style: 'currency',
    currency: amounts[0]?.currency,
    notation: 'compact',
  });

  function exactAmounts({ label }: { label?: string | number }): ReactNode {
    const group = groups.find((candidate) => candidate.label === label);
    return (
      <div className="chart-tip" role="status">
        <strong>{label}</strong>
        <Facts
          layout="sums"
          facts={group?.amounts.map((money, index) => [series[index] ?? '', formatMoney(money)]) ?? []}
        />
      </div>
    );
  }

  return (
    <BarChart responsive width="100%" height={230} data={groups} barGap={3} aria-label={series.join(' and ')}>
      <CartesianGrid vertical={false} stroke="var(--line)" />
      <XAxis dataKey="label" interval={0} {...AXIS} />
      <YAxis width="auto" tickFormatter={(tick: number) => scale.format(tick)} {...AXIS} />
      <Tooltip cursor={{ fill: 'var(--wash)' }} content={exactAmounts} isAnimationActive={false} />
      {series.length > 1 && <Legend iconType="circle" iconSize={8} itemSorter={null} />}
      {series.map((name, index) => (
        <Bar
          key={name}
          name={name}
          dataKey={(group: Group) => Number(group.amounts[index]?.amount)}
          fill={COLORS[index]}
          radius={[3, 3, 0, 0]}
          maxBarSize={36}
          isAnimationActive={false}
        />
      ))}
    </BarChart>
  );
}
