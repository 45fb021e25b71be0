// Says in LuaJIT's dialect what the file says in Lua 5.4.
#include "source/library.h"
#include "source/rewrites.h"

#include <algorithm>
#include <array>
#include <charconv>

#include <fmt/format.h>

namespace tutti::lua::source {
namespace {

struct OperatorFunction {
    ExprKind kind;
    std::string_view symbol;
    std::string_view function;
};

constexpr auto kOperatorFunctions = std::to_array<OperatorFunction>({
    {ExprKind::Binary, "//", "idiv"},
    {ExprKind::Binary, "%", "mod"},
    {ExprKind::Binary, "&", "band"},
    {ExprKind::Binary, "|", "bor"},
    {ExprKind::Binary, "~", "bxor"},
    {ExprKind::Binary, "<<", "shl"},
    {ExprKind::Binary, ">>", "shr"},
    {ExprKind::Unary, "~", "bnot"},
    {ExprKind::Unary, "#", "length"},
});

/// Has the runtime look at a value first. The second argument also keeps a call to one result.
void inspect(std::string_view function, const Expr& value, std::string_view detail, Output& output) {
    output.edits().wrap(value, output.runtime(function) + "(",
                        detail.empty() ? ", nil)" : fmt::format(", \"{}\")", detail));
}

/// What an error calls a value, if it has a name.
std::string origin_of(const Chunk& chunk, const Expr& value) {
    if (value.is(ExprKind::Index) && chunk.token(value.mark).is(".")) return fmt::format("field '{}'", value.key());
    if (!value.variable) return {};
    const bool is_global = !value.variable->scope || value.variable->kind == VariableKind::PrivateGlobal;
    return fmt::format("{} '{}'", is_global ? "global" : "local", value.variable->name);
}

bool is_concatenation(const Expr& expr) { return expr.is(ExprKind::Binary) && expr.text == ".."; }

/// `a .. b .. c` becomes `concat(3, origins, a, b, c)`. The last operand of a full call is the rest of the chain.
void lower_concatenation(const Chunk& chunk, const Expr& chain, Output& output) {
    constexpr std::size_t kMostOperands = 5;
    if (chain.parent && is_concatenation(*chain.parent)) return;
    for (const Expr* rest = &chain; is_concatenation(*rest);) {
        const Expr& first = *rest;
        std::vector<std::string> origins;
        for (; is_concatenation(*rest) && origins.size() + 1 < kMostOperands; rest = rest->right) {
            origins.push_back(origin_of(chunk, *rest->left));
            output.edits().replace(rest->mark, ",");
        }
        origins.push_back(origin_of(chunk, *rest));
        output.call_instead("concat", first, fmt::format("{}, \"{}\", ", origins.size(), fmt::join(origins, ",")));
    }
}

void lower_operator(const Chunk& chunk, const Expr& expr, Output& output) {
    if (is_concatenation(expr)) lower_concatenation(chunk, expr, output);
    for (const auto& [kind, symbol, function] : kOperatorFunctions)
        if (expr.kind == kind && expr.text == symbol) output.call_instead(function, expr);
}

void lower_numeral(const Chunk& chunk, const Expr& expr, Output& output) {
    constexpr std::size_t kHexDigits = 16;
    constexpr std::int64_t kLargest = std::int64_t{1} << 53;
    if (!is_integer_numeral(expr.text)) return;
    // Hexadecimal integers wrap around: 0xFFFFFFFFFFFFFFFF is -1.
    const bool is_hex = is_hex_numeral(expr.text);
    const std::size_t digits = is_hex ? std::min(expr.text.size() - 2, kHexDigits) : expr.text.size();
    const char* end = expr.text.data() + expr.text.size();
    std::uint64_t bits = 0;
    std::from_chars(end - digits, end, bits, is_hex ? 16 : 10);
    const auto value = static_cast<std::int64_t>(bits);
    if (value > kLargest || value < -kLargest) {
        throw SourceError(chunk.token(expr.first).line,
                          fmt::format("{0}: integers past 2^53 are not supported, since numbers here cannot hold them "
                                      "exactly; write {0}.0 for the nearest float",
                                      expr.text));
    }
    if (is_hex && digits == kHexDigits) output.edits().replace(expr.first, fmt::format("({})", value));
}

/// A list that may have nils in the middle, as `{ ... }` may, is made by the runtime, so that `#` passes over them.
void lower_list(const Chunk& chunk, const Expr& table, Output& output) {
    constexpr std::size_t kMostArguments = 32;
    const auto& fields = table.fields;
    if (fields.empty() || fields.size() > kMostArguments || std::ranges::any_of(fields, &TableField::key)) return;
    const Expr& last = *fields.back().value;
    const auto is_nil = [](const TableField& field) { return field.value->is(ExprKind::Nil); };
    if (!(last.has_many_values() && !has_one_result(last)) && std::ranges::none_of(fields, is_nil)) return;

    Edits& edits = output.edits();
    edits.replace(table.first, fmt::format("({}(", output.runtime("list")));
    for (const TableField& field : fields)
        if (const TokenIndex after = field.value->last + 1; after != table.last)
            edits.replace(after, field.value == &last ? " " : ",");
    edits.replace(table.last, "))");
    if (table.parent && table.parent->is(ExprKind::Call) && table.parent->mark == table.first &&
        chunk.token(table.first).line != chunk.token(table.first - 1).line)
        edits.pull_up(table.first);
}

/// Calling or indexing what scripts do not get would only be an error about nil.
void explain_absence(const Expr& use, Output& output) {
    if (use.stat->defines_function) return;
    const std::string name = library_name(*use.left);
    const bool is_absent = is_one_of(name, "io package dofile loadfile string.dump os.execute os.exit os.getenv "
                                           "os.remove os.rename os.setlocale os.tmpname") ||
                           (name.starts_with("debug.") && name != "debug.traceback");
    if (is_absent) inspect("absent", *use.left, name, output);
}

void lower_name(const Expr& expr, Output& output) {
    std::string spelling = output.spelling(*expr.variable, expr.is_target);
    if (spelling != expr.variable->name) output.edits().replace(expr.first, std::move(spelling));
}

/// LuaJIT refuses a call whose `(` begins a line.
void lower_call(const Chunk& chunk, const Expr& call, Output& output) {
    const Token& opening = chunk.token(call.mark);
    if (opening.is("(") && opening.line != chunk.token(call.mark - 1).line) output.edits().pull_up(call.mark);
}

/// LuaJIT compiles only its own `select`, which would cut a fraction off and wrap a large number around.
void check_selection(const Expr& call, Output& output) {
    if (call.arguments.size() < 2 || library_callee(call) != "select") return;
    const Expr& choice = *call.arguments.front();
    const bool is_digit = choice.is(ExprKind::Number) && choice.text.size() == 1;
    if (!is_digit && !(choice.is(ExprKind::String) && choice.text == "#")) inspect("selection", choice, {}, output);
}

void check_step(const Stat& loop, Output& output) {
    if (loop.kind != StatKind::NumericFor || loop.values.size() < 3) return;
    const Expr* step = loop.values[2];
    const Expr* size = step->is(ExprKind::Unary) && step->text == "-" ? step->left : step;
    const bool is_never_zero = size->is(ExprKind::Number) && is_integer_numeral(size->text) && size->text[0] != '0';
    if (!is_never_zero) inspect("step", *step, {}, output);
}

void lower_block(const Chunk& chunk, const Block& block, Edits& edits) {
    for (const Stat* stat : block) {
        if (stat->kind == StatKind::Break && stat != block.back()) edits.replace(stat->first, "do break end");
        // Without this, it could read as a call of whatever the statement before now ends in.
        if (chunk.token(stat->first).is("(") && stat != block.front()) edits.wrap(stat->first, stat->last, ";", "");
    }
}

} // namespace

void lower_expressions(const Chunk& chunk, Output& output) {
    for (const Expr& expr : chunk.exprs) {
        switch (expr.kind) {
        case ExprKind::Unary:
        case ExprKind::Binary: lower_operator(chunk, expr, output); break;
        case ExprKind::Number: lower_numeral(chunk, expr, output); break;
        case ExprKind::Name: lower_name(expr, output); break;
        case ExprKind::Table: lower_list(chunk, expr, output); break;
        case ExprKind::Index: explain_absence(expr, output); break;
        case ExprKind::Call:
            lower_call(chunk, expr, output);
            explain_absence(expr, output);
            check_selection(expr, output);
            break;
        default: break;
        }
    }
    for (const Stat& stat : chunk.stats) check_step(stat, output);
}

void lower_statements(const Chunk& chunk, Output& output) {
    for (const TokenIndex token : chunk.inert_tokens) output.edits().erase(token);
    for (const Function& function : chunk.functions) lower_block(chunk, function.body, output.edits());
    for (const Stat& stat : chunk.stats)
        for (const Block& block : stat.blocks) lower_block(chunk, block, output.edits());
}

} // namespace tutti::lua::source
