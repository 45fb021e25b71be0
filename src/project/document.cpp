#include "project/document.h"

#include "core/suggest.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

namespace tutti {

const Element* Element::find(std::string_view child) const {
    const auto found = std::ranges::find(children, child, &Element::key);
    return found == children.end() ? nullptr : &*found;
}

Value Element::to_value() const {
    if (shape == Shape::Scalar) return scalar;
    Table table;
    for (const Element& child : children) {
        if (shape == Shape::Array)
            table.items.push_back(child.to_value());
        else
            table.entries.emplace_back(child.key, child.to_value());
    }
    return table;
}

std::string Element::describe() const {
    if (shape == Shape::Table) return "a table";
    if (shape == Shape::Array) return fmt::format("an array of {}", children.size());
    return fmt::format("{} {}", name_of(scalar.kind()), to_string(scalar));
}

void ElementReader::report(int line, std::string message, Severity severity) const {
    problems_.push_back({file_, line, std::move(message), severity});
}

void ElementReader::report_mismatch(const Element& element, std::string_view subject, std::string_view wanted) const {
    report(element.line, fmt::format("{} takes {}, not {}", subject, wanted, element.describe()));
}

bool ElementReader::is_table(const Element& element, const std::vector<std::string>& known) const {
    if (element.shape != Element::Shape::Table) return report_mismatch(element, element.key, "a table"), false;
    for (const Element& child : element.children)
        if (!known.empty() && std::ranges::find(known, child.key) == known.end())
            report(child.line, fmt::format("unknown key \"{}\"{}", child.key, did_you_mean(child.key, known)));
    return true;
}

std::optional<bool> ElementReader::flag(const Element& element) const {
    if (element.scalar.kind() == Kind::Bool) return element.scalar.as<bool>();
    return report_mismatch(element, element.key, "true or false"), std::nullopt;
}

std::optional<std::int64_t> ElementReader::integer(const Element& element, std::int64_t least,
                                                   std::int64_t most) const {
    if (element.scalar.kind() == Kind::Int) {
        const auto number = element.scalar.as<std::int64_t>();
        if (number >= least && number <= most) return number;
    }
    return report_mismatch(element, element.key, fmt::format("an int from {} to {}", least, most)), std::nullopt;
}

std::optional<double> ElementReader::positive_number(const Element& element) const {
    if (element.scalar.is_numeric() && element.scalar.number() > 0) return element.scalar.number();
    return report_mismatch(element, element.key, "a number above 0"), std::nullopt;
}

std::optional<std::string> ElementReader::text(const Element& element) const {
    if (element.scalar.kind() == Kind::String) return element.scalar.as<std::string>();
    return report_mismatch(element, element.key, "a string"), std::nullopt;
}

std::vector<const Element*> ElementReader::texts(const Element& element) const {
    if (element.shape != Element::Shape::Array)
        return report_mismatch(element, element.key, "an array of strings"), std::vector<const Element*>();
    std::vector<const Element*> items;
    for (const Element& item : element.children) {
        if (item.scalar.kind() == Kind::String)
            items.push_back(&item);
        else
            report_mismatch(item, "an item of " + element.key, "a string");
    }
    return items;
}

std::optional<Value> ElementReader::components(const Element& element, Kind kind, std::string_view subject) const {
    const auto count = static_cast<std::size_t>(component_count(kind));
    const std::string wanted = fmt::format("{} (an array of {} numbers)", name_of(kind), count);
    if (element.shape != Element::Shape::Array || element.children.size() != count)
        return report_mismatch(element, subject, wanted), std::nullopt;

    std::array<float, 4> floats{};
    for (std::size_t index = 0; index < count; ++index) {
        const Element& item = element.children[index];
        if (!item.scalar.is_numeric()) return report_mismatch(item, subject, wanted), std::nullopt;
        floats[index] = static_cast<float>(item.scalar.number());
    }
    return Value::of_components(kind, floats.data());
}

} // namespace tutti
