import type { Property } from "../api/types";
import { command } from "../state/commands";
import { IconButton } from "../widgets/button";
import { Icon } from "../widgets/icon";
import { lastSegment, withCommas } from "../widgets/text";
import { ArrayControl } from "./array_control";
import { Control } from "./control";
import { useEdit } from "./use_edit";
import { isChanged, toSettable } from "./values";

/** Whose properties they are. */
export interface Owner {
    node: number;
    script?: number;
    copies: number | null;
}

/** A field names its group, and a variable's groups are in its path. */
function groupAt(depth: number, { group, path }: Property): string | undefined {
    return (group ? group.split("/") : path.split("/").slice(0, -1))[depth];
}

interface Props {
    owner: Owner;
    properties: Property[];
    depth?: number;
}

/** Keeps the order of the properties. A group stands where its first one does. */
export function PropertyList({ owner, properties, depth = 0 }: Props) {
    const seen = new Set<string>();
    return properties.map((property) => {
        const group = groupAt(depth, property);
        if (group === undefined) return <PropertyRow key={property.path} owner={owner} property={property} />;
        if (seen.has(group)) return null;
        seen.add(group);
        const members = properties.filter((other) => groupAt(depth, other) === group);
        return (
            <details key={`${group}/`} class="group" aria-label={group} open>
                <summary>
                    <Icon name="chevron" />
                    {group}
                </summary>
                <PropertyList owner={owner} properties={members} depth={depth + 1} />
            </details>
        );
    });
}

function PropertyRow({ owner: { node, script, copies }, property }: { owner: Owner; property: Property }) {
    const { path, tooltip, readonly } = property;
    const address = { node, script, path };
    const [value, set] = useEdit(address, property.value);
    const changed = !readonly && isChanged(property);
    const Editor = property.array ? ArrayControl : Control;
    return (
        <fieldset class="property" aria-description={tooltip} disabled={readonly} data-changed={changed || undefined}>
            <span class="label" title={tooltip ?? path} data-tooltip={tooltip}>
                {lastSegment(path)}
            </span>
            <Editor property={property} label={path} value={value} onChange={set} />
            <span class="tools">
                {copies !== null && copies > 1 && (
                    <IconButton
                        icon="copies"
                        label={`Apply ${path} to all ${withCommas(copies)} copies`}
                        onClick={() => command("set", { ...address, value: toSettable(value), all: true })}
                    />
                )}
                <IconButton
                    icon="reset"
                    label={`Reset ${path}`}
                    disabled={!changed}
                    onClick={() => command("reset", address)}
                />
            </span>
        </fieldset>
    );
}
