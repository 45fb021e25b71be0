// AngelScript's own compile of both sides of a project. Making the engine and registering the API are not timed.
#include "angelscript/engine.h"
#include "angelscript/workloads.h"
#include "contender/copies.h"
#include "contender/files.h"
#include "contender/meters.h"

#include <sstream>

#include <angelscript/scriptarray.h>
#include <angelscript/scriptdictionary.h>
#include <angelscript/scriptstdstring.h>

namespace tutti::bench {
namespace {

/// What guild.as uses of a server's and a client's API. None of it is ever called.
class Api {
public:
    explicit Api(asIScriptEngine& engine) : engine_(engine) {}

    void add_builtins() {
        RegisterScriptArray(&engine_, true);
        RegisterStdString(&engine_);
        RegisterScriptDictionary(&engine_);
        for (const char* name : {"hstring", "timespan"})
            require(engine_.RegisterObjectType(name, 8, asOBJ_VALUE | asOBJ_POD | asOBJ_APP_PRIMITIVE));
        for (const char* name : {"Critter", "Item"}) add_entity_type(name);
        add_uncounted_type("World");

        require(engine_.RegisterFuncdef("void TimeHandler(Critter@)"));
        add_method("string", "hstring hstr() const");
        add_method("Item", "int get_Count() const property");
        add_method("Critter", "Item@ AddItem(hstring, int)");
        add_method("Critter", "Item@[]@ GetItems()");
        add_method("Critter", "uint StartTimeEvent(timespan, TimeHandler@)");
        add_method("World", "int Random(int, int)");
        add_event("World", "OnCritterInit", "Critter@, bool");
        add_event("World", "OnCritterIn", "Critter@");
        add_function("World@ get_Game() property");
        add_function("void Log(const string &in)");
        require(engine_.SetDefaultNamespace("Time"));
        add_function("timespan Seconds(int)");
        require(engine_.SetDefaultNamespace(""));
    }

    /// What one copy of guild.fos declares.
    void add_declarations(int copy, bool is_server) {
        add_method("Critter", numbered("int get_RenownNNN() const property", copy));
        add_method("Critter", numbered("void set_RenownNNN(int) property", copy));
        if (!is_server) return;
        const std::string event = numbered("OnPromotedNNN", copy);
        add_event("Critter", event, "Critter@, int, Critter@");
        add_method(event + "Event", "void Fire(int, Critter@)");
    }

private:
    static void stub(asIScriptGeneric*) {}

    void add_function(const char* declaration) {
        require(engine_.RegisterGlobalFunction(declaration, asFUNCTION(stub), asCALL_GENERIC));
    }
    void add_method(const std::string& type, const std::string& declaration) {
        require(engine_.RegisterObjectMethod(type.c_str(), declaration.c_str(), asFUNCTION(stub), asCALL_GENERIC));
    }
    void add_uncounted_type(const std::string& name) {
        require(engine_.RegisterObjectType(name.c_str(), 0, asOBJ_REF | asOBJ_NOCOUNT));
    }
    void add_entity_type(const char* name) {
        require(engine_.RegisterObjectType(name, 0, asOBJ_REF));
        for (const asEBehaviours behaviour : {asBEHAVE_ADDREF, asBEHAVE_RELEASE})
            require(engine_.RegisterObjectBehaviour(name, behaviour, "void f()", asFUNCTION(stub), asCALL_GENERIC));
    }
    void add_event(const std::string& owner, const std::string& name, const std::string& parameters) {
        add_uncounted_type(name + "Event");
        require(engine_.RegisterFuncdef(("void " + name + "Handler(" + parameters + ")").c_str()));
        add_method(name + "Event", "void Subscribe(" + name + "Handler@)");
        add_method(owner, name + "Event@ get_" + name + "() property");
    }

    asIScriptEngine& engine_;
};

/// Without the other side's `#if` blocks, which AngelScript itself knows nothing of.
std::string source_of_side(bool is_server) {
    std::istringstream lines(read_file(server_workload_path("plain/guild.as")));
    std::string source;
    bool is_wanted = true;
    for (std::string line; std::getline(lines, line); source += '\n') {
        if (line.starts_with('#'))
            is_wanted = line != (is_server ? "#if CLIENT" : "#if SERVER");
        else if (is_wanted)
            source += line;
    }
    return source;
}

void compile_side(int copies, bool is_server, Figures& totals) {
    const Engine engine = make_engine();
    require(engine->SetEngineProperty(asEP_REQUIRE_ENUM_SCOPE, true));
    Api api(*engine);
    api.add_builtins();
    asIScriptModule* module = engine->GetModule("scripts", asGM_ALWAYS_CREATE);
    const std::string source = source_of_side(is_server);
    for (int copy = 0; copy < copies; ++copy) {
        api.add_declarations(copy, is_server);
        require(module->AddScriptSection(numbered("guildNNN.as", copy).c_str(), numbered(source, copy).c_str()));
    }

    const Stopwatch stopwatch;
    require(module->Build());
    totals["wall"] += stopwatch.seconds();
    totals["processor"] += stopwatch.processor_seconds();
}

} // namespace

Figures measure_compile(const ServerTrial& trial) {
    Figures totals;
    for (const bool is_server : {true, false}) compile_side(copies_for(trial.count), is_server, totals);
    return totals;
}

} // namespace tutti::bench
