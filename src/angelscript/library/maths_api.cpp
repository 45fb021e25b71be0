#include "library/api.h"
#include "library/binding.h"

#include <tutti/diagnostic.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace tutti::as {
namespace {

/// A type that holds the values of both.
template <class Left, class Right>
using Common = std::conditional_t<std::is_unsigned_v<std::common_type_t<Left, Right>> && !std::is_same_v<Left, Right>,
                                  std::int64_t, std::common_type_t<Left, Right>>;

template <class Left, class Right>
void add_min_and_max(asIScriptEngine& engine) {
    using Result = Common<Left, Right>;
    const auto declare = [](const char* name) {
        return fmt::format("{} {}({}, {})", kScriptName<Result>, name, kScriptName<Left>, kScriptName<Right>);
    };
    bind_function(engine, declare("min"), [](Left left, Right right) { return std::min<Result>(left, right); });
    bind_function(engine, declare("max"), [](Left left, Right right) { return std::max<Result>(left, right); });
}

template <class T>
T clamped(T value, T low, T high) {
    if (high < low) throw Error(fmt::format("clamp's low bound {} is above its high bound {}", low, high));
    return std::clamp(value, low, high);
}

template <class Number, class Low, class High>
void add_clamp(asIScriptEngine& engine) {
    using Result = Common<Number, Common<Low, High>>;
    bind_function(engine,
                  fmt::format("{} clamp({} value, {} low, {} high)", kScriptName<Result>, kScriptName<Number>,
                              kScriptName<Low>, kScriptName<High>),
                  [](Number value, Low low, High high) { return clamped<Result>(value, low, high); });
}

template <class T>
void add_abs(asIScriptEngine& engine) {
    using Result = decltype(+T());
    bind_function(engine, fmt::format("{} abs({})", kScriptName<Result>, kScriptName<T>), [](T value) -> Result {
        if (std::is_integral_v<T> && value == std::numeric_limits<Result>::min())
            throw Error(fmt::format("abs({}) does not fit {}", value, kScriptName<T>));
        return std::abs(value);
    });
}

/// AngelScript finds widening and narrowing equally good, so `max(speed, 0)` is ambiguous without its own overload.
template <class T, class Literal>
void add_mixed(asIScriptEngine& engine) {
    add_min_and_max<T, Literal>(engine);
    add_min_and_max<Literal, T>(engine);
    add_clamp<T, Literal, Literal>(engine);
    add_clamp<T, Literal, T>(engine);
    add_clamp<Literal, Literal, T>(engine);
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
    StoredTypes::for_each([&]<class T>(std::type_identity<T>) {
        if constexpr (std::is_arithmetic_v<T> && !std::same_as<T, bool>) {
            add_min_and_max<T, T>(engine);
            add_clamp<T, T, T>(engine);
            if constexpr (std::is_signed_v<T>) add_abs<T>(engine);
            // No type holds the values of both an int and a uint64.
            if constexpr (!std::same_as<T, int> && !std::same_as<T, std::uint64_t>) add_mixed<T, int>(engine);
        }
    });
    add_mixed<float, double>(engine);
    add_real_functions(engine);
}

} // namespace tutti::as
