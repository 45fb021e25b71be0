import type { TreeUpdate } from "../api/types";
import { Palette } from "../widgets/tints";

/** The parent of the roots. */
export const NO_NODE = 0;

export const Flag = { enabled: 1, instance: 2, scripted: 4, spawned: 8 };

export interface TreeNode {
    id: number;
    parent: number;
    order: number;
    name: string;
    type: string;
    flags: number;
    /** An index into TINTS, which nodes share if their names differ only by a number at the end. */
    tint: number;
}

export interface Row {
    node: TreeNode;
    depth: number;
    /** Among its siblings. */
    index: number;
}

const NO_CHILDREN: readonly TreeNode[] = [];

const withoutNumber = (name: string) => name.replace(/_?\d{1,9}$/, "");

/** The page's copy of the world's tree. */
export class NodeTree {
    private readonly nodes = new Map<number, TreeNode>();
    private readonly children = new Map<number, TreeNode[]>();
    private readonly palette = new Palette();

    get(id: number | null): TreeNode | undefined {
        return this.nodes.get(id ?? NO_NODE);
    }

    childrenOf(id: number): readonly TreeNode[] {
        return this.children.get(id) ?? NO_CHILDREN;
    }

    /** From the parent upwards. */
    *ancestorsOf(id: number): Generator<TreeNode> {
        for (let node = this.get(this.get(id)?.parent ?? null); node; node = this.get(node.parent)) yield node;
    }

    /** Lists nodes in tree order. It goes below a node only if that is `entered`. */
    rows(entered: (node: TreeNode) => boolean): Row[] {
        const rows: Row[] = [];
        const levels = [{ siblings: this.childrenOf(NO_NODE), next: 0 }];
        for (let level = levels.at(-1); level; level = levels.at(-1)) {
            const index = level.next++;
            const node = level.siblings[index];
            if (!node) {
                levels.pop();
                continue;
            }
            rows.push({ node, depth: levels.length - 1, index });
            const siblings = this.children.get(node.id);
            if (siblings && entered(node)) levels.push({ siblings, next: 0 });
        }
        return rows;
    }

    apply({ complete, types, removed, nodes }: TreeUpdate): void {
        if (complete) {
            this.nodes.clear();
            this.children.clear();
        }

        const changedParents = new Set<number>();
        const forget = (id: number) => {
            const node = this.nodes.get(id);
            if (!node) return;
            changedParents.add(node.parent);
            this.nodes.delete(id);
        };

        this.palette.introduce(nodes.map(([, , , name]) => withoutNumber(name)));
        removed.forEach(forget);
        for (const [id, parent, order, name, type, flags] of nodes) {
            forget(id);
            const tint = this.palette.indexOf(withoutNumber(name));
            const node = { id, parent, order, name, type: types[type] ?? "", flags, tint };
            this.nodes.set(id, node);
            const siblings = this.children.get(parent);
            if (siblings) siblings.push(node);
            else this.children.set(parent, [node]);
            changedParents.add(parent);
        }
        for (const parent of changedParents) this.tidyChildren(parent);
    }

    /** Drops those that are gone or have been replaced, and puts the rest in order. */
    private tidyChildren(parent: number): void {
        const current = this.childrenOf(parent).filter((node) => this.nodes.get(node.id) === node);
        current.sort((a, b) => a.order - b.order);
        if (current.length > 0) this.children.set(parent, current);
        else this.children.delete(parent);
    }
}
