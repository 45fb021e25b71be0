import { Refusal } from "./client";

const RETRY_MS = 1000;

export const sleep = (ms: number) => new Promise<void>((resolve) => setTimeout(resolve, ms));

/** Keeps something up to date, with one refresh at a time and none while the tab is hidden. */
export class Refresher {
    private stale = false;
    private busy = false;

    constructor(private readonly refresh: () => Promise<unknown>) {
        document.addEventListener("visibilitychange", () => void this.run());
    }

    invalidate(): void {
        this.stale = true;
        queueMicrotask(() => void this.run()); // Whatever else is changed in the same breath needs no second refresh.
    }

    private async run(): Promise<void> {
        if (this.busy) return;
        this.busy = true;
        while (this.stale && !document.hidden) {
            this.stale = false;
            try {
                await this.refresh();
            } catch (error) {
                // Asking again would not change a refusal, but the program may come back or go on.
                if (!(error instanceof Refusal) || error.status >= 500) this.stale = true;
                await sleep(RETRY_MS);
            }
        }
        this.busy = false;
    }
}
