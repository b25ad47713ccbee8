import { Field, ID, InterfaceType, ObjectType } from 'type-graphql';
import { classOf, type EntityClass, type IdentifiedClass } from '../database/entity';
import { prefixOf } from '../values/ids';
import type { Reader } from './reader';

type FindNode = (reader: Reader, id: string) => Promise<object | undefined>;

const typeNames = new Map<EntityClass, string>();
const finders = new Map<string, FindNode>();

@InterfaceType({
  description: 'A record that `node` can fetch by its id.',
  resolveType: (row: object) => typeNames.get(classOf(row)),
})
export abstract class Node {
  @Field(() => ID, { description: 'Ids carry their type: cus_…, inv_…, pay_…' })
  id!: string;
}

/** Declares the object type that shows an entity, under the entity's name. */
export function NodeType(
  entity: EntityClass & { idPrefix: string },
  description: string,
  find?: FindNode,
): ClassDecorator {
  typeNames.set(entity, entity.name);
  finders.set(entity.idPrefix, find ?? ((reader, id) => reader.find(entity as IdentifiedClass, id)));
  return ObjectType(entity.name, { description, implements: Node });
}

export async function findNode(reader: Reader, id: string): Promise<object | undefined> {
  return finders.get(prefixOf(id))?.(reader, id);
}
