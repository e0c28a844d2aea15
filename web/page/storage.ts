// Local storage that may be blocked or full. Then it lasts only until the page closes.
const memory = new Map<string, string>();

export function recall(name: string): string | undefined {
  try {
    return memory.get(name) ?? localStorage.getItem(`blockfall.${name}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(name: string, value: string): void {
  memory.set(name, value);
  try {
    localStorage.setItem(`blockfall.${name}`, value);
  } catch {}
}
