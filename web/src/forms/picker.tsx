import { useCombobox } from 'downshift';
import type { ReactNode } from 'react';
import type { Values } from '../commands/command';
import { useDebounced } from '../ui/use-debounced';
import { type ControlProps, Field, type FieldProps } from './fields';
import { useForm } from './form-context';

export interface Choice {
  id: string;
  label: string;
  detail?: string | null;
}

interface PickerProps extends FieldProps {
  /** Undefined while they load. */
  choices?: Choice[];
  placeholder: string;
  /** For records that go by a code: its text is its value, so a code that is typed or pasted needs no choosing. */
  isIdTyped?: boolean;
  onChoose?: (id: string) => void;
  /** Offers, as the last choice, to make a record of what was searched for. */
  adding?: { noun: string; search: string; onAdd: () => void };
}

const ADD_ID = 'add';

/** The name of the value that holds a picker's text. Its own name holds the chosen id. */
export function textOf(name: string): string {
  return `${name}:text`;
}

/** The values of a picker that holds this choice. */
export function chosen(name: string, { id, label }: Choice): Values {
  return { [name]: id, [textOf(name)]: label };
}

/** What to search for, to fill a picker's choices. */
export function usePickerSearch(name: string): string {
  const { values } = useForm();
  return useDebounced(values[name] ? '' : (values[textOf(name)] ?? '').trim());
}

/** Chooses one record of many by searching for it. */
export function Picker(props: PickerProps): ReactNode {
  const textName = props.isIdTyped ? props.name : textOf(props.name);
  return (
    <Field {...props} textName={textName}>
      {(control) => <Combobox {...props} textName={textName} control={control} />}
    </Field>
  );
}

function Combobox(props: PickerProps & { textName: string; control: ControlProps }): ReactNode {
  const { name, label, choices, placeholder, isIdTyped, onChoose, adding, textName, control } = props;
  const { values, change } = useForm();
  const { value, onChange, ...input } = control;
  const text = value ? '' : (values[textName] ?? '').trim();
  const items = choices ? [...choices, ...additionTo(choices, text, adding)] : [];
  const { isOpen, highlightedIndex, getInputProps, getMenuProps, getItemProps } = useCombobox<Choice>({
    items,
    inputId: control.id,
    inputValue: values[textName] ?? '',
    selectedItem: null,
    itemToString: (choice) => choice?.label ?? '',
    // Leaving the field takes the highlighted choice, but must not open a dialog.
    stateReducer: (_state, { type, changes }) =>
      type === useCombobox.stateChangeTypes.InputBlur && changes.selectedItem?.id === ADD_ID
        ? { ...changes, selectedItem: null }
        : changes,
    onSelectedItemChange: ({ selectedItem }) => {
      if (selectedItem?.id === ADD_ID) adding?.onAdd();
      else if (selectedItem) {
        change(isIdTyped ? { [name]: selectedItem.id } : chosen(name, selectedItem));
        onChoose?.(selectedItem.id);
      }
    },
  });
  const unlabelled = { 'aria-labelledby': undefined };
  return (
    <div className="picker">
      <input
        {...getInputProps({
          ...input,
          ...unlabelled,
          placeholder,
          autoCapitalize: 'none',
          spellCheck: false,
          onChange: ({ currentTarget }) => change({ [name]: '', [textName]: currentTarget.value }),
        })}
      />
      <div className="menu" hidden={!isOpen}>
        {!choices?.length && <p className="muted">{choices ? 'Nothing matches.' : 'Searching…'}</p>}
        <ul {...getMenuProps({ ...unlabelled, 'aria-label': `${label} matches` })}>
          {isOpen &&
            items.map((choice, index) => (
              <li
                key={choice.id}
                data-highlighted={index === highlightedIndex || undefined}
                {...getItemProps({ item: choice, index })}
              >
                {choice.label} <span className="muted">{choice.detail}</span>
              </li>
            ))}
        </ul>
      </div>
    </div>
  );
}

/** Offered only once the search has answered, and has not found that name, so that it invites no duplicate. */
function additionTo(choices: Choice[], text: string, adding: PickerProps['adding']): Choice[] {
  if (adding?.search !== text || choices.some(({ label }) => label.toLowerCase() === text.toLowerCase())) return [];
  return [{ id: ADD_ID, label: text ? `Add “${text}” as a new ${adding.noun}…` : `Add a ${adding.noun}…` }];
}
