const RING = "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2z";

// Strokes on a grid of 16 by 16.
const PATHS = {
    add: "M8 3v10M3 8h10",
    chevron: "m6 4 4 4-4 4",
    close: "m4 4 8 8m0-8-8 8",
    copies: "M6 6h7.5v7.5H6zM3.5 10h-1V2.5H10v1",
    cube: "M8 2l5.5 3v6L8 14l-5.5-3V5zM2.5 5 8 8l5.5-3M8 8v6",
    down: "M8 3v10M4 9l4 4 4-4",
    error: `${RING}M6 6l4 4m0-4-4 4`,
    file: "M4 2h5l3.5 3.5V14H4zM9 2v3.5h3.5",
    folder: "M2 3.5h4.5L8 5.5h6v7H2z",
    frame: "M2.5 6V2.5H6m4 0h3.5V6m0 4v3.5H10m-4 0H2.5V10M8 7.5v1",
    grip: "M5.5 5.5 3 8l2.5 2.5m5-5L13 8l-2.5 2.5",
    info: `${RING}M8 7.5V11m0-5.8v.1`,
    lock: "M3.5 7.5h9v6h-9zM5.5 7.5V5a2.5 2.5 0 0 1 5 0v2.5",
    logo: "M2 6v4M6 2v12M10 4v8M14 6v4",
    move: "M3.5 2.5V10H13m-3-3 3 3-3 3",
    node: "M8 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8z",
    pause: "M4.5 3.5H6v9H4.5zM10 3.5h1.5v9H10z",
    play: "M5 3l8 5-8 5z",
    prefab: "M8 2.5 14 6 8 9.5 2 6zM2 9.5 8 13l6-3.5",
    redo: "m10.5 3 3 3-3 3m3-3h-7a3.5 3.5 0 0 0 0 7H9",
    rename: "m2.5 13.5.7-3L11 2.7 13.3 5l-7.8 7.8zM9.5 4.2l2.3 2.3",
    reset: "M3 2.5V6h3.5M3.3 6A5.2 5.2 0 1 1 3 9.5",
    save: "M2.5 2.5H11L13.5 5v8.5h-11zM5 13.5V9h6v4.5M5.5 2.5v3h4",
    script: "M5 4.5 1.5 8 5 11.5m6-7L14.5 8 11 11.5M9 3.5l-2 9",
    search: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zm3.3 7.8 3.2 3.2",
    step: "M3.5 3.5 10 8l-6.5 4.5zM12.5 3.5v9",
    stop: "M4 4h8v8H4z",
    trace: "M4 8h.1M8 8h.1M12 8h.1",
    trash: "M2.5 4.5h11M6 4.5v-2h4v2m-6 0 .6 9h6.8l.6-9",
    undo: "m5.5 3-3 3 3 3m-3-3h7a3.5 3.5 0 0 1 0 7H7",
    up: "M8 13V3M4 7l4-4 4 4",
    warning: "M8 2.5l6.3 11H1.7zM8 6.5v3m0 2v.1",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name, color }: { name: IconName; color?: string }) {
    return (
        <svg class="icon" data-icon={name} viewBox="0 0 16 16" style={{ color }} aria-hidden="true">
            <path d={PATHS[name]} />
        </svg>
    );
}
