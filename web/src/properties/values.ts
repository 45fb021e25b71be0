// What the values of properties look like, to the server and to the user.
import type { Property, Value, ValueType, VectorType } from "../api/types";

/** JSON lacks some numbers, which therefore come as words. */
export type Numeric = number | "nan" | "inf" | "-inf";

export type Reference = Record<"id", number> & Record<"path", string>;

export const AXES: Record<VectorType, string[]> = {
    vec2: ["x", "y"],
    vec3: ["x", "y", "z"],
    vec4: ["x", "y", "z", "w"],
    quat: ["x", "y", "z", "w"],
    color3: ["r", "g", "b"],
    color4: ["r", "g", "b", "a"],
};

const ZEROS: Record<ValueType, Value> = {
    bool: false,
    int: 0,
    number: 0,
    string: "",
    node: null,
    asset: null,
    vec2: [0, 0],
    vec3: [0, 0, 0],
    vec4: [0, 0, 0, 0],
    quat: [0, 0, 0, 1],
    color3: [1, 1, 1],
    color4: [1, 1, 1, 1],
};

export function isNumeric(value: Value): value is Numeric {
    return typeof value === "number" || value === "nan" || value === "inf" || value === "-inf";
}

export function isReference(value: Value): value is Reference {
    return typeof value === "object" && value !== null && "id" in value && typeof value.path === "string";
}

export function isVector(value: Value, type: VectorType): value is Numeric[] {
    return Array.isArray(value) && value.length === AXES[type].length && value.every(isNumeric);
}

export const finite = (value: Numeric | undefined) => (typeof value === "number" ? value : 0);

export function choiceValue(choice: string, type: ValueType): Value {
    return type === "string" ? choice : Number(choice);
}

export function newElement({ type, choices, range }: Property): Value {
    if (choices?.[0] !== undefined) return choiceValue(choices[0], type);
    return range && ZEROS[type] === 0 ? range[0] : ZEROS[type];
}

/** The form in which `set` takes a value. */
export function toSettable(value: Value): Value {
    if (Array.isArray(value)) return value.map(toSettable);
    return isReference(value) ? value.id : value;
}

export function isChanged(property: Property): boolean {
    return JSON.stringify(toSettable(property.value)) !== JSON.stringify(toSettable(property.default));
}

/** Drops what arithmetic on doubles leaves in the last digits. */
export const tidy = (value: number) => (Number.isInteger(value) ? value : Number(value.toPrecision(15)));

/** The shortest number that stands for the same 32-bit float: 0.1 for 0.10000000149011612. */
export function shortestFloat(value: Numeric): Numeric {
    if (typeof value !== "number" || Number.isInteger(value) || Math.fround(value) !== value) return value;
    for (let digits = 1; ; digits++) {
        const rounded = Number(value.toPrecision(digits));
        if (Math.fround(rounded) === value) return rounded;
    }
}

export function parseNumeric(text: string): Numeric | null {
    const word = text.trim();
    if (word === "inf" || word === "-inf") return word;
    return word !== "" && Number.isFinite(Number(word)) ? Number(word) : null;
}
