#pragma once

#include "angelscript/crossing.h"
#include "server/worker.h"

namespace tutti::as {

class FiberPool;

/// How the engine calls one script function.
struct Entrance {
    struct Argument {
        const Crossing* crossing;
        bool is_address;   ///< The function takes a reference of any kind.
        bool by_reference; ///< And may change the caller's value.
    };

    Entrance(const ScriptFunction& described, const asIScriptFunction& compiled, Crossings& crossings);

    std::vector<Argument> arguments;
    const Crossing* result = nullptr;
    bool returns_address = false;
    bool keeps_values = false; ///< Some argument has to live outside the script's stack.
};

/// One AngelScript context.
class ScriptFiber final : public Fiber {
public:
    ScriptFiber(asIScriptEngine& engine, FiberPool& pool);
    ~ScriptFiber();

    /// `object` is null for a global function.
    void prepare(asIScriptFunction& function, void* object, const Entrance& entrance, std::span<const Value> arguments);
    asIScriptContext& context() const { return *context_; }

    Ending execute() override;
    void suspend() override { context_->Suspend(); }
    void abort() override;
    void collect(std::span<Value> arguments, Value* result) override;
    std::string exception() const override;
    void trace(LogLine& line) const override;
    void recycle(Worker& worker) override;
    void discard() override { delete this; }

    /// What it interrupted, while it is lent to the engine.
    Fiber* outer = nullptr;

private:
    void drop_kept_values();
    void note_where_aborted(asIScriptContext* context);

    asIScriptContext* context_;
    FiberPool& pool_;
    const Entrance* entrance_ = nullptr;
    std::vector<Crossing::Slot> kept_; ///< By argument, if the entrance keeps values.
    std::unique_ptr<LogLine> aborted_at_;
    std::atomic<bool> is_aborted_{false};
    bool holds_objects_ = false; ///< After the call, the context still has its object or its result.
};

/// Each worker's spare fibers. It also lends them to the engine, for destructors, so that the watchdog sees those too.
class FiberPool {
public:
    FiberPool(asIScriptEngine& engine, std::size_t workers);
    ~FiberPool();

    ScriptFiber& take(const Worker& worker);
    void give_back(const Worker& worker, ScriptFiber& fiber);
    /// They keep the functions that they called last.
    void drop_spares() {
        for (Spares& spares : spares_) spares.fibers.clear();
    }

private:
    struct alignas(kCacheLine) Spares {
        std::vector<std::unique_ptr<ScriptFiber>> fibers;
    };

    asIScriptEngine& engine_;
    std::vector<Spares> spares_;
};

/// Frees what AngelScript keeps for the calling thread, when that ends.
void clean_up_after_thread();

} // namespace tutti::as
