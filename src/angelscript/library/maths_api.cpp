#include "library/api.h"
#include "library/binding.h"

#include <tutti/diagnostic.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace tutti::as {
namespace {

template <class T>
void add_comparisons(asIScriptEngine& engine) {
    const auto declare = [](std::string_view pattern) { return fmt::format(fmt::runtime(pattern), kScriptName<T>); };
    bind_function(engine, declare("{0} min({0}, {0})"), [](T left, T right) { return std::min(left, right); });
    bind_function(engine, declare("{0} max({0}, {0})"), [](T left, T right) { return std::max(left, right); });
    bind_function(engine, declare("{0} clamp({0} value, {0} low, {0} high)"), [](T value, T low, T high) {
        if (high < low) throw Error(fmt::format("clamp's low bound {} is above its high bound {}", low, high));
        return std::clamp(value, low, high);
    });
    bind_function(engine, declare("{0} abs({0})"), [](T value) {
        if (std::is_integral_v<T> && value == std::numeric_limits<T>::min())
            throw Error(fmt::format("abs({}) does not fit {}", value, kScriptName<T>));
        return std::abs(value);
    });
}

/// Only for double, so that no argument is ambiguous. A float converts to it and back without a warning.
void add_real_functions(asIScriptEngine& engine) {
    const auto add = [&](const char* name, auto lambda) {
        bind_function(engine, fmt::format("double {}(double)", name), lambda);
    };
    add("floor", [](double x) { return std::floor(x); });
    add("ceil", [](double x) { return std::ceil(x); });
    add("round", [](double x) { return std::round(x); });
    add("sqrt", [](double x) { return std::sqrt(x); });
    add("exp", [](double x) { return std::exp(x); });
    add("log", [](double x) { return std::log(x); });
    add("log10", [](double x) { return std::log10(x); });
    add("sin", [](double x) { return std::sin(x); });
    add("cos", [](double x) { return std::cos(x); });
    add("tan", [](double x) { return std::tan(x); });
    add("asin", [](double x) { return std::asin(x); });
    add("acos", [](double x) { return std::acos(x); });
    add("atan", [](double x) { return std::atan(x); });
    bind_function(engine, "double atan2(double y, double x)", [](double y, double x) { return std::atan2(y, x); });
    bind_function(engine, "double pow(double base, double exponent)",
                  [](double base, double exponent) { return std::pow(base, exponent); });
}

} // namespace

void add_maths(asIScriptEngine& engine) {
    TypeList<std::int32_t, std::int64_t, float, double>::for_each(
        [&]<class T>(std::type_identity<T>) { add_comparisons<T>(engine); });
    add_real_functions(engine);
}

} // namespace tutti::as
