import { useRef, useState } from "preact/hooks";
import { Euler, MathUtils, Quaternion } from "three";
import { newGesture } from "../state/commands";
import type { ControlProps } from "./control_props";
import { NumberBox } from "./number_controls";
import { AXES, finite, type Numeric, shortestFloat } from "./values";

type VectorProps = ControlProps<Numeric[]>;

export function VectorControl({ label, value, onChange, axes, step }: VectorProps & { axes: string[]; step: number }) {
    return (
        <>
            {axes.map((axis, index) => (
                <NumberBox
                    key={axis}
                    label={`${label} ${axis}`}
                    axis={axis}
                    step={step}
                    value={shortestFloat(value[index] ?? 0)}
                    onChange={(part, gesture) => onChange(value.with(index, part), gesture)}
                />
            ))}
        </>
    );
}

/** About the fixed X, then Y, then Z, as quat.fromEuler turns. */
const EULER_ORDER = "ZYX";
const SAME_ROTATION_RADIANS = 1e-5;

const rounded = (value: number) => Number(value.toFixed(3));

function fromDegrees(degrees: Numeric[]): Quaternion {
    const [x, y, z] = degrees.map((angle) => MathUtils.degToRad(finite(angle)));
    return new Quaternion().setFromEuler(new Euler(x, y, z, EULER_ORDER));
}

function toDegrees(rotation: Quaternion): number[] {
    const { x, y, z } = new Euler().setFromQuaternion(rotation, EULER_ORDER);
    return [x, y, z].map((angle) => rounded(MathUtils.radToDeg(angle)));
}

/** A rotation has many sets of angles. Those that the user gave are shown for as long as they are one of them. */
export function RotationControl({ label, value, onChange }: VectorProps) {
    const [given, setGiven] = useState<Numeric[]>([0, 0, 0]);
    const rotation = new Quaternion().fromArray(value.map(finite)).normalize();
    return (
        <VectorControl
            label={label}
            axes={AXES.vec3}
            step={1}
            value={fromDegrees(given).angleTo(rotation) < SAME_ROTATION_RADIANS ? given : toDegrees(rotation)}
            onChange={(degrees, gesture) => {
                setGiven(degrees);
                onChange(fromDegrees(degrees).toArray(), gesture);
            }}
        />
    );
}

function toHex(color: Numeric[]): string {
    const bytes = color.slice(0, 3).map((part) => Math.round(255 * MathUtils.clamp(finite(part), 0, 1)));
    return `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

const fromHex = (hex: string) => [1, 3, 5].map((at) => rounded(parseInt(hex.slice(at, at + 2), 16) / 255));

/** The boxes reach what the browser's picker does not: alpha, and parts above 1. */
export function ColorControl({ axes, ...control }: VectorProps & { axes: string[] }) {
    const [picked, setPicked] = useState<string | null>(null);
    const gesture = useRef<string>(null);

    function preview(hex: string) {
        setPicked(hex);
        control.onChange([...fromHex(hex), ...control.value.slice(3)], (gesture.current ??= newGesture()));
    }

    function finish() {
        setPicked(null);
        gesture.current = null;
    }

    return (
        <>
            <input
                type="color"
                aria-label={control.label}
                value={picked ?? toHex(control.value)}
                onInput={(event) => preview(event.currentTarget.value)}
                onChange={finish}
                onBlur={finish}
            />
            <VectorControl {...control} axes={axes} step={0.01} />
        </>
    );
}
