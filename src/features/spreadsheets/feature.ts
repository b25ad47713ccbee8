import type { Feature } from '../../platform/features';

/** It stores nothing. The features that import tables read them through it, and show its types. */
export const spreadsheets: Feature = {};
