#include "dialect/source.h"

#include "dialect/lexer.h"

#include <algorithm>

namespace tutti::as {

std::string quote(Range range) {
    constexpr std::size_t kLongest = 60;
    std::string text;
    for (const Token* token = range.first; token <= range.last; ++token) {
        if (text.size() + token->text.size() > kLongest && !text.empty()) return text + "...";
        if (token->is_spaced && !text.empty()) text += ' ';
        text += token->text.substr(0, token->text.find('\n'));
    }
    return text;
}

Source::Source(const SourceFile& file, Side side) : file_(file), tokens_(lex(file, side, problems_)) {}

void Source::wrap(Range range, std::string open, std::string close) {
    prepend(range.first, std::move(open));
    append(range.last, std::move(close));
}

void Source::overwrite(Range range, std::string text) {
    for (const Token* token = range.first; token <= range.last; ++token) edits_.push_back({token, Place::OverAll, {}});
    replace(range.first, std::move(text));
}

void Source::roll_back(Checkpoint to) {
    edits_.resize(to.edits);
    problems_.resize(to.problems);
}

std::string Source::edited_text() const {
    std::vector<const Edit*> edits(edits_.size());
    std::ranges::transform(edits_, edits.begin(), [](const Edit& edit) { return &edit; });
    std::ranges::stable_sort(edits, {}, &Edit::token);

    std::string code;
    code.reserve(file_.text.size());
    int line = 1;
    auto next = edits.begin();
    for (const Token& token : tokens_) {
        for (; line < token.line; ++line) code += '\n';
        if (token.is_spaced) code += ' ';

        std::string_view text = token.text;
        if (next == edits.end() || (*next)->token != &token) {
            code += text;
        } else {
            std::string before;
            std::string after;
            for (; next != edits.end() && (*next)->token == &token; ++next) {
                const Edit& edit = **next;
                switch (edit.place) {
                case Place::Before: before.insert(0, edit.text + ' '); break;
                case Place::After: after.append(edit.text).push_back(' '); break;
                case Place::OverAll: before = after = ""; [[fallthrough]];
                case Place::Over: text = edit.text; break;
                }
            }
            code.append(" ").append(before).append(text).append(" ").append(after);
        }
        if (token.kind == Token::Kind::String) line += static_cast<int>(std::ranges::count(text, '\n'));
    }
    return code;
}

} // namespace tutti::as
