import { pause } from "../connection/pause";

/**
 * Loads the code of a lazy view. The build turns each `import()` into a call of `importPart`,
 * because a browser remembers a failed import, and would never try that file again.
 */

const REFETCH_DELAY_MS = 1000;

const fetches = new Map<string, Promise<void>>();

/** `imports` are the other lazy files that it needs. They travel beside it, and not after it. */
export async function importPart(file: string, imports: string[]): Promise<unknown> {
  await Promise.all([file, ...imports].map(fetchOnce));
  return import(file);
}

function fetchOnce(file: string): Promise<void> {
  const fetching = fetches.get(file) ?? fetchIntoCache(file).catch(forget);
  fetches.set(file, fetching);
  return fetching;

  // While workers are being upgraded one by one, the next may still have the file.
  function forget(error: unknown): never {
    fetches.delete(file);
    throw error;
  }
}

/** Waits out a cut line or a restart. It fails only if the server has no such file. */
async function fetchIntoCache(file: string): Promise<void> {
  for (;;) {
    const response = await fetch(file).catch(() => undefined);
    if (response?.status === 404) throw new Error(`The server has no ${file}.`);
    if (response?.ok && (await response.arrayBuffer().catch(() => undefined))) return;
    await pause(REFETCH_DELAY_MS);
  }
}
