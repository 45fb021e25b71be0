import type { AriaAttributes, Ref } from "preact";
import { Icon } from "./icon";

interface Props extends AriaAttributes {
    label: string;
    value: string;
    onSearch: (query: string) => void;
    onKeyDown?: (event: KeyboardEvent) => void;
    ref?: Ref<HTMLInputElement>;
}

export function SearchBox({ label, onSearch, ...rest }: Props) {
    return (
        <label class="search-box">
            <Icon name="search" />
            <input
                type="search"
                aria-label={label}
                placeholder={label}
                spellcheck={false}
                onInput={(event) => onSearch(event.currentTarget.value)}
                {...rest}
            />
        </label>
    );
}
