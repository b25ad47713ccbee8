import { type ReactNode, useState } from 'react';
import type { Problem } from '../commands/command';
import { Callout } from '../ui/states';
import type { FileChoice } from './chosen-file';
import { ColumnMapping } from './column-mapping';
import { EncodingSetting, LayoutSettings } from './layout-settings';
import type { Sheet } from './sheet';

interface FileCheckProps {
  choice: FileChoice;
  /** Null unless the file is CSV. */
  sheet: Sheet | null | undefined;
  problems: readonly Pick<Problem, 'message' | 'field'>[];
  /** For files whose columns are often worth a look. */
  isOpenAtFirst?: boolean;
}

/** What keeps a file from being imported, the questions about it, and how it is read. The user can correct that here. */
export function FileCheck({ choice, sheet, problems, isOpenAtFirst = false }: FileCheckProps): ReactNode {
  const questions = sheet?.questions ?? [];
  const unasked = problems.filter(({ message }) => !questions.some((question) => message.endsWith(question.message)));
  const needsEncoding = problems.some(({ field }) => field?.at(-1) === 'encoding');
  const { layout, encoding } = choice.file?.input ?? {};
  const [isOpen, setIsOpen] = useState(isOpenAtFirst || Boolean(layout));

  return (
    <>
      {questions.map(({ message, answers }) => (
        <div key={message} className="callout question" data-tone="warning" role="group" aria-label={message}>
          <p>{message}</p>
          <div className="buttons">
            {answers.map(({ label, layout }) => (
              <button key={label} type="button" className="button" onClick={() => choice.correct(layout)}>
                {label}
              </button>
            ))}
          </div>
        </div>
      ))}
      {unasked.length > 0 && <Problems messages={unasked.map(({ message }) => message)} />}
      <details
        className="file-layout"
        open={isOpen || needsEncoding || (Boolean(sheet) && problems.length > 0)}
        onToggle={({ currentTarget }) => setIsOpen(currentTarget.open)}
      >
        <summary>How the file is read</summary>
        <div className="side-by-side">
          <EncodingSetting choice={choice} isInvalid={needsEncoding} />
          {sheet && <LayoutSettings choice={choice} layout={sheet.layout} />}
        </div>
        {sheet && <ColumnMapping sheet={sheet} correct={choice.correct} />}
        {(layout ?? encoding) && (
          <button type="button" className="link" onClick={choice.dropCorrections}>
            Undo my corrections
          </button>
        )}
      </details>
    </>
  );
}

export function Problems({ messages }: { messages: string[] }): ReactNode {
  if (messages.length === 1) return <Callout tone="bad">{messages}</Callout>;
  return (
    <div className="callout" data-tone="bad" role="alert">
      <ul className="file-problems" tabIndex={0} aria-label="Problems">
        {messages.map((message, index) => (
          <li key={index}>{message}</li>
        ))}
      </ul>
    </div>
  );
}
