// A tail call into the runtime drops the frame that an error should name. LuaJIT also fails to start a trace at a
// function that ends in one, and in time blacklists it for all its callers.
#include "source/library.h"
#include "source/rewrites.h"

namespace tutti::lua::source {
namespace {

/// A method's name alone proves nothing: a class of the game's may have a `normalize` that returns two values.
bool is_surely_vector(const Expr& expr) {
    constexpr int kLongestChain = 16;
    const Expr* value = &resolved(expr);
    for (int i = 0; i < kLongestChain && value->is_method_call() && is_vector_method(value->text); ++i)
        value = &resolved(*value->left);
    const bool is_operation = value->is(ExprKind::Unary) || value->is(ExprKind::Binary);
    return (is_operation && is_one_of(value->text, "+ - * /")) || is_vector_field(value->key()) ||
           is_vector_constructor(library_callee(*value));
}

} // namespace

bool has_one_result(const Expr& call) {
    if (!call.is(ExprKind::Call)) return false;
    if (!call.is_method_call()) {
        const std::string callee = library_callee(call);
        return is_pure_scalar_function(callee) || is_vector_constructor(callee) ||
               is_one_of(callee, "error getmetatable setmetatable tonumber tostring type rawget rawequal rawlen "
                                 "math.random table.concat table.pack Time.delta Time.rawDelta Time.frame Time.uptime");
    }
    const Expr& receiver = resolved(*call.left);
    if (receiver.is(ExprKind::String)) return is_pure_scalar_function("string." + std::string(call.text));
    if (receiver.variable && receiver.variable->name == "self") return call.text != "find" && is_node_query(call.text);
    return is_vector_method(call.text) && is_surely_vector(receiver);
}

void avoid_runtime_tail_calls(const Chunk& chunk, Output& output) {
    const std::unordered_set<std::string_view> own_methods = defined_method_names(chunk);
    for (const Stat& stat : chunk.stats) {
        if (stat.kind != StatKind::Return || stat.values.size() != 1) continue;
        const Expr& call = *stat.values.front();
        const bool enters_runtime =
            call.is_method_call() ? !own_methods.contains(call.text) : !library_callee(call).empty();
        if (enters_runtime) output.edits().pass_to(has_one_result(call) ? "" : output.runtime("pass"), call);
    }
}

} // namespace tutti::lua::source
