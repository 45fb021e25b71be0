/** Names a key press as aria-keyshortcuts does. Command counts as Control. */
export function chord(event: KeyboardEvent): string {
    const modifiers = [(event.ctrlKey || event.metaKey) && "Control", event.altKey && "Alt", event.shiftKey && "Shift"];
    return [...modifiers.filter(Boolean), event.key.length === 1 ? event.key.toUpperCase() : event.key].join("+");
}

/** Makes a keydown handler of a table of chords. A key that is in the table goes no further. */
export function onKeys(table: Record<string, (() => unknown) | undefined>) {
    return (event: KeyboardEvent) => {
        const handle = table[chord(event)];
        if (!handle) return;
        event.preventDefault();
        event.stopPropagation();
        handle();
    };
}
