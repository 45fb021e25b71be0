// The tree as the page shows it: kept up to date, folded and searched.
import { batch, computed, signal } from "@preact/signals";
import { ask } from "../api/client";
import { Refresher, sleep } from "../api/refresher";
import { run, scene, status } from "../state/status";
import { matcher } from "../widgets/text";
import { NO_NODE, NodeTree, type Row, type TreeNode } from "./node_tree";

/** The tree changes in place, so each update is a new object around it. */
export const known = signal<{ tree: NodeTree; revision?: number }>({ tree: new NodeTree() });

export const query = signal("");

/** What the user has opened or closed. Otherwise only the roots are open. */
const opened = signal<ReadonlyMap<number, boolean>>(new Map());

export const isSearching = computed(() => query.value.trim() !== "");

export function isOpen(node: TreeNode): boolean {
    return isSearching.value || (opened.value.get(node.id) ?? node.parent === NO_NODE);
}

export function setOpen(nodes: TreeNode[], open: boolean): void {
    const changed = nodes.filter((node) => (opened.value.get(node.id) ?? node.parent === NO_NODE) !== open);
    if (changed.length > 0) opened.value = new Map([...opened.value, ...changed.map(({ id }) => [id, open] as const)]);
}

export const matchesQuery = computed(() => {
    const matches = matcher(query.value);
    return (node: TreeNode) => matches(`${node.name} ${node.type}`);
});

export const rows = computed(() => {
    const all = known.value.tree.rows(isOpen);
    return isSearching.value ? withAncestors(all, matchesQuery.value) : all;
});

/** Going backwards, the next row that is less deep than a kept one is its parent. */
function withAncestors(all: Row[], matches: (node: TreeNode) => boolean): Row[] {
    const kept: Row[] = [];
    let depth = 0;
    for (const row of all.reverse()) {
        if (row.depth >= depth && !matches(row.node)) continue;
        kept.push(row);
        depth = row.depth;
    }
    return kept.reverse();
}

export function followTree(): void {
    const refresher = new Refresher(async () => {
        const { tree, revision } = known.peek();
        const update = await ask("tree", { since: revision });
        if (tree !== known.peek().tree) return;
        const start = performance.now();
        tree.apply(update);
        known.value = { tree, revision: update.revision };
        await sleep(2 * (performance.now() - start)); // Leaves most of the time to the user.
    });

    computed(() => [run.value, scene.value].join()).subscribe(() => {
        batch(() => {
            known.value = { tree: new NodeTree() };
            opened.value = new Map();
        });
    });
    computed(() => status.value && [run.value, scene.value, status.value.tree].join()).subscribe((state) => {
        if (state !== null) refresher.invalidate();
    });
}
