import { useMemo, useRef, useState } from "preact/hooks";
import { listFiles } from "../state/catalog";
import { report } from "../state/notices";
import { Icon, type IconName } from "./icon";
import { onKeys } from "./keys";
import { showModal } from "./modal";
import { SearchBox } from "./search_box";
import { matcher } from "./text";
import { type ListHandle, VirtualList, walkingKeys } from "./virtual_list";

export interface Option<Value> {
    value: Value;
    label: string;
    icon: IconName;
    detail?: string;
}

/** Gives null if the user backs out. */
export function pick<Value>(title: string, options: Option<Value>[]): Promise<Value | null> {
    return showModal<Value>(title, (answer) => <Picker options={options} onPick={answer} />);
}

export async function pickFile(title: string, accepts: string, except: string[] = []): Promise<string | null> {
    const files = await listFiles(accepts).catch(report);
    if (!files) return null;
    const icon = accepts === "Script" ? "script" : "file";
    return pick(
        title,
        files.filter((file) => !except.includes(file)).map((file) => ({ value: file, label: file, icon })),
    );
}

function Picker<Value>({ options, onPick }: { options: Option<Value>[]; onPick: (value: Value | null) => void }) {
    const [query, setQuery] = useState("");
    const [active, setActive] = useState(0);
    const list = useRef<ListHandle>(null);
    const found = useMemo(() => {
        const matches = matcher(query);
        return options.filter(({ label }) => matches(label));
    }, [options, query]);

    function goTo(index: number) {
        setActive(index);
        list.current?.reveal(index);
    }

    return (
        <div class="picker">
            <SearchBox
                label="Search"
                value={query}
                aria-controls="options"
                aria-activedescendant={`option-${active}`}
                onSearch={(text) => {
                    setQuery(text);
                    goTo(0);
                }}
                onKeyDown={onKeys({
                    ...walkingKeys(active, found.length, goTo),
                    Enter: () => found[active] && onPick(found[active].value),
                    Escape: () => onPick(null),
                })}
            />
            {found.length === 0 && <p class="empty">Nothing fits.</p>}
            <VirtualList
                ref={list}
                id="options"
                role="listbox"
                aria-label="Options"
                tabIndex={-1}
                items={found}
                renderItem={({ value, label, icon, detail }, index) => (
                    <div
                        key={index}
                        id={`option-${index}`}
                        class="row"
                        role="option"
                        aria-selected={index === active}
                        onClick={() => onPick(value)}
                    >
                        <Icon name={icon} />
                        <span class="name">{label}</span>
                        <span class="detail">{detail}</span>
                    </div>
                )}
            />
        </div>
    );
}
