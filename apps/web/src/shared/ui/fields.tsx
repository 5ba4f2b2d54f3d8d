// Forms for the engine's settings. A field's type and range come from the request, and its words from settings.ts.
import { type ComponentChildren, createContext, type InputHTMLAttributes, type VNode } from 'preact';
import { useContext, useLayoutEffect, useRef, useState } from 'preact/hooks';

import type { Settings } from '../engine/protocol';
import { REQUESTS } from '../engine/requests';
import { attempt } from '../notice';
import { SETTINGS, type SettingWords } from '../settings';
import { whole } from '../words';

interface Flag {
  type: 'text' | 'switch' | 'integer' | 'number';
  low?: number;
  high?: number;
}

interface Form {
  request?: keyof typeof REQUESTS;
  /** A switch that is on is 'true'. An empty setting takes its default. */
  values: Settings;
  /** Gets only values that are within their range. */
  change: (values: Settings) => unknown;
}

const FormContext = createContext<Form>({ values: {}, change: () => undefined });

export const flagOf = (request: Form['request'], name: string): Flag | undefined =>
  request && (REQUESTS[request] as Record<string, Flag | undefined>)[name];

/** Why a flag does not take this text, or nothing if it does. */
export function faultIn(text: string, { type, low = 0, high = Infinity }: Flag): string | undefined {
  if (text === '' || type === 'text') return undefined;
  if (type === 'switch') return text === 'true' ? undefined : 'It is either on or off.';
  const isNumber = type === 'integer' ? /^\d+$/.test(text) : Number.isFinite(Number(text));
  if (isNumber && Number(text) >= low && Number(text) <= high) return undefined;
  const range = high === Infinity ? '' : ` from ${whole(low)} to ${whole(high)}`;
  return `Type a ${type === 'integer' ? 'whole ' : ''}number${range}.`;
}

export function Fields({
  children,
  disabled,
  ...form
}: Form & { children: ComponentChildren; disabled?: boolean }): VNode {
  return (
    <FormContext.Provider value={form}>
      <fieldset class="fields" disabled={disabled}>
        {children}
      </fieldset>
    </FormContext.Provider>
  );
}

interface FieldProps extends Partial<SettingWords> {
  name: string;
  wide?: boolean;
  disabled?: boolean;
}

/** A menu if the setting has choices, and else a switch or a box to type in. Props go over the usual words. */
export function Field({ name, wide, disabled, ...words }: FieldProps): VNode {
  const { request, values, change } = useContext(FormContext);
  const { label = name, empty, help, choices } = { ...SETTINGS[name], ...words };
  const flag = flagOf(request, name) ?? { type: 'text' };
  const value = values[name] ?? '';
  const [fault, setFault] = useState<string>();
  const commit = (text: string) => {
    const found = choices ? undefined : faultIn(text, flag);
    setFault(found);
    if (!found) attempt(() => change({ ...values, [name]: text }));
  };
  const shared = { name, disabled };
  const isSwitch = !choices && flag.type === 'switch';
  return (
    <label class={`${isSwitch ? 'switch' : ''} ${wide || isSwitch ? 'wide' : ''}`} title={help}>
      <span>{label}</span>
      {choices ? (
        <select
          {...shared}
          value={value || (empty ? '' : choices[0]?.[0])}
          onChange={({ currentTarget }) => {
            commit(currentTarget.value);
          }}
        >
          {empty && <option value="">{empty}</option>}
          {choices.map(([choice, text]) => (
            <option value={choice}>{text}</option>
          ))}
        </select>
      ) : isSwitch ? (
        <input
          {...shared}
          type="checkbox"
          checked={value === 'true'}
          onChange={({ currentTarget }) => {
            commit(currentTarget.checked ? 'true' : '');
          }}
        />
      ) : (
        <TextBox
          {...shared}
          value={value}
          commit={commit}
          placeholder={empty}
          aria-invalid={fault !== undefined}
          inputMode={flag.type === 'text' ? 'text' : 'decimal'}
        />
      )}
      {fault && <small role="status">{fault}</small>}
    </label>
  );
}

type TextBoxProps = { value: string; commit: (text: string) => void } & InputHTMLAttributes;

/** It commits on Enter or on leaving. What is being typed, or was refused, stays until `value` changes. */
export function TextBox({ value, commit, ...attributes }: TextBoxProps): VNode {
  const input = useRef<HTMLInputElement>(null);
  const shown = useRef<string>();
  useLayoutEffect(() => {
    const { current } = input;
    const isInUse = current === document.activeElement || attributes['aria-invalid'] === true;
    if (current && (value !== shown.current || !isInUse)) current.value = shown.current = value;
  });
  return (
    <input
      ref={input}
      autocomplete="off"
      spellcheck={false}
      {...attributes}
      onChange={({ currentTarget }) => {
        commit(currentTarget.value.trim());
      }}
    />
  );
}
