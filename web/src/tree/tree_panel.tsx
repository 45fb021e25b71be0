import { useComputed } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { select, selectedId } from "../state/selection";
import { frameSelection } from "../viewport/viewport_panel";
import { IconButton } from "../widgets/button";
import { onKeys } from "../widgets/keys";
import { SearchBox } from "../widgets/search_box";
import { type ListHandle, VirtualList, walkingKeys } from "../widgets/virtual_list";
import { NO_NODE, type TreeNode } from "./node_tree";
import { addChild, pickParent, remove, renaming } from "./structure";
import { rowId, TreeRow } from "./tree_row";
import { isOpen, isSearching, known, matchesQuery, query, rows, setOpen } from "./tree_state";

const selectRow = (index: number) => select(rows.value[index]?.node.id ?? null);

export function TreePanel() {
    const list = useRef<ListHandle>(null);
    const search = useRef<HTMLInputElement>(null);
    const { tree } = known.value;
    const node = tree.get(selectedId.value);
    const index = useComputed(() => {
        const id = selectedId.value;
        return id === null ? -1 : rows.value.findIndex((row) => row.node.id === id);
    }).value;

    // A node is brought into sight when it is selected or moved, but not each time that the rows around it shift.
    const place = node && [node.id, node.parent, query.value, renaming.value].join();
    const revealed = useRef(place);
    useLayoutEffect(() => {
        if (place === revealed.current) return;
        if (node) setOpen([...tree.ancestorsOf(node.id)], true);
        if (index >= 0) list.current?.reveal(index);
        if (index >= 0 || !node) revealed.current = place;
    });

    const edits = structureEdits(node, node ?? tree.childrenOf(NO_NODE)[0]);

    function goToFirstMatch() {
        selectRow(rows.value.findIndex((row) => matchesQuery.value(row.node)));
        list.current?.focus();
    }

    const handleKey = onKeys({
        ...walkingKeys(index, rows.value.length, selectRow),
        ...Object.fromEntries(edits.flatMap(({ keys, onClick }) => keys.map((key) => [key, onClick]))),
        ArrowLeft: node && (() => closeOrGoUp(node)),
        ArrowRight: node && (() => openOrGoDown(node, index)),
        F: frameSelection,
        "/": () => search.current?.focus(),
        Escape: () => (query.value = ""),
    });

    return (
        <section class="panel nodes" aria-label="Nodes">
            <header>
                <h2>Nodes</h2>
                {edits.map(({ onClick, ...edit }) => (
                    <IconButton key={edit.label} {...edit} disabled={!onClick} onClick={() => onClick?.()} />
                ))}
            </header>
            <SearchBox
                ref={search}
                label="Search by name or type"
                value={query.value}
                onSearch={(text) => (query.value = text)}
                onKeyDown={onKeys({ Enter: goToFirstMatch, ArrowDown: goToFirstMatch })}
            />
            {isSearching.value && rows.value.length === 0 && <p class="empty">No node matches.</p>}
            <VirtualList
                ref={list}
                role="tree"
                aria-label="Nodes"
                aria-activedescendant={node && rowId(node.id)}
                items={rows.value}
                onKeyDown={(event) => event.target === event.currentTarget && handleKey(event)}
                renderItem={(row) => <TreeRow key={row.node.id} row={row} selected={row.node === node} />}
            />
        </section>
    );
}

function structureEdits(node: TreeNode | undefined, parent: TreeNode | undefined) {
    const child = node?.parent === NO_NODE ? undefined : node;
    return [
        {
            label: "Add a child",
            icon: "add" as const,
            keys: ["A", "Insert"],
            onClick: parent && (() => addChild(parent)),
        },
        { label: "Rename", icon: "rename" as const, keys: ["F2"], onClick: node && (() => (renaming.value = node.id)) },
        {
            label: "Move to another parent",
            icon: "move" as const,
            keys: ["M"],
            onClick: child && (() => pickParent(child)),
        },
        { label: "Remove", icon: "trash" as const, keys: ["Delete"], onClick: child && (() => remove(child)) },
    ];
}

const hasChildren = (node: TreeNode) => known.value.tree.childrenOf(node.id).length > 0;

function closeOrGoUp(node: TreeNode): void {
    if (hasChildren(node) && isOpen(node) && !isSearching.value) setOpen([node], false);
    else if (node.parent !== NO_NODE) select(node.parent);
}

function openOrGoDown(node: TreeNode, index: number): void {
    if (!isOpen(node)) setOpen([node], true);
    else if (rows.value[index + 1]?.node.parent === node.id) selectRow(index + 1);
}
