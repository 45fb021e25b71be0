#include "source/scopes.h"

#include <algorithm>

#include <fmt/format.h>

namespace tutti::lua::source {

Function& Scopes::open_function() {
    Function& opened = chunk_.functions.emplace_back();
    opened.id = chunk_.functions.size() - 1;
    opened.parent = functions_.empty() ? nullptr : &function();
    functions_.push_back({.function = &opened, .outer_locals = active_.size(), .outer_blocks = blocks_.size()});
    blocks_.push_back({.outer_locals = active_.size(), .in_loop = false});
    return opened;
}

void Scopes::close_function() {
    if (const auto& gotos = blocks_.back().forward_gotos; !gotos.empty()) {
        const auto& [label, jump] = *gotos.begin();
        throw SourceError(jump.line, fmt::format("no visible label '{}' for <goto> at line {}", label, jump.line));
    }
    close_block();
    functions_.pop_back();
}

void Scopes::open_block(bool is_loop) {
    blocks_.push_back({.outer_locals = active_.size(), .in_loop = is_loop || in_loop()});
}

void Scopes::close_block() {
    const OpenBlock block = std::move(blocks_.back());
    blocks_.pop_back();
    for (; active_.size() > block.outer_locals; active_.pop_back()) by_name_[active_.back()->name].pop_back();
    for (const std::string_view label : block.labels) functions_.back().label_lines.erase(label);
    for (const auto& [label, jump] : block.forward_gotos) add_goto(label, jump.line);
}

Variable& Scopes::declare(std::string_view name, VariableKind kind) {
    const Function* scope = kind == VariableKind::Global ? nullptr : &function();
    return chunk_.variables.emplace_back(
        Variable{.kind = kind, .id = chunk_.variables.size(), .name = name, .scope = scope});
}

void Scopes::activate(Variable& variable, int line) {
    constexpr std::size_t kMaxLocals = 200;
    active_.push_back(&variable);
    by_name_[variable.name].push_back(&variable);
    const std::size_t locals = active_.size() - functions_.back().outer_locals;
    if (locals > kMaxLocals) throw SourceError(line, fmt::format("too many local variables (limit is {})", kMaxLocals));
    function().peak_locals = std::max(function().peak_locals, locals);
}

Variable& Scopes::find(std::string_view name) {
    std::vector<Variable*>& candidates = by_name_[name];
    if (candidates.empty()) candidates.push_back(&declare(name, VariableKind::Global));
    return *candidates.back();
}

void Scopes::add_goto(std::string_view label, int line) {
    if (!functions_.back().label_lines.contains(label))
        blocks_.back().forward_gotos.emplace(label, Goto{line, active_.size()});
}

void Scopes::add_label(std::string_view label, int line, bool ends_block) {
    const auto [earlier, is_new] = functions_.back().label_lines.emplace(label, line);
    if (!is_new) throw SourceError(line, fmt::format("label '{}' already defined on line {}", label, earlier->second));
    function().has_labels = true;
    blocks_.back().labels.push_back(label);

    const auto arriving = blocks_.back().forward_gotos.extract(label);
    if (!arriving || ends_block) return;
    if (const Goto& jump = arriving.mapped(); jump.active_locals < active_.size()) {
        throw SourceError(line, fmt::format("<goto {}> at line {} jumps into the scope of local '{}'", label, jump.line,
                                            active_[jump.active_locals]->name));
    }
}

void Scopes::finish() {
    for (const Expr& expr : chunk_.exprs) {
        if (!expr.variable || !expr.is_target || expr.variable->scope || !expr.is_file_level()) continue;
        expr.variable->kind = VariableKind::PrivateGlobal;
        expr.variable->scope = &chunk_.file();
    }
    for (const Expr& expr : chunk_.exprs) {
        if (!expr.variable) continue;
        if (!expr.is_target) expr.variable->reads.push_back(&expr);
        if (!expr.variable->scope) continue;
        for (const Function* user = expr.stat->scope; user != expr.variable->scope; user = user->parent)
            if (!chunk_.functions[user->id].captures.insert(expr.variable).second) break;
    }
}

} // namespace tutti::lua::source
