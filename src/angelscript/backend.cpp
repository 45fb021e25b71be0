#include "angelscript/backend.h"

#include "angelscript/script_module.h"
#include "dialect/spelling.h"

#include <set>

namespace tutti {
namespace {

using namespace as;

/// Turns the compiler's messages into diagnostics, for as long as it lives.
class Messages {
public:
    Messages(asIScriptEngine& engine, Diagnostics& problems) : engine_(engine), problems_(problems) {
        for (const Diagnostic& problem : problems)
            if (problem.severity == Severity::Error) reported_.emplace(problem.file, problem.line);
        engine.SetMessageCallback(asMETHOD(Messages, receive), this, asCALL_THISCALL);
    }
    ~Messages() { engine_.ClearMessageCallback(); }
    Messages(const Messages&) = delete;
    Messages& operator=(const Messages&) = delete;

private:
    static constexpr int kMostNotes = 8;

    void receive(const asSMessageInfo* message) {
        const std::string text = in_user_terms(message->message);
        const std::string file = message->section;
        if (message->type == asMSGTYPE_INFORMATION) {
            // What follows an error lists its candidates. Any other note only says what is being compiled.
            if (text.starts_with("Compiling ")) notes_left_ = 0;
            if (notes_left_ > 0 && notes_left_-- > 0) problems_.back().message += "\n    " + text;
            return;
        }
        // The source pass has said it better, or it follows from what that has said.
        const bool is_consequence = reported_.contains({file, message->row}) ||
                                    (file.starts_with(kMark) && !reported_.empty()) ||
                                    text == "Invalid unicode sequence in source";
        const bool is_error = message->type == asMSGTYPE_ERROR;
        notes_left_ = is_error && !is_consequence ? kMostNotes : 0;
        if (!is_consequence)
            problems_.push_back({file, message->row, text, is_error ? Severity::Error : Severity::Warning});
    }

    asIScriptEngine& engine_;
    Diagnostics& problems_;
    std::set<std::pair<std::string, int>> reported_;
    int notes_left_ = 0;
};

/// Null if it does not compile.
asIScriptModule* build(asIScriptEngine& engine, std::span<const SourceFile> files, Diagnostics& problems) {
    const Messages messages(engine, problems);
    asIScriptModule* module = engine.GetModule("scripts", asGM_ALWAYS_CREATE);
    // AngelScript refuses an empty module, which one side may well be.
    module->AddScriptSection("", lowered_name("funcdef void .Nothing();").c_str());
    for (const SourceFile& file : files)
        if (!file.text.empty()) module->AddScriptSection(file.path.c_str(), file.text.data(), file.text.size());
    return module->Build() >= 0 ? module : nullptr;
}

void compile(const Compilation& compilation, Compiled& compiled) {
    auto scripts = std::make_unique<ScriptModule>(compilation.catalog);
    LoweredModule lowered = lower(compilation.files, {compilation.catalog.side, compilation.catalog.types,
                                                      scripts->engine(), compilation.mutable_namespaces});
    compilation.problems.insert(compilation.problems.end(), lowered.problems.begin(), lowered.problems.end());
    compiled.functions.assign(lowered.functions.begin(), lowered.functions.end());
    compiled.has_all_functions = lowered.is_complete;
    if (!lowered.is_complete) return;

    const std::vector<SourceFile> files = std::move(lowered.files);
    scripts->adopt(std::move(lowered));
    asIScriptModule* module = build(scripts->engine(), files, compilation.problems);
    if (!module && !has_errors(compilation.problems)) throw Error("AngelScript did not build the scripts");
    if (has_errors(compilation.problems) || compilation.catalog.side != Side::Server) return;
    scripts->link(*module);
    compiled.scripts = std::move(scripts);
}

} // namespace

Compiled compile_angelscript(const Compilation& compilation) {
    clean_up_after_thread();
    Compiled compiled{.has_all_functions = false};
    try {
        compile(compilation, compiled);
    } catch (const LoadError& failure) {
        std::ranges::copy(failure.diagnostics(), std::back_inserter(compilation.problems));
    } catch (const Error& failure) {
        compilation.problems.push_back({"(scripts)", 0, in_user_terms(failure.what())});
    }
    return compiled;
}

} // namespace tutti
