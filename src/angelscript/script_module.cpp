#include "angelscript/script_module.h"

#include "angelscript/globals.h"
#include "angelscript/stack_trace.h"
#include "dialect/spelling.h"
#include "library/binding.h"

#include <algorithm>

namespace tutti::as {
namespace {

constexpr bool kYes = true;

ScriptModule& module_of(asIScriptGeneric& call) { return auxiliary_of<ScriptModule>(call); }

asIScriptFunction& function_argument(asIScriptGeneric& call, asUINT index) {
    void* address = call.GetArgAddress(index);
    void* function = is_handle_id(call.GetArgTypeId(index)) ? *static_cast<void**>(address) : address;
    if (!function) throw Error("null handle");
    return *static_cast<asIScriptFunction*>(function);
}

bool can_be_entered(const ScriptFunction& function) {
    return std::ranges::all_of(function.parameters, [](const Parameter& each) { return each.type.accepts != nullptr; });
}

/// A type gets its id when it is first asked for, and two threads must not be the first at once.
void assign_type_ids(const asIScriptModule& module) {
    const asIScriptEngine& engine = *module.GetEngine();
    for (asUINT index = 0; index < engine.GetObjectTypeCount(); ++index)
        engine.GetObjectTypeByIndex(index)->GetTypeId();
    for (asUINT index = 0; index < engine.GetEnumCount(); ++index) engine.GetEnumByIndex(index)->GetTypeId();
    for (asUINT index = 0; index < module.GetEnumCount(); ++index) module.GetEnumByIndex(index)->GetTypeId();
    for (asUINT index = 0; index < module.GetObjectTypeCount(); ++index)
        module.GetObjectTypeByIndex(index)->GetTypeId();
}

void report_caught_exception() {
    Worker& worker = Worker::current();
    asIScriptContext& context = *asGetActiveContext();
    LogLine line = worker.describe_fault(describe_exception(context), *worker.pulse.running());
    const char* file = nullptr;
    const int number = context.GetExceptionLineNumber(nullptr, &file);
    if (file && !std::string_view(file).starts_with(kMark)) std::tie(line.file, line.line) = std::pair(file, number);
    worker.instance.reporter.report_exception(std::move(line));
}

} // namespace

ScriptModule::ScriptModule(Catalog& catalog)
    : catalog_(catalog), engine_(make_engine(catalog.types, catalog.names)), crossings_(*engine_),
      api_(*engine_, catalog, crossings_, shortcuts_), collector_(*engine_) {
    bind_lowering_support();
}

void ScriptModule::bind_lowering_support() {
    asIScriptEngine& engine = *engine_;
    const auto named = [](int index, asIScriptGeneric& call) {
        return module_of(call).named(static_cast<std::size_t>(index)).detach();
    };
    const auto bound = [](int index, asIScriptGeneric& call) {
        return module_of(call).make_callback(static_cast<std::size_t>(index), function_argument(call, 1)).detach();
    };
    const auto unnamed = [](asIScriptGeneric& call) {
        return module_of(call).unnamed(function_argument(call, 0)).detach();
    };
    bind_function(engine, fmt::format("{0}Callback@ {0}named(int)", kMark), named, this);
    bind_function(engine, fmt::format("{0}Callback@ {0}bound(int, const ?&in)", kMark), bound, this);
    bind_function(engine, fmt::format("{0}Callback@ {0}unnamed(const ?&in)", kMark), unnamed, this);
    bind_function(engine, fmt::format("void {}report()", kMark), [] { report_caught_exception(); });

    const std::string yes = fmt::format("const bool {}yes", kMark);
    require_registered(engine.RegisterGlobalProperty(yes.c_str(), const_cast<bool*>(&kYes)), yes);
    const std::string game = lowered_name(*catalog_.of(Category::Game).info);
    const auto set_global = [](Object&, int index, asIScriptGeneric& call) {
        if (Worker::current().instance.stage != Stage::Modules)
            throw Error("globals frozen: SetConstGlobalVar works during module initialisation only");
        ScriptModule& self = module_of(call);
        set_const_global(*self.module_, self.lowered_.set_globals[static_cast<std::size_t>(index)],
                         call.GetArgAddress(1), call.GetArgTypeId(1));
    };
    Members(engine, game.c_str()).method("void SetConstGlobalVar(int, const ?&in) const", set_global, this);
}

void ScriptModule::adopt(LoweredModule lowered) {
    lowered_ = std::move(lowered);
    for (const std::string& text : lowered_.names) names_.push_back(catalog_.names.intern(text));
    for (std::size_t index = 0; index < names_.size(); ++index) {
        const std::string declaration = fmt::format("const hstring {}name{}", kMark, index);
        require_registered(engine_->RegisterGlobalProperty(declaration.c_str(), &names_[index]), declaration);
    }
}

void ScriptModule::link(asIScriptModule& module) {
    module_ = &module;
    assign_type_ids(module);
    linked_.resize(lowered_.functions.size());
    for (std::size_t index = 0; index < linked_.size(); ++index) {
        const LoweredFunction& described = lowered_.functions[index];
        for (const Parameter& parameter : described.parameters)
            if (parameter.type.accepts) crossings_.of(parameter.type);
        if (described.result && described.result->accepts) crossings_.of(*described.result);
        if (!described.is_global) continue;

        module.SetDefaultNamespace(described.name_space.c_str());
        asIScriptFunction* function = module.GetFunctionByDecl(described.declaration.c_str());
        if (!function) throw Error(fmt::format("cannot find {} in the compiled scripts", described.name));
        linked_[index].function = function;
        callbacks_.push_back(make_callback(index, *function));
    }
    module.SetDefaultNamespace("");
}

Ref<Callback> ScriptModule::make_callback(std::size_t index, asIScriptFunction& function) {
    const ScriptFunction& described = lowered_.functions[index];
    std::optional<Entrance>& entrance = linked_[index].entrance;
    const std::scoped_lock lock(linking_);
    if (!entrance && can_be_entered(described)) entrance.emplace(described, function, crossings_);
    return new ScriptCallback(&described, entrance ? &*entrance : nullptr, function, fibers_);
}

Ref<Callback> ScriptModule::named(std::size_t index) {
    Ref<Callback>& own = own_callbacks_[Worker::current().index].by_index[index];
    if (!own) own = make_callback(index, *linked_[index].function);
    return own;
}

Ref<Callback> ScriptModule::unnamed(asIScriptFunction& function) {
    const auto found = std::ranges::find(linked_, &function, &Linked::function);
    if (found != linked_.end()) return named(static_cast<std::size_t>(found - linked_.begin()));
    return new ScriptCallback(nullptr, nullptr, function, fibers_);
}

bool ScriptModule::has_function(std::string_view name) const {
    return std::ranges::count(lowered_.other_functions, name) +
               std::ranges::count(lowered_.functions, name, &Method::name) >
           0;
}

bool ScriptModule::start(Worker& worker, std::size_t workers) {
    api_.game = worker.instance.game.get();
    fibers_ = std::make_unique<FiberPool>(*engine_, workers);
    own_callbacks_.assign(workers, {std::vector<Ref<Callback>>(linked_.size())});
    return initialise_globals(*module_, worker, *fibers_);
}

void ScriptModule::freeze_globals() { freeze_const_globals(*module_); }

void ScriptModule::shut_down(Worker& worker) {
    // Objects first, since their destructors may read the tables.
    for (const int type_bits : {asTYPEID_SCRIPTOBJECT, asTYPEID_OBJHANDLE}) {
        release_globals(*module_, type_bits);
        collector_.collect_all();
    }
    fibers_->drop_spares();
    std::exchange(module_, nullptr)->Discard();
    collector_.collect_all();
    collector_.report_survivors(worker.instance.reporter);
    fibers_.reset();
    engine_.reset();
}

} // namespace tutti::as
