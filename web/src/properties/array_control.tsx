import { useState } from "preact/hooks";
import { Button, IconButton } from "../widgets/button";
import { counted } from "../widgets/text";
import { Control, Misfit, type PropertyControlProps } from "./control";
import { pickTarget } from "./reference_controls";
import { newElement } from "./values";

const ITEMS_AT_A_TIME = 50;

export function swapped<Item>(items: Item[], a: number, b: number): Item[] {
    return items.with(a, items[b] as Item).with(b, items[a] as Item);
}

export function ArrayControl(props: PropertyControlProps) {
    const { label, value: items, property, onChange } = props;
    const [shown, setShown] = useState(ITEMS_AT_A_TIME);
    if (!Array.isArray(items)) return <Misfit {...props} />;

    const add = async () => {
        // An array cannot hold an unset reference.
        const needsTarget = property.type === "node" || property.type === "asset";
        const item = needsTarget ? await pickTarget(property, label) : (items.at(-1) ?? newElement(property));
        if (item === null) return;
        onChange([...items, item]);
        setShown(Math.max(shown, items.length + 1));
    };

    return (
        <>
            <div class="control">
                <span class="detail">{counted(items.length, "item")}</span>
                <IconButton icon="add" label={`Add to ${label}`} onClick={add} />
            </div>
            <ol class="items">
                {items.slice(0, shown).map((item, index) => {
                    const name = `${label} ${index + 1}`;
                    return (
                        <li key={index}>
                            <span class="detail">{index + 1}</span>
                            <Control
                                property={property}
                                label={name}
                                value={item}
                                onChange={(value, gesture) => onChange(items.with(index, value), gesture)}
                            />
                            <IconButton
                                icon="up"
                                label={`Move ${name} up`}
                                disabled={index === 0}
                                onClick={() => onChange(swapped(items, index, index - 1))}
                            />
                            <IconButton
                                icon="trash"
                                label={`Remove ${name}`}
                                onClick={() => onChange(items.toSpliced(index, 1))}
                            />
                        </li>
                    );
                })}
                {items.length > shown && (
                    <li>
                        <Button onClick={() => setShown(shown + ITEMS_AT_A_TIME)}>Show more</Button>
                    </li>
                )}
            </ol>
        </>
    );
}
