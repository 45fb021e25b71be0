#include "lua/services.h"

#include "scene/transform.h"

#include <fmt/format.h>

namespace tutti::lua {
namespace {

bool is_probe(const Request& request) { return request.lane.role == LuaLane::Role::Probe; }

void queue(const Request& request, const change::Any& wanted) {
    if (!is_probe(request)) request.world().changes.queue(wanted);
}

// Reflection. `index` names the member.

template <class Member>
std::pair<const Member&, Node*> member_of(const Request& request, const std::vector<Backend::Owned<Member>>& all) {
    return {*all[request.index].member, all[request.index].receiver(request.world().tree, request.slot)};
}

void get_field(const Request& request) {
    const auto [field, node] = member_of(request, request.lane.backend.fields);
    request.answer(field.get(node));
}

void assign_field(const Request& request) {
    const auto [field, node] = member_of(request, request.lane.backend.fields);
    set_field(field, node, std::move(request.arguments[0]), request.world().tree);
}

void count_items(const Request& request) {
    const auto [field, node] = member_of(request, request.lane.backend.fields);
    request.answer(field.size ? field.size(node) : field.get(node).table().items.size());
}

void get_item(const Request& request) {
    const auto [field, node] = member_of(request, request.lane.backend.fields);
    const auto index = static_cast<std::size_t>(request.arguments[0].number());
    if (field.size)
        request.answer(index < field.size(node) ? field.get_item(node, index) : Value());
    else if (const Value whole = field.get(node); index < whole.table().items.size())
        request.answer(whole.table().items[index]);
}

void assign_item(const Request& request) {
    const auto [field, node] = member_of(request, request.lane.backend.fields);
    set_item(field, node, static_cast<std::size_t>(request.arguments[0].number()), std::move(request.arguments[1]),
             request.world().tree);
}

void invoke_method(const Request& request) {
    const auto [method, node] = member_of(request, request.lane.backend.methods);
    Value result = call_method(method, node, request.arguments, request.world().tree);
    if (method.result) request.answer(std::move(result));
}

void invoke_module(const Request& request) {
    const auto [owner, method] = request.lane.backend.methods[request.index];
    if (is_probe(request) && !method->is_const && method->reach > Reach::Ancestors) return;
    Value result = call_method(*method, &request.world().modules.of(*owner), request.arguments, request.world().tree);
    if (method->result) request.answer(std::move(result));
}

// Other lanes.

void await(const Request& request) {
    request.world().arbiter.await(request.slot, static_cast<Intent>(request.index),
                                  static_cast<Reach>(request.arguments[0].number()));
}

void perform(const Request& request) {
    LuaLane& owner = request.lane.backend.lane(request.world().roster[request.slot].lane);
    request.results = owner.perform(static_cast<Operation>(request.index), request.arguments);
}

// Code.

void describe_script(const Request& request) {
    const Backend::LoadedScript& script = request.lane.backend.scripts[request.index];
    request.results = {script.code->bytecode, script.markers, script.keys};
}

void initial_values(const Request& request) {
    auto values = request.lane.lane.initial_values.extract(request.index);
    request.lane.lane.instances[request.index].has_initial_values = false;
    request.answer(values.mapped().size());
    request.answer(Table{std::move(values.mapped())});
}

/// Gives the module's path, code and seed, or nothing if it has yet to be compiled and `index` does not allow that.
void find_module(const Request& request) {
    CodeStore& code = request.lane.backend.code;
    const auto& name = request.arguments[0].as<std::string>();
    const Code* module = request.index != 0 ? &code.module(name) : code.find_module(name);
    if (!module) return;
    if (module->bytecode.empty()) throw Error(to_string(module->problems.front()));

    const Lane& lane = request.lane.lane;
    const bool keeps_state = code.is_stateful(*module);
    if (keeps_state && lane.state.running != 0 &&
        !request.world().scripts[lane.instances[lane.state.running].script].needs_first_lane)
        throw Error(fmt::format("{} changes its state after loading, so it must be required by its literal name, which "
                                "lets its users be kept on one lane",
                                module->path));
    request.results = {module->path, module->bytecode, mix(request.world().seed, stable_hash(module->path)) >> 11U,
                       keeps_state};
}

/// For `load`. Gives the code, or nil and what is wrong. `index` tells whether it has globals of its own.
void lower_text(const Request& request) {
    try {
        request.answer(
            lower(request.arguments[0].as<std::string>(), {.file = request.arguments[1].as<std::string>(),
                                                           .is_module = true,
                                                           .lockstep = request.world().project.settings.lockstep,
                                                           .has_own_globals = request.index != 0})
                .code);
    } catch (const LoadError& failure) {
        const Diagnostic& problem = failure.diagnostics().front();
        request.results = {Value(), fmt::format("{}:{}: {}", problem.file, problem.line, problem.message)};
    }
}

// Assets.

/// Gives nothing if that would take the world to itself and `index` does not allow it.
void load_asset(const Request& request) {
    Simulation& world = request.world();
    const auto& path = request.arguments[0].as<std::string>();
    const Asset asset = request.index != 0 ? world.assets.load(path) : world.assets.find(path);
    if (!asset || (!asset->has_value && request.index == 0)) return;
    if (!asset->has_value && !is_probe(request))
        world.journal.report({request.arguments[1].as<std::string>(), static_cast<int>(request.arguments[2].number()),
                              world.project.files.describe_missing(ProjectFiles::normalize(path)), Severity::Warning});
    request.answer(asset);
}

void describe_asset(const Request& request) {
    const AssetFile& asset = *request.arguments[0].as<Asset>();
    request.results = {asset.path, asset.type->name, asset.has_value};
}

void asset_data(const Request& request) {
    const AssetFile& asset = *request.arguments[0].as<Asset>();
    if (is_probe(request)) request.lane.backend.data_read_at_load.insert(asset.uid);
    if (!asset.has_value)
        throw Error(request.world().project.files.describe_missing(ProjectFiles::normalize(asset.path)));
    const auto* data = std::any_cast<Value>(&asset.content);
    if (!data) throw Error(fmt::format("{} is a {}, which has no data()", asset.path, asset.type->name));
    request.answer(*data);
}

// Messages and the world.

/// Gives the node, the method or a task's token, and the arguments.
void read_message(const Request& request) {
    const Message& message = request.world().mail.message(request.index);
    request.answer(message.to.node);
    request.answer(message.to.token != 0 ? Value(message.to.token) : Value(message.to.method));
    request.results.insert(request.results.end(), message.values().begin(), message.values().end());
}

void wait_for_signal(const Request& request) {
    Simulation& world = request.world();
    const Listener task{.node = world.tree.id(request.lane.lane.running_node()),
                        .token = static_cast<std::uint32_t>(request.index)};
    world.mail.connect(world.tree.id(request.slot), request.arguments[0].as<std::string>(), task);
}

void send_event(const Request& request) {
    if (!is_probe(request)) request.world().send(request.arguments[0].as<std::string>(), request.arguments[1].table());
}

void change_scene(const Request& request) {
    const Value& scene = request.arguments[0];
    if (is_probe(request)) return;
    request.world().change_scene(scene.kind() == Kind::Asset ? scene.as<Asset>()->path : scene.as<std::string>(),
                                 request.arguments[1].table());
}

void store(const Request& request) {
    if (!is_probe(request)) request.world().saves.store(request.arguments[0].as<std::string>(), request.arguments[1]);
}

void restore(const Request& request) {
    request.answer(request.world().saves.restore(request.arguments[0].as<std::string>()));
}

// The rest.

void log(const Request& request) {
    if (is_probe(request)) return;
    const Lane& lane = request.lane.lane;
    const Slot node = lane.running_node();
    request.world().journal.write({static_cast<Severity>(request.index), "Lua",
                                   node ? request.world().tree.path(node) : "",
                                   request.arguments[0].as<std::string>()});
}

void look_rotation_of(const Request& request) {
    request.answer(look_rotation(request.arguments[0].as<Vec3>(), request.arguments[1].as<Vec3>()));
}

// clang-format off
constexpr Service kServices[] = {
    {"types", [](const Request& request) { request.answer(request.lane.backend.type_descriptions); }},
    {"get_field", get_field},
    {"set_field", assign_field},
    {"count_items", count_items},
    {"get_item", get_item},
    {"set_item", assign_item},
    {"call_method", invoke_method},
    {"call_module", invoke_module},
    {"await", await},
    {"perform", perform},
    {"note_lent", [](const Request& request) { ++request.lane.backend.lent_tables; }},
    {"script", describe_script},
    {"initial_values", initial_values},
    {"module", find_module},
    {"lower", lower_text},
    {"load_asset", load_asset},
    {"describe_asset", describe_asset},
    {"asset_data", asset_data},
    {"message", read_message},
    {"wait_for_signal", wait_for_signal},
    {"send", send_event},
    {"change_scene", change_scene},
    {"store", store},
    {"restore", restore},
    {"keep_poses", [](const Request& request) { request.world().poses.enable(); }},
    {"track_positions", [](const Request& request) { request.world().tags.track_positions(); }},
    {"log", log},
    {"path", [](const Request& request) { request.answer(request.world().tree.path(request.slot)); }},
    {"last_name", [](const Request& request) { request.answer(request.world().tree.last_name(request.arguments[0].as<NodeId>())); }},
    {"look_rotation", look_rotation_of},
    {"scale_time", [](const Request& request) { queue(request, change::ScaleTime{request.arguments[0].number()}); }},
    {"pause", [](const Request& request) { queue(request, change::Pause{request.index != 0}); }},
    {"quit", [](const Request& request) { queue(request, change::Quit{request.index}); }},
};
// clang-format on

} // namespace

std::span<const Service> services() { return kServices; }

} // namespace tutti::lua
