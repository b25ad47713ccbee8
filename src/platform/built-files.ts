import { join } from 'node:path';

/** The build's output, whether this runs from there or from the source. */
export const DIST = join(__dirname, __filename.endsWith('.ts') ? '../../dist' : '../..');
