// The calls that mean more than their signatures say.
#include "dialect/code_pass.h"
#include "dialect/spelling.h"

namespace tutti::as {
namespace {

bool can_store(const Type& target, const Type& value) {
    if (!target.def) return false;
    if (!value.def || value.def->is_a(*target.def)) return true;
    if (target.is_handle()) return value.is(Sort::Null) || have_same_type(value, target);
    return value.is(Sort::Integer) ? target.is_number() : value.is(Sort::Real) && target.is(Sort::Real);
}

} // namespace

// `"Guard".hstr()` is interned once, not at every call. A literal with escapes is left for the compiler to decode.
bool CodePass::lower_name_literal(const Expr& expr) {
    const Expr& callee = expr.operands[0];
    if (callee.form != Expr::Form::Member || callee.token->text != "hstr" || expr.operands.size() > 1) return false;
    const Expr& object = callee.operands[0];
    if (object.first != object.last || object.first->kind != Token::Kind::String) return false;
    const std::string_view quoted = object.first->text;
    if (quoted.size() < 2 || quoted.starts_with(R"(""")") || quoted.find('\\') != std::string_view::npos) return false;
    source_.overwrite(expr, manifest_.name_constant(quoted.substr(1, quoted.size() - 2)));
    return true;
}

void CodePass::call_intrinsic(const Expr& expr, const Function& function) {
    const std::span<const Expr> arguments = std::span(expr.operands).subspan(1);
    switch (function.intrinsic) {
    case Function::Intrinsic::None: return;
    case Function::Intrinsic::Verify: return verify(arguments);
    case Function::Intrinsic::Sync: return sync(expr, function);
    case Function::Intrinsic::SetConstGlobal: return set_const_global(expr);
    case Function::Intrinsic::Throw:
        for (const Expr& argument : arguments) read(argument);
        has_throw_ = true;
        return flow_.leave();
    }
}

// The message and its values are evaluated whether or not the condition holds.
void CodePass::verify(std::span<const Expr> arguments) {
    if (arguments.empty()) return;
    Branches branches = condition(arguments.front());
    flow_ = branches.joined();
    const std::size_t earlier_writes = writes_.size();
    for (const Expr& argument : arguments.subspan(1)) read(argument);
    flow_ = std::move(branches.if_true);
    for (const std::size_t slot : std::span(writes_).subspan(earlier_writes)) flow_.widen(slot);
}

// A call that suspends cannot throw when it wakes, so a second call follows it to do that.
void CodePass::sync(const Expr& expr, const Function& function) {
    check_call(expr, {&function});
    const Type entity{program_.builtin("Entity").def, /*nullable=*/true};
    bool takes_only_locals = expr.operands.size() > 1 && expr.operands.size() <= 4;
    for (const Expr& argument : std::span(expr.operands).subspan(1)) {
        const Type list = program_.array_of(entity);
        const Operand operand = visit(argument, list);
        deliver(operand, {operand.pending ? list : entity});
        if (operand.type.is(Sort::Null)) copy(argument, entity);
        takes_only_locals &= argument.first == argument.last && operand.variable &&
                             operand.variable->place == Variable::Place::Local && operand.type.def &&
                             operand.type.def->is_a(*entity.def);
    }
    if (takes_only_locals) source_.replace(expr.operands[0].token, lowered_name("Sync.locals"));
    source_.wrap(expr, "(", fmt::format("&& {}resumed())", kMark));
}

void CodePass::set_const_global(const Expr& expr) {
    if (expr.operands.size() != 3)
        return source_.report(expr.token, "SetConstGlobalVar takes a const global variable and its value");
    const Operand target = visit(expr.operands[1]);
    const Variable* const global = target.variable;
    if (!global || global != target.const_global)
        return source_.report(expr.token, "SetConstGlobalVar sets a const global variable, and \"{}\" is not one",
                              quote(*target.expr));

    const Type& type = global->type;
    const Operand value = visit(expr.operands[2], type);
    deliver(value, {type, "assigned to", global->name});
    source_.overwrite(*target.expr, std::to_string(manifest_.index_of(*global)));
    // A value of another type is passed as it is, and the call throws.
    if (can_store(type, value.type)) copy(*value.expr, {type.def, type.nullable, type.is_handle()});
}

} // namespace tutti::as
