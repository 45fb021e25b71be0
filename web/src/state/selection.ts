import { batch, signal } from "@preact/signals";
import { ask, Refusal } from "../api/client";
import { Refresher } from "../api/refresher";
import type { NodeDetails } from "../api/types";

export const selectedId = signal<number | null>(null);

/** Follows `selectedId` as soon as the server has answered. */
export const selectedNode = signal<NodeDetails | null>(null);

const details = new Refresher(refreshSelectedNode);

export function select(id: number | null): void {
    batch(() => {
        selectedId.value = id;
        if (id === null) selectedNode.value = null;
    });
    details.invalidate();
}

/** Does nothing if there is no such node. */
export async function selectPath(path: string): Promise<void> {
    const node = await findNode(path);
    if (node) select(node.id);
}

export function receiveNode(id: number, node: NodeDetails | null): void {
    if (id !== selectedId.peek()) return;
    if (node) selectedNode.value = node;
    else select(null);
}

export async function refreshSelectedNode(): Promise<void> {
    const id = selectedId.peek();
    if (id === null) return;
    const before = selectedNode.peek();
    const node = await findNode(id);
    // What came from the stream meanwhile may be newer than this answer, and would not be sent again.
    if (selectedNode.peek() !== before) details.invalidate();
    receiveNode(id, node);
}

async function findNode(node: number | string): Promise<NodeDetails | null> {
    try {
        return await ask("node", { node });
    } catch (error) {
        if (error instanceof Refusal && error.status === 404) return null;
        throw error;
    }
}
