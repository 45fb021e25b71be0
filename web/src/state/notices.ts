import { signal } from "@preact/signals";
import { Refusal } from "../api/client";

/** Why the last thing that the user asked for was not done. */
export const notice = signal<string | null>(null);

export function report(error: unknown): null {
    notice.value = error instanceof Refusal ? error.message : "That was not done: the program does not answer.";
    return null;
}
