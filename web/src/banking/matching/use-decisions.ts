import type { TadaDocumentNode } from 'gql.tada';
import { print } from 'graphql';
import { useEffect, useEffectEvent, useState } from 'react';
import { currentPath } from '../../commands/command';
import { type Answered, useCommands } from '../../commands/commands-provider';

export interface Decisions {
  decide: <Input extends { lineId: string }>(
    mutation: TadaDocumentNode<unknown, { key: string; input: Input }>,
    input: NoInfer<Input>,
    options: { title: string; success: string; keepsWaiting?: boolean },
  ) => void;
  isUnderWay: boolean;
  /** Why the last one is being checked. */
  doubt?: string;
  refusal?: { lineId?: string; message: string };
}

/** Sends decisions that need no form, one at a time and exactly once. Their buttons are gone by the time of the answer. */
export function useDecisions(formId: string, onDone: (lineId: string | undefined) => void): Decisions {
  const { submit, pending, unclaimed, claim, shownForms } = useCommands();
  const [refusal, setRefusal] = useState<Decisions['refusal']>();
  const underWay = pending.find(({ command }) => command.formId === formId);
  const answered = unclaimed.find(({ command }) => command.formId === formId);

  useEffect(() => {
    shownForms.add(formId);
    return () => void shownForms.delete(formId);
  }, [shownForms, formId]);

  const take = useEffectEvent((taken: Answered) => {
    const { command, answer } = taken;
    const { lineId, keepsWaiting } = command.values;
    claim(taken);
    if (answer.outcome !== 'committed')
      setRefusal({ lineId, message: answer.problems.map(({ message }) => message).join(' ') });
    else if (!keepsWaiting) onDone(lineId);
  });
  useEffect(() => {
    if (answered) take(answered);
  }, [answered]);

  return {
    decide(mutation, input, { keepsWaiting, ...words }) {
      const values = { lineId: input.lineId, keepsWaiting: keepsWaiting ? 'yes' : '' };
      setRefusal(undefined);
      submit({
        formId,
        query: print(mutation),
        input,
        hasSecret: false,
        values,
        original: values,
        path: currentPath(),
        ...words,
      });
    },
    isUnderWay: underWay !== undefined,
    doubt: underWay?.doubt,
    refusal,
  };
}
