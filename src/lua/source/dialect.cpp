// Says in LuaJIT's dialect what the file says in Lua 5.4.
#include "source/rewrites.h"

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
    {ExprKind::Binary, "&", "band"},
    {ExprKind::Binary, "|", "bor"},
    {ExprKind::Binary, "~", "bxor"},
    {ExprKind::Binary, "<<", "shl"},
    {ExprKind::Binary, ">>", "shr"},
    {ExprKind::Unary, "~", "bnot"},
    {ExprKind::Unary, "#", "length"},
});

void lower_operator(const Expr& expr, Output& output) {
    for (const auto& [kind, symbol, function] : kOperatorFunctions) {
        if (expr.kind != kind || expr.text != symbol) continue;
        output.edits().replace(expr.mark, kind == ExprKind::Binary ? "," : "");
        output.edits().pass_to(output.runtime(function), expr);
        const bool would_be_tail_call = !expr.parent && expr.stat->kind == StatKind::Return;
        if (would_be_tail_call) output.edits().wrap(expr, "(", ")");
    }
}

/// Hexadecimal integers wrap around: 0xFFFFFFFFFFFFFFFF is -1.
void lower_numeral(const Expr& expr, Output& output) {
    constexpr std::size_t kDigits = 16;
    if (!is_hex_numeral(expr.text) || !is_integer_numeral(expr.text) || expr.text.size() < 2 + kDigits) return;
    const char* end = expr.text.data() + expr.text.size();
    std::uint64_t bits = 0;
    std::from_chars(end - kDigits, end, bits, 16);
    output.edits().replace(expr.first, fmt::format("({})", static_cast<std::int64_t>(bits)));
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
        case ExprKind::Binary: lower_operator(expr, output); break;
        case ExprKind::Number: lower_numeral(expr, output); break;
        case ExprKind::Name: lower_name(expr, output); break;
        case ExprKind::Call: lower_call(chunk, expr, output); break;
        default: break;
        }
    }
}

void lower_statements(const Chunk& chunk, Output& output) {
    for (const TokenIndex token : chunk.inert_tokens) output.edits().erase(token);
    for (const Function& function : chunk.functions) lower_block(chunk, function.body, output.edits());
    for (const Stat& stat : chunk.stats)
        for (const Block& block : stat.blocks) lower_block(chunk, block, output.edits());
}

} // namespace tutti::lua::source
