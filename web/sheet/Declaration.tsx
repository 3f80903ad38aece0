import { useEffect } from "preact/hooks";
import { useTable } from "../connection/hooks";
import type { RollProps } from "../kit/gameViews";
import { Check, TextInput } from "../kit/inputs";

/**
 * In the roll builder: which of the GM's requests the roll answers and, if the GM judges rolls
 * first, the player's reasons.
 */
export function Declaration({ character, draft, change }: RollProps) {
  const table = useTable();
  const requests = table.records.all("roll_request", character.id);
  const open = requests.filter(({ answered, waits }) => !answered && !waits);
  const isStale = !!draft.request && !open.some(({ id }) => id === draft.request);
  useEffect(() => {
    if (isStale) change({ request: undefined });
  }, [isStale]);
  return (
    <>
      {open.map((request) => (
        <Check
          key={request.id}
          label={["This answers the GM", request.attempt || request.suggested]
            .filter(Boolean)
            .join(": ")}
          value={draft.request === request.id}
          onChange={(on) => change({ request: on ? request.id : undefined })}
        />
      ))}
      {table.one("procedure_rules").gm_first && !table.isGm && (
        <TextInput
          label="Why these abilities?"
          placeholder="The GM reads this before the die is rolled"
          value={draft.reasons}
          onChange={(reasons) => change({ reasons })}
        />
      )}
    </>
  );
}
