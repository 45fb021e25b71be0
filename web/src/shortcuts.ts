import { commandsDone } from "./state/commands";
import { status } from "./state/status";
import { workspaceActions } from "./state/workspace";
import { chord } from "./widgets/keys";

type ActionName = keyof ReturnType<typeof workspaceActions>;

/** Leaving a field commits what is typed in it, which has to be done before a save, for example. */
function commitTyping(): void {
    const field = document.activeElement;
    if (!(field instanceof HTMLInputElement)) return;
    field.blur();
    field.focus();
}

export function handleWorkspaceKey(event: KeyboardEvent): void {
    const now = status.peek();
    if (!now || document.querySelector("dialog[open]")) return;
    const actions = workspaceActions(now);
    const name = (Object.keys(actions) as ActionName[]).find((name) => actions[name].keys.includes(chord(event)));
    if (!name) return;

    const isHistory = name === "undo" || name === "redo";
    if (isHistory && (event.target as Element).matches("[type=search], [data-typing]")) return;
    event.preventDefault();
    commitTyping();
    void performWhenSettled(name);
}

/** Whether an action is enabled, and what it does, depends on the commands that are still under way. */
async function performWhenSettled(name: ActionName): Promise<void> {
    await commandsDone();
    const now = status.peek();
    const action = now && workspaceActions(now)[name];
    if (action?.enabled) await action.perform();
}

export function warnBeforeLeaving(event: BeforeUnloadEvent): void {
    const now = status.peek();
    if (now && (now.unsaved || now.tuned > 0)) event.preventDefault();
}
