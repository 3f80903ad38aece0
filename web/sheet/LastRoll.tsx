export function LastRoll(_: { character: unknown }) {
  return null;
}
