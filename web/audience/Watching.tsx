import { whoseTurn } from "../kit/figures";
import { Empty } from "../kit/layout";
import { foesOn, useScoreboard } from "./scoreboard";
import { Figures, OrderStrip } from "./standing";
import "./watching.css";

interface Props {
  /** Small enough to fit above a phone's feed. */
  brief?: boolean;
  /** Makes each hero a button that opens their sheet. */
  onOpen?(character: string): void;
}

/** The party and the fight, as anyone may see them. */
export function Watching({ brief, onOpen }: Props) {
  const board = useScoreboard();
  if (!board) return null;
  const { party, order } = board;
  const foes = brief ? board.sighted : foesOn(board);
  const turn = whoseTurn(order);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <section class={`watching ${brief ? "brief" : ""}`} aria-label="The party" tabIndex={0}>
      {!brief && order.round > 0 && (
        <h2>
          {order.title ?? "A fight"}
          {turn && <small> {turn}</small>}
        </h2>
      )}
      <OrderStrip order={order} />
      {!brief && <h2 class="eyebrow">The party</h2>}
      <Figures label="Heroes" figures={party} board={board} onOpen={onOpen} />
      {!brief && !party.length && <Empty>The heroes will be here once the GM accepts them.</Empty>}
      {!brief && foes.length > 0 && <h2 class="eyebrow">Facing them</h2>}
      {foes.length > 0 && <Figures label="Others" figures={foes} board={board} />}
    </section>
  );
}
