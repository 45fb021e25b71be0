#include "source/output.h"

#include "source/library.h"

#include <algorithm>

#include <fmt/format.h>

namespace tutti::lua::source {
namespace {

/// LuaJIT allows 60. The rest are kept for the runtime's functions, which a file cannot do without.
constexpr std::size_t kUsableUpvalues = 43;
/// LuaJIT allows 200. The rest are kept for the temporaries of rewritten assignments.
constexpr std::size_t kUsableLocals = 180;

/// Nothing of `text` but its line breaks, kept apart so that no two are read as one.
std::string line_breaks_of(std::string_view text) {
    std::string breaks;
    for (const char letter : text)
        if (const bool is_break = letter == '\n' || letter == '\r'; is_break || !breaks.ends_with(' '))
            breaks += is_break ? letter : ' ';
    return breaks;
}

/// Replaces each piece of `file` that stands between two marks with an item of `table`, and returns those items.
/// Both keep their lines.
std::string take_marked(std::string& file, std::string_view mark, std::string_view table) {
    std::string kept;
    std::string items;
    std::string_view rest = file;
    for (int piece = 1; rest.find(mark) != std::string_view::npos; ++piece) {
        const std::string_view text = rest.substr(0, rest.find(mark));
        rest.remove_prefix(text.size() + mark.size());
        const bool is_marked = piece % 2 == 0;
        kept += is_marked ? fmt::format(" {}[{}]{}", table, piece / 2, line_breaks_of(text)) : std::string(text);
        items += is_marked ? std::string(text) + "," : line_breaks_of(text);
    }
    file = kept + std::string(rest);
    return items;
}

std::string as_literal(std::string_view text) {
    std::string literal = "\"";
    for (const unsigned char letter : text) {
        const bool is_plain = letter >= ' ' && letter != '"' && letter != '\\';
        literal += is_plain ? std::string(1, static_cast<char>(letter)) : fmt::format("\\{:03}", letter);
    }
    return literal + '"';
}

} // namespace

Output::Output(const Chunk& chunk, bool has_own_globals)
    : chunk_(chunk), edits_(chunk.lexed), prefix_("__"), has_own_globals_(has_own_globals) {
    std::size_t private_globals = 0;
    for (const Variable& variable : chunk.variables) {
        taken_names_.emplace(variable.name);
        const std::size_t underscores = std::min(variable.name.find_first_not_of('_'), variable.name.size());
        if (underscores >= prefix_.size()) prefix_.assign(underscores + 1, '_');
        if (variable.kind == VariableKind::PrivateGlobal) ++private_globals;
    }
    std::size_t upvalues = 0;
    for (const Function& function : chunk.functions) upvalues = std::max(upvalues, function.captures.size());

    spare_upvalues_ = kUsableUpvalues - std::min(upvalues, kUsableUpvalues);
    spills_globals_ = private_globals > 0 && !has_own_globals &&
                      (upvalues > kUsableUpvalues || chunk.file().peak_locals + private_globals > kUsableLocals);
}

const std::string& Output::import_as(const std::string& name, const std::string& local) {
    const auto [import, is_new] = imports_.emplace(name, local);
    if (is_new) add_to_prologue(fmt::format("local {} = {}(\"{}\")", local, hidden("import"), name));
    return import->second;
}

std::string Output::runtime(std::string_view name) {
    if (!imports_.contains(std::string(name))) reserve_upvalues(1); // It is imported even if there is no room.
    return import_as(std::string(name), hidden(name));
}

void Output::call_instead(std::string_view name, const Expr& operation, std::string_view leading) {
    edits_.replace(operation.mark, operation.is(ExprKind::Binary) ? "," : "");
    edits_.wrap(operation, fmt::format("{}({}", runtime(name), leading), ")");
    const bool would_be_tail_call = !operation.parent && operation.stat->kind == StatKind::Return;
    if (would_be_tail_call) edits_.wrap(operation, "(", ")");
}

std::string Output::hoist(const std::string& library_name) {
    if (const auto import = imports_.find(library_name); import != imports_.end()) return import->second;
    if (!reserve_upvalues(1)) return {};

    // A global keeps its name: LuaJIT only emits its fast loop for something that is called `pairs` or `next`.
    const std::size_t dot = library_name.find('.');
    if (dot == std::string::npos) return import_as(library_name, library_name);

    // Errors quote this name, so the plainest one that is free is the best.
    const std::string member = library_name.substr(dot + 1);
    const std::string qualified = library_name.substr(0, dot) + "_" + member;
    for (const std::string& local : {member, qualified})
        if (!local.starts_with('_') && taken_names_.insert(local).second) return import_as(library_name, local);
    return import_as(library_name, hidden(qualified));
}

void Output::hoist_as(const std::string& global, const std::string& import) {
    if (!imports_.contains(import) && reserve_upvalues(1)) import_as(import, global);
}

bool Output::reserve_upvalues(std::size_t count) {
    if (spare_upvalues_ < count) return false;
    spare_upvalues_ -= count;
    return true;
}

std::string Output::spelling(const Variable& variable, bool is_assigned) {
    if (has_own_globals_) return std::string(variable.name);
    if (variable.kind == VariableKind::Global && is_assigned)
        return fmt::format("{}.{}", runtime("globals"), variable.name);
    if (variable.kind == VariableKind::PrivateGlobal && spills_globals_)
        return fmt::format("{}.{}", hidden("private"), variable.name);
    return std::string(variable.name);
}

std::string Output::declare_private_globals() const {
    if (has_own_globals_) return {};
    std::string code = spills_globals_ ? fmt::format("local {} = {{}} ", hidden("private")) : "";
    const std::string holder = spills_globals_ ? hidden("private") + "." : "local ";
    for (const Variable& variable : chunk_.variables) {
        if (variable.kind != VariableKind::PrivateGlobal) continue;
        code +=
            fmt::format("{}{} = {}; ", holder, variable.name, is_library_global(variable.name) ? variable.name : "nil");
    }
    return code;
}

void Output::lift(TokenIndex first, TokenIndex last, bool is_statement) {
    for (int attempt = 0; lift_mark_.empty(); ++attempt)
        if (const std::string mark = fmt::format("\x01{}\x02", attempt);
            chunk_.lexed.text.find(mark) == std::string::npos)
            lift_mark_ = mark;
    edits_.wrap(first, last, is_statement ? fmt::format(" = {}function", lift_mark_) : lift_mark_, lift_mark_);
}

std::string Output::finish() const {
    std::string prologue = fmt::format("local {} = ... {}", hidden("import"), prologue_);
    std::string file = edits_.apply();
    if (!lift_mark_.empty()) {
        const std::string lifted = prologue + "return {" + take_marked(file, lift_mark_, hidden("lifted")) + "}";
        prologue += fmt::format("local {0} = {1}(\"compile\")({2})({1}) ", hidden("lifted"), hidden("import"),
                                as_literal(lifted));
    }
    return fmt::format("{}return function(...) {}{} \nend", prologue, declare_private_globals(), file);
}

} // namespace tutti::lua::source
