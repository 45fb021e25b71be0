import type { AriaAttributes, ComponentChild, Ref } from "preact";
import { useImperativeHandle, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useSize } from "./use_size";

const ROW_HEIGHT = 24;
const SPARE_ROWS = 12;
const PAGE_ROWS = 15;
/** Browsers lay out nothing much taller than this. A longer list scrolls faster instead. */
const TALLEST = 15_000_000;

export interface ListHandle {
    focus: () => void;
    reveal: (index: number) => void;
}

interface Props<Item> extends AriaAttributes {
    role: "tree" | "listbox";
    items: readonly Item[];
    /** Gives an element of class "row", with a key. */
    renderItem: (item: Item, index: number) => ComponentChild;
    /** Stays at the end as items come, unless the user has scrolled away from it. */
    followsEnd?: boolean;
    id?: string;
    tabIndex?: number;
    onKeyDown?: (event: KeyboardEvent) => void;
    ref?: Ref<ListHandle>;
}

/** A list of any length, of which only the rows in sight are in the document. */
export function VirtualList<Item>({ items, renderItem, followsEnd, ref, ...attributes }: Props<Item>) {
    const element = useRef<HTMLDivElement>(null);
    const [scrollTop, setScrollTop] = useState(0);
    const wasAtEnd = useRef(true);
    const view = useSize(element).height;

    const fullHeight = items.length * ROW_HEIGHT;
    const height = Math.min(fullHeight, TALLEST);
    const speed = fullHeight > height ? (fullHeight - view) / (height - view) : 1;
    const scrolled = Math.max(0, Math.min(scrollTop, height - view));
    const top = scrolled * speed;
    const first = Math.max(0, Math.floor(top / ROW_HEIGHT) - SPARE_ROWS);
    const end = Math.ceil((top + view) / ROW_HEIGHT) + SPARE_ROWS;

    function scrollTo(position: number) {
        element.current?.scrollTo({ top: position });
        setScrollTop(position);
    }

    useImperativeHandle(ref ?? null, () => ({
        focus: () => element.current?.focus(),
        reveal(index) {
            const row = index * ROW_HEIGHT;
            const isFar = row < top - view || row > top + 2 * view;
            if (isFar) scrollTo((row - view / 2) / speed);
            else if (row < top) scrollTo(row / speed);
            else if (row + ROW_HEIGHT > top + view) scrollTo((row + ROW_HEIGHT - view) / speed);
        },
    }));

    useLayoutEffect(() => {
        if (followsEnd && wasAtEnd.current) scrollTo(height);
    }, [followsEnd, height, view]);

    return (
        <div
            class="list"
            ref={element}
            tabIndex={0}
            onScroll={({ currentTarget: list }) => {
                wasAtEnd.current = list.scrollTop + list.clientHeight > list.scrollHeight - ROW_HEIGHT;
                setScrollTop(list.scrollTop);
            }}
            {...attributes}
        >
            <div class="extent" role="none" style={{ height: `${height}px`, "--row": `${ROW_HEIGHT}px` }}>
                <div role="none" style={{ position: "relative", top: `${first * ROW_HEIGHT - top + scrolled}px` }}>
                    {items.slice(first, end).map((item, index) => renderItem(item, first + index))}
                </div>
            </div>
        </div>
    );
}

/** The keys that walk a list, for `onKeys`. An `index` of -1 stands for no item. */
export function walkingKeys(index: number, count: number, goTo: (index: number) => void) {
    const by = (rows: number) => () => goTo(Math.max(0, Math.min(count - 1, index + rows)));
    return {
        ArrowUp: by(-1),
        ArrowDown: by(1),
        PageUp: by(-PAGE_ROWS),
        PageDown: by(PAGE_ROWS),
        Home: by(-count),
        End: by(count),
    };
}
