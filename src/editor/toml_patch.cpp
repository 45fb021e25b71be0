// TOML has three ways to write a table: under a [header], { inline }, and by dotted keys. A value's text stands in the
// nearest table above it that is of the first two forms, which is called its home here.
#include "editor/toml_patch.h"

#include "core/text.h"

#include <tutti/asset.h>
#include <tutti/diagnostic.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <span>
#include <sstream>

#include <fmt/format.h>
#include <toml++/toml.h>

namespace tutti {
namespace {

constexpr std::string_view kBlanks = " \t";

Value component(float number) {
    if (number == std::floor(number) && std::abs(number) < 1e9F) return static_cast<std::int64_t>(number);
    return shortest_for(number);
}

/// In TOML's own types.
Value plain(const Value& value) {
    if (value.is_nil()) return "";
    if (value.kind() == Kind::Asset) return value.as<Asset>()->path;
    if (value.kind() != Kind::Table && !value.components()) return value;
    Table table = value.kind() == Kind::Table ? value.table() : Table();
    for (Value& item : table.items) item = plain(item);
    for (auto& [key, member] : table.entries) member = plain(member);
    for (const float number : std::span(value.components(), component_count(value.kind())))
        table.items.push_back(component(number));
    return table;
}

std::string quoted(const std::string& text) {
    const toml::value<std::string> value(text);
    std::ostringstream out;
    out << toml::toml_formatter(value, toml::format_flags::allow_unicode_strings);
    return out.str();
}

std::string spelled(std::span<const std::string> keys) {
    const auto is_bare = [](unsigned char letter) {
        return (letter < 0x80 && std::isalnum(letter)) || letter == '_' || letter == '-';
    };
    std::string text;
    for (const std::string& key : keys)
        text += (text.empty() ? "" : ".") + (!key.empty() && std::ranges::all_of(key, is_bare) ? key : quoted(key));
    return text;
}

std::string spelled(const Value& value) {
    switch (value.kind()) {
    case Kind::Bool: return value.as<bool>() ? "true" : "false";
    case Kind::Int: return std::to_string(value.as<std::int64_t>());
    case Kind::Number: {
        const std::string digits = fmt::format("{}", value.number());
        return digits.find_first_of(".en") == std::string::npos ? digits + ".0" : digits;
    }
    case Kind::String: return quoted(value.as<std::string>());
    case Kind::Table: break;
    default: throw Error(fmt::format("a scene file cannot hold a {}", name_of(value.kind())));
    }
    const Table& table = value.table();
    if (!table.items.empty() && !table.entries.empty()) throw Error("a scene file cannot hold a mixed table");
    std::vector<std::string> parts;
    for (const Value& item : table.items) parts.push_back(spelled(item));
    for (const auto& [key, member] : table.entries)
        parts.push_back(spelled(std::span(&key.as<std::string>(), 1)) + " = " + spelled(member));
    const std::string inside = fmt::to_string(fmt::join(parts, ", "));
    return table.entries.empty() ? "[" + inside + "]" : "{ " + inside + " }";
}

bool says(const toml::node& node, const Value& value) {
    if (const toml::array* array = node.as_array())
        return value.kind() == Kind::Table && value.table().entries.empty() &&
               std::equal(array->begin(), array->end(), value.table().items.begin(), value.table().items.end(), says);
    if (const toml::table* table = node.as_table()) {
        const auto is_said = [&](const auto& entry) {
            const toml::node* member = table->get(entry.first.template as<std::string>());
            return member && says(*member, entry.second);
        };
        return value.kind() == Kind::Table && value.table().entries.size() == table->size() &&
               std::ranges::all_of(value.table().entries, is_said);
    }
    if (const auto* text = node.as_string()) return value == text->get();
    if (const auto* flag = node.as_boolean()) return value == flag->get();
    if (const auto* whole = node.as_integer()) return value == whole->get();
    const double number = node.value_or(0.0);
    return node.is_floating_point() && value.is_numeric() &&
           (value == number || (std::isnan(number) && std::isnan(value.number())));
}

/// Makes one change. Where that takes several edits they go from back to front, so that no position goes stale.
class Patcher {
public:
    Patcher(std::string text, const Keys& keys) : text_(std::move(text)), keys_(keys) {
        try {
            root_ = toml::parse(text_);
        } catch (const toml::parse_error& failure) {
            throw Error(fmt::format("a scene file cannot hold this {}: {}", keys.back(), failure.description()));
        }
        measure_lines();
        found_ = home_ = root_["node"][0].as_table();
        for (std::size_t depth = 0; found_ && depth < keys.size(); ++depth) {
            const toml::table* table = found_->as_table();
            if (table && (table->is_inline() || has_header(*table))) home_ = table, home_depth_ = depth;
            found_ = table ? table->get(keys[depth]) : nullptr;
        }
    }

