import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { ListFilter } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { useData } from '../api/use-data';
import { useSession } from '../session/session';
import { useDeclared } from '../shell/feature';
import { summaryOf } from '../shell/headlines';
import { useFilter } from '../ui/filters';
import { Page } from '../ui/page';
import { Pager, usePage } from '../ui/pager';
import { Empty, Loaded } from '../ui/states';
import { Table } from '../ui/table';
import { useUrlState } from '../ui/url-state';
import { useDebounced } from '../ui/use-debounced';
import { formatInstant } from '../values/dates';
import { inWords } from '../values/words';
import { EventDialog } from './event-dialog';
import { FilterChoices, LogFilters, typesOfKind } from './log-filters';
import { fetchLoggedEvents, type LoggedEvent, nameOfActor } from './logged-events';

export function AuditLogPage(): ReactNode {
  return (
    <Page title="Audit log" subtitle="Every change to the books and settings, and who made it.">
      <Loaded query={useData(FilterChoices, {})}>
        {(choices) => (
          <>
            <LogFilters {...choices} />
            <Events eventTypes={choices.eventTypes} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

/** It shows no count, which would read the whole log at each refresh. */
function Events({ eventTypes }: { eventTypes: string[] }): ReactNode {
  const { send } = useSession();
  const subjects = useDeclared('subjects');
  const [{ who, kind, search = '' }] = useUrlState();
  const record = useDebounced(search.trim()) || undefined;
  const wanted = { actor: who, types: kind ? typesOfKind(kind, eventTypes) : undefined, record };
  const page = usePage();
  const query = useQuery({
    queryKey: ['audit log', wanted, page],
    queryFn: () => fetchLoggedEvents(send, subjects, wanted, page),
    placeholderData: keepPreviousData,
  });
  const [opened, setOpened] = useState<LoggedEvent>();
  return (
    <Loaded query={query}>
      {({ nodes, pageInfo }) => (
        <div className="list audit-log">
          <div className="list-bar" hidden={nodes.length === 0}>
            <p>Newest first</p>
            <Pager label="Events" pageInfo={pageInfo} />
          </div>
          <Table
            label="Events"
            rows={nodes}
            empty={<Empty title={(who ?? kind ?? record) ? 'No events match' : 'Nothing has happened yet'} />}
            columns={[
              {
                header: 'What',
                kind: 'text',
                cell: (event) => (
                  <button type="button" className="link" onClick={() => setOpened(event)}>
                    {inWords(event.type)}
                  </button>
                ),
                detail: (event) => `${nameOfActor(event)} · ${formatInstant(event.occurredAt)}`,
              },
              { header: 'Record', kind: 'text', cell: (event) => <RecordName event={event} /> },
              { header: 'Who', kind: 'text', isMinor: true, cell: nameOfActor },
              { header: 'When', kind: 'number', isMinor: true, cell: ({ occurredAt }) => formatInstant(occurredAt) },
              { header: 'Actions', kind: 'actions', cell: ({ subjectId }) => <OnlyThisRecord id={subjectId} /> },
            ]}
          />
          {opened && <EventDialog event={opened} onClose={() => setOpened(undefined)} />}
        </div>
      )}
    </Loaded>
  );
}

function RecordName({ event }: { event: LoggedEvent }): ReactNode {
  const summary = summaryOf(useDeclared('subjects'), event);
  if (summary?.about) return <Link to={summary.path}>{summary.about}</Link>;
  const { name } = (event.data ?? {}) as { name?: unknown };
  return typeof name === 'string' ? name : <code>{event.subjectId}</code>;
}

function OnlyThisRecord({ id }: { id: string }): ReactNode {
  const [, narrow] = useFilter('search');
  const label = 'Only this record';
  return (
    <button type="button" className="button icon" aria-label={label} title={label} onClick={() => narrow(id)}>
      <ListFilter />
    </button>
  );
}
