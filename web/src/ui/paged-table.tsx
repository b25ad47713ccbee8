import type { ReactNode } from 'react';
import type { PageInfo } from '../api/all-pages';
import { Pager } from './pager';
import { Table, type TableProps } from './table';

interface PagedTableProps<Row> extends Omit<TableProps<Row>, 'rows'> {
  page: { nodes: readonly Row[]; pageInfo: PageInfo };
  parameter?: string;
}

/** One page of a connection. */
export function PagedTable<Row extends object>({ page, parameter, ...table }: PagedTableProps<Row>): ReactNode {
  return (
    <>
      <Table rows={page.nodes} {...table} />
      <Pager pageInfo={page.pageInfo} parameter={parameter} />
    </>
  );
}
