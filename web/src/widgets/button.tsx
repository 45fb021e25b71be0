import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "./icon";

interface Pressable {
    onClick: () => unknown;
    disabled?: boolean;
}

export function Button({ onClick, disabled, children }: Pressable & { children: ComponentChildren }) {
    return (
        <button class="button" disabled={disabled} onClick={() => onClick()}>
            {children}
        </button>
    );
}

interface IconButtonProps extends Pressable {
    icon: IconName;
    label: string;
    keys?: string[];
}

/** It keeps the focus when it is disabled, which its own click often brings about. */
export function IconButton({ icon, label, keys, disabled, onClick }: IconButtonProps) {
    const hint = keys?.[0]?.replace("Control", "Ctrl");
    return (
        <button
            class="icon-button"
            title={hint ? `${label} (${hint})` : label}
            aria-label={label}
            aria-keyshortcuts={keys?.join(" ")}
            aria-disabled={disabled}
            onClick={() => disabled || onClick()}
        >
            <Icon name={icon} />
        </button>
    );
}
