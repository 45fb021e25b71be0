import type { Property } from "../api/types";
import { isA, withoutScheme } from "../state/catalog";
import { select } from "../state/selection";
import { pickNode } from "../tree/structure";
import { IconButton } from "../widgets/button";
import { Icon } from "../widgets/icon";
import { pickFile } from "../widgets/picker";
import type { ControlProps } from "./control_props";
import { isReference, type Reference } from "./values";

/** A node, or the path of an asset. */
type Target = Reference | string;

const acceptedType = ({ type, accepts }: Property) => accepts ?? (type === "node" ? "Node" : "Asset");

/** Gives null if the user backs out. */
export async function pickTarget(property: Property, label: string): Promise<Target | null> {
    const accepts = acceptedType(property);
    const title = `Choose the ${accepts} for ${label}`;
    if (property.type === "node") return pickNode(title, ({ type }) => isA(type, accepts));
    const file = await pickFile(title, accepts);
    return file && `res://${file}`;
}

export function ReferenceControl({
    property,
    label,
    value,
    onChange,
}: ControlProps<Target | null> & { property: Property }) {
    const path = isReference(value) ? value.path : value && withoutScheme(value);
    const text = path ?? `No ${acceptedType(property)}`;

    async function choose() {
        const target = await pickTarget(property, label);
        if (target) onChange(target);
    }

    return (
        <>
            <button
                class="slot"
                aria-label={`${label}: ${text}`}
                aria-haspopup="dialog"
                title={text}
                onClick={() => void choose()}
            >
                <Icon name={property.type === "node" ? "cube" : "file"} />
                <span class={path === null ? "detail" : "name"}>{text}</span>
            </button>
            {isReference(value) && (
                <IconButton icon="frame" label={`Go to ${label}`} onClick={() => select(value.id)} />
            )}
            {value !== null && !property.array && (
                <IconButton icon="close" label={`Unset ${label}`} onClick={() => onChange(null)} />
            )}
        </>
    );
}
