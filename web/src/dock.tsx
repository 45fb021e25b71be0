import { useState } from "preact/hooks";
import { FramesPanel } from "./frames/frames_panel";
import { LogPanel, ProblemCount } from "./log/log_panel";
import { onKeys } from "./widgets/keys";

const TABS = ["Log", "Frames"] as const;

export function Dock() {
    const [shown, setShown] = useState<(typeof TABS)[number]>("Log");

    function showOther() {
        const other = shown === "Log" ? "Frames" : "Log";
        setShown(other);
        document.getElementById(`tab-${other}`)?.focus();
    }

    return (
        <section class="panel dock" aria-label="Log and frames">
            <div role="tablist" onKeyDown={onKeys({ ArrowLeft: showOther, ArrowRight: showOther })}>
                {TABS.map((tab) => (
                    <button
                        key={tab}
                        id={`tab-${tab}`}
                        role="tab"
                        aria-selected={tab === shown}
                        tabIndex={tab === shown ? 0 : -1}
                        onClick={() => setShown(tab)}
                    >
                        {tab}
                        {tab === "Log" && <ProblemCount />}
                    </button>
                ))}
            </div>
            <div role="tabpanel" aria-labelledby={`tab-${shown}`}>
                {shown === "Log" ? <LogPanel /> : <FramesPanel />}
            </div>
        </section>
    );
}
