export function Characters(_: { current?: string; onPick(id: string): void }) {
  return null;
}
