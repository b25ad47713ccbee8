import { Min } from 'class-validator';
import { Field, InputType, Int, ObjectType } from 'type-graphql';
import { IsList, IsName } from '../../../platform/graphql/rules';
import { enumOf, NullableField } from '../../../platform/graphql/types';
import { Nested } from '../../../platform/writer/input-errors';
import type { ColumnChoice, DateOrder, DecimalMark, LayoutChoices, Separator } from '../layout';
import type { SheetPreview } from '../sheet';

const SeparatorEnum = enumOf<Separator>('SheetSeparator', 'What stands between the cells of a CSV file.', {
  COMMA: 'A comma.',
  SEMICOLON: 'A semicolon.',
  TAB: 'A tab.',
  BAR: 'A vertical bar.',
});

const DateOrderEnum = enumOf<DateOrder>('DateOrder', 'How to read a date such as 03/04/25.', {
  DAY_FIRST: '3 April 2025.',
  MONTH_FIRST: '4 March 2025.',
  YEAR_FIRST: '25 April 2003.',
});

const DecimalMarkEnum = enumOf<DecimalMark>('DecimalMark', 'What stands before the decimals of a number.', {
  POINT: 'As in 1,234.50.',
  COMMA: 'As in 1.234,50.',
});

@InputType('SheetColumnInput', { description: 'What one column holds.' })
@ObjectType('SheetColumn', { description: 'What one column holds.' })
class SheetColumn implements ColumnChoice {
  @Field(() => Int, { description: 'From 1, on the left.' })
  @Min(1)
  number!: number;

  @NullableField(() => String, "The `name` of one of the preview's `fields`. Null leaves the column out.")
  @IsName()
  field?: string | null;
}

@InputType('SheetLayoutInput', {
  description: 'Corrections to how a CSV file is read. What is left out is worked out.',
})
@ObjectType('SheetLayout', { description: 'How a CSV file is read. It can be given back as a `SheetLayoutInput`.' })
export class SheetLayout implements LayoutChoices {
  @NullableField(() => SeparatorEnum, 'What stands between cells.')
  separator?: Separator | null;

  @NullableField(() => Int, 'The line of the headings, from 1, or 0 if there are none.')
  @Min(0)
  headerLine?: number | null;

  @NullableField(() => [SheetColumn], 'What the columns hold.')
  @IsList(0)
  @Nested(() => SheetColumn)
  columns?: readonly ColumnChoice[] | null;

  @NullableField(() => DateOrderEnum, 'For dates whose spelling does not tell it.')
  dateOrder?: DateOrder | null;

  @NullableField(() => DecimalMarkEnum, 'The decimal mark of all numbers.')
  decimalMark?: DecimalMark | null;
}

@ObjectType({ description: 'Something that a column can hold.' })
class SheetField {
  @Field(() => String, { description: 'For `SheetColumnInput.field`.' })
  name!: string;

  @Field(() => String, { description: 'For people.' })
  label!: string;

  @Field(() => Boolean, { description: 'The file cannot be read without it.' })
  isRequired!: boolean;

  @Field(() => Boolean, { description: 'Several columns may hold it.' })
  isRepeated!: boolean;
}

@ObjectType({ description: 'A row as it stands in the file.' })
class SheetRow {
  @Field(() => Int, { description: 'The line on which it starts, from 1.' })
  line!: number;

  @Field(() => [String], { description: 'Up to 200 characters of each.' })
  cells!: string[];
}

@ObjectType({ description: 'One way to read the file.' })
class SheetAnswer {
  @Field(() => String, { description: 'For people.' })
  label!: string;

  @Field(() => SheetLayout, { description: 'What to add to the corrections made so far.' })
  layout!: LayoutChoices;
}

@ObjectType({ description: 'The file can be read in more than one way, and is not imported until one is chosen.' })
class SheetQuestion {
  @Field(() => String, { description: 'Names the value or the columns in doubt.' })
  message!: string;

  @Field(() => [SheetAnswer], { description: 'The likely ways.' })
  answers!: SheetAnswer[];
}

@ObjectType('Sheet', { description: 'How a CSV file is read, with what is needed to check and correct that.' })
export class SheetType implements SheetPreview {
  @Field(() => SheetLayout, { description: 'What was worked out, remembered or chosen.' })
  layout!: SheetPreview['layout'];

  @Field(() => [String], { description: 'One for each column. Empty where it has none.' })
  headings!: string[];

  @Field(() => [SheetField], { description: 'What a column can hold.' })
  fields!: SheetField[];

  @Field(() => [SheetRow], { description: 'The first rows below the headings.' })
  rows!: SheetRow[];

  @Field(() => [SheetQuestion], { description: 'What must be chosen before the file can be read.' })
  questions!: SheetPreview['questions'];
}
