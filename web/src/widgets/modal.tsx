import { signal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

const shown = signal<VNode | null>(null);

export function ModalOutlet() {
    return shown.value;
}

/** Gives what the content answers, or null if the user backs out. */
export function showModal<Answer>(
    title: string,
    content: (answer: (answer: Answer | null) => void) => ComponentChildren,
): Promise<Answer | null> {
    return new Promise((resolve) => {
        function answer(value: Answer | null) {
            document.querySelector("dialog")?.close(); // Gives the focus back, as removing it would not.
            shown.value = null;
            resolve(value);
        }
        shown.value = (
            <Modal key={title} title={title} onCancel={() => answer(null)}>
                {content(answer)}
            </Modal>
        );
    });
}

function Modal({ title, onCancel, children }: { title: string; onCancel: () => void; children: ComponentChildren }) {
    const dialog = useRef<HTMLDialogElement>(null);
    useLayoutEffect(() => dialog.current?.showModal(), []);
    return (
        <dialog
            ref={dialog}
            aria-label={title}
            onCancel={onCancel}
            onPointerDown={(event) => event.target === dialog.current && onCancel()}
        >
            <h2>{title}</h2>
            {children}
        </dialog>
    );
}
