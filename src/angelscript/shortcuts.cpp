#include "angelscript/shortcuts.h"

#include <algorithm>

namespace tutti::as {
namespace {

constexpr std::ptrdiff_t kCallWords = 2;
constexpr std::ptrdiff_t kHookWords = 1 + sizeof(asPWORD) / sizeof(asDWORD);

asEBCInstr operation_at(const asDWORD* code) { return static_cast<asEBCInstr>(*reinterpret_cast<const asBYTE*>(code)); }

} // namespace

void Shortcuts::install(asIScriptEngine& engine) {
    engine.SetJITCompiler(this);
    engine.SetEngineProperty(asEP_INCLUDE_JIT_INSTRUCTIONS, 1);
    // Pays for the idle hook at each statement. Loops and calls still look for an abort.
    engine.SetEngineProperty(asEP_BUILD_WITHOUT_LINE_CUES, 1);
}

int Shortcuts::CompileFunction(asIScriptFunction* function, asJITFunction* output) {
    asUINT length = 0;
    asDWORD* code = function->GetByteCode(&length);
    for (const asDWORD* end = code + length; code < end; code += asBCTypeSize[asBCInfo[operation_at(code)].type]) {
        if (operation_at(code) != asBC_CALLSYS || operation_at(code + kCallWords) != asBC_JitEntry) continue;
        const auto found = by_function_.find(asBC_INTARG(code));
        if (found == by_function_.end()) continue;

        std::rotate(code, code + kCallWords, code + kCallWords + kHookWords);
        const auto shortcut = reinterpret_cast<asPWORD>(&found->second);
        std::memcpy(code + 1, &shortcut, sizeof shortcut);
        code += kHookWords;
        *output = enter;
    }
    return asSUCCESS;
}

void Shortcuts::enter(asSVMRegisters* registers, asPWORD shortcut) {
    const auto& [attempt, data] = *reinterpret_cast<const Shortcut*>(shortcut);
    registers->programPointer += attempt(PendingCall(*registers), data) ? kHookWords + kCallWords : kHookWords;
}

} // namespace tutti::as
