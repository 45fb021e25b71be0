// prettier-ignore
export const TINTS = [
    "#8fa8d8", "#6cc070", "#e8d07a", "#ee7468", "#5cc4d6", "#b48cf0", "#f09c58", "#e884bc", "#5fd0a8", "#7494f8",
];

/** Hands out the tints in turn, and always the same one for one name. */
export class Palette {
    private readonly indices = new Map<string, number>();

    indexOf(name: string): number {
        let index = this.indices.get(name);
        if (index === undefined) this.indices.set(name, (index = this.indices.size % TINTS.length));
        return index;
    }
}
