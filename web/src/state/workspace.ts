// What can be done with the scene as a whole. The toolbar and the keys both come here.
import type { Reply, Status } from "../api/types";
import type { IconName } from "../widgets/icon";
import { pickFile } from "../widgets/picker";
import { askUser } from "../widgets/question";
import { command } from "./commands";

export interface Action {
    label: string;
    icon: IconName;
    /** In the form of aria-keyshortcuts. */
    keys: string[];
    enabled: boolean;
    perform: () => Promise<unknown>;
}

export function workspaceActions({ mode, paused, unsaved, undo, redo }: Status) {
    const editing = mode === "editor";
    const running = !editing && !paused;
    return {
        open: { label: "Open", icon: "folder", keys: ["Control+O"], enabled: editing, perform: pickScene },
        save: { label: "Save", icon: "save", keys: ["Control+S"], enabled: unsaved, perform: save },
        undo: {
            label: undo === null ? "Undo" : `Undo ${undo}`,
            icon: "undo",
            keys: ["Control+Z"],
            enabled: editing && undo !== null,
            perform: () => command("undo", {}),
        },
        redo: {
            label: redo === null ? "Redo" : `Redo ${redo}`,
            icon: "redo",
            keys: ["Control+Shift+Z", "Control+Y"],
            enabled: editing && redo !== null,
            perform: () => command("redo", {}),
        },
        play: {
            label: running ? "Pause" : "Play",
            icon: running ? "pause" : "play",
            keys: ["Control+Enter"],
            enabled: true,
            perform: () => command(running ? "pause" : "play", {}),
        },
        step: { label: "Step", icon: "step", keys: ["F10"], enabled: true, perform: () => command("step", {}) },
        stop: { label: "Stop", icon: "stop", keys: ["Control+Shift+Enter"], enabled: mode === "play", perform: stop },
    } satisfies Record<string, Action>;
}

export const overwriteFile = () => command("save", { overwrite: true });
export const revertToFile = () => command("open", { discard: true });

function save(): Promise<Reply | null> {
    return command("save", {}, () =>
        askUser("The scene has changed on disk", "Either that change or your edits will be lost.", {
            "Load the file": revertToFile,
            "Overwrite the file": overwriteFile,
        }),
    );
}

async function pickScene(): Promise<void> {
    const scene = await pickFile("Open a scene or prefab", "Prefab");
    if (scene) await openScene(scene);
}

export function openScene(scene: string): Promise<Reply | null> {
    return command("open", { scene }, () =>
        askUser("This scene has unsaved edits", `They will be lost unless you save before opening ${scene}.`, {
            Discard: () => command("open", { scene, discard: true }),
            "Save first": async () => (await save()) && openScene(scene),
        }),
    );
}

function stop(): Promise<Reply | null> {
    return command("stop", {}, () =>
        askUser("Keep the values that you tuned?", "If you keep them, they become edits of the scene.", {
            Discard: () => command("stop", { keep: false }),
            Keep: () => command("stop", { keep: true }),
        }),
    );
}
