import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

const SIDE = 256;
const STEP_PX = 12;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-STEP_PX, 0],
  ArrowRight: [STEP_PX, 0],
  ArrowUp: [0, -STEP_PX],
  ArrowDown: [0, STEP_PX],
};

const within = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);

interface Props {
  picture: ImageBitmap;
  /** It always holds the chosen square, at the size that is sent. */
  canvas: RefObject<HTMLCanvasElement | null>;
}

export function Cropper({ picture, canvas }: Props) {
  const { width, height } = picture;
  const [zoom, setZoom] = useState(1);
  // In a tall picture the face is usually near the top.
  const [centre, setCentre] = useState({ x: width / 2, y: height / 3 });
  const pointer = useRef({ x: 0, y: 0 });
  const side = Math.min(width, height) / zoom;
  const x = within(centre.x, side / 2, width - side / 2);
  const y = within(centre.y, side / 2, height - side / 2);
  useLayoutEffect(() => {
    const context = canvas.current?.getContext("2d");
    if (!context) return;
    // It is sent as a JPEG, in which a transparent part would turn black.
    context.fillStyle = "#d9d4c9";
    context.fillRect(0, 0, SIDE, SIDE);
    context.imageSmoothingQuality = "high";
    context.drawImage(picture, x - side / 2, y - side / 2, side, side, 0, 0, SIDE, SIDE);
  }, [picture, x, y, side]);
  function move(right: number, down: number) {
    const scale = side / (canvas.current?.clientWidth ?? SIDE);
    setCentre({ x: x - right * scale, y: y - down * scale });
  }
  function follow({ clientX, clientY, pointerId, type }: PointerEvent) {
    if (type === "pointerdown") canvas.current?.setPointerCapture(pointerId);
    else if (canvas.current?.hasPointerCapture(pointerId)) {
      move(clientX - pointer.current.x, clientY - pointer.current.y);
    }
    pointer.current = { x: clientX, y: clientY };
  }
  return (
    <div class="stack tight">
      <canvas
        ref={canvas}
        class="cropper"
        width={SIDE}
        height={SIDE}
        tabIndex={0}
        aria-label="The portrait. Drag it, or move it with the arrow keys"
        onPointerDown={follow}
        onPointerMove={follow}
        onKeyDown={(event) => {
          const step = ARROWS[event.key];
          if (!step) return;
          event.preventDefault();
          move(...step);
        }}
      />
      <label>
        <small>Drag the picture into place, and zoom</small>
        <input
          type="range"
          min={1}
          max={5}
          step={0.05}
          value={zoom}
          onInput={(event) => setZoom(event.currentTarget.valueAsNumber)}
        />
      </label>
    </div>
  );
}
