// A class of GraphQL arguments, read from the texts of a URL or a command line.
import { GraphQLScalarType } from 'graphql';
import { getMetadataStorage } from 'type-graphql';
import type { EntityClass } from '../database/entity';
import { BadInputError, quote } from '../values/errors';
import { registerEnums } from './types';

export interface TextArgument {
  name: string;
  description: string;
  /** A list's items have commas between them. */
  parse: (text: string) => unknown;
}

export function textArgumentsOf(argumentClass: EntityClass): TextArgument[] {
  const fields = getMetadataStorage().fields.filter(({ target }) => target === argumentClass);
  return fields.map(({ name, description = '', getType, typeOptions }) => ({
    name,
    description,
    parse(text) {
      // type-graphql knows that it is a list only once this has been called.
      const type = getType();
      return typeOptions.array ? text.split(',').map((item) => parseAs(type, item.trim())) : parseAs(type, text);
    },
  }));
}

/** In any letter case. */
export function parseChoice<Choice extends string>(choices: readonly Choice[], text: string): Choice {
  const choice = choices.find((each) => each.toUpperCase() === text.trim().toUpperCase());
  if (choice === undefined) throw new BadInputError(`${quote(text)} is not one of ${choices.join(', ')}.`);
  return choice;
}

function parseAs(type: unknown, text: string): unknown {
  if (text.trim() === '') throw new BadInputError('It is empty. Give it a value, or leave it out.');
  if (type instanceof GraphQLScalarType) return type.parseValue(text);
  if (type === String) return text;
  if (type === Boolean) return parseChoice(['true', 'false'], text) === 'true';
  // A command builds no schema, which is what fills the enums.
  registerEnums();
  return parseChoice(Object.keys(type as object), text);
}
