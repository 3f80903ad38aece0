import { encode } from "uqr";

export function QrCode({ label, link }: { label: string; link: string }) {
  const { data, size } = encode(link, { border: 4 });
  const squares = data.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return (
    <svg
      class="qr-code"
      viewBox={`0 0 ${size} ${size}`}
      role="img"
      aria-label={`QR code: ${label}`}
    >
      <path d={squares.join("")} />
    </svg>
  );
}
