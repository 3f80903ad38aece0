import { CommandButton } from "../../../kit/commands";
import { Panel } from "../../../kit/layout";
import { AwardPointsButton } from "../skills/history";
import { LibraryButton } from "../skills/LibraryButton";

const QUICK_AWARDS = [1, 2, 3, 5, 10];

export function AwardPanel() {
  return (
    <Panel
      title="History Points"
      actions={
        <>
          <AwardPointsButton label="Award…" />
          <LibraryButton />
        </>
      }
    >
      <div class="row">
        <span class="muted">To each of the party</span>
        {QUICK_AWARDS.map((amount) => (
          <CommandButton
            key={amount}
            class="small"
            name={`+${amount} HP to the party`}
            command={{ type: "hp.award", amount }}
          >
            +{amount}
          </CommandButton>
        ))}
      </div>
    </Panel>
  );
}
