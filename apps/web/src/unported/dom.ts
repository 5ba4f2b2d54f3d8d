type Child = Node | string | false | undefined;

/** Builds an element. Strings become text nodes, so a file's or a player's name can never become markup. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.filter((child) => child !== false && child !== undefined));
  return element;
}

export function byId<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${kind.name} called ${id}`);
  return element;
}

export function button(label: string, onClick: () => void, attributes: Record<string, string> = {}): HTMLButtonElement {
  const element = el('button', { type: 'button', ...attributes }, label);
  element.addEventListener('click', onClick);
  return element;
}

/** Spares the browser a layout when nothing changed, which is most frames. */
export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** A named figure in a `<dl>`. */
export function figure(name: string, value: string | HTMLElement): HTMLElement {
  return el(
    'div',
    { 'data-figure': name },
    el('dt', {}, name),
    typeof value === 'string' ? el('dd', {}, value) : value,
  );
}

/** A form's named fields as text. */
export function fieldsOf(form: HTMLFormElement): Record<string, string> {
  const fields: Record<string, string> = {};
  new FormData(form).forEach((value, name) => {
    if (typeof value === 'string') fields[name] = value;
  });
  return fields;
}

export function field(form: HTMLFormElement, name: string): HTMLInputElement | HTMLSelectElement {
  const element = form.elements.namedItem(name);
  if (element instanceof HTMLInputElement || element instanceof HTMLSelectElement) return element;
  throw new Error(`the form has no field called ${name}`);
}

export function menu(form: HTMLFormElement, name: string): HTMLSelectElement {
  return field(form, name) as HTMLSelectElement;
}

/** Whether a key belongs to the browser or to a form's field, and so not to a game or a review. */
export function isTyping(event: KeyboardEvent): boolean {
  const inField = event.target instanceof Element && event.target.matches('select, input:not([type=file])');
  return inField || event.ctrlKey || event.metaKey || event.altKey;
}
