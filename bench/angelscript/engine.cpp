#include "angelscript/engine.h"

#include <stdexcept>

#include <fmt/core.h>

namespace tutti::bench {
namespace {

void print_message(const asSMessageInfo* message, void*) {
    fmt::print(stderr, "{}:{}: {}\n", message->section, message->row, message->message);
}

} // namespace

Engine make_engine() {
    Engine engine(asCreateScriptEngine());
    require(engine->SetMessageCallback(asFUNCTION(print_message), nullptr, asCALL_CDECL));
    // Nothing here sets a line callback, so the instructions that would call it are waste.
    require(engine->SetEngineProperty(asEP_BUILD_WITHOUT_LINE_CUES, true));
    return engine;
}

void require(int result) {
    if (result < 0) throw std::runtime_error(fmt::format("AngelScript failed with code {}", result));
}

} // namespace tutti::bench
