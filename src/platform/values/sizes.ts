/**
 * The `size` of a command that works on a stored list, such as a transaction's entries, whose length its input does not
 * tell. It is a tenth of the longest, which keeps even a batch of the longest within the time that a lock may be held.
 */
export const STORED_LIST_SIZE = 100;

export const MIB = 2 ** 20;
export const MAX_UPLOAD_MIB = 25;
