import { computed, signal } from "@preact/signals";
import { useRef, useState } from "preact/hooks";
import type { LogLine, Severity } from "../api/types";
import { logLines } from "../state/history";
import { report } from "../state/notices";
import { selectPath } from "../state/selection";
import { IconButton } from "../widgets/button";
import { Icon } from "../widgets/icon";
import { onKeys } from "../widgets/keys";
import { SearchBox } from "../widgets/search_box";
import { lastSegment, matcher } from "../widgets/text";
import { type ListHandle, VirtualList, walkingKeys } from "../widgets/virtual_list";

const SEVERITIES: Severity[] = ["error", "warning", "info", "trace"];

const query = signal("");
const shownSeverities = signal<Record<Severity, boolean>>({ error: true, warning: true, info: true, trace: true });

const shownLines = computed(() => {
    const matches = matcher(query.value);
    return logLines.value.filter(
        (line) =>
            shownSeverities.value[line.severity] && matches(`${line.sink} ${line.node} ${line.text} ${line.file}`),
    );
});

const countOf = (severity: Severity) => logLines.value.filter((line) => line.severity === severity).length;

const source = ({ file, line }: LogLine) => (line > 0 ? `${file}:${line}` : file);

export function ProblemCount() {
    const [errors, warnings] = [countOf("error"), countOf("warning")];
    if (errors + warnings === 0) return null;
    return <span class={`chip ${errors > 0 ? "error" : "warning"}`}>{errors + warnings}</span>;
}

export function LogPanel() {
    const list = useRef<ListHandle>(null);
    const [opened, setOpened] = useState<LogLine | null>(null);
    const lines = shownLines.value;

    function openAt(index: number) {
        setOpened(lines[index] ?? null);
        list.current?.reveal(index);
    }

    return (
        <>
            <div class="tab-tools">
                <SearchBox label="Filter the log" value={query.value} onSearch={(text) => (query.value = text)} />
                {SEVERITIES.map((severity) => (
                    <SeverityToggle key={severity} severity={severity} />
                ))}
                <IconButton icon="trash" label="Clear the log" onClick={() => (logLines.value = [])} />
            </div>
            <div class="log">
                {lines.length === 0 && (
                    <p class="empty">{logLines.value.length > 0 ? "No line matches." : "The log is empty."}</p>
                )}
                <VirtualList
                    ref={list}
                    role="listbox"
                    aria-label="Log"
                    aria-activedescendant={opened ? `line-${opened.number}` : undefined}
                    followsEnd={!opened}
                    items={lines}
                    onKeyDown={onKeys({
                        ...walkingKeys(opened ? lines.indexOf(opened) : lines.length, lines.length, openAt),
                        Escape: () => setOpened(null),
                    })}
                    renderItem={(line, index) => (
                        <div
                            key={line.number}
                            id={`line-${line.number}`}
                            class={`row ${line.severity}`}
                            role="option"
                            aria-selected={line === opened}
                            onClick={() => openAt(index)}
                        >
                            <Icon name={line.severity} />
                            <span class="detail">{line.node || line.sink}</span>
                            <span class="name">{line.text}</span>
                            <span class="detail">{lastSegment(source(line))}</span>
                        </div>
                    )}
                />
                {opened && <LineDetails line={opened} onClose={() => setOpened(null)} />}
            </div>
        </>
    );
}

function SeverityToggle({ severity }: { severity: Severity }) {
    const shown = shownSeverities.value;
    return (
        <button
            class={`toggle ${severity}`}
            aria-label={`Show ${severity} lines`}
            title={`Show ${severity} lines`}
            aria-pressed={shown[severity]}
            onClick={() => (shownSeverities.value = { ...shown, [severity]: !shown[severity] })}
        >
            <Icon name={severity} />
            {countOf(severity)}
        </button>
    );
}

function LineDetails({ line, onClose }: { line: LogLine; onClose: () => void }) {
    return (
        <aside aria-label="Log line">
            <header>
                <span class="name">{source(line) || line.sink}</span>
                {line.node && (
                    <IconButton
                        icon="frame"
                        label={`Select ${line.node}`}
                        onClick={() => selectPath(line.node).catch(report)}
                    />
                )}
                <IconButton icon="close" label="Close" onClick={onClose} />
            </header>
            <pre class={line.severity}>{line.text}</pre>
            {line.stack && <pre class="stack">{line.stack}</pre>}
        </aside>
    );
}
