#include "dialect/code_pass.h"
#include "dialect/spelling.h"

namespace tutti::as {

void CodePass::lower_function(const Function& function) {
    const FunctionSyntax& syntax = *function.syntax;
    for (std::size_t index = 0; index < syntax.parameters.size(); ++index)
        if (const std::optional<Expr>& fallback = syntax.parameters[index].fallback)
            deliver(*fallback, {function.inputs[index].type, "passed to", function.name});
    if (!syntax.body) return;

    lower_body(function);
    // AngelScript drops an exception that leaves a destructor without a word.
    if (syntax.form == FunctionSyntax::Form::Destructor)
        source_.wrap(*syntax.body, "{ try", fmt::format("catch {{ {}report(); }} }}", kMark));
}

void CodePass::lower_body(const Function& function) {
    function_ = &function;
    for (const Function::Input& input : function.inputs)
        add_local(input.name, input.type).is_reference = !input.modifier.empty();
    const Stmt& body = *function.syntax->body;
    statement(body);

    // To the compiler `throw` is a function like any other, after which it misses a return. The `if` keeps it from
    // calling that return unreachable in turn.
    const Type& result = function.result;
    if (!has_throw_ || flow_.is_reachable() || !result.def || result.is(Sort::Void)) return;
    const std::string nothing = function.returns_reference ? manifest_.placeholder(result) : zero_of(result);
    source_.wrap(body, "{ if (true)", fmt::format("return {}; }}", nothing));
}

void CodePass::statement(const Stmt& stmt) {
    switch (stmt.form) {
    case Stmt::Form::Block:
    case Stmt::Form::Case: return scoped(stmt.body);
    case Stmt::Form::Variables: return declare_locals(*stmt.variables);
    case Stmt::Form::Expression:
        for (const Expr& expr : stmt.exprs) discard(expr);
        return;
    case Stmt::Form::If: return if_statement(stmt);
    case Stmt::Form::Loop:
    case Stmt::Form::DoWhile: return loop(stmt);
    case Stmt::Form::Switch: return switch_statement(stmt);
    case Stmt::Form::Try: return try_statement(stmt);
    case Stmt::Form::Return:
        for (const Expr& expr : stmt.exprs) {
            const Operand result = visit(expr, function_->result);
            deliver(result, {function_->result, "returned from", function_->name});
            if (function_->returns_reference && !function_->result.is_const) mutated(result);
        }
        return flow_.leave();
    case Stmt::Form::Break:
    case Stmt::Form::Continue: return jump(stmt);
    }
}

void CodePass::scoped(std::span<const Stmt> body) {
    const std::size_t outer_locals = locals_.size();
    for (const Stmt& stmt : body) statement(stmt);
    drop_locals(outer_locals);
}

void CodePass::if_statement(const Stmt& stmt) {
    Flow after = Flow::unreachable();
    for (std::size_t branch = 0; branch < stmt.exprs.size(); ++branch) {
        Branches branches = condition(stmt.exprs[branch]);
        flow_ = std::move(branches.if_true);
        statement(stmt.body[branch]);
        after.join(flow_);
        flow_ = std::move(branches.if_false);
    }
    if (stmt.body.size() > stmt.exprs.size()) statement(stmt.body.back());
    flow_.join(after);
}

// What is narrowed before a loop is assumed to stay so. Where the end of the body shows otherwise, the loop is
// checked again without it. That is remembered, or the repeats of nested loops would multiply.
void CodePass::loop(const Stmt& stmt) {
    const std::size_t outer_locals = locals_.size();
    if (stmt.body.size() > 1) statement(stmt.body.front());

    const Source::Checkpoint checkpoint = source_.checkpoint();
    std::vector<std::size_t>& widened = widened_by_loop_[&stmt];
    for (Flow entry = flow_;; source_.roll_back(checkpoint)) {
        for (const std::size_t slot : widened) entry.widen(slot);
        flow_ = entry;
        const Flow coming_round = iterate(stmt);

        const std::size_t known = widened.size();
        for (const std::size_t slot : entry.narrowed())
            if (coming_round.is_reachable() && !coming_round.is_narrowed(slot)) widened.push_back(slot);
        if (widened.size() == known) break;
    }
    drop_locals(outer_locals);
}

/// Gives what is known when the loop starts over.
Flow CodePass::iterate(const Stmt& stmt) {
    exits_.push_back({.is_loop = true});
    const auto test = [&] {
        Branches branches = condition(stmt.exprs.front());
        exits_.back().at_breaks.join(branches.if_false);
        flow_ = std::move(branches.if_true);
    };

    if (stmt.form == Stmt::Form::Loop) test();
    statement(stmt.body.back());
    flow_.join(exits_.back().at_continues);
    for (const Expr& step : std::span(stmt.exprs).subspan(1)) discard(step);
    if (stmt.form == Stmt::Form::DoWhile) test();

    Flow coming_round = std::exchange(flow_, std::move(exits_.back().at_breaks));
    exits_.pop_back();
    return coming_round;
}

void CodePass::switch_statement(const Stmt& stmt) {
    read(stmt.exprs.front());
    const Flow entry = std::exchange(flow_, Flow::unreachable());
    exits_.push_back({.is_loop = false});
    for (const Stmt& label : stmt.body) {
        for (const Expr& value : label.exprs) read(value);
        flow_.join(entry);
        statement(label);
    }
    flow_.join(exits_.back().at_breaks);
    exits_.pop_back();
    if (std::ranges::none_of(stmt.body, [](const Stmt& label) { return label.exprs.empty(); })) flow_.join(entry);
}

// The catch block can be reached from anywhere in the try block, so after any of its writes.
void CodePass::try_statement(const Stmt& stmt) {
    Flow caught = flow_;
    const std::size_t earlier_writes = writes_.size();
    statement(stmt.body.front());
    for (const std::size_t slot : std::span(writes_).subspan(earlier_writes)) caught.widen(slot);

    const Flow completed = std::exchange(flow_, std::move(caught));
    statement(stmt.body.back());
    flow_.join(completed);
}

void CodePass::jump(const Stmt& stmt) {
    const bool is_break = stmt.form == Stmt::Form::Break;
    const auto target =
        std::find_if(exits_.rbegin(), exits_.rend(), [&](const Exits& exits) { return is_break || exits.is_loop; });
    if (target != exits_.rend()) (is_break ? target->at_breaks : target->at_continues).join(flow_);
    flow_.leave();
}

void CodePass::discard(const Expr& expr) {
    if (is_increment(expr))
        increment(expr, /*is_discarded=*/true);
    else
        read(expr);
}

} // namespace tutti::as
