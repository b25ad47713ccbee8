import { writeFileSync } from 'node:fs';
import { printApiSchema } from './schema';

writeFileSync('schema.graphql', printApiSchema());
