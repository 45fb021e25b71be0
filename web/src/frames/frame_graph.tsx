import { frameTimes, KEPT_FRAMES } from "../state/history";
import { formatMicroseconds } from "./analysis";

const format = (ms: number) => formatMicroseconds(ms * 1000);

export function FrameGraph() {
    const times = frameTimes.value;
    const sorted = times.toSorted((a, b) => a - b);
    const quantile = (share: number) => sorted[Math.floor(share * (sorted.length - 1))] ?? 0;
    const [median, longest] = [quantile(0.5), quantile(1)];
    // One long frame, such as the first, should not flatten all the others.
    const ceiling = Math.min(longest, 2 * quantile(0.95)) * 1.25 || 1;
    const steps = times.map((ms) => `V${Math.max(0, 1 - ms / ceiling).toFixed(3)}h1`).join("");
    return (
        <figure class="frame-graph">
            <figcaption>
                <span>
                    median <b>{format(median)}</b>
                </span>
                <span>
                    longest <b>{format(longest)}</b>
                </span>
            </figcaption>
            <svg
                viewBox={`0 0 ${KEPT_FRAMES} 1`}
                preserveAspectRatio="none"
                role="img"
                aria-label={`Times of the last ${times.length} frames`}
            >
                <path d={`M${KEPT_FRAMES - times.length} 1${steps}V1z`} />
                <line x2={KEPT_FRAMES} y1={1 - median / ceiling} y2={1 - median / ceiling} />
            </svg>
        </figure>
    );
}
