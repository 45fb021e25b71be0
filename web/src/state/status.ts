import { computed, signal } from "@preact/signals";
import { ask } from "../api/client";
import { Refresher } from "../api/refresher";
import type { Status } from "../api/types";

export const status = signal<Status | null>(null);

// The status changes with every frame. These change only when they have to.
export const run = computed(() => status.value?.run);
export const scene = computed(() => status.value?.scene);
export const mode = computed(() => status.value?.mode);
export const isRunning = computed(() => mode.value !== "editor" && status.value?.paused === false);

export function receiveStatus(next: Status): void {
    if (JSON.stringify(next) !== JSON.stringify(status.peek())) status.value = next;
}

const refresher = new Refresher(() => awaitStatus(ask("status")));

/** Takes in an answer. If the stream has told of a status meanwhile, that may be the newer, so it asks once more. */
export async function awaitStatus<Answer extends Status>(request: Promise<Answer>): Promise<Answer> {
    const before = status.peek();
    const answer = await request;
    if (status.peek() !== before) refresher.invalidate();
    if (answer.run === run.peek()) receiveStatus(answer); // A restart is for the connection to deal with.
    return answer;
}
