import { Field, ID, InputType } from 'type-graphql';

@InputType({ description: 'The invoice whose page gets a new link.' })
export class ReplacePaymentPageUrlInput {
  @Field(() => ID, { description: 'An invoice that was sent or imported.' })
  invoiceId!: string;
}