    const toml::node* found() const { return found_; }

    std::string set(const Value& value, std::string_view newline) && {
        newline_ = newline;
        if (found_)
            replace(*found_, value);
        else
            insert(spelled(std::span(keys_).subspan(home_depth_)) + " = " + spelled(value));
        return std::move(text_);
    }

    std::string erase() && {
        if (!found_) return std::move(text_);
        const std::vector<Range> values = values_of(*home_);
        const Range value = range_of(*found_);
        if (!home_->is_inline()) return cut({line_start(value.begin), value.end}), std::move(text_);
        if (values.size() == 1) return without_key(std::move(text_), {keys_.begin(), keys_.begin() + home_depth_});

        const auto place = std::ranges::find(values, value.begin, &Range::begin);
        const std::size_t before = place == values.begin() ? range_of(*home_).begin + 1 : (place - 1)->end;
        cut_item({text_.find_first_not_of(" \t,", before), value.end});
        return std::move(text_);
    }

private:
    struct Range {
        std::size_t begin = 0, end = 0;
    };

    /// The parser counts columns in code points.
    void measure_lines() {
        lines_.emplace_back();
        for (std::size_t at = text_.size() - without_utf8_mark(text_).size(); at <= text_.size(); ++at) {
            if ((text_[at] & 0xC0) != 0x80) lines_.back().push_back(at);
            if (text_[at] == '\n') lines_.emplace_back();
        }
    }
    std::size_t offset_of(toml::source_position place) const {
        const std::vector<std::size_t>& line = lines_.at(place.line - 1);
        return line[std::min<std::size_t>(place.column, line.size()) - 1];
    }
    Range range_of(const toml::node& node) const {
        return {offset_of(node.source().begin), offset_of(node.source().end)};
    }
    std::size_t line_start(std::size_t at) const { return text_.rfind('\n', at) + 1; }
    std::size_t line_end(std::size_t at) const { return std::min(text_.find_first_of("\r\n", at), text_.size()); }
    std::size_t past_blanks(std::size_t at) const {
        return std::min(text_.find_first_not_of(kBlanks, at), text_.size());
    }
    std::string indent_of(std::size_t at) const {
        return text_.substr(line_start(at), past_blanks(line_start(at)) - line_start(at));
    }
    bool starts_line(std::size_t at) const { return past_blanks(line_start(at)) == at; }

    bool is_from_header(const toml::table& table) const { return text_[range_of(table).begin] == '['; }
    /// `[a.b]` also brings `a` into being, at the same place.
    bool has_header(const toml::table& table) const {
        return is_from_header(table) && std::none_of(table.begin(), table.end(), [&](const auto& member) {
                   return member.second.source().begin == table.source().begin;
               });
    }

    /// The values whose home it is, in order.
    std::vector<Range> values_of(const toml::table& table) const {
        std::vector<Range> values;
        for (const auto& [key, member] : table) {
            const toml::table* inner = member.as_table();
            if (!inner || inner->is_inline())
                values.push_back(range_of(member));
            else if (!is_from_header(*inner))
                std::ranges::copy(values_of(*inner), std::back_inserter(values));
        }
        std::ranges::sort(values, {}, &Range::begin);
        return values;
    }

