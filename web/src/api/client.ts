import type { Answers, Commands, Events, Reply } from "./types";

type Query = Record<string, string | number | undefined>;

const token = new URLSearchParams(location.search).get("token") ?? "";

/** The server answered, and said no. */
export class Refusal extends Error {
    constructor(
        message: string,
        readonly status: number,
        /** The key with which the user can have it done after all. */
        readonly choice?: string,
    ) {
        super(message);
    }
}

function address(name: string, query: Query = {}): string {
    const parameters = new URLSearchParams({ token });
    for (const [key, value] of Object.entries(query)) {
        if (value !== undefined) parameters.set(key, String(value));
    }
    return `/api/${name}?${parameters.toString()}`;
}

async function request(url: string, options?: RequestInit): Promise<Response> {
    const response = await fetch(url, { cache: "no-store", ...options });
    if (response.ok) return response;
    const { error, choice } = (await response.json()) as { error: string; choice?: string };
    throw new Refusal(error, response.status, choice);
}

export async function ask<Name extends keyof Answers>(name: Name, query?: Query): Promise<Answers[Name]> {
    const response = await request(address(name, query));
    return (await response.json()) as Answers[Name];
}

export async function askForPoses(): Promise<ArrayBuffer> {
    const response = await request(address("poses", { format: "binary" }));
    return response.arrayBuffer();
}

export async function post<Name extends keyof Commands>(name: Name, body: Commands[Name]): Promise<Reply> {
    const headers = { "Content-Type": "application/json" };
    const response = await request(address(name), { method: "POST", headers, body: JSON.stringify(body) });
    return (await response.json()) as Reply;
}

export function listen(query: Query, handlers: { [Name in keyof Events]: (data: Events[Name]) => void }): EventSource {
    const source = new EventSource(address("events", query));
    for (const [name, handle] of Object.entries(handlers)) {
        source.addEventListener(name, (event: MessageEvent<string>) => handle(JSON.parse(event.data) as never));
    }
    return source;
}
