export const withCommas = (count: number) => count.toLocaleString("en");

export const counted = (count: number, noun: string) => `${withCommas(count)} ${noun}${count === 1 ? "" : "s"}`;

export const lastSegment = (path: string) => path.slice(path.lastIndexOf("/") + 1);

/** Makes a test for texts that have each word of the query, in any case. */
export function matcher(query: string): (text: string) => boolean {
    const words = query.toLowerCase().split(/\s+/).filter(Boolean);
    return (text) => {
        const lower = text.toLowerCase();
        return words.every((word) => lower.includes(word));
    };
}
