import { Field, Int, ObjectType, Resolver } from 'type-graphql';
import type { Reader } from '../../../platform/graphql/reader';
import { Reads, ReportFor } from '../../../platform/graphql/resolvers';
import { MoneyField } from '../../../platform/graphql/types';

@ObjectType({ description: 'What the active schedules in one currency earn.' })
class RecurringRevenue {
  @MoneyField('Monthly recurring revenue: the sum of their `monthlyRevenue`.')
  monthly!: string;

  @Field(() => Int, { description: 'How many they are.' })
  scheduleCount!: number;
}

const BY_CURRENCY = `
  SELECT currency, sum(monthly_revenue)::text AS monthly, count(*)::integer AS "scheduleCount"
  FROM recurring_invoices WHERE tenant_id = $1 AND status = 'ACTIVE' GROUP BY currency ORDER BY count(*) DESC, currency`;

@Resolver()
export class RecurringRevenueResolver {
  @ReportFor('READER', () => [RecurringRevenue], 'Monthly recurring revenue in each currency, the most used first.')
  async recurringRevenue(@Reads() reader: Reader): Promise<RecurringRevenue[]> {
    const transaction = await reader.transaction();
    return transaction.query(BY_CURRENCY, [transaction.tenantId]);
  }
}
