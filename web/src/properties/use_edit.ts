import { useState } from "preact/hooks";
import type { PropertyAddress, Value } from "../api/types";
import { command } from "../state/commands";
import { toSettable } from "./values";

/** Gives the value to show and the function that sets it. What the user set is shown until the server has it. */
export function useEdit<Shown extends Value>(address: PropertyAddress, value: Shown) {
    const [pending, setPending] = useState<{ value: Shown } | null>(null);

    function set(value: Shown, gesture?: string) {
        const edit = { value };
        setPending(edit);
        void command("set", { ...address, value: toSettable(value), gesture }).then(() => {
            setPending((newest) => (newest === edit ? null : newest));
        });
    }

    return [pending ? pending.value : value, set] as const;
}
