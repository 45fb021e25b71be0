// Sums up the spans of a frame.
import type { Span } from "../api/types";
import { Palette, TINTS } from "../widgets/tints";

const palette = new Palette();

export const spanName = (span: Span) => span.name || (span.part === "resumed" ? "resumed calls" : span.phase);

export const scriptColor = (name: string) => TINTS[palette.indexOf(name)];

export function formatMicroseconds(time: number): string {
    return time < 1000 ? `${time.toFixed(time < 10 ? 1 : 0)} µs` : `${(time / 1000).toFixed(2)} ms`;
}

export interface Cost {
    name: string;
    duration: number;
    calls: number;
    waits: number;
}

/** The costliest first. */
export function costsByScript(spans: Span[]): Cost[] {
    const costs = new Map<string, Cost>();
    for (const span of spans) {
        const name = spanName(span);
        const cost = costs.get(name) ?? { name, duration: 0, calls: 0, waits: 0 };
        cost.duration += span.duration;
        cost.calls += span.calls;
        cost.waits += Number(span.waited);
        costs.set(name, cost);
    }
    return [...costs.values()].sort((a, b) => b.duration - a.duration);
}

export interface Wave {
    number: number;
    phase: string;
    start: number;
    end: number;
}

export function wavesOf(spans: Span[]): Wave[] {
    const waves = new Map<number, Wave>();
    for (const { wave: number, phase, start, duration } of spans) {
        const wave = waves.get(number) ?? { number, phase, start, end: start };
        wave.start = Math.min(wave.start, start);
        wave.end = Math.max(wave.end, start + duration);
        waves.set(number, wave);
    }
    return [...waves.values()];
}

/** Those that did something, in order. Null, for the calls that belong to no lane, is last. */
export function lanesOf(spans: Span[]): (number | null)[] {
    return [...new Set(spans.map(({ lane }) => lane))].sort((a, b) => (a ?? Infinity) - (b ?? Infinity));
}
