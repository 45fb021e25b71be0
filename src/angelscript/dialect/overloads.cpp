#include "dialect/overloads.h"

#include <algorithm>

namespace tutti::as {
namespace {

// What passing one argument costs. A misfit outweighs any sum of the others.
constexpr int kExact = 0;
constexpr int kNear = 1;
constexpr int kFar = 2;
constexpr int kConverted = 8;
constexpr int kMisfit = 1 << 16;

int cost_of_function(const Type& wanted, const Operand& argument) {
    if (wanted.is(Sort::Callback)) return kExact;
    if (!wanted.is(Sort::Funcdef)) return kMisfit;
    const Function& signature = *wanted.def->signature;
    if (argument.pending)
        return argument.pending->lambda->parameters.size() == signature.inputs.size() ? kExact : kMisfit;
    const auto fits = [&](const Function* function) { return have_same_inputs(*function, signature); };
    return std::ranges::any_of(*argument.functions, fits) ? kExact : kConverted;
}

int cost_of(const Type& wanted, const Operand& argument);

int cost_of_list(const Type& wanted, const Operand& list) {
    if (!wanted.is_container()) return kMisfit;
    int worst = kExact;
    for (const Operand& item : list.items) {
        if (wanted.is(Sort::Array))
            worst = std::max(worst, cost_of(wanted.def->item, item));
        else if (item.is_entry())
            worst =
                std::max({worst, cost_of(wanted.def->key, item.items[0]), cost_of(wanted.def->item, item.items[1])});
        else
            return kMisfit;
    }
    return worst;
}

int cost_of_value(const Type& wanted, const Type& given) {
    if (wanted.is(Sort::Callback)) return given.is(Sort::Funcdef) ? kExact : kMisfit;
    if (given.is(Sort::Null)) return wanted.is_handle() ? kExact : kMisfit;
    if (have_same_type(wanted, given)) return wanted.is_handle() && wanted.is_const != given.is_const ? kNear : kExact;
    if (given.def->is_a(*wanted.def)) return kFar;
    if (wanted.is_number() && (given.is_number() || given.is(Sort::Enum)))
        return wanted.is(Sort::Real) == given.is(Sort::Real) ? kNear : kFar;
    const bool may_convert = given.is(Sort::Class) || (given.is(Sort::Value) && !wanted.is_handle());
    return may_convert || (wanted.is(Sort::Value) && !given.is_handle()) ? kConverted : kMisfit;
}

int cost_of(const Type& wanted, const Operand& argument) {
    if (!wanted.def) return kConverted;
    if (argument.is_list()) return cost_of_list(wanted, argument);
    if (argument.type.def) return cost_of_value(wanted, argument.type);
    return argument.pending || argument.functions ? cost_of_function(wanted, argument) : kExact;
}

std::optional<int> cost_of_call(const Function& function, std::span<const Operand> arguments) {
    int cost = 0;
    std::ptrdiff_t missing = std::ranges::count(function.inputs, false, &Function::Input::is_optional);
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        const Function::Input* const input = input_for(function, arguments, index);
        if (!input && !function.is_variadic) return std::nullopt;
        if (!input) continue;
        cost = std::min(cost + cost_of(input->type, arguments[index]), kMisfit);
        if (!input->is_optional) --missing;
    }
    return missing > 0 ? std::nullopt : std::optional(cost);
}

} // namespace

const Function::Input* input_for(const Function& function, std::span<const Operand> arguments, std::size_t index) {
    if (const Token* const name = arguments[index].expr->lead) {
        const auto named = std::ranges::find(function.inputs, name->text, &Function::Input::name);
        return named == function.inputs.end() ? nullptr : &*named;
    }
    return index < function.inputs.size() ? &function.inputs[index] : nullptr;
}

Overloads choose_overloads(const Overloads& candidates, std::span<const Operand> arguments) {
    if (candidates.size() == 1) return candidates;
    Overloads best;
    int least = kMisfit;
    for (const Function* candidate : candidates) {
        const std::optional<int> cost = cost_of_call(*candidate, arguments);
        if (!cost || *cost > least) continue;
        if (*cost < least) best.clear();
        least = *cost;
        best.push_back(candidate);
    }
    return least == kMisfit && best.size() > 1 ? Overloads() : best;
}

Type common_result(const Overloads& functions) {
    if (functions.empty()) return {};
    Type common = functions.front()->result;
    for (const Function* function : functions) {
        if (function->result.def != common.def) return {};
        common.nullable = common.nullable && function->result.nullable;
        common.is_const = common.is_const && function->result.is_const;
    }
    return common;
}

} // namespace tutti::as
