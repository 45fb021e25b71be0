import type { Property, Value } from "../api/types";
import { LiveInput } from "../widgets/live_input";
import type { ControlProps } from "./control_props";
import { NumberBox, RangeControl } from "./number_controls";
import { ReferenceControl } from "./reference_controls";
import { AXES, choiceValue, isNumeric, isReference, isVector, shortestFloat } from "./values";
import { ColorControl, RotationControl, VectorControl } from "./vector_controls";

export interface PropertyControlProps extends ControlProps<Value> {
    property: Property;
}

/** The control for a single value of a property's type. */
export function Control(props: PropertyControlProps) {
    return <div class="control">{fittingControl(props) || <Misfit {...props} />}</div>;
}

/** A script may assign anything to its variable. */
export function Misfit({ label, value, property }: PropertyControlProps) {
    return (
        <code class="misfit" aria-label={label} title={`Declared as ${property.type}${property.array ? "[]" : ""}`}>
            {value === null ? "nil" : JSON.stringify(value)}
        </code>
    );
}

/** Gives false for a value that is not of the type. */
function fittingControl({ property, value, ...shared }: PropertyControlProps) {
    const { type, range, choices } = property;
    if (choices && (type === "string" || type === "int" || type === "number")) {
        const fits = typeof value === "string" || typeof value === "number";
        const onChange = (choice: string) => shared.onChange(choiceValue(choice, type));
        return fits && <DropDown label={shared.label} value={String(value)} choices={choices} onChange={onChange} />;
    }

    switch (type) {
        case "bool":
            return typeof value === "boolean" && <Checkbox {...shared} value={value} />;
        case "string":
            return typeof value === "string" && <TextControl {...shared} value={value} />;
        case "int":
        case "number": {
            if (!isNumeric(value)) return false;
            // Only a field can be a 32-bit float, and only fields have a `group`.
            const number = property.group === undefined ? value : shortestFloat(value);
            if (range) return <RangeControl {...shared} value={number} range={range} isInteger={type === "int"} />;
            return <NumberBox {...shared} value={number} step={type === "int" ? 1 : 0.1} />;
        }
        case "vec2":
        case "vec3":
        case "vec4":
            return isVector(value, type) && <VectorControl {...shared} value={value} axes={AXES[type]} step={0.1} />;
        case "quat":
            return isVector(value, type) && <RotationControl {...shared} value={value} />;
        case "color3":
        case "color4":
            return isVector(value, type) && <ColorControl {...shared} value={value} axes={AXES[type]} />;
        case "node":
        case "asset": {
            const fits = value === null || isReference(value) || (type === "asset" && typeof value === "string");
            return fits && <ReferenceControl {...shared} property={property} value={value} />;
        }
    }
}

export function Checkbox({ label, value, onChange }: ControlProps<boolean>) {
    return (
        <input
            type="checkbox"
            aria-label={label}
            checked={value}
            onInput={(event) => onChange(event.currentTarget.checked)}
        />
    );
}

function DropDown({ label, value, choices, onChange }: ControlProps<string> & { choices: string[] }) {
    return (
        <select aria-label={label} value={value} onInput={(event) => onChange(event.currentTarget.value)}>
            {(choices.includes(value) ? choices : [value, ...choices]).map((choice) => (
                <option key={choice} value={choice}>
                    {choice}
                </option>
            ))}
        </select>
    );
}

/** A box of one line would drop line breaks, so they are shown and typed as this sign. */
const LINE_BREAK = "↵";

function TextControl({ label, value, onChange }: ControlProps<string>) {
    const commit = (text: string) => onChange(value.includes("\n") ? text.replaceAll(LINE_BREAK, "\n") : text);
    return <LiveInput label={label} text={value.replaceAll("\n", LINE_BREAK)} onCommit={commit} />;
}
