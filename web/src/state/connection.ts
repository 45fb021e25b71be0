// Keeps one stream of events open, and finds its way back when the program restarts.
import { batch, signal } from "@preact/signals";
import { ask, listen, Refusal } from "../api/client";
import { sleep } from "../api/refresher";
import type { Status } from "../api/types";
import { loadNodeTypes } from "./catalog";
import { cursors, forgetHistory, receiveFrames, receiveLog } from "./history";
import { receiveNode, refreshSelectedNode, select, selectedId, selectedNode, selectPath } from "./selection";
import { receiveStatus, run, scene } from "./status";

const RETRY_MS = 500;
/** Someone who walks through the tree should not open a stream for each node. */
const SELECTION_REST_MS = 150;

type Ending = "broken" | "reselected" | "hidden";

/** Why the page is out of touch, or null. */
export const connectionProblem = signal<string | null>(null);

export async function stayConnected(): Promise<never> {
    scene.subscribe(() => select(null));
    for (;;) {
        try {
            await untilVisible();
            await catchUp();
            let ending: Ending;
            do ending = await stream();
            while (ending === "reselected");
            if (ending === "hidden") continue;
            await ask("status");
            connectionProblem.value = "The stream of events broke off. Too many pages may be open.";
        } catch (error) {
            connectionProblem.value = error instanceof Refusal ? error.message : "The program does not answer.";
        }
        await sleep(RETRY_MS);
    }
}

/** A browser opens only six connections to one address, so tabs that were left open must not hold on to theirs. */
async function untilVisible(): Promise<void> {
    if (document.hidden)
        await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
}

async function catchUp(): Promise<void> {
    const [status] = await Promise.all([ask("status"), loadNodeTypes()]);
    if (status.run === run.peek()) await refreshSelectedNode();
    else await startAfresh(status);
}

/** Ids mean nothing after a restart, but a path does. */
async function startAfresh(status: Status): Promise<void> {
    const path = selectedNode.peek()?.path;
    batch(() => {
        select(null);
        forgetHistory();
        receiveStatus(status);
    });
    if (path !== undefined) await selectPath(path);
}

/** Takes in events until the stream breaks, another node is selected, or the tab is hidden. */
function stream(): Promise<Ending> {
    return new Promise((resolve) => {
        if (document.hidden) return resolve("hidden");
        const node = selectedId.peek() ?? undefined;
        const source = listen(
            { node, ...cursors },
            {
                status(status) {
                    if (status.run !== run.peek()) return end("broken");
                    connectionProblem.value = null;
                    receiveStatus(status);
                },
                node: (details) => node !== undefined && receiveNode(node, details),
                log: receiveLog,
                frames: receiveFrames,
            },
        );
        source.onerror = () => end("broken");
        document.onvisibilitychange = () => end("hidden");

        let rest: number | undefined;
        const unsubscribe = selectedId.subscribe((id) => {
            clearTimeout(rest);
            if ((id ?? undefined) !== node) rest = window.setTimeout(() => end("reselected"), SELECTION_REST_MS);
        });

        function end(reason: Ending) {
            document.onvisibilitychange = null;
            unsubscribe();
            clearTimeout(rest);
            source.close();
            resolve(reason);
        }
    });
}
