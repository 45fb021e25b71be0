import { followDrag } from "./drag";
import { onKeys } from "./keys";

const SMALLEST = 140;
const KEY_STEP = 20;

interface Props {
    label: string;
    /** The edge of the window at which the panel lies. */
    edge: "left" | "right" | "bottom";
    size: number;
    onResize: (size: number) => void;
}

export function Splitter({ label, edge, size, onResize }: Props) {
    const isHorizontal = edge === "bottom";
    const largest = Math.round(isHorizontal ? innerHeight * 0.75 : innerWidth * 0.45);
    const along = (event: PointerEvent) => (isHorizontal ? event.clientY : event.clientX);
    const shift = (by: number) => onResize(Math.max(SMALLEST, Math.min(largest, size + (edge === "left" ? by : -by))));
    const back = () => shift(-KEY_STEP);
    const forth = () => shift(KEY_STEP);
    return (
        <div
            class={`splitter ${edge}`}
            role="separator"
            tabIndex={0}
            aria-label={label}
            aria-orientation={isHorizontal ? "horizontal" : "vertical"}
            aria-valuenow={size}
            aria-valuemin={SMALLEST}
            aria-valuemax={largest}
            onPointerDown={(press) => followDrag(press, (event) => shift(along(event) - along(press)))}
            onKeyDown={onKeys({ ArrowLeft: back, ArrowUp: back, ArrowRight: forth, ArrowDown: forth })}
        />
    );
}
