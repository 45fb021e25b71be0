#pragma once

#include "angelscript/script_fiber.h"

namespace tutti::as {

/// A global function, or a method and its object.
class ScriptCallback final : public Callback {
public:
    /// `described` and `entrance` are null for a function that the engine will refuse to call.
    ScriptCallback(const ScriptFunction* described, const Entrance* entrance, asIScriptFunction& function,
                   const std::unique_ptr<FiberPool>& fibers)
        : Callback(described), entrance_(entrance), fibers_(fibers),
          object_(static_cast<asIScriptObject*>(described ? function.GetDelegateObject() : nullptr)),
          function_(object_ ? *function.GetDelegateFunction() : function) {
        if (object_) object_->AddRef();
    }
    ~ScriptCallback() override {
        if (object_) object_->Release();
    }

    bool is_same(const Callback& other) const override {
        const auto* script = dynamic_cast<const ScriptCallback*>(&other);
        return script && &script->function_ == &function_ && script->object_ == object_;
    }

    Fiber& prepare(Worker& worker, std::span<const Value> arguments) override {
        ScriptFiber& fiber = fibers_->take(worker);
        fiber.prepare(function_, object_, *entrance_, arguments);
        return fiber;
    }

private:
    const Entrance* entrance_;
    const std::unique_ptr<FiberPool>& fibers_; ///< There is none until the server starts.
    asIScriptObject* object_;
    asIScriptFunction& function_;
};

} // namespace tutti::as
