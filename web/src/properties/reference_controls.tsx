import { isA, withoutScheme } from "../state/catalog";
import { select } from "../state/selection";
import { pickNode } from "../tree/structure";
import { IconButton } from "../widgets/button";
import { Icon, type IconName } from "../widgets/icon";
import { pickFile } from "../widgets/picker";
import type { ControlProps } from "./control_props";
import type { Reference } from "./values";

export function NodeControl({ label, value, accepts, onChange }: ControlProps<Reference | null> & { accepts: string }) {
    async function choose() {
        const node = await pickNode(`Choose a ${accepts} for ${label}`, ({ type }) => isA(type, accepts));
        if (node) onChange(node);
    }
    return (
        <>
            <Slot label={label} icon="cube" path={value?.path} accepts={accepts} onChoose={choose} />
            {value && <IconButton icon="frame" label={`Go to ${label}`} onClick={() => select(value.id)} />}
            {value && <IconButton icon="close" label={`Unset ${label}`} onClick={() => onChange(null)} />}
        </>
    );
}

export function AssetControl({ label, value, accepts, onChange }: ControlProps<string | null> & { accepts: string }) {
    async function choose() {
        const file = await pickFile(`Choose a ${accepts} for ${label}`, accepts);
        if (file) onChange(`res://${file}`);
    }
    const path = value === null ? undefined : withoutScheme(value);
    return (
        <>
            <Slot label={label} icon="file" path={path} accepts={accepts} onChoose={choose} />
            {value !== null && <IconButton icon="close" label={`Unset ${label}`} onClick={() => onChange(null)} />}
        </>
    );
}

interface SlotProps {
    label: string;
    icon: IconName;
    path: string | undefined;
    accepts: string;
    onChoose: () => Promise<void>;
}

function Slot({ label, icon, path, accepts, onChoose }: SlotProps) {
    const text = path ?? `No ${accepts}`;
    return (
        <button
            class="slot"
            aria-label={`${label}: ${text}`}
            aria-haspopup="dialog"
            title={path}
            onClick={() => void onChoose()}
        >
            <Icon name={icon} />
            <span class={path === undefined ? "detail" : "name"}>{text}</span>
        </button>
    );
}
