import type { Value } from "../api/types";

export interface ControlProps<Shown extends Value> {
    /** The control's name, for those who cannot see its row. */
    label: string;
    value: Shown;
    /** The changes of one drag have one `gesture`. */
    onChange: (value: Shown, gesture?: string) => void;
}
