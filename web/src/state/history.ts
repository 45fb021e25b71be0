// The log and the frame times, which the server sends bit by bit.
import { signal } from "@preact/signals";
import type { Events, LogLine } from "../api/types";

const KEPT_LINES = 2000;
export const KEPT_FRAMES = 600;

export const logLines = signal<LogLine[]>([]);
export const frameTimes = signal<number[]>([]);

/** Where a new stream of events has to take up. */
export const cursors = { log: 0, frames: 0 };

export function receiveLog({ next, lines }: Events["log"]): void {
    cursors.log = next;
    if (lines.length > 0) logLines.value = [...logLines.peek(), ...lines].slice(-KEPT_LINES);
}

export function receiveFrames({ next, ms }: Events["frames"]): void {
    cursors.frames = next;
    if (ms.length > 0) frameTimes.value = [...frameTimes.peek(), ...ms].slice(-KEPT_FRAMES);
}

export function forgetHistory(): void {
    cursors.log = cursors.frames = 0;
    logLines.value = [];
    frameTimes.value = [];
}
