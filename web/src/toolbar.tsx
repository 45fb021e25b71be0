import { useEffect } from "preact/hooks";
import type { Status } from "./api/types";
import { status } from "./state/status";
import { type Action, workspaceActions } from "./state/workspace";
import { IconButton } from "./widgets/button";
import { Icon } from "./widgets/icon";
import { counted } from "./widgets/text";

export function Toolbar() {
    const now = status.value;
    const title = now ? `${now.unsaved ? "• " : ""}${now.scene ?? now.project} – tutti` : "tutti";
    useEffect(() => void (document.title = title), [title]);

    if (!now) return <header class="toolbar" />;
    const { open, save, undo, redo, play, step, stop } = workspaceActions(now);
    const hasScene = now.mode !== "game";
    return (
        <header class="toolbar">
            <div class="document">
                <Icon name="logo" />
                <h1>{now.project}</h1>
                <span class="scene">{now.scene}</span>
                {now.unsaved && <span class="chip accent">unsaved</span>}
                {hasScene && <Actions label="Scene" actions={[open, save, undo, redo]} />}
            </div>
            <Actions label="Playback" actions={hasScene ? [play, step, stop] : [play, step]} />
            <div class="readout">
                {now.tuned > 0 && <span class="chip accent">{now.tuned} tuned</span>}
                {now.mode !== "editor" && <span>frame {now.frame}</span>}
                <span>{counted(now.nodes, "node")}</span>
                <span class="chip state" role="status">
                    {stateName(now)}
                </span>
            </div>
        </header>
    );
}

function stateName({ mode, paused }: Status): string {
    if (mode === "editor") return "Editing";
    if (paused) return "Paused";
    return mode === "play" ? "Playing" : "Running";
}

function Actions({ label, actions }: { label: string; actions: Action[] }) {
    return (
        <div class="actions" role="group" aria-label={label}>
            {actions.map(({ label, icon, keys, enabled, perform }) => (
                <IconButton key={keys[0]} label={label} icon={icon} keys={keys} disabled={!enabled} onClick={perform} />
            ))}
        </div>
    );
}
