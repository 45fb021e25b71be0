// The node types that the program knows, and the project's files.
import { signal } from "@preact/signals";
import { ask } from "../api/client";
import type { TypeInfo } from "../api/types";

export const nodeTypes = signal<ReadonlyMap<string, TypeInfo>>(new Map());

export async function loadNodeTypes(): Promise<void> {
    const { nodes } = await ask("types");
    nodeTypes.value = new Map(nodes.map((type) => [type.name, type]));
}

export function isA(type: string, base: string): boolean {
    let name: string | null | undefined = type;
    while (name && name !== base) name = nodeTypes.value.get(name)?.base;
    return name === base;
}

export const withoutScheme = (path: string) => path.replace(/^res:\/\//, "");

/** Paths relative to the project. */
export async function listFiles(accepts: string): Promise<string[]> {
    const { files } = await ask("files", { accepts });
    return files.map(withoutScheme);
}
