import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { select } from "../state/selection";
import { Icon } from "../widgets/icon";
import { onKeys } from "../widgets/keys";
import { withCommas } from "../widgets/text";
import { TINTS } from "../widgets/tints";
import { Flag, type Row, type TreeNode } from "./node_tree";
import { canMove, move, rename, renaming, typeIcon } from "./structure";
import { isOpen, known, matchesQuery, setOpen } from "./tree_state";

const DEEPEST_INDENT = 12;

let dragged: TreeNode | null = null;
const dropTarget = signal<number | null>(null);

export const rowId = (node: number) => `node-${node}`;

export function TreeRow({ row: { node, depth, index }, selected }: { row: Row; selected: boolean }) {
    const { tree } = known.value;
    const children = tree.childrenOf(node.id).length;
    const open = isOpen(node);
    const isRenaming = renaming.value === node.id;
    return (
        <div
            id={rowId(node.id)}
            class="row"
            role="treeitem"
            aria-label={node.name}
            aria-level={depth + 1}
            aria-posinset={index + 1}
            aria-setsize={tree.childrenOf(node.parent).length}
            aria-expanded={children > 0 ? open : undefined}
            aria-selected={selected}
            data-dim={!(node.flags & Flag.enabled) || !matchesQuery.value(node) || undefined}
            data-spawned={(node.flags & Flag.spawned) !== 0 || undefined}
            data-drop={dropTarget.value === node.id || undefined}
            style={{ "--depth": Math.min(depth, DEEPEST_INDENT) }}
            onClick={() => select(node.id)}
            draggable={!isRenaming}
            {...dragHandlers(node)}
        >
            <span
                class="twisty"
                onClick={(event) => {
                    event.stopPropagation();
                    setOpen([node], !open);
                }}
            >
                {children > 0 && <Icon name="chevron" />}
            </span>
            <Icon name={node.flags & Flag.instance ? "prefab" : typeIcon(node.type)} color={TINTS[node.tint]} />
            {isRenaming ? (
                <NameInput node={node} />
            ) : (
                <span class="name" title={node.type} onDblClick={() => (renaming.value = node.id)}>
                    {node.name}
                </span>
            )}
            {children > 0 && <span class="detail">{withCommas(children)}</span>}
            <span class="mark">{(node.flags & Flag.scripted) !== 0 && <Icon name="script" />}</span>
        </div>
    );
}

function dragHandlers(node: TreeNode) {
    function endDrag() {
        dragged = dropTarget.value = null;
    }
    return {
        onDragStart(event: DragEvent) {
            dragged = node;
            event.dataTransfer?.setData("text/plain", node.name);
        },
        onDragOver(event: DragEvent) {
            const accepts = dragged !== null && canMove(dragged, node);
            dropTarget.value = accepts ? node.id : null;
            if (accepts) event.preventDefault();
        },
        onDrop(event: DragEvent) {
            event.preventDefault();
            if (dragged) void move(dragged, node.id);
            endDrag();
        },
        onDragEnd: endDrag,
    };
}

function NameInput({ node }: { node: TreeNode }) {
    const input = useRef<HTMLInputElement>(null);
    useLayoutEffect(() => {
        input.current?.focus();
        input.current?.select();
    }, []);

    const leave = () => input.current?.closest<HTMLElement>("[role=tree]")?.focus();

    function commit() {
        if (renaming.peek() === node.id && input.current) void rename(node, input.current.value);
        renaming.value = null;
    }

    function cancel() {
        renaming.value = null;
        leave();
    }

    return (
        <input
            ref={input}
            type="text"
            aria-label="New name"
            spellcheck={false}
            defaultValue={node.name}
            data-typing
            onKeyDown={onKeys({ Enter: leave, Escape: cancel })}
            onBlur={commit}
        />
    );
}
