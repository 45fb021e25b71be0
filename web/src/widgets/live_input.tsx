import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { chord } from "./keys";

const CARET_KEYS = ["ArrowLeft", "ArrowRight", "Home", "End"];

interface Props {
    label: string;
    text: string;
    onCommit: (text: string) => void;
    /** The up and down keys, with what the box holds. */
    onStep?: (text: string, steps: number) => void;
}

/**
 * A text box for a value that may change at any time. From when the user types or places the caret, it holds still;
 * Enter or leaving it commits what was typed, and Escape drops that.
 */
export function LiveInput({ label, text, onCommit, onStep }: Props) {
    const input = useRef<HTMLInputElement>(null);
    const [held, setHeld] = useState<string | null>(null);
    const isTyped = useRef(false);

    // A new value would put the caret at the end, and what is typed next would be appended to it.
    useLayoutEffect(() => {
        if (held === null && document.activeElement === input.current) input.current?.select();
    }, [held, text]);

    const hold = () => setHeld(input.current?.value ?? null);

    function release() {
        isTyped.current = false;
        setHeld(null);
    }

    function commit() {
        const typed = isTyped.current ? input.current?.value : undefined;
        release();
        if (typed !== undefined) onCommit(typed);
    }

    function handleKey(event: KeyboardEvent) {
        if (event.isComposing) return;
        if (chord(event) === "Enter") commit();
        else if (event.key === "Escape") release();
        else if (CARET_KEYS.includes(event.key)) hold();
        else if (onStep && (event.key === "ArrowUp" || event.key === "ArrowDown")) {
            event.preventDefault();
            release();
            onStep(held ?? text, (event.key === "ArrowUp" ? 1 : -1) * (event.shiftKey ? 10 : 1));
        }
    }

    return (
        <input
            ref={input}
            type="text"
            aria-label={label}
            spellcheck={false}
            autocomplete="off"
            value={held ?? text}
            data-typing={isTyped.current || undefined}
            onInput={() => {
                isTyped.current = true;
                hold();
            }}
            onPointerDown={hold}
            onKeyDown={handleKey}
            onBlur={commit}
        />
    );
}
