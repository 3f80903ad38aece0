import { useTable } from "../connection/hooks";
import { Chip } from "../kit/Chip";

/** Who is under a disguise. Only the GM has that record. */
export function TrueName({ of }: { of: string }) {
  const [disguise] = useTable().records.all("disguise", of);
  return disguise ? <Chip tone="secret">really {disguise.true_name}</Chip> : null;
}
