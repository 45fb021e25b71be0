#include "angelscript/script_fiber.h"

#include "angelscript/stack_trace.h"

namespace tutti::as {
namespace {

constexpr std::size_t kMostSpares = 256;

ScriptFiber& fiber_of(const asIScriptContext& context) { return *static_cast<ScriptFiber*>(context.GetUserData()); }

asIScriptContext* lend_context(asIScriptEngine* /*engine*/, void* pool) {
    Worker& worker = Worker::current();
    ScriptFiber& fiber = static_cast<FiberPool*>(pool)->take(worker);
    // A collection runs many destructors, and each has its own time.
    if (!worker.pulse.running()) worker.pulse.begin_slice();
    fiber.outer = worker.pulse.enter(fiber);
    return &fiber.context();
}

void take_context_back(asIScriptEngine* /*engine*/, asIScriptContext* context, void* pool) {
    Worker& worker = Worker::current();
    ScriptFiber& fiber = fiber_of(*context);
    if (!worker.end_running(fiber, fiber.outer)) return fiber.discard();
    context->Unprepare();
    static_cast<FiberPool*>(pool)->give_back(worker, fiber);
}

} // namespace

void clean_up_after_thread() {
    struct CleanUp {
        ~CleanUp() { asThreadCleanup(); }
    };
    thread_local const CleanUp clean_up;
}

Entrance::Entrance(const ScriptFunction& described, const asIScriptFunction& compiled, Crossings& crossings) {
    asDWORD flags = 0;
    for (const Parameter& parameter : described.parameters) {
        compiled.GetParam(static_cast<asUINT>(arguments.size()), nullptr, &flags);
        const Crossing& crossing = crossings.of(parameter.type);
        arguments.push_back({&crossing, (flags & asTM_INOUTREF) != 0, parameter.by_reference});
        keeps_values |= arguments.back().is_address || !(crossing.is_primitive() || crossing.is_handle());
    }
    if (described.result && described.result->accepts) result = &crossings.of(*described.result);
    compiled.GetReturnTypeId(&flags);
    returns_address = (flags & asTM_INOUTREF) != 0;
}

ScriptFiber::ScriptFiber(asIScriptEngine& engine, FiberPool& pool) : context_(engine.CreateContext()), pool_(pool) {
    context_->SetUserData(this);
}

ScriptFiber::~ScriptFiber() {
    context_->Abort(); // A suspended context refuses to unwind otherwise.
    context_->Release();
    drop_kept_values();
}

void ScriptFiber::prepare(asIScriptFunction& function, void* object, const Entrance& entrance,
                          std::span<const Value> arguments) {
    entrance_ = &entrance;
    holds_objects_ = object || entrance.result;
    context_->Prepare(&function);
    if (object) context_->SetObject(object);
    if (entrance.keeps_values) kept_.resize(arguments.size());

    for (asUINT index = 0; index < arguments.size(); ++index) {
        const auto& [crossing, is_address, by_reference] = entrance.arguments[index];
        if (entrance.keeps_values) crossing->construct(arguments[index], &kept_[index]);
        if (is_address)
            context_->SetArgAddress(index, &kept_[index]);
        else if (crossing->is_primitive() || crossing->is_handle())
            crossing->construct(arguments[index], context_->GetAddressOfArg(index));
        else
            context_->SetArgObject(index, &kept_[index]);
    }
}

Ending ScriptFiber::execute() {
    clean_up_after_thread();
    const int state = context_->Execute();
    if (state == asEXECUTION_FINISHED) return Ending::Returned;
    return state == asEXECUTION_SUSPENDED ? Ending::Suspended : Ending::Failed;
}

void ScriptFiber::collect(std::span<Value> arguments, Value* result) {
    for (std::size_t index = 0; index < kept_.size(); ++index)
        if (const Entrance::Argument& argument = entrance_->arguments[index]; argument.by_reference)
            arguments[index] = argument.crossing->read(&kept_[index]);
    if (result && entrance_->result)
        *result = entrance_->result->read(entrance_->returns_address ? context_->GetReturnAddress()
                                                                     : context_->GetAddressOfReturnValue());
}

std::string ScriptFiber::exception() const { return describe_exception(*context_); }

void ScriptFiber::trace(LogLine& line) const {
    if (aborted_at_ && line.stack.empty())
        std::tie(line.file, line.line, line.stack) = std::tie(aborted_at_->file, aborted_at_->line, aborted_at_->stack);
    else
        trace_stack(*context_, line);
}

void ScriptFiber::abort() {
    // A destructor runs on top of the context that caused it, and its calls are gone by the time `execute` returns.
    if (!is_aborted_.exchange(true))
        context_->SetLineCallback(asMETHOD(ScriptFiber, note_where_aborted), this, asCALL_THISCALL);
    context_->Abort();
}

void ScriptFiber::note_where_aborted(asIScriptContext* context) {
    if (aborted_at_) return;
    aborted_at_ = std::make_unique<LogLine>();
    trace_stack(*context, *aborted_at_);
}

void ScriptFiber::recycle(Worker& worker) {
    // Left prepared, a context is quicker to call the same function again.
    if (holds_objects_) context_->Unprepare();
    drop_kept_values();
    pool_.give_back(worker, *this);
}

void ScriptFiber::drop_kept_values() {
    for (std::size_t index = 0; index < kept_.size(); ++index)
        entrance_->arguments[index].crossing->destroy(&kept_[index]);
    kept_.clear();
}

FiberPool::FiberPool(asIScriptEngine& engine, std::size_t workers) : engine_(engine), spares_(workers) {
    engine.SetContextCallbacks(lend_context, take_context_back, this);
}

FiberPool::~FiberPool() { engine_.SetContextCallbacks(nullptr, nullptr); }

ScriptFiber& FiberPool::take(const Worker& worker) {
    auto& fibers = spares_[worker.index].fibers;
    if (fibers.empty()) return clean_up_after_thread(), *new ScriptFiber(engine_, *this);
    ScriptFiber* fiber = fibers.back().release();
    fibers.pop_back();
    return *fiber;
}

void FiberPool::give_back(const Worker& worker, ScriptFiber& fiber) {
    auto& fibers = spares_[worker.index].fibers;
    if (fibers.size() < kMostSpares)
        fibers.emplace_back(&fiber);
    else
        fiber.discard();
}

} // namespace tutti::as
