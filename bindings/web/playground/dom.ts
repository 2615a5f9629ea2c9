export function element<Type extends HTMLElement = HTMLElement>(id: string): Type {
  return document.getElementById(id) as Type;
}

/** Always as text, since it may come from a file. */
export function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

export function spaced(name: string): string {
  return name.replaceAll('_', ' ');
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

const timers = new Map<HTMLElement, number>();

export function showFor(target: HTMLElement, text: string, seconds: number): void {
  setText(target, text);
  clearTimeout(timers.get(target));
  timers.set(target, setTimeout(() => setText(target, ''), 1000 * seconds));
}

export function tell(text: string, isError = false): void {
  element('message').classList.toggle('error', isError);
  showFor(element('message'), text, isError ? 15 : 6);
}
