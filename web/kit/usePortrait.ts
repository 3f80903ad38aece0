import { useLayoutEffect, useState } from "preact/hooks";
import type { Address } from "../connection/connection";
import { useTable } from "../connection/hooks";

/** Each portrait's address in memory. An id is a hash of the picture, so it never goes stale. */
const fetched = new Map<string, Promise<string | undefined>>();

/** An `img` cannot send a token, so the picture is fetched first. Undefined until it is here. */
export function usePortrait(id: string | undefined): string | undefined {
  const { address, status } = useTable();
  const [found, setFound] = useState<{ id: string; url?: string }>();
  useLayoutEffect(() => {
    if (!id) return;
    let isWanted = true;
    const picture =
      fetched.get(id) ??
      fetchPortrait(address, id).then((file) => file && URL.createObjectURL(file));
    fetched.set(id, picture);
    void picture.then((url) => {
      if (!url) fetched.delete(id);
      if (isWanted) setFound({ id, url });
    });
    return () => {
      isWanted = false;
    };
    // One that failed is asked for again after a reconnection.
  }, [id, status]);
  return found?.id === id ? found?.url : undefined;
}

export async function fetchPortrait(
  { server, token }: Address,
  id: string,
): Promise<Blob | undefined> {
  try {
    const url = new URL(`api/portraits/${encodeURIComponent(id)}`, server);
    const response = await fetch(url, { headers: { Authorization: `Bearer ${token}` } });
    return response.ok ? await response.blob() : undefined;
  } catch {
    return undefined;
  }
}
