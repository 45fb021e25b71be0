#include "dialect/manifest.h"

#include "dialect/spelling.h"

namespace tutti::as {

std::string any_callback() { return fmt::format("{}named(0)", kMark); }

std::size_t Manifest::index_of(const Function& function) {
    const auto [entry, is_new] = functions_.try_emplace(&function, module_.functions.size());
    if (is_new) {
        const Token& name = *function.syntax->name;
        const Scope& name_space = function.owner ? *function.scope->parent : *function.scope;
        module_.functions.push_back({{program_.reflect(function), function.role, function.priority,
                                      /*is_global=*/!function.owner, function.source->path(), name.line},
                                     name_space.name,
                                     lowered(function, name.text)});
    }
    return entry->second;
}

std::size_t Manifest::index_of(const Variable& global) {
    const auto [entry, is_new] = globals_.try_emplace(&global, module_.set_globals.size());
    if (is_new) module_.set_globals.push_back(global.name);
    return entry->second;
}

std::string Manifest::name_constant(std::string_view text) {
    const auto [entry, is_new] = names_.try_emplace(std::string(text), module_.names.size());
    if (is_new) module_.names.emplace_back(text);
    return fmt::format("{}name{}", kMark, entry->second);
}

std::string Manifest::null_check(const Type& type) {
    return generate(
        fmt::format(R"({0} $({0} handle) {{ if (handle is null) throw("null handle: the object is no {1}"); )"
                    "return handle; }}",
                    lowered(type), type.def->name));
}

std::string Manifest::conversion(const Type& type) {
    return generate(fmt::format("{0} $({0} value) {{ return value; }}", lowered(type)));
}

std::string Manifest::placeholder(const Type& type) { return generate(lowered(Type{type.def}) + " $;"); }

std::string Manifest::funcdef(const Function& signature) {
    return generate(fmt::format("funcdef {};", lowered(signature, "$")));
}

std::string Manifest::generate(const std::string& pattern) {
    const auto [entry, is_new] = helpers_.try_emplace(pattern, fmt::format("{}helper{}", kMark, helpers_.size()));
    if (is_new) generated_ += std::string(pattern).replace(pattern.find('$'), 1, entry->second) + '\n';
    return entry->second;
}

SourceFile Manifest::generated_file() const { return {fmt::format("{}generated", kMark), generated_}; }

} // namespace tutti::as
