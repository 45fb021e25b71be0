import { useRef, useState } from "preact/hooks";
import { newGesture } from "../state/commands";
import { notice } from "../state/notices";
import { followDrag } from "../widgets/drag";
import { Icon } from "../widgets/icon";
import { LiveInput } from "../widgets/live_input";
import type { ControlProps } from "./control_props";
import { finite, type Numeric, parseNumeric, tidy } from "./values";

const PIXELS_A_STEP = 4;

interface NumberProps extends ControlProps<Numeric> {
    step: number;
    /** A letter to show on the grip. */
    axis?: string;
}

/** A box to type in, with a grip that changes the number as it is dragged sideways. */
export function NumberBox({ label, value, step, axis, onChange }: NumberProps) {
    const [dragged, setDragged] = useState<number | null>(null);
    const stepped = (from: Numeric, steps: number) => Number((finite(from) + steps * step).toFixed(9));

    // A drag outlasts many renderings, and the other parts of a vector may move meanwhile.
    const latestOnChange = useRef(onChange);
    latestOnChange.current = onChange;

    function scrub(press: PointerEvent) {
        if ((press.currentTarget as Element).closest(":disabled")) return;
        const gesture = newGesture();
        let last = 0;
        function follow({ clientX }: PointerEvent) {
            const steps = Math.trunc((clientX - press.clientX) / PIXELS_A_STEP);
            if (steps === last) return;
            last = steps;
            setDragged(stepped(value, steps));
            latestOnChange.current(stepped(value, steps), gesture);
        }
        followDrag(press, follow, () => setDragged(null));
    }

    function commit(text: string) {
        const number = parseNumeric(text);
        if (number === null) notice.value = `${label} takes a number, not "${text}"`;
        else onChange(number);
    }

    const shown = dragged ?? value;
    return (
        <span class="number-box">
            <span class="grip" data-axis={axis} aria-hidden="true" onPointerDown={scrub}>
                {axis ?? <Icon name="grip" />}
            </span>
            <LiveInput
                label={label}
                text={String(typeof shown === "number" ? tidy(shown) : shown)}
                onCommit={commit}
                onStep={(text, steps) => onChange(stepped(parseNumeric(text) ?? value, steps))}
            />
        </span>
    );
}

interface RangeProps extends ControlProps<Numeric> {
    range: [min: number, max: number];
    isInteger: boolean;
}

/** A range is only advice, so the box beside the slider takes any number. */
export function RangeControl({ range: [min, max], isInteger, ...control }: RangeProps) {
    const [drag, setDrag] = useState<{ gesture: string; value: number } | null>(null);
    const step = isInteger || max <= min ? 1 : tidy(10 ** Math.floor(Math.log10((max - min) / 50)));
    const value = drag?.value ?? finite(control.value);

    function slide(to: number) {
        if (drag) setDrag({ ...drag, value: to });
        control.onChange(to, drag?.gesture);
    }

    return (
        <>
            <input
                type="range"
                aria-label={control.label}
                min={min}
                max={max}
                step={step}
                value={value}
                style={{ "--filled": `${(100 * (value - min)) / (max - min)}%` }}
                onPointerDown={() => setDrag({ gesture: newGesture(), value })}
                onPointerUp={() => setDrag(null)}
                onPointerCancel={() => setDrag(null)}
                onInput={(event) => slide(event.currentTarget.valueAsNumber)}
            />
            <NumberBox {...control} value={drag?.value ?? control.value} step={step} />
        </>
    );
}
