// prettier-ignore
export const TINTS = [
    "#6cc070", "#e8d07a", "#ee7468", "#7494f8", "#5cc4d6", "#b48cf0", "#f09c58", "#e884bc", "#a9b8d4", "#5fd0a8",
];

/** Hands out the tints in turn, and always the same one for one name. */
export class Palette {
    private readonly indices = new Map<string, number>();

    /** Serves the commonest names first, since the first tints are the easiest to tell apart. */
    introduce(names: string[]): void {
        const counts = new Map<string, number>();
        for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
        for (const [name] of [...counts].sort((a, b) => b[1] - a[1])) this.indexOf(name);
    }

    indexOf(name: string): number {
        let index = this.indices.get(name);
        if (index === undefined) this.indices.set(name, (index = this.indices.size % TINTS.length));
        return index;
    }
}
