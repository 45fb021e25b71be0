// Adding, removing, renaming and moving nodes.
import { signal } from "@preact/signals";
import type { Commands } from "../api/types";
import { isA, listFiles, nodeTypes } from "../state/catalog";
import { command } from "../state/commands";
import { report } from "../state/notices";
import { select } from "../state/selection";
import { mode, scene } from "../state/status";
import type { IconName } from "../widgets/icon";
import { type Option, pick } from "../widgets/picker";
import { Flag, NO_NODE, type TreeNode } from "./node_tree";
import { known } from "./tree_state";

/** The node whose name is being typed. */
export const renaming = signal<number | null>(null);

export const typeIcon = (type: string): IconName => (isA(type, "Node3D") ? "cube" : "node");

/** Offers nodes by path. The editor leaves out those that scripts made, which a scene file cannot name. */
export function pickNode(
    title: string,
    accepts: (node: TreeNode) => boolean,
): Promise<{ id: number; path: string } | null> {
    const options: Option<{ id: number; path: string }>[] = [];
    const prefixes = [""];
    for (const { node, depth } of known.peek().tree.rows(() => true)) {
        const path = `${prefixes[depth] ?? ""}${node.name}`;
        prefixes[depth + 1] = `${path}/`;
        if (!accepts(node) || (mode.peek() === "editor" && node.flags & Flag.spawned)) continue;
        options.push({ value: { id: node.id, path }, label: path, icon: typeIcon(node.type), detail: node.type });
    }
    return pick(title, options);
}

export async function addChild({ id: parent, name }: TreeNode): Promise<void> {
    const prefabs = await listFiles("Prefab").catch(report);
    if (!prefabs) return;
    const options: Option<Commands["add"]>[] = [];
    for (const { name: type, description } of nodeTypes.peek().values()) {
        options.push({ value: { parent, type }, label: type, icon: typeIcon(type), detail: description });
    }
    for (const prefab of prefabs) {
        if (prefab !== scene.peek()) options.push({ value: { parent, prefab }, label: prefab, icon: "prefab" });
    }

    const chosen = await pick(`Add a child to ${name}`, options);
    const reply = chosen && (await command("add", chosen));
    if (reply?.id !== undefined) select(reply.id);
}

/** A neighbour takes over the selection, so that the keys go on from there. */
export async function remove(node: TreeNode): Promise<void> {
    const siblings = known.peek().tree.childrenOf(node.parent);
    const index = siblings.indexOf(node);
    const neighbour = (siblings[index + 1] ?? siblings[index - 1])?.id ?? node.parent;
    if (await command("remove", { node: node.id })) select(neighbour === NO_NODE ? null : neighbour);
}

export async function rename(node: TreeNode, name: string): Promise<void> {
    if (name !== node.name) await command("rename", { node: node.id, name });
}

export function canMove(node: TreeNode, parent: TreeNode): boolean {
    if (node.parent === NO_NODE || parent.id === node.id || parent.id === node.parent) return false;
    return ![...known.peek().tree.ancestorsOf(parent.id)].some(({ id }) => id === node.id);
}

export async function move(node: TreeNode, parent: number): Promise<void> {
    if (await command("move", { node: node.id, parent })) select(node.id);
}

export async function pickParent(node: TreeNode): Promise<void> {
    const parent = await pickNode(`Move ${node.name} to`, (other) => canMove(node, other));
    if (parent) await move(node, parent.id);
}
