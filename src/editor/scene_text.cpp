#include "editor/scene_text.h"

#include "core/text.h"

#include <tutti/workspace.h>

#include <algorithm>

namespace tutti {
namespace {

/// The line that ends at `end`, with its line break.
std::string_view line_before(std::string_view text, std::size_t end) {
    const std::size_t start = end < 2 ? 0 : text.rfind('\n', end - 2) + 1;
    return text.substr(start, end - start);
}

bool is_blank(std::string_view line) { return !line.empty() && trim(line).empty(); }

/// The last line of a long string may look like one too.
bool is_comment(std::string_view line) {
    return trim(line).starts_with('#') && line.find("\"\"\"") == std::string_view::npos &&
           line.find("'''") == std::string_view::npos;
}

std::size_t back_over(std::string_view text, std::size_t at, bool (*test)(std::string_view)) {
    while (test(line_before(text, at))) at -= line_before(text, at).size();
    return at;
}

/// Comments that a blank line sets apart from the table above them, such as the heading of the tables below.
std::string_view loose_comments(std::string_view block) {
    std::size_t start = block.size();
    for (std::size_t at = start; is_blank(line_before(block, at)) || is_comment(line_before(block, at));) {
        const std::string_view line = line_before(block, at);
        at -= line.size();
        if (is_blank(line)) start = at;
    }
    return block.substr(start);
}

} // namespace

SceneText::SceneText(std::string_view text, const Blueprint& blueprint) {
    if (text.substr(0, text.find('\n')).ends_with('\r')) newline_ = "\r\n";
    std::vector<std::size_t> starts;
    std::size_t at = text.size() - without_utf8_mark(text).size();
    int line = 1;
    for (const Blueprint::Source& source : blueprint.sources) {
        for (; line < source.line; ++line) at = text.find('\n', at) + 1;
        is_in_tables_ = is_in_tables_ && trim(text.substr(at, text.find('\n', at) - at)).starts_with("[[");
        const std::size_t start = back_over(text, back_over(text, at, is_comment), is_blank);
        starts.push_back(starts.empty() ? 0 : is_in_tables_ ? start : text.size());
    }
    starts.push_back(text.size());
    for (; next_serial_ + 1 < starts.size(); ++next_serial_) {
        const std::size_t start = starts[next_serial_];
        blocks_.push_back(
            {next_serial_, std::make_shared<const std::string>(text.substr(start, starts[next_serial_ + 1] - start))});
    }
}

std::string SceneText::joined() const {
    std::string text;
    for (const Block& block : blocks_) {
        // The file's last line may have had no end.
        if (is_in_tables_ && !text.empty() && !text.ends_with('\n')) text += newline_;
        text += *block.text;
    }
    return text;
}

const std::string& SceneText::text_of(std::size_t table) const {
    if (!is_in_tables_) throw Refusal("this scene is one array; to edit it here, write each node as a [[node]] table");
    return *blocks_[table].text;
}

void SceneText::put(std::size_t table, std::string text) {
    blocks_[table].text = std::make_shared<const std::string>(std::move(text));
}

void SceneText::set(std::size_t table, const Keys& keys, const Value& value) {
    put(table, with_key(text_of(table), keys, value, newline_));
}

void SceneText::erase(std::size_t table, const Keys& keys) { put(table, without_key(text_of(table), keys)); }

std::size_t SceneText::append() {
    const std::string& last = text_of(blocks_.size() - 1);
    const std::string gap(is_blank(line_before(last, last.size())) ? "" : newline_);
    blocks_.push_back({next_serial_++});
    put(blocks_.size() - 1, gap + "[[node]]" + std::string(newline_));
    return blocks_.size() - 1;
}

void SceneText::select(const std::vector<std::size_t>& tables) {
    std::vector<bool> is_kept(blocks_.size());
    for (const std::size_t table : tables) is_kept[table] = true;
    for (std::size_t table = 0, heir = 0; table < blocks_.size(); ++table) {
        const std::string_view comments = loose_comments(text_of(table));
        if (is_kept[table])
            heir = table;
        else if (!trim(comments).empty())
            put(heir, text_of(heir) + std::string(comments));
    }

    std::vector<Block> blocks;
    blocks.reserve(tables.size());
    for (const std::size_t table : tables) blocks.push_back(blocks_[table]);
    blocks_ = std::move(blocks);
}

SceneText::Splice SceneText::changes_since(const SceneText& earlier) const {
    const auto [old_first, first] = std::ranges::mismatch(earlier.blocks_, blocks_);
    const auto [old_last, last] = std::mismatch(earlier.blocks_.rbegin(), std::reverse_iterator(old_first),
                                                blocks_.rbegin(), std::reverse_iterator(first));
    return {static_cast<std::size_t>(first - blocks_.begin()), {old_first, old_last.base()}, {first, last.base()}};
}

void SceneText::replace(std::size_t first, std::size_t count, const std::vector<Block>& blocks) {
    const auto start = blocks_.begin() + static_cast<std::ptrdiff_t>(first);
    blocks_.insert(blocks_.erase(start, start + static_cast<std::ptrdiff_t>(count)), blocks.begin(), blocks.end());
}

} // namespace tutti
