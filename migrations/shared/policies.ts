/** For a table of no tenant, which a backup by a role other than its owner must not find empty. */
export const MAY_READ_BOOKS = `current_setting('quittance.tenant', true) <> '' OR current_setting('quittance.maintenance', true) = 'on' OR refuse_without_tenant()`;
