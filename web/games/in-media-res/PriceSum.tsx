import type { Price } from "../../generated/protocol";
import { Sum } from "../../kit/Sum";
import { signed } from "../../kit/words";

/** Every line of every option, down to the option total. */
export function PriceSum({ price }: { price: Price }) {
  const lines = price.options.flatMap((option) => option.lines);
  if (!lines.length) return null;
  return (
    <div class="price-sum">
      <Sum lines={lines} total={["Option total", signed(price.total)]} />
    </div>
  );
}
