#pragma once

#include "reflect/script_function.h"

namespace tutti {
inline namespace server {

class Fiber;
class Worker;

/// A script function that the engine can call, in whichever language.
class Callback : public Object {
public:
    /// Null for a lambda, or a delegate of a method that has no role.
    const ScriptFunction* function() const { return function_; }

    /// Whether it is the same function, of the same object if it is a delegate.
    virtual bool is_same(const Callback& other) const = 0;
    /// A call that is about to begin. The arguments fit the function.
    virtual Fiber& prepare(Worker& worker, std::span<const Value> arguments) = 0;

protected:
    explicit Callback(const ScriptFunction* function) : function_(function) {}

private:
    const ScriptFunction* function_;
};

} // namespace server
} // namespace tutti
