// Lets the commonest natives run straight on the interpreter's registers, at a fraction of the cost of a call.
//
// For just-in-time compilers, AngelScript follows each call with an instruction that hands the registers to the
// application. Swapping the two puts that hook in front. A shortcut that succeeds jumps over the call. One that meets
// anything unusual changes nothing and lets the call go ahead, so errors and suspensions have one path only.
#pragma once

#include "library/library.h"

#include <cstring>
#include <unordered_map>

namespace tutti::as {

/// The stack and the result of a call that is about to be made. An object comes first, and then, for a result that
/// is a value type, the address to build it at.
class PendingCall {
public:
    explicit PendingCall(asSVMRegisters& registers) : registers_(registers), next_(registers.stackPointer) {}

    template <class T>
    T pop() {
        constexpr std::size_t kSize = sizeof(T); // NOLINT(bugprone-sizeof-expression): T may well be a pointer.
        T value;
        std::memcpy(&value, next_, kSize);
        next_ += (kSize + sizeof(asDWORD) - 1) / sizeof(asDWORD);
        return value;
    }

    // Each of these makes the call done, and returns true.
    bool finish() { return registers_.stackPointer = next_, true; }
    template <class T>
    bool finish(const T& primitive) {
        registers_.valueRegister = 0;
        std::memcpy(&registers_.valueRegister, &primitive, sizeof primitive);
        return finish();
    }
    /// Passes on one reference.
    bool finish_with_handle(void* object) { return registers_.objectRegister = object, finish(); }

private:
    asSVMRegisters& registers_;
    asDWORD* next_;
};

/// Outlives its engine.
class Shortcuts final : public asIJITCompiler {
public:
    /// It must neither throw nor run a script.
    using Attempt = bool (*)(PendingCall call, const void* data);

    /// Before anything is built.
    void install(asIScriptEngine& engine);
    void add(int function_id, Attempt attempt, const void* data = nullptr) {
        by_function_[function_id] = {attempt, data};
    }

    int CompileFunction(asIScriptFunction* function, asJITFunction* output) override;
    void ReleaseJITFunction(asJITFunction /*function*/) override {}

private:
    struct Shortcut {
        Attempt attempt;
        const void* data;
    };

    static void enter(asSVMRegisters* registers, asPWORD shortcut);

    std::unordered_map<int, Shortcut> by_function_;
};

} // namespace tutti::as
