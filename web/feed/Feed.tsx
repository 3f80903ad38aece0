export function Feed() {
  return null;
}
