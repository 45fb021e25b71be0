#include "source/library.h"

namespace tutti::lua::source {
namespace {

std::string_view global_name(const Expr& expr) {
    return expr.variable && expr.variable->kind == VariableKind::Global ? expr.variable->name : std::string_view{};
}

bool is_member(std::string_view name, std::string_view prefix, std::string_view members) {
    return name.starts_with(prefix) && is_one_of(name.substr(prefix.size()), members);
}

} // namespace

bool is_one_of(std::string_view word, std::string_view words) {
    if (word.empty() || word.find(' ') != std::string_view::npos) return false;
    for (std::size_t at = words.find(word); at != std::string_view::npos; at = words.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' ')) return true;
    }
    return false;
}

std::string library_name(const Expr& expr) {
    const Expr& value = resolved(expr);
    if (value.key().empty()) return std::string(global_name(value));
    const std::string_view library = global_name(resolved(*value.left));
    return library.empty() ? std::string() : std::string(library).append(".").append(value.key());
}

std::string library_callee(const Expr& expr) {
    return expr.is(ExprKind::Call) && !expr.is_method_call() ? library_name(*expr.left) : std::string();
}

std::optional<std::string_view> required_module(const Expr& expr) {
    if (expr.arguments.empty() || library_callee(expr) != "require") return std::nullopt;
    const Expr& name = without_parens(*expr.arguments.front());
    if (!name.is(ExprKind::String)) return std::nullopt;
    return name.text;
}

const Expr& without_setmetatable(const Expr& expr) {
    const Expr* table = &without_parens(expr);
    while (table->arguments.size() == 2 && library_callee(*table) == "setmetatable")
        table = &without_parens(*table->arguments.front());
    return *table;
}

const Expr* vector_holder(const Expr& target) {
    if (!target.is(ExprKind::Index) || target.stat->defines_function) return nullptr;
    const Expr& holder = without_parens(*target.left);
    if (!holder.is(ExprKind::Index)) return nullptr;
    const bool is_component_write = target.key().empty() ? is_vector_field(holder.key()) : is_component(target.key());
    return is_component_write ? &holder : nullptr;
}

bool is_library_global(std::string_view name) {
    return is_one_of(name, "_G _VERSION assert collectgarbage color3 color4 coroutine debug error getmetatable ipairs "
                           "load math next os pairs pcall Physics print quat rawequal rawget rawlen rawset require "
                           "select setmetatable string table Time toast tonumber tostring tracy type unpack utf8 "
                           "vec2 vec3 vec4 warn xpcall");
}

bool is_pure_scalar_function(std::string_view library_name) {
    return is_member(library_name, "math.",
                     "abs acos asin atan atan2 ceil cos deg exp floor fmod log max min pow rad sin sqrt tan tointeger "
                     "type ult") ||
           is_member(library_name, "string.", "char format len lower rep reverse sub upper");
}

bool is_vector_constructor(std::string_view library_name) {
    return is_one_of(library_name, "vec2 vec3 vec4 color3 color4") ||
           is_member(library_name, "quat.", "new identity fromEuler angleAxis lookAt");
}

bool is_component(std::string_view name) { return is_one_of(name, "x y z w r g b a"); }

bool is_vector_field(std::string_view name) {
    return is_one_of(canonical_field(name), "position rotation scale velocity angular_velocity");
}

bool is_vector_method(std::string_view name) {
    return is_one_of(name, "length length2 normalize dot cross distance lerp reflect project angle moveToward abs "
                           "clamp min max toEuler inverse slerp vec3 vec4");
}

bool is_string_method(std::string_view name) {
    return is_one_of(name, "byte find format gmatch gsub len lower match rep reverse sub upper");
}

bool is_node_query(std::string_view name) {
    return is_one_of(name, "find search name uid exists parent children hasTag snapshot forward");
}

bool is_node_callback(std::string_view name) {
    return is_one_of(name, "begin onEnable onDisable earlyTick tick physicsTick postPhysics lateTick _end editorTick");
}

std::string_view canonical_field(std::string_view name) {
    if (name.size() > 2 && name.starts_with("m_")) name.remove_prefix(2);
    if (is_member(name, "world_", "position rotation scale")) name.remove_prefix(std::string_view("world_").size());
    return name;
}

} // namespace tutti::lua::source
