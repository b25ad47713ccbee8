import { getMetadataStorage, ValidateNested, validateSync, type ValidationError } from 'class-validator';
import type { EntityClass } from '../database/entity';
import { getOrCreate } from '../values/collections';
import { BadInputError } from '../values/errors';
import { Refusal, type UserError } from '../values/refusal';
import { findUnstorableText } from '../values/text';
import type { AnyOperation } from './operation';

const nestedClasses = new Map<object, Map<string | symbol, () => EntityClass>>();

// For each object, class-validator looks through the rules of every class, so each new input would slow all the others.
// We use no groups or schemas, so a class always has the same rules.
const storage = getMetadataStorage();
const findRules = storage.getTargetValidationMetadatas.bind(storage);
const rulesByClass = new WeakMap<object, ReturnType<typeof findRules>>();
storage.getTargetValidationMetadatas = (type, ...options) =>
  getOrCreate(rulesByClass, type, () => findRules(type, ...options));

/** The field holds one or a list of this class, whose rules apply too. */
export function Nested(type: () => EntityClass): PropertyDecorator {
  return (prototype, name) => {
    ValidateNested()(prototype, name);
    getOrCreate(nestedClasses, prototype, () => new Map()).set(name, type);
  };
}

/** What is wrong with an operation's input on its own, by its class's rules and then by its `check`. */
export function inputErrorsOf(operation: AnyOperation, input: unknown): UserError[] {
  const errors = findInputErrors(operation.input ? asInstance(operation.input, input) : input, ['input']);
  try {
    if (errors.length === 0) operation.check?.(input);
    return errors;
  } catch (error) {
    if (error instanceof Refusal) return error.userErrors;
    throw error;
  }
}

/** What is wrong with an argument, if anything. */
export function findInputErrors(argument: unknown, path: string[]): UserError[] {
  const unstorable = findUnstorableText(argument);
  if (unstorable) {
    const field = [...path, ...unstorable];
    return [
      {
        code: 'INVALID_INPUT',
        field,
        message: `${field.at(-1) ?? 'An argument'} must not contain a NUL character or half a surrogate pair.`,
      },
    ];
  }
  if (typeof argument !== 'object' || argument === null || Array.isArray(argument)) return [];
  return flatten(
    validateSync(argument, { skipMissingProperties: true, forbidUnknownValues: false, stopAtFirstError: true }),
    path,
  );
}

/** For an argument that has no `userErrors` to be answered in. */
export function checkArgument(argument: unknown): void {
  const [error] = findInputErrors(argument, []);
  if (error) throw new BadInputError(error.message);
}

function flatten(errors: ValidationError[], path: string[]): UserError[] {
  return errors.flatMap(({ property, constraints = {}, children = [] }) => {
    const field = [...path, property];
    const own = Object.values(constraints).map((message): UserError => ({ code: 'INVALID_INPUT', message, field }));
    return [...own, ...flatten(children, field)];
  });
}

/** class-validator knows rules only by an object's class. GraphQL's inputs have theirs, and the server's own are plain. */
function asInstance(type: EntityClass, value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => asInstance(type, item));
  if (typeof value !== 'object' || value === null || value instanceof type) return value;
  const instance = Object.assign(new type(), value);
  for (const [prototype, fields] of nestedClasses) {
    if (!Object.prototype.isPrototypeOf.call(prototype, instance)) continue;
    for (const [name, nested] of fields) Reflect.set(instance, name, asInstance(nested(), Reflect.get(value, name)));
  }
  return instance;
}
