#include "source/edits.h"

#include <algorithm>

namespace tutti::lua::source {
namespace {

void append_apart(std::string& code, std::string_view piece) {
    if (!code.empty() && !piece.empty() && is_word_character(code.back()) && is_word_character(piece.front()))
        code += ' ';
    code += piece;
}

} // namespace

void Edits::erase(TokenIndex begin, TokenIndex end) {
    for (TokenIndex token = begin; token < end; ++token) erase(token);
}

void Edits::wrap(TokenIndex first, TokenIndex last, std::string open, std::string close) {
    wraps_.push_back({first, last, std::move(open), std::move(close)});
}

void Edits::wrap(const Expr& expr, std::string open, std::string close) {
    wrap(expr.first, expr.last, std::move(open), std::move(close));
}

std::string Edits::apply() const {
    std::vector<const Wrap*> openings(wraps_.size());
    std::transform(wraps_.rbegin(), wraps_.rend(), openings.begin(), [](const Wrap& wrap) { return &wrap; });
    std::stable_sort(openings.begin(), openings.end(), [](const Wrap* a, const Wrap* b) {
        return a->first != b->first ? a->first < b->first : a->last > b->last;
    });

    std::string code;
    std::vector<const Wrap*> open;
    auto next = openings.begin();
    const char* copied_to = lexed_.text.data();
    for (TokenIndex index = 0; index < lexed_.tokens.size(); ++index) {
        const std::string_view text = lexed_.tokens[index].text;
        const std::string_view gap(copied_to, text.data());
        copied_to = text.data() + text.size();
        const bool is_pulled_up = pulled_up_.contains(index);

        if (!is_pulled_up) code += gap;
        for (; next != openings.end() && (*next)->first == index; ++next) {
            append_apart(code, (*next)->open);
            open.push_back(*next);
        }
        const auto replacement = replacements_.find(index);
        append_apart(code, replacement == replacements_.end() ? text : replacement->second);
        for (; !open.empty() && open.back()->last == index; open.pop_back()) append_apart(code, open.back()->close);
        if (is_pulled_up) code += gap;
    }
    return code;
}

} // namespace tutti::lua::source
