// A file on its way through the source pass: its tokens, the edits made to them, and the problems found.
//
// Edits are made token by token, and every token is written back to the line that it came from, so no edit can move
// a line. Edits and problems are logs, which lets a loop be checked again as if for the first time.
#pragma once

#include "reflect/script_function.h"

#include <tutti/diagnostic.h>

#include <fmt/format.h>

namespace tutti::as {

struct Token {
    enum class Kind : std::uint8_t { Name, Keyword, Primitive, Number, String, Symbol, End };

    std::string_view text;
    int line = 0;
    Kind kind = Kind::End;
    bool is_spaced = false; ///< Something lies between it and the token before.
};

/// Both ends are included.
struct Range {
    const Token* first = nullptr;
    const Token* last = nullptr;
};

/// As the user wrote it, but on one line and cut short, for a message.
std::string quote(Range range);

class Source {
public:
    struct Checkpoint {
        std::size_t edits;
        std::size_t problems;
    };

    /// The file outlives it.
    Source(const SourceFile& file, Side side);

    const std::string& path() const { return file_.path; }
    /// The last one is an End.
    std::span<const Token> tokens() const { return tokens_; }
    const Diagnostics& problems() const { return problems_; }

    template <class... Arguments>
    void report(const Token* at, fmt::format_string<Arguments...> message, Arguments&&... arguments) {
        problems_.push_back({path(), at->line, fmt::format(message, std::forward<Arguments>(arguments)...)});
    }
    void warn(const Token* at, std::string message) {
        problems_.push_back({path(), at->line, std::move(message), Severity::Warning});
    }

    /// Of two insertions on one side of a token, the later goes outside.
    void prepend(const Token* token, std::string text) { edits_.push_back({token, Place::Before, std::move(text)}); }
    void append(const Token* token, std::string text) { edits_.push_back({token, Place::After, std::move(text)}); }
    void wrap(Range range, std::string open, std::string close);
    /// The last replacement of a token stands.
    void replace(const Token* token, std::string text) { edits_.push_back({token, Place::Over, std::move(text)}); }
    void restore(const Token* token) { replace(token, std::string(token->text)); }
    void erase(const Token* token) { replace(token, {}); }
    /// Also drops what has been inserted there so far.
    void overwrite(Range range, std::string text);

    Checkpoint checkpoint() const { return {edits_.size(), problems_.size()}; }
    void roll_back(Checkpoint to);

    /// Without comments, and without the code of the other side.
    std::string edited_text() const;

private:
    enum class Place : std::uint8_t { Before, Over, After, OverAll };
    struct Edit {
        const Token* token;
        Place place;
        std::string text;
    };

    const SourceFile& file_;
    Diagnostics problems_;
    std::vector<Token> tokens_;
    std::vector<Edit> edits_;
};

} // namespace tutti::as
