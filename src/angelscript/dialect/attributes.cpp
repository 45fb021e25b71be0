#include "core/suggest.h"
#include "dialect/declare.h"

#include <algorithm>
#include <charconv>

namespace tutti::as {
namespace {

std::optional<Role> role_named(std::string_view name) {
    for (std::size_t role = 1; role < kRoleCount; ++role)
        if (name_of(static_cast<Role>(role)) == name) return static_cast<Role>(role);
    return std::nullopt;
}

std::vector<std::string> attribute_names() {
    std::vector<std::string> names{"Async"};
    for (std::size_t role = 1; role < kRoleCount; ++role) names.emplace_back(name_of(static_cast<Role>(role)));
    return names;
}

std::optional<std::int32_t> parse_priority(Range argument) {
    const Token* number = argument.first + 1;
    const bool is_negative = number->text == "-";
    if (is_negative || number->text == "+") ++number;
    if (number + 1 != argument.last) return std::nullopt;

    const bool is_hexadecimal = number->text.starts_with("0x");
    const std::string digits = (is_negative ? "-" : "") + std::string(number->text.substr(is_hexadecimal ? 2 : 0));
    const char* const end = digits.data() + digits.size();
    std::int32_t priority = 0;
    const auto [stop, error] = std::from_chars(digits.data(), end, priority, is_hexadecimal ? 16 : 10);
    return error == std::errc() && stop == end ? std::optional(priority) : std::nullopt;
}

bool is_operator(std::string_view name) {
    constexpr std::array kOperators{"Neg",  "Com",  "PreInc",   "PreDec", "PostInc",  "PostDec", "Equals",
                                    "Cmp",  "Add",  "Sub",      "Mul",    "Div",      "Mod",     "Pow",
                                    "And",  "Or",   "Xor",      "Shl",    "Shr",      "UShr",    "Index",
                                    "Call", "Conv", "ImplConv", "Cast",   "ImplCast", "Hndl",    ""};
    if (!name.starts_with("op") || name == "op") return false;
    name.remove_prefix(2);
    if (name.ends_with("_r")) name.remove_suffix(2);
    if (name.ends_with("Assign")) name.remove_suffix(6);
    return std::ranges::count(kOperators, name) > 0;
}

/// What the function is, if it can be called without its name being written. Such a call could not be checked.
std::string_view implicit_kind(const Function& function) {
    const FunctionSyntax& syntax = *function.syntax;
    if (syntax.form == FunctionSyntax::Form::Constructor) return "constructor";
    if (syntax.form == FunctionSyntax::Form::Destructor) return "destructor";
    if (syntax.form == FunctionSyntax::Form::Accessor || syntax.is_property) return "property accessor";
    return function.owner && is_operator(syntax.name->text) ? "operator" : "";
}

void apply(Source& source, const Attribute& attribute, Function& function) {
    const std::string_view name = attribute.name->text;
    const std::optional<Role> role = role_named(name);
    if (!role && name != "Async")
        return source.report(attribute.name, "unknown attribute [[{}]] on \"{}\"{}", name, function.name,
                             did_you_mean(name, attribute_names()));
    if (const std::string_view kind = implicit_kind(function); !kind.empty())
        return source.report(attribute.name, "the {} \"{}\" cannot be [[{}]]", kind, function.name, name);
    if (role ? function.role == role : function.is_async)
        return source.report(attribute.name, "\"{}\" has [[{}]] twice", function.name, name);
    if (role && function.role != Role::None)
        return source.report(attribute.name, "\"{}\" has both [[{}]] and [[{}]], but a function has at most one role",
                             function.name, name_of(function.role), name);

    if (role)
        function.role = *role;
    else
        function.is_async = true;

    if (!attribute.argument.first) return;
    if (role != Role::ModuleInit)
        return source.report(attribute.name, "[[{}]] on \"{}\" takes no argument", name, function.name);
    if (const std::optional<std::int32_t> priority = parse_priority(attribute.argument))
        function.priority = *priority;
    else
        source.report(attribute.name, "the priority of [[ModuleInit]] on \"{}\" must be a 32-bit integer, not {}",
                      function.name, quote(attribute.argument));
}

} // namespace

void apply_attributes(Source& source, std::span<const Attribute> attributes, Function& function) {
    for (const Attribute& attribute : attributes) {
        apply(source, attribute, function);
        source.overwrite(attribute, "");
    }
}

void reject_attributes(Source& source, std::span<const Attribute> attributes) {
    for (const Attribute& attribute : attributes) {
        source.report(attribute.name, "the attribute [[{}]] can only precede a function", attribute.name->text);
        source.overwrite(attribute, "");
    }
}

} // namespace tutti::as
