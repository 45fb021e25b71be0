import { post, Refusal } from "../api/client";
import type { Commands, Reply } from "../api/types";
import { notice, report } from "./notices";
import { refreshSelectedNode } from "./selection";
import { awaitStatus } from "./status";

let queue: Promise<unknown> = Promise.resolve();
let newest: { gesture?: string } = {};

/** Ends when no command is under way. */
export async function commandsDone(): Promise<void> {
    for (let awaited; awaited !== queue;) await (awaited = queue);
}

/** Names a drag, so that all its edits are undone together. */
export const newGesture = () => crypto.randomUUID();

/**
 * Sends a command after those before it, and ends once the page shows its effect. Gives null if it was not done, of
 * which the user is told. `onChoice` takes over where the server leaves a choice to the user.
 */
export async function command<Name extends keyof Commands>(
    name: Name,
    body: Commands[Name],
    onChoice?: () => Promise<Reply | null>,
): Promise<Reply | null> {
    const entry = { gesture: (body as { gesture?: string }).gesture };
    newest = entry;
    const turn = queue.then(() => {
        const isOvertaken = entry !== newest && entry.gesture !== undefined && entry.gesture === newest.gesture;
        return isOvertaken ? null : send(name, body);
    });
    queue = turn.catch(() => undefined);

    try {
        return await turn;
    } catch (error) {
        return onChoice && error instanceof Refusal && error.choice ? onChoice() : report(error);
    }
}

async function send<Name extends keyof Commands>(name: Name, body: Commands[Name]): Promise<Reply> {
    const reply = await awaitStatus(post(name, body));
    notice.value = null;
    await refreshSelectedNode();
    return reply;
}