    void insert(const std::string& assignment) {
        const std::vector<Range> values = values_of(*home_);
        const Range home = range_of(*home_);
        const Range last = values.empty() ? Range{home.begin, home.begin} : values.back();
        if (!home_->is_inline())
            text_.insert(line_end(last.end), newline_ + indent_of(last.begin) + assignment);
        else if (values.empty())
            text_.replace(home.begin, home.end - home.begin, "{ " + assignment + " }");
        else
            text_.insert(last.end, ", " + assignment);
    }

    void replace(const toml::node& node, const Value& value) {
        if (says(node, value)) return;
        const toml::array* array = node.as_array();
        if (array && !array->empty() && value.kind() == Kind::Table && value.table().entries.empty())
            return replace_items(*array, value.table().items);
        const Range range = range_of(node);
        text_.replace(range.begin, range.end - range.begin, spelled(value));
    }

    /// An array may have a line and a comment for each item.
    void replace_items(const toml::array& array, const Values& items) {
        std::size_t old_end = array.size();
        std::size_t new_end = items.size();
        std::size_t first = 0;
        while (first < std::min(old_end, new_end) && says(array[first], items[first])) ++first;
        while (first < std::min(old_end, new_end) && says(array[old_end - 1], items[new_end - 1])) --old_end, --new_end;

        for (; new_end > old_end; --new_end) insert_item(array, old_end, spelled(items[new_end - 1]));
        for (; old_end > new_end; --old_end) cut_item(range_of(array[old_end - 1]));
        for (; old_end > first; --old_end) replace(array[old_end - 1], items[old_end - 1]);
    }

    void insert_item(const toml::array& array, std::size_t index, const std::string& item) {
        const Range near = range_of(array[std::min(index, array.size() - 1)]);
        const std::string next_line = newline_ + indent_of(near.begin);
        const bool has_line = starts_line(near.begin);
        const std::size_t after = past_blanks(near.end + 1);
        if (index < array.size())
            text_.insert(near.begin, item + "," + (has_line ? next_line : " "));
        else if (has_line && text_[near.end] == ',' && (text_[after] == '#' || after == line_end(after)))
            text_.insert(line_end(after), next_line + item + ",");
        else
            text_.insert(near.end, ", " + item);
    }

    /// With the comma that follows it, or else that before it on its line.
    void cut_item(Range range) {
        const std::size_t after = std::min(text_.find_first_not_of(" \t\r\n", range.end), text_.size());
        const std::size_t before = text_.find_last_not_of(kBlanks, range.begin - 1);
        if (text_[after] == ',')
            range.end = past_blanks(after + 1);
        else if (text_[before] == ',')
            range.begin = before;
        cut(range);
    }

    /// With its line, unless a comment or more is left there.
    void cut(Range range) {
        if (past_blanks(line_start(range.begin)) >= range.begin) {
            range.end = past_blanks(range.end);
            if (range.end == line_end(range.end))
                range = {line_start(range.begin), std::min(text_.find('\n', range.end), text_.size() - 1) + 1};
        }
        text_.erase(range.begin, range.end - range.begin);
    }

    std::string text_, newline_;
    const Keys& keys_;
    toml::table root_;
    std::vector<std::vector<std::size_t>> lines_; ///< The offset of each column.
    const toml::table* home_ = nullptr;
    std::size_t home_depth_ = 0;
    const toml::node* found_ = nullptr;
};

} // namespace

double shortest_for(float number) {
    const std::string digits = fmt::format("{}", number);
    double shortest = number;
    std::from_chars(digits.data(), digits.data() + digits.size(), shortest);
    return shortest;
}

bool has_key(const std::string& table, const Keys& keys) { return Patcher(table, keys).found() != nullptr; }

std::string with_key(std::string table, const Keys& keys, const Value& value, std::string_view newline) {
    const Value wanted = plain(value);
    std::string patched = Patcher(std::move(table), keys).set(wanted, newline);
    // Text that is not UTF-8 is one thing that would not read back.
    const Patcher proof(patched, keys);
    if (!proof.found() || !says(*proof.found(), wanted))
        throw Error(fmt::format("a scene file cannot hold this {}", keys.back()));
    return patched;
}

std::string without_key(std::string table, const Keys& keys) { return Patcher(std::move(table), keys).erase(); }

} // namespace tutti
