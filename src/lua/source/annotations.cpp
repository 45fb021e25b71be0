#include "source/annotations.h"

#include <algorithm>
#include <charconv>

namespace tutti::lua::source {
namespace {

constexpr std::string_view kBlanks = " \t";

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
    return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

std::string_view first_word(std::string_view text) { return text.substr(0, text.find_first_of(kBlanks)); }

/// Splits at blanks outside quotes. Gives nothing if a quote is left open.
std::vector<std::string> split_words(std::string_view text) {
    std::vector<std::string> words;
    for (text = trimmed(text); !text.empty(); text = trimmed(text)) {
        if (text.front() == '"' || text.front() == '\'') {
            const std::size_t close = text.find(text.front(), 1);
            if (close == std::string_view::npos) return {};
            words.emplace_back(text.substr(1, close - 1));
            text.remove_prefix(close + 1);
        } else {
            words.emplace_back(first_word(text));
            text.remove_prefix(words.back().size());
        }
    }
    return words;
}

std::optional<double> to_number(std::string_view word) {
    if (word.starts_with('+')) word.remove_prefix(1);
    double number = 0;
    const char* end = word.data() + word.size();
    const auto [stop, error] = std::from_chars(word.data(), end, number);
    if (error != std::errc{} || stop != end) return std::nullopt;
    return number;
}

std::optional<std::pair<double, double>> to_range(const std::vector<std::string>& words) {
    if (words.size() != 2) return std::nullopt;
    const auto low = to_number(words[0]);
    const auto high = to_number(words[1]);
    if (low && high && *low <= *high) return std::pair(*low, *high);
    return std::nullopt;
}

/// Returns what is wrong with the line, or nothing.
std::string_view read_tag(std::string_view line, Declaration& declaration) {
    const std::string_view tag = first_word(line);
    const std::vector<std::string> words = split_words(line.substr(tag.size()));
    if (tag == "@range") {
        declaration.range = to_range(words);
        if (!declaration.range) return "---@range needs two numbers, the lower first, as in ---@range 0 20";
    } else if (tag == "@choices") {
        declaration.choices = words;
        if (words.empty()) return "---@choices needs a list, as in ---@choices walk run \"stand still\"";
    } else if (tag == "@formerly") {
        declaration.formerly.insert(declaration.formerly.end(), words.begin(), words.end());
        if (words.empty()) return "---@formerly needs the old name, as in ---@formerly old_name";
    }
    return {};
}

} // namespace

bool is_annotated(const LexedSource& lexed, TokenIndex token) {
    const int line = lexed.tokens[token].line;
    return (token == 0 || lexed.tokens[token - 1].line != line) && lexed.doc_comments.contains(line - 1);
}

void read_annotations(const LexedSource& lexed, TokenIndex token, Declaration& declaration, Diagnostics& warnings) {
    const int declared_at = lexed.tokens[token].line;
    int line = declared_at;
    while (lexed.doc_comments.contains(line - 1)) --line;
    for (; line < declared_at; ++line) {
        const std::string_view text = trimmed(lexed.doc_comments.at(line));
        const bool is_ruler = text.find_first_not_of("- ") == std::string_view::npos;
        if (is_ruler) continue;
        if (!text.starts_with('@')) {
            declaration.tooltip.append(declaration.tooltip.empty() ? "" : " ").append(text);
        } else if (const std::string_view problem = read_tag(text, declaration); !problem.empty()) {
            Diagnostic warning{.line = line, .message = std::string(problem), .severity = Severity::Warning};
            warnings.push_back(std::move(warning));
        }
    }
}

bool is_marked_per_lane(const LexedSource& lexed) {
    return std::any_of(lexed.doc_comments.begin(), lexed.doc_comments.end(),
                       [](const auto& comment) { return first_word(trimmed(comment.second)) == "@per_lane"; });
}

} // namespace tutti::lua::source
