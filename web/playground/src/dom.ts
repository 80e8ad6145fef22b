// Text from a level reaches the page only through these, and so only ever as text.

export function byId<Type extends HTMLElement>(id: string, Kind: new () => Type): Type {
  const found = document.getElementById(id);
  if (!(found instanceof Kind)) throw new Error(`the page has no ${Kind.name} #${id}`);
  return found;
}

export const box = (id: string) => byId(id, HTMLElement);
export const input = (id: string) => byId(id, HTMLInputElement);
export const select = (id: string) => byId(id, HTMLSelectElement);
export const button = (id: string) => byId(id, HTMLButtonElement);

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function radios(name: string): HTMLInputElement[] {
  return [...document.querySelectorAll<HTMLInputElement>(`input[name="${name}"]`)];
}

export function selectRadio(name: string, value: string): void {
  for (const radio of radios(name)) radio.checked = radio.value === value;
}

export function onRadio(name: string, handle: (value: string) => void): void {
  document.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement && target.name === name) handle(target.value);
  });
}

export function isInDialog({ target }: Event): boolean {
  return target instanceof Element && target.closest("dialog[open]") !== null;
}

/** True if keys and pastes belong to the event's target, and not to the page. */
export function isTyping(event: Event): boolean {
  const { target } = event;
  const isField = target instanceof Element && target.matches("select, input[type=number]");
  return isField || isInDialog(event);
}

/** What is wrong with a field for a whole number, if anything. */
export function problemWith(field: HTMLInputElement, name: string): string | undefined {
  if (field.validity.valid) return undefined;
  return `${name} must be a whole number from ${field.min} to ${field.max}.`;
}

/** The engine's messages begin in lower case, to follow a file's name. */
export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?]$/.test(text) ? "" : ".");
}

export function formatNumber(number: number): string {
  return number.toLocaleString("en", { maximumFractionDigits: 2 });
}
