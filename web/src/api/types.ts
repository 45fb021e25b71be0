// What the server sends, as docs/inspector-api.md describes it.

export interface Status {
    project: string;
    scene: string | null;
    mode: "editor" | "play" | "game";
    paused: boolean;
    frame: number;
    nodes: number;
    tree: number;
    activity: number;
    unsaved: boolean;
    conflict: boolean;
    undo: string | null;
    redo: string | null;
    tuned: number;
    run: string;
}

export interface TreeUpdate {
    revision: number;
    complete: boolean;
    types: string[];
    removed: number[];
    nodes: [id: number, parent: number, order: number, name: string, type: number, flags: number][];
}

export type Value = null | boolean | number | string | Value[] | { [key: string]: Value };

export type VectorType = "vec2" | "vec3" | "vec4" | "quat" | "color3" | "color4";
export type ValueType = "bool" | "int" | "number" | "string" | "node" | "asset" | VectorType;

/** A reflected field or a script's variable. */
export interface Property {
    path: string;
    type: ValueType;
    array: boolean;
    default: Value;
    value: Value;
    group?: string;
    readonly?: boolean;
    tooltip?: string;
    accepts?: string;
    range?: [min: number, max: number];
    choices?: string[];
}

export interface Script {
    path: string;
    inherited: boolean;
    loaded: boolean;
    variables: Property[];
}

export interface NodeDetails {
    id: number;
    path: string;
    name: string;
    type: string;
    enabled: boolean;
    tags: string[];
    lane: number | null;
    prefab: string | null;
    copies: number | null;
    locked: string | null;
    fields: Property[];
    scripts: Script[];
}

export interface TypeInfo {
    name: string;
    base: string | null;
    description: string;
}

export type Severity = "trace" | "info" | "warning" | "error";

export interface LogLine {
    number: number;
    severity: Severity;
    sink: string;
    node: string;
    text: string;
    file: string;
    line: number;
    stack: string;
}

export interface Span {
    phase: string;
    wave: number;
    round: number;
    lane: number | null;
    part: "parallel" | "serial" | "resumed";
    name: string;
    calls: number;
    waited: boolean;
    start: number;
    duration: number;
}

export interface Profile {
    frame: number;
    duration: number;
    spans: Span[];
}

export interface Answers {
    status: Status;
    tree: TreeUpdate;
    node: NodeDetails;
    types: { nodes: TypeInfo[]; assets: TypeInfo[] };
    files: { files: string[] };
    profile: Profile;
}

export interface Events {
    status: Status;
    node: NodeDetails | null;
    log: { next: number; lines: LogLine[] };
    frames: { next: number; ms: number[] };
}

export interface PropertyAddress {
    node: number;
    path: string;
    script?: number;
}

type NoKeys = Record<string, never>;

export interface Commands {
    set: PropertyAddress & { value: Value; all?: boolean; gesture?: string };
    reset: PropertyAddress;
    place: { node: number; position: number[]; gesture?: string };
    add: { parent: number } & ({ type: string } | { prefab: string });
    remove: { node: number };
    rename: { node: number; name: string };
    move: { node: number; parent: number };
    scripts: { node: number; scripts: string[] };
    undo: NoKeys;
    redo: NoKeys;
    save: { overwrite?: boolean };
    open: { scene?: string; discard?: boolean };
    play: NoKeys;
    pause: NoKeys;
    step: NoKeys;
    stop: { keep?: boolean };
}

export type Reply = Status & { id?: number };
