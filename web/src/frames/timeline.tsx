import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Profile, Span } from "../api/types";
import { counted } from "../widgets/text";
import { useSize } from "../widgets/use_size";
import { formatMicroseconds, lanesOf, scriptColor, spanName, wavesOf } from "./analysis";

const WAIT_COLOR = "#ffffff";
const TALLEST_LANE = 22;
const LABEL_HEIGHT = 10;

/** The waves of a frame from left to right, with a row for each lane. A canvas, since spans may be very many. */
export function Timeline({ profile: { frame, duration, spans } }: { profile: Profile }) {
    const canvas = useRef<HTMLCanvasElement>(null);
    const { width, height } = useSize(canvas);
    const [hovered, setHovered] = useState<Span>();
    const lanes = useMemo(() => lanesOf(spans), [spans]);
    const waves = useMemo(() => wavesOf(spans), [spans]);
    const laneHeight = Math.min(TALLEST_LANE, height / Math.max(1, lanes.length));
    const lanesALabel = Math.ceil(LABEL_HEIGHT / laneHeight);
    const scale = width / duration;

    useLayoutEffect(() => {
        const context = canvas.current?.getContext("2d");
        if (!context) return;
        context.canvas.width = width * devicePixelRatio;
        context.canvas.height = height * devicePixelRatio;
        context.scale(devicePixelRatio, devicePixelRatio);
        const barHeight = Math.max(1, laneHeight - 1);
        for (const span of spans) {
            const [x, y] = [span.start * scale, lanes.indexOf(span.lane) * laneHeight];
            const length = Math.max(1, span.duration * scale);
            context.fillStyle = scriptColor(spanName(span)) ?? "";
            context.fillRect(x, y, length, barHeight);
            context.fillStyle = WAIT_COLOR;
            if (span.waited) context.fillRect(x + length - 1, y, 2, barHeight);
        }
    }, [spans, lanes, width, height, laneHeight, scale]);

    function spanAt({ offsetX: x, offsetY: y }: PointerEvent) {
        const lane = lanes[Math.floor(y / laneHeight)];
        return spans.findLast(
            (it) => it.lane === lane && it.start * scale <= x + 1 && x - 1 <= (it.start + it.duration) * scale,
        );
    }

    const percent = (time: number) => `${(100 * time) / duration}%`;
    return (
        <figure class="timeline">
            <ol class="waves" aria-label="Waves">
                {waves.map(({ number, phase, start, end }) => (
                    <li key={number} style={{ left: percent(start), width: percent(end - start) }}>
                        <span title={`Wave ${number}: ${phase}, ${formatMicroseconds(end - start)}`}>{phase}</span>
                    </li>
                ))}
            </ol>
            <ol class="lanes" aria-hidden="true">
                {lanes.map((lane, index) => (
                    <li key={lane} style={{ height: `${laneHeight}px` }}>
                        {index % lanesALabel === 0 && (lane === null ? "resumed" : `lane ${lane}`)}
                    </li>
                ))}
            </ol>
            <canvas
                ref={canvas}
                role="img"
                aria-label={`${counted(spans.length, "span")} in ${counted(lanes.length, "lane")}`}
                onPointerMove={(event) => setHovered(spanAt(event))}
                onPointerLeave={() => setHovered(undefined)}
            />
            <figcaption>
                {hovered
                    ? describe(hovered)
                    : `Frame ${frame}: ${formatMicroseconds(duration)}, ${counted(waves.length, "wave")}`}
            </figcaption>
        </figure>
    );
}

function describe(span: Span): string {
    const { phase, wave, round, part, calls, duration, waited } = span;
    const cost = `${counted(calls, "call")} in ${formatMicroseconds(duration)}${waited ? ", then it had to wait" : ""}`;
    return `${spanName(span)}: ${cost} (${phase}, wave ${wave}, round ${round}, ${part})`;
}
