import { computed, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { ask } from "../api/client";
import { Refresher, sleep } from "../api/refresher";
import type { Profile, Span } from "../api/types";
import { isRunning, mode, status } from "../state/status";
import { lastSegment, withCommas } from "../widgets/text";
import { costsByScript, formatMicroseconds, scriptColor } from "./analysis";
import { FrameGraph } from "./frame_graph";
import { Timeline } from "./timeline";

/** Timing a frame slows it, and no one could read a faster change. */
const PROFILE_INTERVAL_MS = 1000;

const profile = signal<Profile | null>(null);
const isHeld = signal(false);

const frameToTime = computed(() => (mode.value === "editor" || isHeld.value ? undefined : status.value?.frame));

const refresher = new Refresher(async () => {
    if (frameToTime.peek() === undefined) return;
    const timed = await ask("profile");
    if (!isHeld.peek()) profile.value = timed;
    if (isRunning.peek()) await sleep(PROFILE_INTERVAL_MS);
});

export function FramesPanel() {
    useEffect(() => frameToTime.subscribe(() => refresher.invalidate()), []);

    if (!profile.value) return <p class="empty">Play or step, to see where the time of a frame goes.</p>;
    return (
        <>
            <div class="tab-tools">
                <FrameGraph />
                <button
                    class="toggle"
                    aria-pressed={isHeld.value}
                    title="Keep showing this frame"
                    onClick={() => (isHeld.value = !isHeld.value)}
                >
                    Hold
                </button>
            </div>
            <div class="frames">
                <Timeline profile={profile.value} />
                <CostTable spans={profile.value.spans} />
            </div>
        </>
    );
}

function CostTable({ spans }: { spans: Span[] }) {
    return (
        <div class="scroller">
            <table aria-label="Costliest scripts">
                <thead>
                    <tr>
                        <th>Script</th>
                        <th title="Summed over all lanes">Time</th>
                        <th>Calls</th>
                        <th title="Calls that had to wait for a node of another lane">Waits</th>
                    </tr>
                </thead>
                <tbody>
                    {costsByScript(spans).map(({ name, duration, calls, waits }) => (
                        <tr key={name}>
                            <th scope="row" title={name}>
                                <i style={{ background: scriptColor(name) }} />
                                {lastSegment(name)}
                            </th>
                            <td>{formatMicroseconds(duration)}</td>
                            <td>{withCommas(calls)}</td>
                            <td class={waits > 0 ? "warning" : "detail"}>{withCommas(waits)}</td>
                        </tr>
                    ))}
                </tbody>
            </table>
        </div>
    );
}
