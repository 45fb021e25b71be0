#include "dialect/declare.h"

#include <algorithm>
#include <unordered_set>

namespace tutti::as {
namespace {

// A call is checked against the method that it names, so whatever may run in its place needs the same marker.
void check_override(const Function& method, const Function& base) {
    if (!method.source) return;
    const Token* const name = method.syntax->name;
    if (lets_null_in(method, base))
        method.source->report(name,
                              R"("{}" overrides "{}", so it must take the nulls that it takes and return no others)",
                              method.name, base.name);
    if (method.is_async == base.is_async) return;
    if (method.is_async)
        method.source->report(name, R"("{}" is [[Async]], but it overrides "{}", which is not)", method.name,
                              base.name);
    else
        method.source->report(name, R"("{}" is not [[Async]], but it overrides "{}", which is)", method.name,
                              base.name);
}

void inherit(Symbol& symbol, const Symbol& inherited, const TypeDef& ancestor) {
    if (!symbol.type) symbol.type = inherited.type;
    if (!symbol.variable) symbol.variable = inherited.variable;
    for (const Function* base : inherited.functions) {
        if (base->owner != &ancestor) continue;
        const auto overrider = std::ranges::find_if(symbol.functions, [&](const Function* method) {
            return method->is_const == base->is_const && have_same_inputs(*method, *base);
        });
        if (overrider == symbol.functions.end())
            symbol.functions.push_back(base);
        else
            check_override(**overrider, *base);
    }
}

} // namespace

void find_ancestors(TypeDef& type) {
    std::unordered_set<const TypeDef*> seen{&type};
    std::vector<TypeDef*> all;
    const auto add_bases_of = [&](const TypeDef& derived) {
        for (TypeDef* base : derived.ancestors)
            if (seen.insert(base).second) all.push_back(base);
    };
    add_bases_of(type);
    for (std::size_t next = 0; next < all.size(); ++next) add_bases_of(*all[next]); // NOLINT(modernize-loop-convert)
    type.ancestors = std::move(all);
}

TypeDef* base_class_of(const TypeDef& type) {
    const auto base = std::ranges::find_if(
        type.ancestors, [](const TypeDef* ancestor) { return ancestor->members.find(kConstructors); });
    return base == type.ancestors.end() ? nullptr : *base;
}

void inherit_members(std::span<TypeDef* const> classes) {
    for (TypeDef* type : classes)
        for (const TypeDef* ancestor : type->ancestors)
            for (const auto& [name, inherited] : ancestor->members.symbols)
                if (name != kConstructors) inherit(type->members.symbols[name], inherited, *ancestor);
}

} // namespace tutti::as
