#include "library/api.h"
#include "library/binding.h"

#include <tutti/diagnostic.h>

#include <cmath>
#include <limits>

namespace tutti::as {
namespace {

constexpr std::int64_t kLeast = std::numeric_limits<std::int64_t>::min();
constexpr std::int64_t kMost = std::numeric_limits<std::int64_t>::max();

[[noreturn]] void refuse_overflow() { throw Error("the time is out of range: a timespan holds about 292 years"); }

Timespan sum(Timespan left, Timespan right) {
    if (right.count() > 0 ? left.count() > kMost - right.count() : left.count() < kLeast - right.count())
        refuse_overflow();
    return left + right;
}

Timespan negated(Timespan span) {
    if (span.count() == kLeast) refuse_overflow();
    return -span;
}

/// A long double holds every int64 exactly, where it is wider than a double.
Timespan rounded(long double nanoseconds) {
    if (!(std::abs(nanoseconds) < 0x1p63L - 1)) refuse_overflow();
    return Timespan(std::llround(nanoseconds));
}

Timespan product(Timespan span, long double factor) { return rounded(span.count() * factor); }

Timespan quotient(Timespan span, long double divisor) {
    if (divisor == 0) throw Error("a timespan cannot be divided by zero");
    return rounded(span.count() / divisor);
}

template <class Unit>
void add_unit(Members& span, const char* name) {
    span.method(fmt::format("int64 get_{}() const property", name),
                [](const Timespan& self) -> std::int64_t { return std::chrono::duration_cast<Unit>(self).count(); });
}

/// Adds `left + right` and `left += right`, or the like, from one lambda.
template <class Left, class Right, class Operate>
void add_operator(Members& type, const char* name, Operate) {
    type.method(fmt::format("{} {}({}) const", kScriptName<Left>, name, in_parameter<Right>()),
                [](const Left& self, In<Right> right) { return Operate()(self, right); });
    type.method(fmt::format("{}& {}Assign({})", kScriptName<Left>, name, in_parameter<Right>()),
                [](Left& self, In<Right> right) -> Left& { return self = Operate()(self, right); });
}

void add_timespan(asIScriptEngine& engine) {
    Members span(engine, "timespan");
    add_unit<std::chrono::nanoseconds>(span, "nanoseconds");
    add_unit<std::chrono::microseconds>(span, "microseconds");
    add_unit<std::chrono::milliseconds>(span, "milliseconds");
    add_unit<std::chrono::seconds>(span, "seconds");

    add_operator<Timespan, Timespan>(span, "opAdd", [](Timespan left, Timespan right) { return sum(left, right); });
    add_operator<Timespan, Timespan>(span, "opSub",
                                     [](Timespan left, Timespan right) { return sum(left, negated(right)); });
    add_operator<Timespan, double>(span, "opMul", [](Timespan left, double right) { return product(left, right); });
    add_operator<Timespan, double>(span, "opDiv", [](Timespan left, double right) { return quotient(left, right); });
    span.method("timespan opMul_r(double) const",
                [](const Timespan& self, double left) { return product(self, left); });
    span.method("timespan opNeg() const", [](const Timespan& self) { return negated(self); });
}

void add_nanotime(asIScriptEngine& engine) {
    Members instant(engine, "nanotime");
    add_operator<Instant, Timespan>(
        instant, "opAdd", [](Instant start, Timespan span) { return Instant(sum(start.time_since_epoch(), span)); });
    add_operator<Instant, Timespan>(instant, "opSub", [](Instant end, Timespan span) {
        return Instant(sum(end.time_since_epoch(), negated(span)));
    });
    instant.method("timespan opSub(const nanotime&in) const", [](const Instant& self, const Instant& start) {
        return sum(self.time_since_epoch(), negated(start.time_since_epoch()));
    });
}

} // namespace

void add_time(asIScriptEngine& engine) {
    add_timespan(engine);
    add_nanotime(engine);
}

} // namespace tutti::as
