import { Field, ID, InputType } from 'type-graphql';

@InputType({ description: 'Whether people need one-time codes.' })
export class RequireCodesInput {
  @Field(() => Boolean, { description: 'False leaves it to each person.' })
  required!: boolean;
}

@InputType({ description: 'The person who has lost their app and their recovery codes.' })
export class ResetCodesInput {
  @Field(() => ID, { description: "Whose codes to reset. Not the caller's own." })
  userId!: string;
}
