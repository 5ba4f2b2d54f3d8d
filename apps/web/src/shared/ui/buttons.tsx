import type { ButtonHTMLAttributes, ComponentChildren, VNode } from 'preact';

import { type Action, attempt } from '../notice';
import { Icon, type IconName } from './icons';

type ButtonProps = { action: Action } & ButtonHTMLAttributes;

/** If its action fails, a notice says why. The classes `primary` and `plain` change its look. */
export const Button = ({ action, ...attributes }: ButtonProps): VNode => (
  <button type="button" onClick={attempt.bind(null, action)} {...attributes} />
);

export const IconButton = ({ icon, label, ...rest }: { icon: IconName; label: string } & ButtonProps): VNode => (
  <Button aria-label={label} title={label} {...rest}>
    <Icon name={icon} />
  </Button>
);

interface FileButtonProps {
  take: (files: [File, ...File[]]) => unknown;
  multiple?: boolean;
  accept?: string;
  class?: string;
  children: ComponentChildren;
}

export function FileButton({ take, class: look = '', children, ...attributes }: FileButtonProps): VNode {
  const chosen = (input: HTMLInputElement) => {
    const [first, ...others] = input.files ?? [];
    input.value = ''; // so that the same file can be chosen again
    if (first) attempt(() => take([first, ...others]));
  };
  return (
    <label class={`file ${look}`}>
      {children}
      <input
        type="file"
        {...attributes}
        onChange={({ currentTarget }) => {
          chosen(currentTarget);
        }}
      />
    </label>
  );
}

interface TabsProps<Name> {
  label: string;
  names: readonly Name[];
  chosen: Name;
  choose: (name: Name) => void;
}

/** A row of buttons, of which one is down. */
export const Tabs = <Name extends string>({ label, names, chosen, choose }: TabsProps<Name>): VNode => (
  <div class="tabs" role="group" aria-label={label}>
    {names.map((name) => (
      <Button aria-pressed={name === chosen} action={choose.bind(null, name)}>
        {name}
      </Button>
    ))}
  </div>
);
