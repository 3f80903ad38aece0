export function GmScreen() {
  return null;
}
