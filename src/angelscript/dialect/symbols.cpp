#include "dialect/symbols.h"

#include <algorithm>

namespace tutti::as {
namespace {

const Symbol* look_down(const Scope& from, Range name) {
    const Scope* scope = &from;
    for (const Token* part = name.first; part != name.last; part += 2) {
        const Symbol* const outer = scope->find(part->text);
        if (!outer || !(outer->name_space || outer->type)) return nullptr;
        // A namespace and a type may share a name.
        const bool is_in_name_space = outer->name_space && (!outer->type || outer->name_space->find(part[2].text));
        scope = is_in_name_space ? outer->name_space : &outer->type->members;
    }
    return scope->find(name.last->text);
}

} // namespace

const Symbol* Scope::find(std::string_view key) const {
    const auto found = symbols.find(key);
    return found == symbols.end() ? nullptr : &found->second;
}

std::string Scope::qualify(std::string_view key) const {
    return name.empty() ? std::string(key) : fmt::format("{}::{}", name, key);
}

bool TypeDef::is_a(const TypeDef& other) const { return this == &other || std::ranges::count(ancestors, &other) > 0; }

const Symbol* look_up(const Scope& scope, Range name, bool (*wanted)(const Symbol&)) {
    const bool is_rooted = name.first->text == "::";
    if (is_rooted) ++name.first;
    for (const Scope* outer = &scope; outer; outer = outer->parent) {
        if (is_rooted && outer->parent) continue;
        if (const Symbol* const symbol = look_down(*outer, name); symbol && wanted(*symbol)) return symbol;
    }
    return nullptr;
}

TypeDef* look_up_type(const Scope& scope, Range name) {
    const Symbol* const symbol = look_up(scope, name, [](const Symbol& found) { return found.type != nullptr; });
    return symbol ? symbol->type : nullptr;
}

bool have_same_type(const Type& left, const Type& right) {
    return left.def == right.def || (left.def && right.def && left.def->lowered == right.def->lowered);
}

bool have_same_inputs(const Function& left, const Function& right) {
    return std::ranges::equal(left.inputs, right.inputs, [](const Function::Input& one, const Function::Input& other) {
        return have_same_type(one.type, other.type) && one.modifier == other.modifier;
    });
}

bool lets_null_in(const Function& function, const Function& promised) {
    const auto passes_null = [](const Type& from, const Type& to) { return from.nullable && to.is_never_null(); };
    const auto is_safe = [&](const Function::Input& given, const Function::Input& taken) {
        return !passes_null(given.type, taken.type) && !(given.by_reference && passes_null(taken.type, given.type));
    };
    return have_same_inputs(function, promised) && (passes_null(function.result, promised.result) ||
                                                    !std::ranges::equal(promised.inputs, function.inputs, is_safe));
}

std::string to_string(const Type& type) {
    if (!type.def) return "?";
    if (type.nullable && type.is(Sort::Dictionary))
        return fmt::format("dict<{}, {}>?", to_string(type.def->key), to_string(type.def->item));
    return type.nullable ? type.def->name + "?" : type.def->name;
}

std::string lowered(const Type& type) {
    if (!type.def) return "?";
    return (type.is_const ? "const " : "") + type.def->lowered + (type.is_handle() ? "@" : "");
}

std::string lowered(const Function& function, std::string_view name) {
    std::vector<std::string> inputs;
    inputs.reserve(function.inputs.size());
    for (const Function::Input& input : function.inputs) inputs.push_back(lowered(input.type).append(input.modifier));
    return fmt::format("{}{} {}({})", lowered(function.result), function.returns_reference ? "&" : "", name,
                       fmt::join(inputs, ", "));
}

std::string zero_of(const Type& type) {
    if (type.is_handle()) return "null";
    if (type.is(Sort::Bool)) return "false";
    return type.def->lowered + (type.is_primitive() ? "(0)" : "()");
}

} // namespace tutti::as
