#pragma once

#include "angelscript/api_binding.h"
#include "angelscript/collector.h"
#include "angelscript/script_callback.h"
#include "dialect/dialect.h"

namespace tutti::as {

/// The AngelScript files of one side, in an engine of their own.
class ScriptModule final : public Scripts {
public:
    /// Throws Error if the catalog cannot be registered.
    explicit ScriptModule(Catalog& catalog);

    asIScriptEngine& engine() const { return *engine_; }
    /// Takes what the source pass has found, and registers the constants that the lowered files use.
    void adopt(LoweredModule lowered);
    /// Finds the functions in the module, once that is built.
    void link(asIScriptModule& module);

    std::span<const Ref<Callback>> functions() const override { return callbacks_; }
    bool has_function(std::string_view name) const override;
    bool start(Worker& worker, std::size_t workers) override;
    void freeze_globals() override;
    void collect_garbage(Worker& worker, bool is_idle) override { collector_.collect_if_due(worker, is_idle); }
    void shut_down(Worker& worker) override;

private:
    struct Linked {
        std::optional<Entrance> entrance;      ///< Unless it takes what only a script can give.
        asIScriptFunction* function = nullptr; ///< If it is global.
    };
    /// Each worker has its own callback for a global function, or all would count references in one place.
    struct alignas(kCacheLine) OwnCallbacks {
        std::vector<Ref<Callback>> by_index;
    };

    void bind_lowering_support();
    Ref<Callback> make_callback(std::size_t index, asIScriptFunction& function);
    Ref<Callback> named(std::size_t index);
    Ref<Callback> unnamed(asIScriptFunction& function);

    Catalog& catalog_;
    LoweredModule lowered_;
    std::vector<Name> names_;
    Shortcuts shortcuts_;
    EngineHandle engine_;
    Crossings crossings_;
    ApiBinding api_;
    Collector collector_;
    asIScriptModule* module_ = nullptr;
    std::unique_ptr<FiberPool> fibers_;

    std::vector<Linked> linked_; ///< Beside `lowered_.functions`.
    std::mutex linking_;         ///< A method is linked when its first delegate is made.
    std::vector<Ref<Callback>> callbacks_;
    std::vector<OwnCallbacks> own_callbacks_;
};

} // namespace tutti::as
