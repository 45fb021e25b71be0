import { computed, signal } from "@preact/signals";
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
